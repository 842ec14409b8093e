// Kernels that search a sorted array: searchsorted, histograms and interpolation.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include "searcher.h"

namespace xops {
namespace {

// Writes the positions of up to kBlock values from `start` on, whatever their dtype.
using Finder = std::function<void(Index start, Index count, int32_t* found)>;

Finder finder(const Input& entries, const Input& values, bool on_right) {
  return for_reals(entries, [&](auto type) -> Finder {
    using T = decltype(type);
    const auto x = line<T>(values);
    return [x, searcher = Searcher<T>(line<T>(entries), on_right, x.size)](Index start, Index count,
                                                                           int32_t* found) {
      T spare[kBlock];
      searcher.find(x.block(start, count, spare), count, found);
    };
  });
}

void searchsorted(const Input& entries, const Input& values, bool on_right, const Output& result,
                  int threads) {
  const Finder find = finder(entries, values, on_right);
  const Index size = static_cast<Index>(values.size());
  int64_t* out = dense<int64_t>(result, size);
  in_parallel(size, threads, [&](int, Index begin, Index end) {
    each_block(begin, end, [&](Index start, Index count) {
      int32_t found[kBlock];
      find(start, count, found);
      std::copy_n(found, count, out + start);
    });
  });
}

// Adds each point to its cell. Along each axis, the grid has one more cell than there are edges.
template <class Total>
void tally_as(const std::vector<Input>& columns, const std::vector<Input>& edges,
              const std::optional<Input>& weights, const Output& result, int threads) {
  require(!columns.empty() && columns.size() == edges.size(), "each column needs edges");
  const Index size = static_cast<Index>(columns[0].size());
  std::vector<Finder> finders;
  Index cells = 1;
  for (size_t axis = 0; axis < columns.size(); ++axis) {
    finders.push_back(finder(edges[axis], columns[axis], true));
    cells *= static_cast<Index>(edges[axis].size()) + 1;
    require(static_cast<Index>(columns[axis].size()) == size && cells < INT32_MAX, "wrong sizes");
  }
  const Total one = 1;
  const auto terms = weights ? line<Total>(*weights) : Line<const Total>{&one, size, 0};
  require(terms.size == size, "wrong number of weights");
  Total* totals = dense<Total>(result, cells);

  const int parts = parts_of(size / (4 * cells), threads);
  std::vector<Scratch<Total>> others(parts);
  in_parallel(size, parts, [&](int part, Index begin, Index end) {
    if (part) others[part].resize(cells);
    Total* own = part ? others[part].data() : totals;
    each_block(begin, end, [&](Index start, Index count) {
      int32_t cell[kBlock], found[kBlock];
      finders[0](start, count, cell);
      for (size_t axis = 1; axis < finders.size(); ++axis) {
        finders[axis](start, count, found);
        const int32_t length = static_cast<int32_t>(edges[axis].size()) + 1;
        for (Index i = 0; i < count; ++i) cell[i] = cell[i] * length + found[i];
      }
      const auto block = terms.part(start, start + count);
      for (Index i = 0; i < count; ++i) own[cell[i]] += block[i];
    });
  });
  for (int part = 1; part < parts; ++part) {
    for (Index i = 0; i < cells; ++i) totals[i] += others[part][i];
  }
}

// The caller views signed totals as unsigned, since only those may wrap on overflow.
void tally(const std::vector<Input>& columns, const std::vector<Input>& edges,
           const std::optional<Input>& weights, const Output& totals, int threads) {
  for_dtype<double, uint64_t>(totals, [&](auto type) {
    tally_as<decltype(type)>(columns, edges, weights, totals, threads);
  });
}

// False, with nothing written, unless every width and slope is finite.
bool interpolate(const Input& points, const Input& knot_array, const Input& value_array,
                 double left, double right, const Output& result, int threads) {
  const auto knots = line<double>(knot_array), values = line<double>(value_array);
  require(knots.size > 0 && knots.size == values.size, "wrong number of values");
  struct Piece {
    double anchor, base, slope;
  };
  Scratch<Piece> pieces{{knots[0], left, 0}};
  for (Index i = 0; i + 1 < knots.size; ++i) {
    const double width = knots[i + 1] - knots[i];
    pieces.push_back({knots[i], values[i], (values[i + 1] - values[i]) / (width ? width : 1)});
    if (!std::isfinite(width) || !std::isfinite(pieces.back().slope)) return false;
  }
  const double first = knots[0], last = knots[knots.size - 1], at_last = values[knots.size - 1];
  pieces.push_back({last, right, 0});

  const Searcher<double> searcher(knots, true, static_cast<Index>(points.size()));
  for_floats(points, [&](auto type) {
    using T = decltype(type);
    const auto x = line<T>(points);
    double* out = dense<double>(result, x.size);
    in_parallel(x.size, threads, [&](int, Index begin, Index end) {
      each_block(begin, end, [&](Index start, Index count) {
        double own[kBlock];
        int32_t found[kBlock];
        for (Index i = 0; i < count; ++i) own[i] = x[start + i];
        searcher.find(own, count, found);
        for (Index i = 0; i < count; ++i) {
          const Piece& piece = pieces[found[i]];
          const double offset = std::min(std::max(own[i], first), last) - piece.anchor;
          out[start + i] = own[i] == last ? at_last : piece.slope * offset + piece.base;
        }
      });
    });
  });
  return true;
}

}  // namespace

void add_searching(nb::module_& m) {
  m.def("searchsorted", searchsorted, WithoutGil());
  m.def("tally", tally, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), WithoutGil());
  m.def("interpolate", interpolate, WithoutGil());
}

}  // namespace xops
