// Distances between rows, from their differences.
#include <cmath>
#include <limits>

#include "processor.h"

namespace xops {
namespace {

constexpr Index kTile = 32;  // this many totals fit in registers

template <class T, class Fold>
void fill(View<const T, 2> x, View<const T, 2> y, T* out, Index begin, Index end, Fold fold) {
  const Index width = x.shape[1], columns = y.shape[0];
  const Index panel = std::max<Index>(8192 / (width * kTile + 1), 1) * kTile;
  // Some rows of y, transposed in tiles so that each coordinate's values are contiguous.
  Scratch<T> tiles(panel * width);
  for (Index first = 0; first < columns; first += panel) {
    const Index count = std::min(panel, columns - first);
    for (Index j = 0; j < count; ++j) {
      for (Index k = 0; k < width; ++k) {
        tiles[(j / kTile * width + k) * kTile + j % kTile] =
            y.data[(first + j) * y.strides[0] + k * y.strides[1]];
      }
    }
    for (Index i = begin; i < end; ++i) {
      for (Index left = 0; left < count; left += kTile) {
        spend(width * kTile + 1);
        T totals[kTile] = {};
        for (Index k = 0; k < width; ++k) {
          const T own = x.data[i * x.strides[0] + k * x.strides[1]];
          const T* others = tiles.data() + left * width + k * kTile;
          XOPS_SIMD()
          for (Index j = 0; j < kTile; ++j) totals[j] = fold(totals[j], std::abs(own - others[j]));
        }
        std::copy_n(totals, std::min(kTile, count - left), out + i * columns + first + left);
      }
    }
  }
}

// A Euclidean distance, scaled by the largest difference so that no square overflows or underflows.
template <class T>
T rescaled(Line<const T> x, Line<const T> y) {
  T largest = 0, total = 0;
  for (Index k = 0; k < x.size; ++k) {
    const T gap = std::abs(x[k] - y[k]);
    largest = gap > largest || gap != gap ? gap : largest;
  }
  if (!(0 < largest && largest < std::numeric_limits<T>::infinity())) return largest;
  for (Index k = 0; k < x.size; ++k) total += (x[k] - y[k]) / largest * ((x[k] - y[k]) / largest);
  return largest * std::sqrt(total);
}

template <class T>
void take_roots(View<const T, 2> x, View<const T, 2> y, T* all, Index begin, Index end) {
  using Limits = std::numeric_limits<T>;
  const auto is_sound = [](T square) {
    return (square > Limits::min() / Limits::epsilon()) & (square < Limits::infinity());
  };
  for (Index i = begin; i < end; ++i) {
    T *out = all + i * y.shape[0], doubts = 0;
    XOPS_SIMD(reduction(+ : doubts))
    for (Index j = 0; j < y.shape[0]; ++j) {
      const T root = std::sqrt(out[j]);
      doubts += is_sound(out[j]) ? T(0) : T(1);
      out[j] = is_sound(out[j]) ? root : T(-1);
    }
    for (Index j = 0; doubts > 0 && j < y.shape[0]; ++j) {
      if (out[j] < 0) out[j] = rescaled(x.row(i), y.row(j)), --doubts;
    }
    spend(y.shape[0]);
  }
}

// `p` is 1, 2 or infinity.
void distances(const Input& rows, const Input& others, double p, const Output& result,
               int threads) {
  for_floats(rows, [&](auto type) {
    using T = decltype(type);
    const auto x = view<const T, 2>(rows), y = view<const T, 2>(others);
    require(x.shape[1] == y.shape[1], "the rows differ in length");
    T* out = dense<T>(result, x.shape[0] * y.shape[0]);
    in_parallel(x.shape[0], threads, [&](int, Index begin, Index end) {
      vectorised([&] {
        if (p == 2) {
          fill(x, y, out, begin, end, [](T a, T b) { return a + b * b; });
          take_roots(x, y, out, begin, end);
        } else if (p > 2) {
          fill(x, y, out, begin, end, [](T a, T b) { return ((b > a) | (b != b)) ? b : a; });
        } else {
          fill(x, y, out, begin, end, [](T a, T b) { return a + b; });
        }
      });
    });
  });
}

}  // namespace

void add_distances(nb::module_& m) { m.def("distances", distances, WithoutGil()); }

}  // namespace xops
