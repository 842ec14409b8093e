// Totals, moments and extremes that skip NaN. All add up in double precision.
#include <cmath>
#include <limits>

#include "lanes.h"

namespace xops {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

template <class Terms>
struct Sums {
  static constexpr Pair start{0, 0};
  static Pair merge(Pair a, Pair b) { return {a.first + b.first, a.second + b.second}; }

  template <class T>
  static Pair block(const T* x, Index count, double parameter, Index, Pair state) {
    // Each half has sums of its own, so that their additions do not wait for each other.
    const Index half = count / 2;
    double a = 0, b = 0, c = 0, d = 0;
    XOPS_SIMD(reduction(+ : a, b, c, d))
    for (Index i = 0; i < half; ++i) {
      Terms::step(x[i], parameter, 0, a, b);
      Terms::step(x[half + i], parameter, 0, c, d);
    }
    if (count % 2) Terms::step(x[count - 1], parameter, 0, a, b);
    return merge(state, {a + c, b + d});
  }
};

struct Totals : Sums<Totals> {
  static void step(double x, double, double, double& total, double& count) {
    total += x == x ? x : 0.0;
    count += x == x ? 1.0 : 0.0;
  }
};

struct Deviations : Sums<Deviations> {
  static void step(double x, double centre, double, double& total, double& squares) {
    const double deviation = x == x ? x - centre : 0.0;
    total += deviation;
    squares += deviation * deviation;
  }
};

struct Squares : Sums<Squares> {
  static void step(double x, double, double, double& squares, double& count) {
    squares += x == x ? x * x : 0.0;
    count += x == x ? 1.0 : 0.0;
  }
};

// Tracks the greatest value of x * sign, and where it first occurs. A sign of -1 finds the minimum.
// The value is NaN until a number has been seen.
template <bool kLocates>
struct Best {
  static constexpr Pair start{kNan, 0};
  static bool beats(double x, double best) { return (x == x) & !(x <= best); }
  static Pair merge(Pair a, Pair b) { return beats(b.first, a.first) ? b : a; }

  static void step(double x, double sign, double position, double& best, double& where) {
    const bool wins = beats(x * sign, best);
    best = wins ? x * sign : best;
    if constexpr (kLocates) where = wins ? position : where;
  }

