// Statistics of trailing windows along rows, by the method of xops/_primitives/rolling.py.
#include <nanobind/stl/string.h>

#include <cmath>
#include <limits>
#include <string>

#include "processor.h"

namespace xops {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr Index kLeastSegment = 1 << 14;

// A 64-bit integer as the sum of two doubles, which are added or subtracted before it is rounded.
struct Halves {
  double high = 0, low = 0;

  Halves operator+(Halves other) const { return {high + other.high, low + other.low}; }
  Halves operator-(Halves other) const { return {high - other.high, low - other.low}; }
  explicit operator double() const { return high + low; }
};

template <class T>
auto exactly(T x) {
  if constexpr (std::is_integral_v<T>) {
    constexpr T kUnit = T{1} << 32;
    return Halves{static_cast<double>(x / kUnit) * 0x1p32, static_cast<double>(x % kUnit)};
  } else {
    return double{x};
  }
}

// Each window is split into an older and a newer Part. A statistic defines `add`, which puts a
// value into a Part, and `result`, which combines the two.
template <class Number, bool kIsMean>
struct Total {
  struct Part {
    Number sum{};
    Index count = 0;
  };
  void add(Part& part, Number x) const { part.sum = part.sum + x; }
  double result(const Part& older, const Part& newer, Index count) const {
    const auto sum = static_cast<double>(older.sum + newer.sum);
    return kIsMean ? sum / static_cast<double>(count) : sum;
  }
};

template <bool kIsMax>
struct Extreme {
  struct Part {
    double best = kIsMax ? -kInfinity : kInfinity;
    Index count = 0;
  };
  static double better(double x, double y) { return (kIsMax ? x > y : x < y) ? x : y; }
  template <class Number>
  void add(Part& part, Number x) const {
    part.best = better(static_cast<double>(x), part.best);
  }
  double result(const Part& older, const Part& newer, Index) const {
    return better(older.best, newer.best);
  }
};

// Differences are squared unscaled, or rescaled where their squares would underflow or overflow.
enum class Scale { kPlain, kMagnified, kShrunk };

template <class Number>
struct Moments {
  Number pivot{};
  double sum = 0, squares = 0;
  Index count = 0;
};

// A window gives NaN if it holds an infinity, or if its squares overflow.
template <class Number, Scale kScale = Scale::kPlain>
struct Spread {
  using Part = Moments<Number>;
  static constexpr double kUnit = kScale == Scale::kPlain    ? 1
                                  : kScale == Scale::kShrunk ? 0x1p600
                                                             : 0x1p-600;
  const double* reciprocals;  // 1 / n at index n, and 0 at index 0
  Index ddof;
  bool is_root;

