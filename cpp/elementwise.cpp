// Formulas of several steps, in one pass.
#include <cmath>
#include <limits>

#include "processor.h"

namespace xops {
namespace {

void nan_to_num(const Input& array, double nan, double posinf, double neginf, const Output& result,
                int threads) {
  for_floats(array, [&](auto type) {
    using T = decltype(type);
    static constexpr T kInfinity = std::numeric_limits<T>::infinity();
    const T for_nan = static_cast<T>(nan), high = static_cast<T>(posinf),
            low = static_cast<T>(neginf);
    const auto line = xops::line<T>(array);
    T* out = dense<T>(result, line.size);
    map_blocks(line, threads, [=](const T* x, Index start, Index count) {
      XOPS_SIMD()
      for (Index i = 0; i < count; ++i) {
        const T bounded = x[i] == kInfinity ? high : x[i] == -kInfinity ? low : x[i];
        out[start + i] = x[i] == x[i] ? bounded : for_nan;
      }
    });
  });
}

void isclose(const Input& array, const Input& references, double rtol, double atol, bool equal_nan,
             const Output& result, int threads) {
  for_floats(array, [&](auto type) {
    using T = decltype(type);
    const auto first = line<T>(array), second = line<T>(references);
    require(first.size == second.size, "the sizes differ");
    bool* out = dense<bool>(result, first.size);
    map_blocks(first, threads, [=](const T* x, Index start, Index count) {
      T spare[kBlock];
      // Compilers vectorise floats to bools more readily than comparisons of doubles to bools.
      float verdicts[kBlock];
      const T* y = second.block(start, count, spare);
      const double for_nans = equal_nan;
      XOPS_SIMD()
      for (Index i = 0; i < count; ++i) {
        const double a = x[i], b = y[i], size = std::abs(b);
        const bool is_near = (std::abs(a - b) <= atol + rtol * size) & (size < HUGE_VAL);
        const double otherwise = ((a != a) & (b != b)) ? for_nans : 0.0;
        verdicts[i] = static_cast<float>((is_near | (a == b)) ? 1.0 : otherwise);
      }
      XOPS_SIMD()
      for (Index i = 0; i < count; ++i) out[start + i] = verdicts[i] != 0;
    });
  });
}

// Horner's rule, with the highest power first.
void polynomial(const Input& coefficients, const Input& points, const Output& result, int threads) {
  for_floats(points, [&](auto type) {
    using T = decltype(type);
    const auto p = line<T>(coefficients), all = line<T>(points);
    require(p.size > 0, "no coefficients");
    T* out = dense<T>(result, all.size);
    map_blocks(all, threads, [=](const T* x, Index start, Index count) {
      spend(p.size * count);
      T totals[kBlock];
      std::fill_n(totals, count, p[0]);
      for (Index power = 1; power < p.size; ++power) {
        const T coefficient = p[power];
        XOPS_SIMD()
        for (Index i = 0; i < count; ++i) totals[i] = totals[i] * x[i] + coefficient;
      }
      std::copy_n(totals, count, out + start);
    });
  });
}

}  // namespace

void add_elementwise(nb::module_& m) {
  m.def("nan_to_num", nan_to_num, WithoutGil());
  m.def("isclose", isclose, WithoutGil());
  m.def("polynomial", polynomial, WithoutGil());
}

}  // namespace xops
