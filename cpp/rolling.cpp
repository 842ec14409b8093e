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

// A statistic says how a Part takes in a value, and what a window's two parts come to.
template <bool kIsMean>
struct Total {
  struct Part {
    double sum = 0;
    Index count = 0;
  };
  void add(Part& part, double x) const { part.sum += x; }
  double result(const Part& older, const Part& newer, Index count) const {
    return kIsMean ? (older.sum + newer.sum) / static_cast<double>(count) : older.sum + newer.sum;
  }
};

template <bool kIsMax>
struct Extreme {
  struct Part {
    double best = kIsMax ? -kInfinity : kInfinity;
    Index count = 0;
  };
  static double better(double x, double y) { return (kIsMax ? x > y : x < y) ? x : y; }
  void add(Part& part, double x) const { part.best = better(x, part.best); }
  double result(const Part& older, const Part& newer, Index) const {
    return better(older.best, newer.best);
  }
};

struct Spread {
  struct Part {
    double pivot = 0, sum = 0, squares = 0;
    Index count = 0;
  };
  const double* reciprocals;  // with 0 for 0
  Index ddof;
  bool is_root;

  void add(Part& part, double x) const {
    if (part.count == 0) part.pivot = x;
    const double offset = x - part.pivot, surprise = offset - part.sum * reciprocals[part.count];
    part.sum += offset;
    part.squares += surprise * surprise * (1 - reciprocals[part.count + 1]);
  }
  double result(const Part& older, const Part& newer, Index count) const {
    const double gap = (newer.pivot - older.pivot) + (newer.sum * reciprocals[newer.count] -
                                                      older.sum * reciprocals[older.count]);
    const double weight = static_cast<double>(older.count) * static_cast<double>(newer.count);
    const double squares = older.squares + newer.squares + gap * gap * weight * reciprocals[count];
    const double variance = squares * reciprocals[count - ddof];
    return is_root ? std::sqrt(variance) : variance;
  }
};

// `begin` is a multiple of the window. `older` and `next` each have room for one window.
template <class T, class Statistic, class Part>
void roll(Line<const T> x, Index begin, Index end, Index window, Index least, T* out,
          const Statistic statistic, Part* older, Part* next) {
  const auto add = [&statistic](Part& part, double value) {
    if (value == value) statistic.add(part, value), ++part.count;
  };
  Part backwards;
  for (Index j = window; j-- > 0;) {
    older[j] = backwards;
    if (begin > 0) add(backwards, x[begin - window + j]);
  }
  for (Index start = begin; start < end; start += window, std::swap(older, next)) {
    const Index length = std::min(window, end - start);
    Part newer;
    backwards = Part();
    // The two sums wait on nothing of each other's, so together they take no longer than one.
    for (Index j = 0, k = length - 1; j < length; ++j, --k) {
      next[k] = backwards;
      add(backwards, x[start + k]);
      add(newer, x[start + j]);
      const Index count = older[j].count + newer.count;
      out[start + j] =
          static_cast<T>(count < least ? kNan : statistic.result(older[j], newer, count));
    }
  }
}

template <class T, class Statistic>
void roll_rows(View<const T, 2> x, Index window, Index least, T* out, int threads,
               const Statistic& statistic) {
  const Index length = x.shape[1], segment = window * std::max<Index>(kLeastSegment / window, 8);
  const Index segments = (length + segment - 1) / segment, tasks = x.shape[0] * segments;
  Scratch<typename Statistic::Part> parts(2 * window * parts_of(tasks, threads));
  in_parallel(tasks, threads, [&](int part, Index first, Index last) {
    auto* own = parts.data() + 2 * window * part;
    vectorised([&] {
      for (Index task = first; task < last; ++task) {
        const Index row = task / segments, begin = task % segments * segment;
        roll(x.row(row), begin, std::min(begin + segment, length), window, least,
             out + row * length, statistic, own, own + window);
      }
    });
  });
}

// Whether the squares of differences are sure neither to overflow nor to underflow.
bool is_moderate(View<const float, 2>) { return true; }

bool is_moderate(View<const double, 2> x) {
  double outliers = 0;
  each_row(x, 1, [&outliers](Line<const double> row, Index) {
    row.each_block([&outliers](const double* values, Index, Index count) {
      double own = 0;
      XOPS_SIMD(reduction(+ : own))
      for (Index i = 0; i < count; ++i) {
        const double size = std::abs(values[i]);
        own += ((size > 1e130) & (size < kInfinity)) | ((size < 1e-130) & (size > 0)) ? 1.0 : 0.0;
      }
      outliers += own;
    });
  });
  return outliers == 0;
}

// Returns false, having done nothing, for a spread of values that are not moderate.
bool rolling_reduce(const Input& array, Index window, const std::string& reduce, Index min_count,
                    Index ddof, const Output& result, int threads) {
  return for_floats(array, [&](auto type) {
    using T = decltype(type);
    const auto x = view<const T, 2>(array);
    require(1 <= window && window <= x.shape[1], "the window does not fit");
    require(0 <= ddof && ddof <= window, "ddof does not fit the window");
    T* out = dense<T>(result, x.shape[0] * x.shape[1]);
    const auto run = [&](const auto& statistic, Index least) {
      roll_rows(x, window, std::max(min_count, least), out, threads, statistic);
      return true;
    };
    if (reduce == "sum") return run(Total<false>(), 0);
    if (reduce == "mean") return run(Total<true>(), 1);
    if (reduce == "min") return run(Extreme<false>(), 1);
    if (reduce == "max") return run(Extreme<true>(), 1);
    require(reduce == "var" || reduce == "std", "unknown reduction");
    Scratch<double> reciprocals(window + 1);
    for (Index n = 1; n <= window; ++n) reciprocals[n] = 1 / static_cast<double>(n);
    return is_moderate(x) && run(Spread{reciprocals.data(), ddof, reduce == "std"}, ddof + 1);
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
      for (Index i = 0, age = 0; i < row.size; ++i) {
        const T value = row[i];
        const Index missing = -Index{value != value};
        latest = (latest & Bits(missing)) | (reinterpreted<Bits>(value) & ~Bits(missing));
        age = (age + 1) & missing;
        out[i] = age > limit ? value : reinterpreted<T>(latest);
      }
    });
  });
}

}  // namespace

void add_rolling(nb::module_& m) {
  m.def("rolling_reduce", rolling_reduce, WithoutGil());
  m.def("fill_forward", fill_forward, WithoutGil());
}

}  // namespace xops