  template <class T>
  static Pair block(const T* x, Index count, double sign, Index position, Pair state) {
    constexpr Index kChains = 16;  // independent chains of comparisons, which can overlap
    const T own_sign = static_cast<T>(sign);
    const auto greater = [own_sign](T best, T x) {
      return x * own_sign > best ? x * own_sign : best;
    };
    T best = -std::numeric_limits<T>::infinity(), bests[kChains];
    std::fill_n(bests, kChains, best);
    const Index whole = count - count % kChains;
    for (Index i = 0; i < whole; i += kChains) {
      XOPS_SIMD()
      for (Index j = 0; j < kChains; ++j) bests[j] = greater(bests[j], x[i + j]);
    }
    for (Index i = whole; i < count; ++i) bests[i - whole] = greater(bests[i - whole], x[i]);
    for (T own : bests) best = own > best ? own : best;
    if (!beats(best, state.first)) return state;
    if (!kLocates && best > -kInfinity) return {best, 0};
    Index at = count;  // only a chain that has the best value is searched
    for (Index j = 0; j < kChains; ++j) {
      if (bests[j] != best) continue;
      for (Index i = j; i < at; i += kChains) at = x[i] * own_sign == best ? i : at;
    }
    return at < count ? Pair{best, static_cast<double>(position + at)} : state;
  }
};

// The second term corrects for the rounding error of the mean, so a constant gives exactly 0.
double corrected(Pair deviations, double count) {
  const double squares = deviations.second - deviations.first * (deviations.first / count);
  return squares < 0 ? 0 : squares;
}

// For a lane whose squares overflow or underflow: the sum of squared deviations after dividing the
// values by a power of two, and that power.
template <class T>
Pair rescaled_squares(Line<const T> x, double count) {
  const auto each_value = [x](auto visit) {
    x.each_block(
        [&](const T* values, Index, Index size) { std::for_each(values, values + size, visit); });
  };
  spend(3 * x.size);
  double largest = 0;
  each_value(
      [&](double value) { largest = std::abs(value) > largest ? std::abs(value) : largest; });
  if (largest == 0 || largest == kInfinity) return {largest == 0 ? 0 : kNan, 1};
  const double unit = std::ldexp(1.0, std::ilogb(largest));
  Pair totals = Totals::start, deviations = Deviations::start;
  each_value([&](double value) { Totals::step(value / unit, 0, 0, totals.first, totals.second); });
  each_value([&](double value) {
    Deviations::step(value / unit, totals.first / count, 0, deviations.first, deviations.second);
  });
  return {corrected(deviations, count), unit};
}

void nan_total(const Input& array, const Output& result, bool as_mean, int threads) {
  for_floats(array, [&](auto type) {
    using T = decltype(type);
    const Lanes<T> x(array);
    T* out = dense<T>(result, x.count());
    const Pairs totals = fold<Totals>(x, Scratch<double>(x.count()), threads);
    for (Index lane = 0; lane < x.count(); ++lane) {
      out[lane] = static_cast<T>(totals.first[lane] / (as_mean ? totals.second[lane] : 1));
    }
  });
}

void spread(const Input& array, const Output& result, double correction, bool rooted,
            bool skips_nan, int threads) {
  for_floats(array, [&](auto type) {
    using T = decltype(type);
    const Lanes<T> x(array);
    T* out = dense<T>(result, x.count());
    auto [means, counts] = fold<Totals>(x, Scratch<double>(x.count()), threads);
    for (Index lane = 0; lane < x.count(); ++lane) means[lane] /= counts[lane];
    const Pairs deviations = fold<Deviations>(x, means, threads);
    for (Index lane = 0; lane < x.count(); ++lane) {
      const double count = counts[lane], squares = deviations.second[lane];
      const bool is_tiny = squares < 1e-280 * count && std::abs(means[lane]) < 1e-120;
      const auto [total, unit] = squares < 1e300 && !is_tiny
                                     ? Pair{corrected(deviations.get(lane), count), 1}
                                     : rescaled_squares(x.lane(lane), count);
      const bool is_whole = skips_nan || count == static_cast<double>(x.length());
      const bool is_defined = is_whole && count > std::max(correction, 0.0);
      const double mean = is_defined ? total / (count - correction) : kNan;
      out[lane] = static_cast<T>(rooted ? std::sqrt(mean) * unit : mean * unit * unit);
    }
  });
}

// Returns false if a lane holds NaN, or if its squares may have overflowed or underflowed.
bool lengths(const Input& array, const Output& result, int threads) {
  return for_floats(array, [&](auto type) {
    using T = decltype(type);
    const Lanes<T> x(array);
    T* out = dense<T>(result, x.count());
    const auto [squares, counts] = fold<Squares>(x, Scratch<double>(x.count()), threads);
    const double least = std::is_same_v<T, float> ? 0 : 1e-280;
    for (Index lane = 0; lane < x.count(); ++lane) {
      const bool is_in_range = least <= squares[lane] && squares[lane] < kInfinity;
      if (!is_in_range || counts[lane] < static_cast<double>(x.length())) return false;
      out[lane] = static_cast<T>(std::sqrt(squares[lane]));
    }
    return true;
  });
}

void nan_extreme(const Input& array, const Output& result, bool largest, int threads) {
  for_floats(array, [&](auto type) {
    using T = decltype(type);
    const Lanes<T> x(array);
    T* out = dense<T>(result, x.count());
    const double sign = largest ? 1 : -1;
    const Pairs found = fold<Best<false>>(x, Scratch<double>(x.count(), sign), threads);
    for (Index lane = 0; lane < x.count(); ++lane) {
      out[lane] = static_cast<T>(found.first[lane] * sign);
    }
  });
}

// False if a lane holds nothing but NaN.
bool nan_position(const Input& array, const Output& result, bool largest, int threads) {
  return for_floats(array, [&](auto type) {
    const Lanes<decltype(type)> x(array);
    int64_t* out = dense<int64_t>(result, x.count());
    const Scratch<double> signs(x.count(), largest ? 1 : -1);
    const auto [best, positions] = fold<Best<true>>(x, signs, threads);
    std::transform(positions.begin(), positions.end(), out,
                   [](double position) { return static_cast<int64_t>(position); });
    return std::all_of(best.begin(), best.end(), [](double value) { return value == value; });
  });
}

}  // namespace

void add_reductions(nb::module_& m) {
  m.def("nan_total", nan_total, WithoutGil());
  m.def("spread", spread, WithoutGil());
  m.def("lengths", lengths, WithoutGil());
  m.def("nan_extreme", nan_extreme, WithoutGil());
  m.def("nan_position", nan_position, WithoutGil());
}

}  // namespace xops
