// Passes in which each element depends on those before it.
#include <nanobind/stl/tuple.h>

#include <tuple>

#include "processor.h"

namespace xops {
namespace {

template <class T>
bool wins(bool largest, T value, T record) {
  return (largest ? value >= record : value <= record) || value != value;
}

// Continues one lane of `running_extreme` from `begin`. The results before that must be written.
template <class T>
void continue_extreme(Line<const T> x, bool largest, Index begin, Index end, T* best,
                      int64_t* where) {
  Index holder = begin ? where[begin - 1] : 0;
  // New extremes are rare, so an inner loop up to the next one beats a select for each element.
  for (Index i = begin; i < end; holder = i++) {
    for (const T record = x[holder]; i < end && !wins(largest, x[i], record); ++i) {
      best[i] = record, where[i] = holder;
    }
    if (i < end) best[i] = x[i], where[i] = i;
  }
}

// Along the middle axis: the extreme so far, and the latest position that has it. NaN counts as
// more extreme than any number.
void running_extreme(const Input& array, bool largest, const Output& extremes,
                     const Output& positions) {
  for_reals(array, [&](auto type) {
    using T = decltype(type);
    const auto x = view<const T, 3>(array);
    const Index length = x.shape[1], inner = x.shape[2], size = x.shape[0] * length * inner;
    T* best = dense<T>(extremes, size);
    int64_t* where = dense<int64_t>(positions, size);
    Tab tab;
    for (Index outer = 0; size && outer < x.shape[0]; ++outer) {
      const T* slab = x.data + outer * x.strides[0];
      if (inner == 1) {
        const Line<const T> lane{slab, length, x.strides[1]};
        tab.add(length);
        each_block(0, length, [&](Index start, Index count) {
          continue_extreme(lane, largest, start, start + count, best, where);
        });
        best += length, where += length;
        continue;
      }
      for (Index i = 0; i < length; ++i) {
        tab.add(inner);
        for (Index j = 0; j < inner; ++j, ++best, ++where) {
          const T value = slab[i * x.strides[1] + j * x.strides[2]];
          const bool is_new = !i || wins(largest, value, best[-inner]);
          *best = is_new ? value : best[-inner], *where = is_new ? i : where[-inner];
        }
      }
    }
  });
}

// Copies the elements whose values lie between the two bounds, for as long as there is room.
// Returns how many lie below the bounds, and how many within them.
std::tuple<Index, Index> band(const Input& array, const Input& bounds, const Output& result) {
  return for_dtype<double, float, int64_t, int32_t, uint64_t, uint32_t>(array, [&](auto type) {
    using T = decltype(type);
    const auto row = line<T>(array), ends = line<T>(bounds);
    require(ends.size == 2, "bounds must be a pair");
    const Index room = static_cast<Index>(result.size());
    T* out = dense<T>(result, room);
    Index below = 0, within = 0;
    vectorised([&] {
      row.each_block([&, low = ends[0], high = ends[1]](const T* x, Index, Index count) {
        using Count = std::conditional_t<sizeof(T) == 8, int64_t, int32_t>;
        Count own_below = 0, is_within[kBlock];
        XOPS_SIMD(reduction(+ : own_below))
        for (Index i = 0; i < count; ++i) {
          own_below += x[i] < low ? 1 : 0;
          is_within[i] = ((x[i] >= low) & (x[i] <= high)) ? 1 : 0;
        }
        T kept[kBlock];
        Index length = 0;
        for (Index i = 0; i < count; ++i) kept[length] = x[i], length += is_within[i];
        if (within + length <= room) std::copy_n(kept, length, out + within);
        below += own_below, within += length;
      });
    });
    return std::tuple(below, within);
  });
}

}  // namespace

void add_scans(nb::module_& m) {
  m.def("running_extreme", running_extreme, WithoutGil());
  m.def("band", band, WithoutGil());
}

}  // namespace xops
