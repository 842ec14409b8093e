// Sums of exponentials along rows, shifted by each row's greatest value.
#include <cmath>
#include <limits>

#include "processor.h"

namespace xops {
namespace {

// The terms of exp's series from that of this order on, by Horner's rule.
template <int kOrder, int kLast, class T>
T series(T x, double coefficient = 1) {
  if constexpr (kOrder == kLast) {
    return static_cast<T>(coefficient);
  } else {
    return static_cast<T>(coefficient) +
           x * series<kOrder + 1, kLast>(x, coefficient / (kOrder + 1));
  }
}

// exp(x) for x <= 0 or NaN, within about one unit in the last place, in a form that vectorises.
template <class T>
T decay(T x) {
  using Limits = std::numeric_limits<T>;
  using Bits = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;
  constexpr int kFraction = Limits::digits - 1;
  // Adding this rounds to a whole number, which is then in the low bits.
  constexpr T kRounder = T(3) * T(Bits{1} << (kFraction - 1));
  // Both parts of log(2): the first has so few digits that its multiples are exact.
  constexpr T kLogHigh = T(0.693145751953125), kLogLow = T(1.4286068203094172321e-6);
  // The power of two is built this much too large, so that subnormal results come out right.
  constexpr int kMargin = Limits::digits + 8;
  constexpr T kLeast = T(0.6931) * (Limits::min_exponent - Limits::digits - 3);

  x = x < kLeast ? kLeast : x;
  const T rounded = x * T(1.4426950408889634074) + kRounder, whole = rounded - kRounder;
  const T rest = x - whole * kLogHigh - whole * kLogLow;
  const Bits exponent = reinterpreted<Bits>(rounded) + (Limits::max_exponent - 1 + kMargin);
  return series<0, sizeof(T) == 8 ? 13 : 7>(rest) * reinterpreted<T>(Bits(exponent << kFraction)) *
         (1 / T(uint64_t{1} << kMargin));
}

template <class T>
T peak_of(Line<const T> row) {
  T peak = -std::numeric_limits<T>::infinity();
  row.each_block([&](const T* x, Index, Index count) {
    T own = peak;
    XOPS_SIMD(reduction(max : own))
    for (Index i = 0; i < count; ++i) own = x[i] > own ? x[i] : own;
    peak = own;
  });
  return peak;
}

void softmax(const Input& array, const Output& result, int threads) {
  for_floats(array, [&](auto type) {
    using T = decltype(type);
    const auto rows = view<const T, 2>(array);
    T* out = dense<T>(result, rows.shape[0] * rows.shape[1]);
    each_row(rows, threads, [out](Line<const T> row, Index number) {
      const T peak = peak_of(row);
      T* terms = out + number * row.size;
      double total = 0;
      row.each_block([&total, terms, peak](const T* x, Index start, Index count) {
        T own = 0;
        XOPS_SIMD(reduction(+ : own))
        for (Index i = 0; i < count; ++i) own += terms[start + i] = decay(x[i] - peak);
        total += own;
      });
      const T divisor = static_cast<T>(total);
      XOPS_SIMD()
      for (Index i = 0; i < row.size; ++i) terms[i] /= divisor;
    });
  });
}

void logsumexp(const Input& array, const Output& result, int threads) {
  for_floats(array, [&](auto type) {
    using T = decltype(type);
    const auto rows = view<const T, 2>(array);
    T* out = dense<T>(result, rows.shape[0]);
    each_row(rows, threads, [out](Line<const T> row, Index number) {
      const T peak = peak_of(row);
      // The peak's term is exactly 1. Kept apart, it does not round the small ones away.
      double peaks = 0, rest = 0;
      row.each_block([&peaks, &rest, peak](const T* x, Index, Index count) {
        T own_peaks = 0, own_rest = 0;
        XOPS_SIMD(reduction(+ : own_peaks, own_rest))
        for (Index i = 0; i < count; ++i) {
          const T term = decay(x[i] - peak);
          own_peaks += x[i] == peak ? T(1) : T(0);
          own_rest += x[i] == peak ? T(0) : term;
        }
        peaks += own_peaks, rest += own_rest;
      });
      out[number] = static_cast<T>(peak + std::log1p(peaks - 1 + rest));
    });
  });
}

}  // namespace

void add_softmax(nb::module_& m) {
  m.def("softmax", softmax, WithoutGil());
  m.def("logsumexp", logsumexp, WithoutGil());
}

}  // namespace xops
