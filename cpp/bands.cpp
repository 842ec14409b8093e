// Banded systems, by elimination with partial pivoting. See xops/_primitives/bands.py.
#include <nanobind/stl/complex.h>

#include <complex>

#include "processor.h"

namespace xops {
namespace {

// Overwrites `x`, the right sides, with the solution. False if the matrix is singular.
template <class T>
bool solve(View<const T, 2> bands, Index lower, T* x, Index columns, T* rows) {
  const Index width = bands.shape[0], size = bands.shape[1], upper = width - 1 - lower;
  // Row i is stored from its first column that is not yet eliminated.
  each_index(0, size, [&](Index i) {
    const Index first = std::max<Index>(i - lower, 0);
    for (Index j = first; j < first + width; ++j) {
      rows[i * width + j - first] = j < size && j <= i + upper ? bands.row(upper + i - j)[j] : T();
    }
  });
  Tab tab;
  for (Index k = 0; k < size; ++k) {
    tab.add((lower + 1) * (width + columns));
    const Index last = std::min(k + lower, size - 1);
    Index best = k;
    for (Index i = k + 1; i <= last; ++i) {
      if (std::abs(rows[i * width]) > std::abs(rows[best * width])) best = i;
    }
    T *pivot = rows + k * width, *side = x + k * columns;
    if (best != k) {
      std::swap_ranges(pivot, pivot + width, rows + best * width);
      std::swap_ranges(side, side + columns, x + best * columns);
    }
    if (pivot[0] == T()) return false;
    for (Index i = k + 1; i <= last; ++i) {
      T* row = rows + i * width;
      const T factor = row[0] / pivot[0];
      for (Index j = 1; j < width; ++j) row[j - 1] = row[j] - factor * pivot[j];
      row[width - 1] = T();
      for (Index c = 0; c < columns; ++c) x[i * columns + c] -= factor * side[c];
    }
  }
  for (Index k = size; k-- > 0;) {
    tab.add(width * columns);
    const T* row = rows + k * width;
    for (Index c = 0; c < columns; ++c) {
      T rest = x[k * columns + c];
      for (Index j = std::min(width, size - k); --j > 0;) rest -= row[j] * x[(k + j) * columns + c];
      x[k * columns + c] = rest / row[0];
    }
  }
  return true;
}

void banded_solution(const Input& array, Index lower, const Output& sides, const Output& regular,
                     int threads) {
  for_dtype<double, std::complex<double>>(array, [&](auto type) {
    using T = decltype(type);
    const auto all = view<const T, 3>(array);
    const auto [count, width, size] = all.shape;
    require(0 <= lower && lower < width && sides.ndim() == 3, "wrong shapes");
    const Index columns = static_cast<Index>(sides.shape(2)), each = size * columns;
    T* x = dense<T>(sides, count * each);
    bool* is_regular = dense<bool>(regular, count);
    in_parallel(count, threads, [&, width = width, size = size](int, Index begin, Index end) {
      Scratch<T> rows(width * size);
      for (Index n = begin; n < end; ++n) {
        spend(width * size);
        const View<const T, 2> bands{
            all.data + n * all.strides[0], {width, size}, {all.strides[1], all.strides[2]}};
        is_regular[n] = solve(bands, lower, x + n * each, columns, rows.data());
      }
    });
  });
}

}  // namespace

void add_bands(nb::module_& m) { m.def("banded_solution", banded_solution, WithoutGil()); }

}  // namespace xops
