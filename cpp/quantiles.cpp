// Quantiles of trailing windows along rows, from two heaps that meet at the wanted rank.
#include <cmath>
#include <limits>

#include "processor.h"

namespace xops {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Place {
  int32_t heap, position;
};

// A 4-ary min-heap. Each key belongs to a slot of the window, and `places` tracks where each slot's
// key is.
class Heap {
 public:
  Heap(int32_t number, Index capacity, Place* places)
      : number_(number), keys_(capacity + kWidth, kInfinity), slots_(capacity), places_(places) {}

  Index size() const { return size_; }
  double top() const { return keys_[0]; }
  int32_t top_slot() const { return slots_[0]; }

  void push(double key, int32_t slot) { replace(size_++, key, slot); }

  void remove(Index at) {
    const double last = keys_[--size_];
    keys_[size_] = kInfinity;
    if (at < size_) replace(at, last, slots_[size_]);
  }

  void replace(Index at, double key, int32_t slot) {
    const Index start = at;
    for (Index parent; at > 0 && key < keys_[parent = (at - 1) / kWidth]; at = parent) {
      put(at, keys_[parent], slots_[parent]);
    }
    for (Index first; at >= start && (first = at * kWidth + 1) < size_;) {
      const Index child = least_from(first);
      if (!(keys_[child] < key)) break;
      put(at, keys_[child], slots_[child]);
      at = child;
    }
    put(at, key, slot);
  }

 private:
  static constexpr Index kWidth = 4;

  // Keys past the end are infinite, so there are always four to compare, without a branch.
  Index least_from(Index first) const {
    const double* keys = &keys_[first];
    const Index left = keys[1] < keys[0], right = 2 + (keys[3] < keys[2]);
    return first + left + (right - left) * (keys[right] < keys[left]);
  }

  void put(Index at, double key, int32_t slot) {
    keys_[at] = key, slots_[at] = slot;
    places_[slot] = {number_, static_cast<int32_t>(at)};
  }

  int32_t number_;
  Index size_ = 0;
  Scratch<double> keys_;
  Scratch<int32_t> slots_;
  Place* places_;
};

// The lower heap holds its values negated.
class Window {
 public:
  explicit Window(Index length)
      : places_(length), heaps_{{0, length, places_.data()}, {1, length, places_.data()}} {}

  Index count() const { return heaps_[0].size() + heaps_[1].size(); }
  double below() const { return -heaps_[0].top(); }
  double above() const { return heaps_[1].top(); }

  // Replaces a slot's old value with a new one. Either may be NaN, which is never stored.
  void exchange(int32_t slot, double old_value, double value) {
    if (old_value == old_value) {
      const Place place = places_[slot];
      Heap &own = heaps_[place.heap], &other = heaps_[1 - place.heap];
      if (value != value) return own.remove(place.position);
      const double key = value * (2 * place.heap - 1);
      if (!(-key > other.top())) return own.replace(place.position, key, slot);
      own.replace(place.position, -other.top(), other.top_slot());
      other.replace(0, -key, slot);
    } else if (value == value) {
      value < below() ? heaps_[0].push(-value, slot) : heaps_[1].push(value, slot);
    }
  }

  void keep_below(Index count) {
    while (heaps_[0].size() != count) {
      const bool has_few = heaps_[0].size() < count;
      Heap &from = heaps_[has_few], &to = heaps_[!has_few];
      const double key = from.top();
      const int32_t slot = from.top_slot();
      from.remove(0);
      to.push(-key, slot);
    }
  }

 private:
  Scratch<Place> places_;
  Heap heaps_[2];
};

// As in xops/_primitives/blending.py.
double interpolated(double low, double high, double fraction) {
  const double gap = high - low;
  if (std::isfinite(gap))
    return fraction < 0.5 ? gap * fraction + low : gap * (fraction - 1) + high;
  if (fraction == 0 || low == high) return low;
  return fraction == 1 ? high : low * (1 - fraction) + high * fraction;
}

void rolling_quantile(const Input& array, Index min_count, const Input& lower_ranks,
                      const Input& upper_ranks, const Input& fractions, const Output& result,
                      int threads) {
  const auto lower = line<int64_t>(lower_ranks), upper = line<int64_t>(upper_ranks);
  const auto fraction = line<double>(fractions);
  const Index length = lower.size - 1;
  require(0 < length && length < INT32_MAX, "the window does not fit");
  require(upper.size == lower.size && fraction.size == lower.size, "the tables differ in length");
  for (Index n = 1; n <= length; ++n) require(0 <= lower[n] && lower[n] < n, "no such rank");
  for_floats(array, [&](auto type) {
    using T = decltype(type);
    static constexpr T kNan = std::numeric_limits<T>::quiet_NaN();
    const auto x = view<const T, 2>(array);
    T* all = dense<T>(result, x.shape[0] * x.shape[1]);
    each_row(x, threads, [=](Line<const T> row, Index number) {
      T* out = all + number * row.size;
      Tab tab;
      Window window(std::min(length, row.size));
      for (Index i = 0, slot = 0; i < row.size; ++i, slot = slot + 1 == length ? 0 : slot + 1) {
        tab.add(16);
        window.exchange(static_cast<int32_t>(slot), i < length ? kNan : row[i - length], row[i]);
        const Index n = window.count();
        window.keep_below(n ? lower[n] + 1 : 0);
        const double low = window.below(), high = upper[n] == lower[n] ? low : window.above();
        out[i] = n && n >= min_count ? static_cast<T>(interpolated(low, high, fraction[n])) : kNan;
      }
    });
  });
}

}  // namespace

void add_quantiles(nb::module_& m) { m.def("rolling_quantile", rolling_quantile, WithoutGil()); }

}  // namespace xops
