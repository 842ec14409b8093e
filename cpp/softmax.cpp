// Sums of exponentials along lanes, shifted by each lane's greatest value; and the sigmoid.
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
  // log(2) as the sum of two parts. The first has so few digits that its multiples are exact.
  constexpr T kLogHigh = T(0.693145751953125), kLogLow = T(1.4286068203094172321e-6);
  // The exponent is raised by this margin and scaled back last, so that subnormal results are
  // right.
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

enum class Result { kSoftmax, kLogSoftmax, kLogSumExp };

// The logarithm of the shifted sum. The maximum's term is exactly 1, and is kept apart so that it
// does not round the small terms away. `peak - peak` makes a log-softmax NaN if the maximum is
// infinite.
template <Result kResult>
double log_of_sum(double peak, double peaks, double rest) {
  return std::log1p(peaks - 1 + rest) + (kResult == Result::kLogSumExp ? peak : peak - peak);
}

// Handles one lane that is a row of the input. `out` is that lane's part of the result.
template <Result kResult, class T>
void along_row(Line<const T> row, T* out) {
  const T peak = peak_of(row);
  double peaks = 0, rest = 0;
  row.each_block([&peaks, &rest, peak, out](const T* x, Index start, Index count) {
    T own_peaks = 0, own_rest = 0;
    XOPS_SIMD(reduction(+ : own_peaks, own_rest))
    for (Index i = 0; i < count; ++i) {
      const T term = decay(x[i] - peak);
      if constexpr (kResult == Result::kSoftmax) {
        own_rest += out[start + i] = term;
      } else {
        own_peaks += x[i] == peak ? T(1) : T(0);
        own_rest += x[i] == peak ? T(0) : term;
      }
    }
    peaks += own_peaks, rest += own_rest;
  });
  if constexpr (kResult == Result::kSoftmax) {
    const T divisor = static_cast<T>(rest);
    XOPS_SIMD()
    for (Index i = 0; i < row.size; ++i) out[i] /= divisor;
  } else if constexpr (kResult == Result::kLogSoftmax) {
    const T log = static_cast<T>(log_of_sum<kResult>(peak, peaks, rest));
    row.each_block([peak, log, out](const T* x, Index start, Index count) {
      XOPS_SIMD()
      for (Index i = 0; i < count; ++i) out[start + i] = x[i] - peak - log;
    });
  } else {
    *out = static_cast<T>(log_of_sum<kResult>(peak, peaks, rest));
  }
}

// Up to kBlock lanes side by side, a row at a time. The rows of the result lie `step` apart.
template <Result kResult, class T>
void across_rows(View<const T, 2> x, T* out, Index step) {
  const Index width = x.shape[1];
  T spare[kBlock], peak[kBlock], last[kBlock];
  double peaks[kBlock], rest[kBlock];
  std::fill_n(peak, width, -std::numeric_limits<T>::infinity());
  std::fill_n(peaks, width, 0), std::fill_n(rest, width, 0);
  const auto each_element = [&](auto visit) {
    each_index(0, x.shape[0], [&](Index i) {
      const T* row = x.row(i).block(0, width, spare);
      XOPS_SIMD()
      for (Index j = 0; j < width; ++j) visit(row[j], j, i * step + j);
    });
  };
  each_element([&](T value, Index j, Index) { peak[j] = value > peak[j] ? value : peak[j]; });
  each_element([&](T value, Index j, [[maybe_unused]] Index at) {
    const T term = decay(value - peak[j]);
    if constexpr (kResult == Result::kSoftmax) {
      rest[j] += out[at] = term;
    } else {
      peaks[j] += value == peak[j] ? T(1) : T(0);
      rest[j] += value == peak[j] ? T(0) : term;
    }
  });
  for (Index j = 0; j < width; ++j) {
    const bool is_total = kResult == Result::kSoftmax;
    last[j] = static_cast<T>(is_total ? rest[j] : log_of_sum<kResult>(peak[j], peaks[j], rest[j]));
  }
  if constexpr (kResult == Result::kSoftmax) {
    each_element([&](T, Index j, Index at) { out[at] /= last[j]; });
  } else if constexpr (kResult == Result::kLogSoftmax) {
    each_element([&](T value, Index j, Index at) { out[at] = value - peak[j] - last[j]; });
  } else {
    std::copy_n(last, width, out);
  }
}

// Along the middle axis of an array of shape (outer, length, inner).
template <Result kResult>
void exponentials(const Input& array, const Output& result, int threads) {
  for_floats(array, [&](auto type) {
    using T = decltype(type);
    const auto x = view<const T, 3>(array);
    const Index outer = x.shape[0], length = x.shape[1], inner = x.shape[2];
    const Index kept = kResult == Result::kLogSumExp ? 1 : length;
    T* out = dense<T>(result, outer * kept * inner);
    if (inner == 1) {
      const View<const T, 2> rows{x.data, {outer, length}, {x.strides[0], x.strides[1]}};
      return each_row(rows, threads, [=](Line<const T> row, Index number) {
        along_row<kResult>(row, out + number * kept);
      });
    }
    const Index strips = (inner + kBlock - 1) / kBlock;
    in_parallel(outer * strips, threads, [&](int, Index begin, Index end) {
      vectorised([&] {
        for (Index task = begin; task < end; ++task) {
          const Index i = task / strips, left = task % strips * kBlock;
          const View<const T, 2> strip{x.data + i * x.strides[0] + left * x.strides[2],
                                       {length, std::min(kBlock, inner - left)},
                                       {x.strides[1], x.strides[2]}};
          spend(length * strip.shape[1]);
          across_rows<kResult>(strip, out + i * kept * inner + left, inner);
        }
      });
    });
  });
}

void sigmoid(const Input& array, bool is_slope, const Output& result, int threads) {
  for_floats(array, [&](auto type) {
    using T = decltype(type);
    const auto line = xops::line<T>(array);
    T* out = dense<T>(result, line.size);
    map_blocks(line, threads, [out, slopes = T(is_slope)](const T* x, Index start, Index count) {
      XOPS_SIMD()
      for (Index i = 0; i < count; ++i) {
        const T small = decay(-std::abs(x[i])), total = 1 + small;
        const T top = (x[i] < 0) | (slopes > 0) ? small : T(1);
        out[start + i] = top / (total + slopes * small * total);
      }
    });
  });
}

}  // namespace

void add_softmax(nb::module_& m) {
  m.def("softmax", exponentials<Result::kSoftmax>, WithoutGil());
  m.def("log_softmax", exponentials<Result::kLogSoftmax>, WithoutGil());
  m.def("logsumexp", exponentials<Result::kLogSumExp>, WithoutGil());
  m.def("sigmoid", sigmoid, WithoutGil());
}

}  // namespace xops