  static double distance(Number x, Number y) {
    if constexpr (kScale == Scale::kShrunk)
      return x / kUnit - y / kUnit;
    else
      return static_cast<double>(x - y) / kUnit;
  }
  void add(Part& part, Number x) const {
    if (part.count == 0) part.pivot = x;
    const double offset = distance(x, part.pivot);
    const double surprise = offset - part.sum * reciprocals[part.count];
    part.sum += offset;
    part.squares += surprise * surprise * (1 - reciprocals[part.count + 1]);
  }
  double result(const Part& older, const Part& newer, Index count) const {
    const double gap = distance(newer.pivot, older.pivot) + (newer.sum * reciprocals[newer.count] -
                                                             older.sum * reciprocals[older.count]);
    const double weight = static_cast<double>(older.count) * static_cast<double>(newer.count);
    const double squares = older.squares + newer.squares + gap * gap * weight * reciprocals[count];
    const double variance = squares < kInfinity ? squares * reciprocals[count - ddof] : kNan;
    return (is_root ? std::sqrt(variance) : variance * kUnit) * kUnit;
  }
};

// The windows that end at positions from `begin` up to `end`. `begin` is a multiple of `window`.
template <class T>
struct Segment {
  Line<const T> x;
  Index begin, end, window, least;
};

// Calls write(position, result) for each window. `spare` has room for two windows of parts.
template <class T, class Statistic, class Part, class Write>
void roll(Segment<T> segment, const Statistic statistic, Part* spare, Write write) {
  const auto [x, begin, end, window, least] = segment;
  const auto add = [&statistic](Part& part, T value) {
    if (value == value) statistic.add(part, exactly(value)), ++part.count;
  };
  Part backwards, *older = spare, *next = spare + window;
  for (Index j = window; j-- > 0;) {
    older[j] = backwards;
    if (begin > 0) add(backwards, x[begin - window + j]);
  }
  for (Index start = begin; start < end; start += window, std::swap(older, next)) {
    const Index length = std::min(window, end - start);
    Part newer;
    backwards = Part();
    // The two sums are independent, so the processor overlaps them at no extra cost.
    for (Index j = 0, k = length - 1; j < length; ++j, --k) {
      next[k] = backwards;
      add(backwards, x[start + k]);
      add(newer, x[start + j]);
      const Index count = older[j].count + newer.count;
      write(start + j, count < least ? kNan : statistic.result(older[j], newer, count));
    }
  }
}

// Recomputes, with rescaling, the spreads whose squares may have underflowed or overflowed.
void mend(Segment<double> segment, Spread<double> plain, Moments<double>* spare, double* out) {
  double tiny = 0, huge = 0;
  const auto held = segment.x.part(std::max<Index>(segment.begin - segment.window, 0), segment.end);
  held.each_block([&](const double* values, Index, Index count) {
    double own_tiny = 0, own_huge = 0;
    XOPS_SIMD(reduction(+ : own_tiny, own_huge))
    for (Index i = 0; i < count; ++i) {
      const double size = std::abs(values[i]);
      own_tiny += (size < 1e-130) & (size > 0) ? 1.0 : 0.0;
      own_huge += (size > 1e130) & (size < kInfinity) ? 1.0 : 0.0;
    }
    tiny += own_tiny, huge += own_huge;
  });
  const auto [reciprocals, ddof, is_root] = plain;
  if (tiny > 0) {
    const double doubtful = is_root ? 0x1p-450 : 0x1p-900;
    roll(segment, Spread<double, Scale::kMagnified>{reciprocals, ddof, is_root}, spare,
         [=](Index at, double spread) {
           if (out[at] < doubtful && spread == spread) out[at] = spread;
         });
  }
  if (huge > 0) {
    roll(segment, Spread<double, Scale::kShrunk>{reciprocals, ddof, is_root}, spare,
         [=](Index at, double spread) {
           if (out[at] != out[at]) out[at] = spread;
         });
  }
}

template <class T, class Result, class Statistic>
void roll_rows(View<const T, 2> x, Index window, Index least, Result* all, int threads,
               const Statistic& statistic) {
  const Index length = x.shape[1], step = window * std::max<Index>(kLeastSegment / window, 8);
  const Index segments = (length + step - 1) / step, tasks = x.shape[0] * segments;
  Scratch<typename Statistic::Part> parts(2 * window * parts_of(tasks, threads));
  in_parallel(tasks, threads, [&](int part, Index first, Index last) {
    auto* spare = parts.data() + 2 * window * part;
    vectorised([&] {
      Tab tab;
      for (Index task = first; task < last; ++task) {
        tab.add(std::min(step, length));
        const Index row = task / segments, begin = task % segments * step;
        const Segment<T> segment{x.row(row), begin, std::min(begin + step, length), window, least};
        Result* out = all + row * length;
        roll(segment, statistic, spare,
             [out](Index at, double value) { out[at] = static_cast<Result>(value); });
        if constexpr (std::is_same_v<T, double> && std::is_same_v<Statistic, Spread<double>>)
          mend(segment, statistic, spare, out);
      }
    });
  });
}

// Integers give doubles.
void rolling_reduce(const Input& array, Index window, const std::string& reduce, Index min_count,
                    Index ddof, const Output& result, int threads) {
  for_dtype<double, float, int64_t, uint64_t>(array, [&](auto type) {
    using T = decltype(type);
    using Number = decltype(exactly(type));
    using Result = std::conditional_t<std::is_integral_v<T>, double, T>;
    const auto x = view<const T, 2>(array);
    require(1 <= window && window <= x.shape[1], "the window does not fit");
    require(0 <= ddof && ddof <= window, "ddof does not fit the window");
    Result* out = dense<Result>(result, x.shape[0] * x.shape[1]);
    const auto run = [&](const auto& statistic, Index least) {
      roll_rows(x, window, std::max(min_count, least), out, threads, statistic);
    };
    if (reduce == "sum") return run(Total<Number, false>(), 0);
    if (reduce == "mean") return run(Total<Number, true>(), 1);
    if (reduce == "min") return run(Extreme<false>(), 1);
    if (reduce == "max") return run(Extreme<true>(), 1);
    require(reduce == "var" || reduce == "std", "unknown reduction");
    Scratch<double> reciprocals(window + 1);
    for (Index n = 1; n <= window; ++n) reciprocals[n] = 1 / static_cast<double>(n);
    run(Spread<Number>{reciprocals.data(), ddof, reduce == "std"}, ddof + 1);
  });
}

// The flat position of each window's extreme. Ties are broken as in the portable form.
void rolling_source(const Input& array, Index window, bool largest, const Output& result,
                    int threads) {
  for_floats(array, [&](auto type) {
    using T = decltype(type);
    const auto x = view<const T, 2>(array);
    require(1 <= window && window <= x.shape[1], "the window does not fit");
    int64_t* all = dense<int64_t>(result, x.shape[0] * x.shape[1]);
    each_row(x, threads, [=](Line<const T> row, Index number) {
      struct Best {
        T key = -std::numeric_limits<T>::infinity();
        Index at = 0;
      };
      const auto take_in = [=](Best& best, Index at) {
        const T key = largest ? row[at] : -row[at];
        best.at = key >= best.key ? at : best.at;
        best.key = key >= best.key ? key : best.key;
      };
      Scratch<Best> older(window);
      for (Index start = 0; start < row.size; start += window) {
        Best backwards, newer;
        for (Index j = window - 1; start > 0 && j > 0; --j) {
          take_in(backwards, start - window + j);
          older[j - 1] = backwards;
        }
        for (Index j = 0; j < std::min(window, row.size - start); ++j) {
          take_in(newer, start + j);
          const bool is_older = largest ? older[j].key > newer.key : older[j].key >= newer.key;
          all[number * row.size + start + j] = number * row.size + (is_older ? older[j] : newer).at;
        }
        spend(2 * window);
      }
    });
  });
}

void fill_forward(const Input& array, Index limit, const Output& result, int threads) {
  for_floats(array, [&](auto type) {
    using T = decltype(type);
    using Bits = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;
    const auto x = view<const T, 2>(array);
    T* all = dense<T>(result, x.shape[0] * x.shape[1]);
    each_row(x, threads, [all, limit](Line<const T> row, Index number) {
      T* out = all + number * row.size;
      Bits latest = reinterpreted<Bits>(static_cast<T>(kNan));
      Index age = 0;
      each_index(0, row.size, [&](Index i) {
        const T value = row[i];
        const Index missing = -Index{value != value};
        latest = (latest & Bits(missing)) | (reinterpreted<Bits>(value) & ~Bits(missing));
        age = (age + 1) & missing;
        out[i] = age > limit ? value : reinterpreted<T>(latest);
      });
    });
  });
}

}  // namespace

void add_rolling(nb::module_& m) {
  m.def("rolling_reduce", rolling_reduce, WithoutGil());
  m.def("rolling_source", rolling_source, WithoutGil());
  m.def("fill_forward", fill_forward, WithoutGil());
}

}  // namespace xops
