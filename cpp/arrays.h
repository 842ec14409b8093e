// NumPy's arrays as typed, strided views. Every kernel checks its own shapes and dtypes, so that a
// mistake in the Python caller cannot read or write out of bounds.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "interrupts.h"

namespace xops {

namespace nb = nanobind;

using Index = std::ptrdiff_t;
using Input = nb::ndarray<nb::ro, nb::device::cpu>;
using Output = nb::ndarray<nb::device::cpu>;
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

// A block of this many elements, and a few temporaries of that length, fit the L1 cache.
constexpr Index kBlock = 512;

inline void require(bool condition, const char* what) {
  if (!condition) throw std::invalid_argument(what);
}

template <class To, class From>
To reinterpreted(From from) {
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

// Scratch memory comes from Python's raw allocator, which tracemalloc counts and which needs no
// GIL.
template <class T>
struct Allocator {
  using value_type = T;

  Allocator() = default;
  template <class Other>
  Allocator(const Allocator<Other>&) {}

  T* allocate(size_t count) {
    if (void* memory = PyMem_RawMalloc(count * sizeof(T))) return static_cast<T*>(memory);
    throw std::bad_alloc();
  }
  void deallocate(T* memory, size_t) { PyMem_RawFree(memory); }
  bool operator==(const Allocator&) const { return true; }
  bool operator!=(const Allocator&) const { return false; }
};

template <class T>
using Scratch = std::vector<T, Allocator<T>>;

// Calls visit(start, count) for each block of a range.
template <class Visit>
void each_block(Index begin, Index end, Visit visit) {
  for (Index start = begin; start < end; start += kBlock) {
    visit(start, std::min(kBlock, end - start));
    if (end - start > kBlock && (start - begin + kBlock) % kBatch == 0) spend(kBatch);
  }
}

// Calls visit(i) for each index of a range. Unlike a plain loop, it can be interrupted.
template <class Visit>
void each_index(Index begin, Index end, Visit visit) {
  each_block(begin, end, [&](Index start, Index count) {
    for (Index i = start; i < start + count; ++i) visit(i);
  });
}

template <class T>
struct Line {
  T* data;
  Index size, stride;

  T& operator[](Index at) const { return data[at * stride]; }
  Line part(Index begin, Index end) const { return {data + begin * stride, end - begin, stride}; }

  // Up to kBlock elements as contiguous memory: in place if the stride is 1, or copied to `spare`.
  const T* block(Index start, Index count, std::remove_const_t<T>* spare) const {
    if (stride == 1) return data + start;
    for (Index i = 0; i < count; ++i) spare[i] = (*this)[start + i];
    return spare;
  }

  // Calls visit(values, start, count) for each block.
  template <class Visit>
  void each_block(Visit visit) const {
    std::remove_const_t<T> spare[kBlock];
    xops::each_block(0, size, [&](Index start, Index count) {
      visit(block(start, count, spare), start, count);
    });
  }
};

template <class T, int N>
struct View {
  T* data;
  std::array<Index, N> shape, strides;

  Line<T> row(Index at) const { return {data + at * strides[0], shape[1], strides[1]}; }
};

template <class T, int N, class Array>
View<T, N> view(const Array& array) {
  require(array.dtype() == nb::dtype<std::remove_const_t<T>>(), "wrong dtype");
  require(array.ndim() == N, "wrong number of dimensions");
  require(!array.size() || reinterpret_cast<std::uintptr_t>(array.data()) % alignof(T) == 0,
          "misaligned array");
  View<T, N> result{static_cast<T*>(array.data()), {}, {}};
  for (int axis = 0; axis < N; ++axis) {
    result.shape[axis] = static_cast<Index>(array.shape(axis));
    result.strides[axis] = static_cast<Index>(array.stride(axis));
  }
  return result;
}

template <class T>
Line<const T> line(const Input& array) {
  const auto x = view<const T, 1>(array);
  return {x.data, x.shape[0], x.strides[0]};
}

// The memory of a result, which must be in C order and hold `size` elements.
template <class T>
T* dense(const Output& array, Index size) {
  require(array.dtype() == nb::dtype<T>(), "wrong dtype of the result");
  require(static_cast<Index>(array.size()) == size, "wrong size of the result");
  require(!size || reinterpret_cast<std::uintptr_t>(array.data()) % alignof(T) == 0,
          "misaligned result");
  Index step = 1;
  for (size_t axis = array.ndim(); size && axis-- > 0; step *= array.shape(axis)) {
    require(array.shape(axis) == 1 || array.stride(axis) == step, "the result has gaps");
  }
  return static_cast<T*>(array.data());
}

// Calls kernel(T()) for the one of these types that the array holds.
template <class T, class... Others, class Array, class Kernel>
auto for_dtype(const Array& array, Kernel kernel) {
  if constexpr (sizeof...(Others) > 0) {
    if (array.dtype() != nb::dtype<T>()) return for_dtype<Others...>(array, kernel);
  }
  return kernel(T());
}

template <class Kernel>
auto for_floats(const Input& array, Kernel kernel) {
  return for_dtype<double, float>(array, kernel);
}

template <class Kernel>
auto for_reals(const Input& array, Kernel kernel) {
  return for_dtype<double, float, int64_t, int32_t, int16_t, int8_t, uint64_t, uint32_t, uint16_t,
                   uint8_t>(array, kernel);
}

}  // namespace xops
