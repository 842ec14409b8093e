// A recursive filter in transposed direct form II. The code before this defines kOrder and Sample.
//
// Each lane is cut into chunks. Pass 0 runs every chunk from a zero state, and finds the carry: the
// matrix that maps a state to the state one chunk later. Pass 1 uses it to correct each chunk's
// final state. Pass 2 runs every chunk again, from its true initial state. Where poles are close
// together the carry cancels badly, so it is kept in double-double precision.

struct Twice {
  double high, low;
};

XOPS_STEP Twice plus(Twice a, Twice b) {
  const double sum = a.high + b.high, share = sum - a.high;
  const double rest = (a.high - (sum - share)) + (b.high - share) + (a.low + b.low);
  return {sum + rest, rest - ((sum + rest) - sum)};
}

XOPS_STEP Twice times(Twice a, double b) {
  const double product = a.high * b;
  return {product, fma(a.high, b, -product) + a.low * b};
}

template <class T>
XOPS_STEP double element(const Int64* array, Int64 row, Int64 column) {
  return *reinterpret_cast<const T*>(array[0] + row * array[3] + column * array[4]);
}

XOPS_STEP void body(const Int64* p) {
  // An input is its address, two lengths and two strides.
  const Int64 pass = p[0], chunk = p[1], *b_array = p + 2, *a_array = p + 7, *x = p + 12;
  const Int64 *initial = p + 17, lanes = x[1], length = x[2], chunks = (length - 1) / chunk + 1;
  Sample* const y = reinterpret_cast<Sample*>(p[22]);
  double *const final = reinterpret_cast<double*>(p[23]), *const ends = (double*)p[24];
  Twice* const carries = reinterpret_cast<Twice*>(p[25]);

  double b[kOrder + 1], a[kOrder + 1];
  for (int k = 0; k <= kOrder; ++k) {
    b[k] = k < b_array[2] ? element<double>(b_array, 0, k) : 0;
    a[k] = k < a_array[2] ? element<double>(a_array, 0, k) : 0;
  }

  const auto run_chunk = [&](Int64 n) {
    const Int64 lane = n / chunks, start = n % chunks * chunk;
    double state[kOrder + 1] = {};
    for (int k = 0; k < kOrder; ++k) {
      if (start == 0) state[k] = element<double>(initial, lane, k);
      if (start > 0 && pass == 2) state[k] = ends[(n - 1) * kOrder + k];
    }
    for (Int64 t = start; t < start + chunk && t < length; ++t) {
      const double input = element<Sample>(x, lane, t), output = b[0] * input + state[0];
      for (int k = 1; k <= kOrder; ++k) state[k - 1] = state[k] + b[k] * input - a[k] * output;
      if (pass == 2) y[lane * length + t] = Sample(output);
    }
    for (int k = 0; k < kOrder; ++k) {
      if (pass == 0) ends[n * kOrder + k] = state[k];
      if (pass == 2 && start + chunk >= length) final[lane * kOrder + k] = state[k];
    }
  };

  const auto find_carry = [&](Int64 from) {
    Twice state[kOrder + 1] = {};
    for (int k = 0; k < kOrder; ++k) state[k].high = k == from;
    for (Int64 t = 0; t < chunk; ++t) {
      const Twice output = state[0];
      for (int k = 1; k <= kOrder; ++k) state[k - 1] = plus(state[k], times(output, -a[k]));
    }
    for (int k = 0; k < kOrder; ++k) carries[from * kOrder + k] = state[k];
  };

  const auto carry_over = [&](Int64 lane) {
    double* end = ends + lane * chunks * kOrder;
    for (Int64 n = 1; n < chunks - 1; ++n, end += kOrder) {
      for (int k = 0; k < kOrder; ++k) {
        Twice total{end[kOrder + k], 0};
        for (int from = 0; from < kOrder; ++from) {
          // An unstable filter's carry may be infinite, and must not turn a zero state into NaN.
          if (end[from] != 0) total = plus(total, times(carries[from * kOrder + k], end[from]));
        }
        end[kOrder + k] = total.high;
      }
    }
  };

  const Int64 count = lanes * chunks;
  each_below(pass == 0   ? count + kOrder
             : pass == 1 ? lanes
                         : count,
             [&](Int64 n) {
               pass == 1 ? carry_over(n) : n < count ? run_chunk(n) : find_carry(n - count);
             });
}
