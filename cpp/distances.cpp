// Distances between rows, in the two norms that no matrix product gives.
#include <cmath>

#include "processor.h"

namespace xops {
namespace {

constexpr Index kTile = 32;  // so many totals stay in registers

template <class T, class Fold>
void fill(View<const T, 2> x, View<const T, 2> y, T* out, Index begin, Index end, Fold fold) {
  const Index width = x.shape[1], columns = y.shape[0];
  const Index panel = std::max<Index>(8192 / (width * kTile + 1), 1) * kTile;
  Scratch<T> tiles(panel * width);  // some rows of y, with each coordinate's side by side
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

// The sum of the absolute differences or, with `largest`, the greatest of them.
void distances(const Input& rows, const Input& others, bool largest, const Output& result,
               int threads) {
  for_floats(rows, [&](auto type) {
    using T = decltype(type);
    const auto x = view<const T, 2>(rows), y = view<const T, 2>(others);
    require(x.shape[1] == y.shape[1], "the rows differ in length");
    T* out = dense<T>(result, x.shape[0] * y.shape[0]);
    in_parallel(x.shape[0], threads, [&](int, Index begin, Index end) {
      vectorised([&] {
        if (largest) {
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
