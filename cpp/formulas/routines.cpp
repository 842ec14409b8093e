// Elementary functions of all the lanes at once, each within about one unit in the last place.
// Ordinary arguments take a branch-free form, and the rare others go to the C library.
#include <cstring>

#include "vectors.h"

#ifdef _MSC_VER
#include <intrin.h>
#endif

namespace xops::formulas::XOPS_VARIANT {
namespace {

// Adding this rounds to a whole number, which is then in the low bits.
constexpr double kRounder = 0x3p51;
// log(2) as the sum of two parts. The first has so few digits that its multiples are exact.
constexpr double kLogHigh = 0x1.62e42feep-1, kLogLow = 0x1.a39ef35793c76p-33;
constexpr double kLeastNormal = 0x1p-1022, kExpReach = 708;

template <class To, class From>
XOPS_STEP To same_bits(From from) {
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

// A polynomial of kCount terms, where Term::at(k) is the coefficient of x**k. The even and the odd
// powers are evaluated separately, which halves the chain of dependent steps.
template <class Term, int kCount, int kFirst>
XOPS_STEP double every_other(double square) {
  constexpr double kCoefficient = Term::at(kFirst);
  if constexpr (kFirst + 2 >= kCount) {
    return kCoefficient;
  } else {
    return kCoefficient + square * every_other<Term, kCount, kFirst + 2>(square);
  }
}

template <class Term, int kCount>
XOPS_STEP double series(double x) {
  return every_other<Term, kCount, 0>(x * x) + x * every_other<Term, kCount, 1>(x * x);
}

// 1 / kFirst!, 1 / (kFirst + kStep)!, ...
template <int kFirst, int kStep>
struct InverseFactorials {
  static constexpr double at(int k) {
    double product = 1;
    for (int n = 2; n <= kFirst + kStep * k; ++n) product *= n;
    return 1 / product;
  }
};

struct AtanhTerms {
  static constexpr double at(int k) { return 2.0 / (2 * k + 3); }
};

// exp(x + low) is scale * (1 + excess).
struct Exponential {
  double scale, excess;
};

XOPS_STEP Exponential exponential(double x, double low = -0.0) {
  const double rounded = x * 1.4426950408889634074 + kRounder, whole = rounded - kRounder;
  const double rest = (x - whole * kLogHigh) + (low - whole * kLogLow);
  return {same_bits<double>((same_bits<Uint64>(rounded) + 1023) << 52),
          rest + rest * rest * series<InverseFactorials<2, 1>, 12>(rest)};
}

// A positive number is 2**power * (1 + excess), and 1 + excess is within a factor of sqrt(2) of 1.
struct Split {
  double power, excess;
};

XOPS_STEP Split split(double x) {
  constexpr Uint64 kOne = 0x3FF0000000000000, kRootHalf = 0x3FE6A09E667F3BCD;
  const Uint64 biased = (same_bits<Uint64>(x) + (kOne - kRootHalf)) >> 52;
  return {same_bits<double>(biased | same_bits<Uint64>(0x1p52)) - (0x1p52 + 1023),
          same_bits<double>(same_bits<Uint64>(x) + kOne - (biased << 52)) - 1};
}

// log(1 + f) is 2 atanh(s) for s = f / (2 + f), and 2 s is f - s f, whose first term is exact.
XOPS_STEP double logarithm(Split x, double low = -0.0) {
  const double f = x.excess, s = f / (2 + f), square = s * s;
  const double rest = s * (square * series<AtanhTerms, 10>(square) - f);
  return x.power * kLogHigh + (f + (rest + (x.power * kLogLow + low)));
}

// sin(x + quarters * pi / 2)
XOPS_STEP double wave(double x, Uint64 quarters) {
  const double rounded = x * 0.63661977236758134308 + kRounder, whole = kRounder - rounded;
  double angle = ::fma(whole, 0x1.921fb54442d18p+0, x);  // three parts of pi / 2
  angle = ::fma(whole, 0x1.1a62633145c07p-54, angle);
  angle = ::fma(whole, -0x1.f1976b7ed8fbcp-110, angle);
  const double fall = -(angle * angle);
  const double sine = angle + angle * fall * series<InverseFactorials<3, 2>, 8>(fall);
  const double cosine = 1 + fall * series<InverseFactorials<2, 2>, 8>(fall);
  quarters += same_bits<Uint64>(rounded);
  return same_bits<double>(same_bits<Uint64>(quarters & 1 ? cosine : sine) ^ (quarters >> 1 << 63));
}

// `quick` gives NaN where it does not apply, and `slow` then answers.
template <class Quick, class Slow>
XOPS_STEP void fill(Reals& y, Quick quick, Slow slow) {
  Int64 missing = 0;
#ifdef __GNUC__
#pragma omp simd reduction(| : missing)
#endif
  for (int i = 0; i < kLanes; ++i) {
    y[i] = quick(i);
    missing |= y[i] != y[i] ? -1 : 0;
  }
  for (int i = 0; missing && i < kLanes; ++i) y[i] = y[i] == y[i] ? y[i] : slow(i);
}

#ifdef __GNUC__
#define XOPS_LANE [&](int i) __attribute__((always_inline))
#else
#define XOPS_LANE [&](int i)
#endif

XOPS_STEP double only_if(bool applies, double value) { return applies ? value : kNan; }

}  // namespace

XOPS_WIDE unsigned bits(const Lanes<bool>& mask) {
  Uint64 found = 0;
  for (Uint64 i = 0; i < kLanes; ++i) found |= Uint64(mask.values[i]) << i;
  return unsigned(found);
}

XOPS_WIDE void high_product_into(Lanes<Int64>& y, const Lanes<Int64>& a, const Lanes<Int64>& b) {
  for (int i = 0; i < kLanes; ++i) {
#ifdef _MSC_VER
    y[i] = Int64(__umulh(Uint64(a[i]), Uint64(b[i])));
#else
    y[i] = Int64(__uint128_t(Uint64(a[i])) * Uint64(b[i]) >> 64);
#endif
  }
}

XOPS_WIDE void polynomial_into(Reals& y, const Reals& x, const double* coefficients, int count) {
  // Unrolled, the totals of all the lanes stay in registers.
  double totals[kLanes];
  for (double& total : totals) total = coefficients[count - 1];
  for (int power = count - 2; power >= 0; --power) {
    for (int i = 0; i < kLanes; ++i) totals[i] = totals[i] * x[i] + coefficients[power];
  }
  for (int i = 0; i < kLanes; ++i) y[i] = totals[i];
}

XOPS_WIDE void exp_into(Reals& y, const Reals& x) {
  const auto quick = XOPS_LANE {
    const Exponential found = exponential(x[i]);
    const double value = only_if(abs_of(x[i]) < kExpReach, found.scale * (1 + found.excess));
    return x[i] < -746 ? 0.0 : value;
  };
  fill(y, quick, XOPS_LANE { return ::exp(x[i]); });
}

XOPS_WIDE void expm1_into(Reals& y, const Reals& x) {
  const auto quick = XOPS_LANE {
    const Exponential found = exponential(x[i] < -50 ? -50 : x[i]);
    const double value = found.scale * found.excess + (found.scale - 1);
    return only_if(x[i] < kExpReach, copysign_of(value, x[i]));
  };
  fill(y, quick, XOPS_LANE { return ::expm1(x[i]); });
}

XOPS_WIDE void log_into(Reals& y, const Reals& x) {
  const auto quick = XOPS_LANE {
    return only_if((x[i] >= kLeastNormal) & (x[i] < kInfinity), logarithm(split(x[i])));
  };
  fill(y, quick, XOPS_LANE { return ::log(x[i]); });
}

XOPS_WIDE void log1p_into(Reals& y, const Reals& x) {
  const auto quick = XOPS_LANE {
    const double sum = 1 + x[i], lost = x[i] - (sum - 1);
    const double value = copysign_of(logarithm(split(sum), lost / sum), x[i]);
    return only_if((sum > 0) & (sum < kInfinity), value);
  };
  fill(y, quick, XOPS_LANE { return ::log1p(x[i]); });
}

XOPS_WIDE void pow_into(Reals& y, const Reals& x, const Reals& power) {
  const auto quick = XOPS_LANE {
    // The power magnifies the logarithm's error, so the logarithm is kept as high + low.
    const Split parts = split(x[i]);
    const double f = parts.excess, reciprocal = 1 / (2 + f), s = f * reciprocal;
    const double s_low = ::fma(-s, f, f - 2 * s) * reciprocal, square = s * s;
    const double whole = parts.power * kLogHigh, lead = whole + 2 * s;
    const double tail = s * square * series<AtanhTerms, 12>(square) + 2 * s_low * (1 + square);
    const double rest = (2 * s - (lead - whole)) + parts.power * kLogLow + tail;
    const double high = lead + rest, low = rest - (high - lead);
    const double exponent = ::fma(power[i], high, 0.0);
    const Exponential found =
        exponential(exponent, ::fma(power[i], high, -exponent) + power[i] * low);
    const bool is_normal = (x[i] >= kLeastNormal) & (x[i] < kInfinity);
    return only_if(is_normal & (abs_of(exponent) < kExpReach), found.scale * (1 + found.excess));
  };
  fill(y, quick, XOPS_LANE { return ::pow(x[i], power[i]); });
}

XOPS_WIDE void hypot_into(Reals& y, const Reals& a, const Reals& b) {
  const auto quick = XOPS_LANE {
    const double length = sqrt_of(a[i] * a[i] + b[i] * b[i]);
    return only_if((length > 1e-140) & (length < kInfinity), length);
  };
  fill(y, quick, XOPS_LANE { return ::hypot(a[i], b[i]); });
}

XOPS_WIDE void sin_into(Reals& y, const Reals& x) {
  const auto quick = XOPS_LANE {
    return x[i] == 0 ? x[i] : only_if(abs_of(x[i]) < 1e8, wave(x[i], 0));
  };
  fill(y, quick, XOPS_LANE { return ::sin(x[i]); });
}

XOPS_WIDE void cos_into(Reals& y, const Reals& x) {
  const auto quick = XOPS_LANE { return only_if(abs_of(x[i]) < 1e8, wave(x[i], 1)); };
  fill(y, quick, XOPS_LANE { return ::cos(x[i]); });
}

}  // namespace xops::formulas::XOPS_VARIANT
