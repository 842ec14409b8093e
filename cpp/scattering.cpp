// Reductions by index.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>

#include <atomic>
#include <limits>
#include <vector>

#include "processor.h"

namespace xops {
namespace {

// Integer totals must wrap on overflow, which C++ defines only for unsigned types.
template <class T>
using Wrapping = std::conditional_t<std::is_integral_v<T>, uint64_t, T>;

template <class Total, class T, class Combine>
bool accumulate(View<const T, 2> values, Line<const int64_t> ids, Index begin, Index end,
                Index length, Total* totals, int64_t* counts, Combine combine) {
  const Index width = values.shape[1];
  const auto each = [=](auto update) {
    for (Index i = begin; i < end;) {
      spend(kBlock * width);
      for (const Index stop = std::min(i + kBlock, end); i < stop; ++i) {
        const int64_t id = ids[i];
        if (static_cast<uint64_t>(id) >= static_cast<uint64_t>(length)) return false;
        update(id, values.data + i * values.strides[0]);
      }
    }
    return true;
  };
  if (width == 1 && counts) {
    return each([=](int64_t id, const T* row) { combine(totals[id], *row), ++counts[id]; });
  }
  if (width == 1) return each([=](int64_t id, const T* row) { combine(totals[id], *row); });
  return each([=](int64_t id, const T* row) {
    for (Index j = 0; j < width; ++j) combine(totals[id * width + j], row[j * values.strides[1]]);
    if (counts) ++counts[id];
  });
}

template <class Total, class T, class Combine>
bool scatter(View<const T, 2> values, Line<const int64_t> ids, Index length, Total* totals,
             int64_t* counts, int threads, Total identity, Combine combine) {
  const Index size = length * values.shape[1];
  // Each extra thread needs its own totals, so threads pay only if the values far outnumber those.
  const int parts = parts_of(ids.size / (8 * length + 1), threads);
  std::vector<Scratch<Total>> own_totals(parts);
  std::vector<Scratch<int64_t>> own_counts(parts);
  std::atomic<bool> is_in_range = true;
  in_parallel(ids.size, parts, [&](int part, Index begin, Index end) {
    if (part) own_totals[part].assign(size, identity), own_counts[part].assign(length, 0);
    Total* sums = part ? own_totals[part].data() : totals;
    int64_t* sizes = part && counts ? own_counts[part].data() : counts;
    const auto loop = [&] {
      return accumulate(values, ids, begin, end, length, sums, sizes, combine);
    };
    if (!vectorised(loop)) is_in_range = false;
  });
  for (int part = 1; part < parts; ++part) {
    for (Index i = 0; i < size; ++i) combine(totals[i], own_totals[part][i]);
    for (Index i = 0; counts && i < length; ++i) counts[i] += own_counts[part][i];
  }
  return is_in_range;
}

template <class Total, class T>
bool scatter_as(const Input& array, Line<const int64_t> ids, std::string_view how,
                const Output& result, const std::optional<Output>& sizes, int threads) {
  const auto values = view<const T, 2>(array);
  require(values.shape[0] == ids.size && result.ndim() > 0, "wrong shapes");
  const Index length = static_cast<Index>(result.shape(0));
  Total* totals = dense<Total>(result, length * values.shape[1]);
  int64_t* counts = sizes ? dense<int64_t>(*sizes, length) : nullptr;
  const auto by = [&](int parts, Total identity, auto combine) {
    return scatter(values, ids, length, totals, counts, parts, identity, combine);
  };
  using Limits = std::numeric_limits<Total>;
  using W = Wrapping<Total>;
  if (how == "sum") {
    return by(threads, -Total(0), [](Total& a, Total b) { a = Total(W(a) + W(b)); });
  }
  if (how == "prod") {  // in order, since one part could overflow where another is zero
    return by(1, 1, [](Total& a, Total b) { a = Total(W(a) * W(b)); });
  }
  if (how == "min") {
    return by(threads, Limits::has_infinity ? Limits::infinity() : Limits::max(),
              [](Total& a, Total b) {
                if (!(a <= b) && a == a) a = b;
              });
  }
  require(how == "max", "unknown reduction");
  return by(threads, Limits::has_infinity ? -Limits::infinity() : Limits::min(),
            [](Total& a, Total b) {
              if (!(a >= b) && a == a) a = b;
            });
}

// Combines row i of `values` into row ids[i] of `totals`, and counts it. Returns false, leaving the
// totals unfinished, if an id is out of range.
bool reduce_by_index(const Input& values, const Input& ids, std::string_view how,
                     const Output& totals, const std::optional<Output>& counts, int threads) {
  return for_dtype<double, float, int64_t>(values, [&](auto type) {
    using T = decltype(type);
    const bool is_widened = std::is_same_v<T, float> && totals.dtype() == nb::dtype<double>();
    const auto scatter = is_widened ? scatter_as<double, float> : scatter_as<T, T>;
    return scatter(values, line<int64_t>(ids), how, totals, counts, threads);
  });
}

}  // namespace

void add_scattering(nb::module_& m) {
  m.def("reduce_by_index", reduce_by_index, nb::arg(), nb::arg(), nb::arg(), nb::arg(),
        nb::arg().none(), nb::arg(), WithoutGil());
}

}  // namespace xops
