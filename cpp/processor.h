// Vector instructions and threads, both chosen at run time.
#pragma once

#include <functional>

#include "arrays.h"

#ifdef __GNUC__
#define XOPS_PRAGMA(text) _Pragma(#text)
// Vectorise this loop. A reduction clause lets its terms be taken in any order.
#define XOPS_SIMD(...) XOPS_PRAGMA(omp simd __VA_ARGS__)
#define XOPS_PREFETCH(address) __builtin_prefetch(address)
#else
#define XOPS_SIMD(...)
#define XOPS_PREFETCH(address)
#endif

namespace xops {

#if defined(__GNUC__) && defined(__x86_64__)

inline const bool has_avx2 =
    (__builtin_cpu_init(), __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"));

// `flatten` inlines everything that `loops` calls, so all of it is compiled again for AVX2.
template <class Loops>
__attribute__((target("avx2,fma"), flatten)) auto with_avx2(Loops& loops) {
  return loops();
}

template <class Loops>
auto vectorised(Loops loops) {
  return has_avx2 ? with_avx2(loops) : loops();
}

inline const bool runs_formulas = has_avx2;
inline const bool has_avx512 = has_avx2 && __builtin_cpu_supports("avx512bw") &&
                               __builtin_cpu_supports("avx512dq") &&
                               __builtin_cpu_supports("avx512vl");

inline const char* instruction_set() { return has_avx2 ? "AVX2" : "SSE2"; }

#else

template <class Loops>
auto vectorised(Loops loops) {
  return loops();
}

constexpr bool runs_formulas = true, has_avx512 = false;

inline const char* instruction_set() { return "the compiler's baseline"; }

#endif

inline int parts_of(Index length, int threads) {
  return static_cast<int>(std::max<Index>(std::min<Index>(threads, length), 1));
}

// Calls work(part, begin, end) for each of `parts_of(length, threads)` ranges, in parallel. No
// thread outlives the call, so forking is safe. An interrupt ends all the threads.
void in_parallel(Index length, int threads, const std::function<void(int, Index, Index)>& work);

// Calls formula(values, start, count) for each block of `x`.
template <class T, class Formula>
void map_blocks(Line<const T> x, int threads, Formula formula) {
  in_parallel(x.size, threads, [&](int, Index begin, Index end) {
    vectorised([&] {
      x.part(begin, end).each_block([formula, begin](const T* values, Index start, Index count) {
        formula(values, begin + start, count);
      });
    });
  });
}

// Calls kernel(row, number) for each row of a matrix.
template <class T, class Kernel>
void each_row(View<const T, 2> x, int threads, Kernel kernel) {
  const Index batch = kBatch / (x.shape[1] + 1) + 1;
  in_parallel(x.shape[0], threads, [&](int, Index begin, Index end) {
    for (Index first = begin; first < end; first += batch) {
      const Index last = std::min(first + batch, end);
      spend((last - first) * (x.shape[1] + 1));
      vectorised([&] {
        for (Index i = first; i < last; ++i) kernel(x.row(i), i);
      });
    }
  });
}

}  // namespace xops
