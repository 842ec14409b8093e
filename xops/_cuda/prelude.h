// The types and routines that generated formulas use on a GPU, where each thread has one lane.
// NVRTC compiles this after _tracing/steps.h, with no standard headers.

constexpr int kThreads = 256;

#define EACH_LANE for (int i = 0; i < 1; ++i)
#define kInfinity __longlong_as_double(0x7FF0000000000000)
#define kNan __longlong_as_double(0x7FF8000000000000)

template <class T>
struct Lanes {
  T value;

  XOPS_STEP T& operator[](int) { return value; }
};

XOPS_STEP unsigned bits(Lanes<bool> mask) { return mask.value ? ~0u : 0u; }
XOPS_STEP double from_bits_of(Int64 word) { return __longlong_as_double(word); }

#define XOPS_ROUTINE(name)                                 \
  template <class T, class... Operands>                    \
  XOPS_STEP void name##_into(Lanes<T>& y, Operands... x) { \
    y.value = name(x.value...);                            \
  }

XOPS_ROUTINE(cos)
XOPS_ROUTINE(exp)
XOPS_ROUTINE(expm1)
XOPS_ROUTINE(hypot)
XOPS_ROUTINE(log)
XOPS_ROUTINE(log1p)
XOPS_ROUTINE(log2)
XOPS_ROUTINE(pow)
XOPS_ROUTINE(sin)

XOPS_STEP void high_product_into(Lanes<Int32>& y, Lanes<Int32> a, Lanes<Int32> b) {
  y.value = Int32(__umulhi(Uint32(a.value), Uint32(b.value)));
}

XOPS_STEP void high_product_into(Lanes<Int64>& y, Lanes<Int64> a, Lanes<Int64> b) {
  y.value = Int64(__umul64hi(Uint64(a.value), Uint64(b.value)));
}

XOPS_STEP void polynomial_into(Lanes<double>& y, Lanes<double> x, const double* terms, int count) {
  y.value = terms[count - 1];
  for (int power = count - 2; power >= 0; --power) y.value = fma(y.value, x.value, terms[power]);
}

// One phase of a block: work(t) on each thread t, and then a barrier. Threads share nothing within
// a phase, so the tests can run a kernel on the CPU by giving this a loop.
#ifdef __CUDACC__
template <class Work>
XOPS_STEP void each_thread(Work work) {
  work(int(threadIdx.x));
  __syncthreads();
}
#endif

// Calls work(n) for each n below `count`. The grid must have at least that many threads.
template <class Work>
XOPS_STEP void each_below(Int64 count, Work work) {
  each_thread([&](int t) {
    const Int64 n = Int64(blockIdx.x) * kThreads + t;
    if (n < count) work(n);
  });
}
