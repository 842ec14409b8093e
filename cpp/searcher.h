// Many searches of one sorted array, with no branch to mispredict.
//
// The array's range is cut into equal cells, and a table records how many entries precede each
// cell. A value is then compared only with the entries in its own cell. Rounding cannot mislead a
// search, since entries and values get their cells from the same non-decreasing function.
#pragma once

#include <cmath>
#include <limits>
#include <numeric>

#include "processor.h"

namespace xops {

template <class T>
class Searcher {
 public:
  // `on_right` puts a value after its equals. If the entries are not sorted, the positions are
  // meaningless but stay in range.
  Searcher(Line<const T> entries, bool on_right, Index lookups) : on_right_(on_right) {
    require(entries.size < (1 << 29), "too many entries");
    size_ = static_cast<int32_t>(entries.size);
    while (size_ && entries[size_ - 1] != entries[size_ - 1]) --size_;
    nan_position_ = on_right ? static_cast<int32_t>(entries.size) : size_;
    for (Index i = 0; i < size_; ++i) entries_.push_back(entries[i]);
    fit_cells(
        std::max<Index>(2 * Index{size_}, std::min<Index>({16 * Index{size_}, 4096, lookups / 4})) +
        1);

    preceding_.assign(static_cast<size_t>(last_cell_) + 2, 0);
    for (T entry : entries_) ++preceding_[cell(entry) + 1];
    const int32_t crowd = *std::max_element(preceding_.begin(), preceding_.end());
    std::partial_sum(preceding_.begin(), preceding_.end(), preceding_.begin());
    while (first_step_ <= crowd / 2) first_step_ *= 2;
    measure_evenness();
    entries_.resize(size_ + 2 * first_step_, kBeyond);
  }

  // The positions of up to kBlock values.
  void find(const T* values, Index count, int32_t* found) const {
    vectorised([&] {
      if (stray_ < 1e-3 && find_among_even(values, count, found)) return;
      XOPS_SIMD()
      for (Index i = 0; i < count; ++i) found[i] = cell(values[i]);
      if (on_right_) {
        bisect(values, count, found, [](T entry, T value) { return entry <= value; });
      } else {
        bisect(values, count, found, [](T entry, T value) { return entry < value; });
      }
      const int32_t size = size_, nan_position = nan_position_;
      XOPS_SIMD()
      for (Index i = 0; i < count; ++i) {
        found[i] = values[i] == values[i] ? std::min(found[i], size) : nan_position;
      }
    });
  }

 private:
  static constexpr T kBeyond = std::numeric_limits<T>::has_quiet_NaN
                                   ? std::numeric_limits<T>::quiet_NaN()
                                   : std::numeric_limits<T>::max();

  void fit_cells(Index count) {
    const auto is_finite = [](T entry) { return std::isfinite(static_cast<double>(entry)); };
    const auto low = std::find_if(entries_.begin(), entries_.end(), is_finite);
    if (low == entries_.end()) return;
    const auto high = std::find_if(entries_.rbegin(), entries_.rend(), is_finite);
    origin_ = static_cast<double>(*low);
    const double scale = count / (static_cast<double>(*high) - origin_);
    if (scale > 0 && std::isfinite(scale)) scale_ = scale, last_cell_ = static_cast<double>(count);
  }

  int32_t cell(T value) const {
    double mark = (static_cast<double>(value) - origin_) * scale_;
    mark = mark > 0 ? mark : 0;
    return static_cast<int32_t>(mark < last_cell_ ? mark : last_cell_);
  }

  // For evenly spaced entries, this is 1 at the first, 2 at the second, and so on.
  double step_of(T value) const { return (static_cast<double>(value) - origin_) * step_scale_ + 1; }

  void measure_evenness() {
    if (size_ < 2 || !last_cell_ || nan_position_ != size_) return;
    step_scale_ = scale_ * (size_ - 1) / last_cell_, stray_ = 0;
    for (int32_t i = 0; i < size_; ++i) {
      const double stray = std::abs(step_of(entries_[i]) - (i + 1));
      stray_ = std::max(stray_, stray == stray ? stray + 1e-15 * size_ : 1);
    }
  }

  // Finds positions among evenly spaced entries by arithmetic alone. Returns false if some value is
  // too near an entry to be sure.
  bool find_among_even(const T* values, Index count, int32_t* found) const {
    const double beyond = size_ + 0.5;
    double doubt = 0;
    XOPS_SIMD(reduction(max : doubt))
    for (Index i = 0; i < count; ++i) {
      double step = step_of(values[i]);
      step = step < beyond ? step : beyond;
      step = step > 0.5 ? step : 0.5;
      found[i] = static_cast<int32_t>(step);
      const double from_middle = std::abs(step - found[i] - 0.5);
      doubt = from_middle > doubt ? from_middle : doubt;
    }
    return doubt < 0.5 - stray_;
  }

  // All the values take each step together, so that their loads overlap.
  template <class Precedes>
  void bisect(const T* values, Index count, int32_t* found, Precedes precedes) const {
    const T* entries = entries_.data();
    const int32_t* preceding = preceding_.data();
    int32_t step = first_step_;
    for (Index i = 0; i < count; ++i) {
      const int32_t start = preceding[found[i]];
      found[i] = start + step * precedes(entries[start + step - 1], values[i]);
    }
    while (step /= 2) {
      for (Index i = 0; i < count; ++i) {
        found[i] += step * precedes(entries[found[i] + step - 1], values[i]);
      }
    }
  }

  Scratch<T> entries_;
  Scratch<int32_t> preceding_;
  double origin_ = 0, scale_ = 1, last_cell_ = 0;
  // `stray_` bounds how far, in steps, an entry lies from where even spacing would put it.
  double step_scale_ = 1, stray_ = 1;
  int32_t size_, nan_position_, first_step_ = 1;
  bool on_right_;
};

}  // namespace xops
