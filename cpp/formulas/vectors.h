// The types and routines that generated formulas use; see xops/_tracing/printer.py. It includes few
// headers, since the generated files are already slow to compile.
#pragma once

#include <math.h>

#include "calls.h"

// On x86, this folder is compiled twice: for AVX2 and for AVX-512. A processor with neither gets no
// compiled formulas.
#if defined(__GNUC__) && defined(__x86_64__)
// GCC 12 warns about its own header.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop
#ifdef XOPS_AVX512
#define XOPS_WIDE __attribute__((target("avx2,fma,avx512f,avx512bw,avx512dq,avx512vl")))
#define XOPS_VECTOR(name) _mm512_##name
#else
#define XOPS_WIDE __attribute__((target("avx2,fma")))
#define XOPS_VECTOR(name) _mm256_##name
#endif
#else
#define XOPS_WIDE
#endif

#ifdef XOPS_AVX512
#define XOPS_VARIANT avx512
constexpr bool kNeedsAvx512 = true;
#else
#define XOPS_VARIANT narrow
constexpr bool kNeedsAvx512 = false;
#endif

#ifdef __GNUC__
#define XOPS_STEP inline __attribute__((always_inline))
#define EACH_LANE _Pragma("omp simd") for (int i = 0; i < kLanes; ++i)
#else
#define XOPS_STEP inline
#define EACH_LANE for (int i = 0; i < kLanes; ++i)
#endif

namespace xops::formulas::XOPS_VARIANT {

#include "../../xops/_tracing/steps.h"

constexpr double kInfinity = HUGE_VAL, kNan = NAN;

template <class T>
struct alignas(64) Lanes {
  T values[kLanes];

  XOPS_STEP T& operator[](int i) { return values[i]; }
  XOPS_STEP const T& operator[](int i) const { return values[i]; }
};

// Masks are 64 bits wide, so that they line up with doubles in a vector without shuffles.
template <>
struct Lanes<bool> : Lanes<Int64> {};

using Reals = Lanes<double>;

// One bit for each lane.
XOPS_WIDE unsigned bits(const Lanes<bool>& mask);

XOPS_WIDE void cos_into(Reals& y, const Reals& x);
XOPS_WIDE void exp_into(Reals& y, const Reals& x);
XOPS_WIDE void expm1_into(Reals& y, const Reals& x);
XOPS_WIDE void hypot_into(Reals& y, const Reals& a, const Reals& b);
XOPS_WIDE void log_into(Reals& y, const Reals& x);
XOPS_WIDE void log1p_into(Reals& y, const Reals& x);
XOPS_WIDE void pow_into(Reals& y, const Reals& x, const Reals& power);
XOPS_WIDE void sin_into(Reals& y, const Reals& x);
// The coefficients start with the constant one.
XOPS_WIDE void polynomial_into(Reals& y, const Reals& x, const double* coefficients, int count);

// The upper word of the product of two words, taken as unsigned.
XOPS_WIDE void high_product_into(Lanes<Int64>& y, const Lanes<Int64>& a, const Lanes<Int64>& b);
XOPS_WIDE XOPS_STEP void high_product_into(Lanes<Int32>& y, const Lanes<Int32>& a,
                                           const Lanes<Int32>& b) {
#ifdef XOPS_VECTOR
  // Intrinsics, because compilers widen the lanes by shuffles, which makes Philox 3 times slower.
  using Vector = decltype(XOPS_VECTOR(set1_epi32)(0));
  const Vector *left = (const Vector*)a.values, *right = (const Vector*)b.values;
  for (unsigned i = 0; i < sizeof y / sizeof(Vector); ++i) {
    const Vector even = XOPS_VECTOR(mul_epu32)(left[i], right[i]);
    const Vector odd = XOPS_VECTOR(mul_epu32)(XOPS_VECTOR(srli_epi64)(left[i], 32),
                                              XOPS_VECTOR(srli_epi64)(right[i], 32));
    ((Vector*)y.values)[i] = XOPS_VECTOR(srli_epi64)(even, 32) | (odd & -(1LL << 32));
  }
#else
  EACH_LANE y[i] = Int32(Uint64(Uint32(a[i])) * Uint32(b[i]) >> 32);
#endif
}

XOPS_WIDE void load_positions(const Run& run, Lanes<Int64>& lanes);
XOPS_WIDE void load(const Run& run, int input, Reals& lanes);
XOPS_WIDE void load(const Run& run, int input, Lanes<Int32>& lanes);
XOPS_WIDE void load(const Run& run, int input, Lanes<Int64>& lanes);
XOPS_WIDE void store(const Run& run, int output, const Reals& lanes);
XOPS_WIDE void store(const Run& run, int output, const Lanes<float>& lanes);
XOPS_WIDE void store(const Run& run, int output, const Lanes<Int32>& lanes);
XOPS_WIDE void store(const Run& run, int output, const Lanes<Int64>& lanes);

}  // namespace xops::formulas::XOPS_VARIANT
