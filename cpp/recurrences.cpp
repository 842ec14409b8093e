// Recurrences along rows, one step after another, in double precision.
#include <cmath>

#include "processor.h"

namespace xops {
namespace {

void linear_recurrence(const Input& gains, const Input& terms, const Input& initial,
                       const Output& result, int threads) {
  for_floats(terms, [&](auto type) {
    using T = decltype(type);
    const auto a = view<const T, 2>(gains), b = view<const T, 2>(terms);
    const auto starts = line<T>(initial);
    require(a.shape == b.shape && starts.size == b.shape[0], "the shapes differ");
    T* all = dense<T>(result, b.shape[0] * b.shape[1]);
    each_row(b, threads, [=](Line<const T> row, Index number) {
      const auto gain = a.row(number);
      T* out = all + number * row.size;
      double y = starts[number];
      each_index(0, row.size, [&](Index i) { out[i] = static_cast<T>(y = gain[i] * y + row[i]); });
    });
  });
}

void ewm_mean(const Input& array, double alpha, bool adjust, const Output& result, int threads) {
  for_floats(array, [&](auto type) {
    using T = decltype(type);
    const auto x = view<const T, 2>(array);
    T* all = dense<T>(result, x.shape[0] * x.shape[1]);
    each_row(x, threads, [=](Line<const T> row, Index number) {
      T* out = all + number * row.size;
      Index first = 0;
      for (; first < row.size && row[first] != row[first]; ++first) out[first] = row[first];
      if (first == row.size) return;
      const double decay = 1 - alpha, present = adjust ? 1 : alpha;
      double mean = out[first] = row[first], weight = 1;
      each_index(first + 1, row.size, [&](Index i) {
        weight *= decay;
        if (const double value = row[i]; value == value) {
          const double total = weight + present, share = 1 / total;
          // An infinite mean stays infinite even if its weight underflows, unless alpha is 1.
          if (std::isfinite(mean))
            mean = weight * share * mean + present * share * value;
          else
            mean = decay > 0 ? mean + value : value;
          weight = adjust ? total : 1;
        }
        out[i] = static_cast<T>(mean);
      });
    });
  });
}

// Transposed direct form II. `state` has one more element than the order, which stays 0.
template <class T, class Order>
void filter(const double* b, const double* a, Order order, Line<const T> x, double* state, T* out) {
  for (Index i = 0; i < x.size; ++i) {
    const double value = x[i], y = state[0] + b[0] * value;
    for (Index k = 0; k < order; ++k) state[k] = state[k + 1] + b[k + 1] * value - a[k + 1] * y;
    out[i] = static_cast<T>(y);
  }
}

// With an order that the compiler knows, the state stays in registers.
template <Index kOrder, class T>
void filter_of_order(const double* b, const double* a, Index order, Line<const T> x, double* state,
                     T* out) {
  if constexpr (kOrder == 0) {
    filter(b, a, order, x, state, out);
  } else if (order != kOrder) {
    filter_of_order<kOrder - 1>(b, a, order, x, state, out);
  } else {
    double own_b[kOrder + 1], own_a[kOrder + 1], own[kOrder + 1];
    for (Index k = 0; k <= kOrder; ++k) own_b[k] = b[k], own_a[k] = a[k], own[k] = state[k];
    filter(own_b, own_a, std::integral_constant<Index, kOrder>(), x, own, out);
    for (Index k = 0; k < kOrder; ++k) state[k] = own[k];
  }
}

// `coefficients` has two rows, b and a. Each row of `states` has that length, and is updated.
void lfilter(const Output& coefficients, const Input& array, const Output& states,
             const Output& result, int threads) {
  const Index width = static_cast<Index>(coefficients.size()) / 2;
  require(width > 0, "no coefficients");
  const double* b = dense<double>(coefficients, 2 * width);
  for_floats(array, [&](auto type) {
    using T = decltype(type);
    const auto x = view<const T, 2>(array);
    double* state = dense<double>(states, x.shape[0] * width);
    T* out = dense<T>(result, x.shape[0] * x.shape[1]);
    each_row(x, threads, [=](Line<const T> row, Index number) {
      each_block(0, row.size, [&](Index start, Index count) {
        spend(count * width);
        filter_of_order<6>(b, b + width, width - 1, row.part(start, start + count),
                           state + number * width, out + number * row.size + start);
      });
    });
  });
}

}  // namespace

void add_recurrences(nb::module_& m) {
  m.def("linear_recurrence", linear_recurrence, WithoutGil());
  m.def("ewm_mean", ewm_mean, WithoutGil());
  m.def("lfilter", lfilter, WithoutGil());
}

}  // namespace xops
