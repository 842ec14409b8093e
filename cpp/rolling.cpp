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

// What has been accumulated on one side of a cut, in so many stretches of the input at once.
template <int kLanes, int kFields>
struct Parts {
  double count[kLanes], fields[kFields][kLanes];
};

// A statistic says how one lane of a part takes in a value, and what a window's two parts come to.
template <bool kIsMean>
struct Total {
  static constexpr int kFields = 1;
  static constexpr double kStart = 0;

  template <class Part>
  void add(Part& part, int i, double x) const {
    part.fields[0][i] += x == x ? x : 0;
  }
  template <class Part>
  double result(const Part& older, const Part& newer, int i, double count) const {
    return (older.fields[0][i] + newer.fields[0][i]) / (kIsMean ? count : 1);
  }
};

template <bool kIsMax>
struct Extreme {
  static constexpr int kFields = 1;
  static constexpr double kStart = kIsMax ? -kInfinity : kInfinity;

  static double better(double x, double y) { return (kIsMax ? x > y : x < y) ? x : y; }
  template <class Part>
  void add(Part& part, int i, double x) const {
    part.fields[0][i] = better(x, part.fields[0][i]);
  }
  template <class Part>
  double result(const Part& older, const Part& newer, int i, double) const {
    return better(older.fields[0][i], newer.fields[0][i]);
  }
};

struct Spread {
  enum { kPivot, kSum, kMean, kSquares, kFields };
  static constexpr double kStart = 0;
  double ddof;
  bool is_root;

  template <class Part>
  void add(Part& part, int i, double x) const {
    auto& own = part.fields;
    const double count = part.count[i], share = 1 / (count + 1);
    const double pivot = (count == 0) & (x == x) ? x : own[kPivot][i];
    const double sum = own[kSum][i] + (x == x ? x - pivot : 0);
    const double surprise = x == x ? x - pivot - own[kMean][i] : 0;
    const double mean = x == x ? sum * share : own[kMean][i];
    own[kPivot][i] = pivot, own[kSum][i] = sum, own[kMean][i] = mean;
    own[kSquares][i] += surprise * surprise * (1 - share);
  }
  template <class Part>
  double result(const Part& older, const Part& newer, int i, double count) const {
    const auto &a = older.fields, &b = newer.fields;
    const double gap = (b[kPivot][i] - a[kPivot][i]) + (b[kMean][i] - a[kMean][i]);
    const double within = (a[kSquares][i] + b[kSquares][i]) * count;
    const double variance =
        (within + gap * gap * older.count[i] * newer.count[i]) / (count * (count - ddof));
    return is_root ? std::sqrt(variance) : variance;
  }
};

// `values` holds a block of history and then whole blocks, with the lanes side by side. Each
// result takes the place of the value that has just left its window.
template <int kLanes, class Statistic, class Part>
void roll(double* values, Index length, Index window, double least, const Statistic statistic,
          Part* older) {
  Part empty{};
  for (auto& field : empty.fields) std::fill_n(field, kLanes, Statistic::kStart);
  const auto add = [&statistic](Part& part, const double* x) {
    XOPS_SIMD()
    for (int i = 0; i < kLanes; ++i) {
      statistic.add(part, i, x[i]);
      part.count[i] += x[i] == x[i] ? 1.0 : 0.0;
    }
  };
  for (Index start = 0; start < length; start += window, values += window * kLanes) {
    Part part = empty;
    for (Index j = window; j-- > 0;) older[j] = part, add(part, values + j * kLanes);
    part = empty;
    for (Index j = 0; j < std::min(window, length - start); ++j) {
      add(part, values + (window + j) * kLanes);
      XOPS_SIMD()
      for (int i = 0; i < kLanes; ++i) {
        const double count = older[j].count[i] + part.count[i];
        const double result = statistic.result(older[j], part, i, count);
        values[j * kLanes + i] = count < least ? kNan : result;
      }
    }
  }
}

// A task is one stretch of a row, and a thread takes kLanes tasks at a time.
template <int kLanes, class T, class Statistic>
void roll_rows(View<const T, 2> x, Index window, Index least, T* out, int threads,
               const Statistic& statistic) {
  const Index length = x.shape[1];
  const Index stretch = std::min(length, window * std::max<Index>(kBlock / window, 2));
  const Index stretches = (length + stretch - 1) / stretch, tasks = x.shape[0] * stretches;
  if constexpr (kLanes > 1) {
    if (tasks < kLanes) return roll_rows<1>(x, window, least, out, threads, statistic);
  }
  in_parallel((tasks + kLanes - 1) / kLanes, threads, [&](int, Index first, Index last) {
    Scratch<double> values((window + stretch) * kLanes);
    Scratch<Parts<kLanes, Statistic::kFields>> older(window);
    const auto each_lane = [&](Index group, auto visit) {
      for (Index task = group * kLanes; task < std::min(tasks, (group + 1) * kLanes); ++task) {
        const Index begin = task % stretches * stretch;
        visit(Line<double>{values.data() + task % kLanes, 0, kLanes}, task / stretches, begin,
              std::min(stretch, length - begin));
      }
    };
    vectorised([&] {
      for (Index group = first; group < last; ++group) {
        each_lane(group, [&](Line<double> lane, Index number, Index begin, Index count) {
          const auto row = x.row(number);
          for (Index j = 0; j < window; ++j) lane[j] = begin ? row[begin - window + j] : kNan;
          for (Index j = 0; j < count; ++j) lane[window + j] = row[begin + j];
        });
        roll<kLanes>(values.data(), stretch, window, double(least), statistic, older.data());
        each_lane(group, [&](Line<double> lane, Index number, Index begin, Index count) {
          T* results = out + number * length + begin;
          for (Index j = 0; j < count; ++j) results[j] = static_cast<T>(lane[j]);
        });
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
      roll_rows<4>(x, window, std::max(min_count, least), out, threads, statistic);
      return true;
    };
    if (reduce == "sum") return run(Total<false>(), 0);
    if (reduce == "mean") return run(Total<true>(), 1);
    if (reduce == "min") return run(Extreme<false>(), 1);
    if (reduce == "max") return run(Extreme<true>(), 1);
    require(reduce == "var" || reduce == "std", "unknown reduction");
    return is_moderate(x) && run(Spread{double(ddof), reduce == "std"}, ddof + 1);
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
