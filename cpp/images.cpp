// Filters of flattened images. Element j of row i of a result sees x[starts[i] + j + offsets].
#include <limits>
#include <utility>

#include "processor.h"

namespace xops {
namespace {

constexpr Index kLargestNetwork = 256;

int64_t greatest_of(Line<const int64_t> positions, Index limit) {
  int64_t greatest = 0;
  for (Index i = 0; i < positions.size; ++i) {
    require(0 <= positions[i] && positions[i] < limit, "a position is outside the image");
    greatest = std::max(greatest, positions[i]);
  }
  return greatest;
}

// Each thread calls make_kernel() once, and then that kernel with (x, count, out) for each piece.
template <class T, class MakeKernel>
void each_piece(const Input& image, const Input& row_starts, Line<const int64_t> offsets,
                const Output& result, int threads, MakeKernel make_kernel) {
  const auto x = line<T>(image);
  const auto starts = line<int64_t>(row_starts);
  require(starts.size > 0 && (x.stride == 1 || x.size == 1), "the image is empty or has gaps");
  const Index width = static_cast<Index>(result.size()) / starts.size;
  require(greatest_of(starts, x.size) + greatest_of(offsets, x.size) + width <= x.size,
          "the filter reaches outside the image");
  T* out = dense<T>(result, starts.size * width);
  // A piece is a multiple of the kernels' run lengths, and short enough not to delay an interrupt.
  const Index longest = 64 * ((1 << 14) / (offsets.size + 1) + 1);
  in_parallel(starts.size * width, threads, [&](int, Index begin, Index end) {
    auto kernel = make_kernel();
    vectorised([&] {
      for (Index at = begin, count; at < end; at += count) {
        count = std::min({end - at, width - at % width, longest});
        spend(count * offsets.size);
        kernel(x.data + starts[at / width] + at % width, count, out + at);
      }
    });
  });
}

template <Index kCount, class T>
void weighted_sums(const T* x, Line<const int64_t> offsets, Line<const double> weights, T* out) {
  double sums[kCount] = {};
  for (Index tap = 0; tap < offsets.size; ++tap) {
    const T* values = x + offsets[tap];
    const double weight = weights[tap];
    XOPS_SIMD()
    for (Index i = 0; i < kCount; ++i) sums[i] += weight * values[i];
  }
  for (Index i = 0; i < kCount; ++i) out[i] = static_cast<T>(sums[i]);
}

void correlation(const Input& image, const Input& starts, const Input& taps, const Input& factors,
                 const Output& result, int threads) {
  // Within a lambda, MSVC accepts a local constant as a template argument only if it is static.
  static constexpr Index kRun = 16;
  const auto offsets = line<int64_t>(taps);
  const auto weights = line<double>(factors);
  require(weights.size == offsets.size, "each tap needs a weight");
  for_floats(image, [&](auto type) {
    using T = decltype(type);
    each_piece<T>(image, starts, offsets, result, threads, [=] {
      return [=](const T* x, Index count, T* out) {
        Index i = 0;
        for (; i + kRun <= count; i += kRun) weighted_sums<kRun>(x + i, offsets, weights, out + i);
        for (; i < count; ++i) weighted_sums<1>(x + i, offsets, weights, out + i);
      };
    });
  });
}

// Correlation with taps and outputs exchanged, for the gradient of the weights. There is a row of
// weights for each start, and an element of the result for each offset. A weight of 0 adds nothing,
// even where the image is NaN.
void lagged_products(const Input& image, const Input& row_starts, const Input& lags,
                     const Input& factors, const Output& result, int threads) {
  for_floats(image, [&](auto type) {
    using T = decltype(type);
    const auto x = line<T>(image);
    const auto starts = line<int64_t>(row_starts), offsets = line<int64_t>(lags);
    const auto weights = view<const T, 2>(factors);
    require(starts.size == weights.shape[0] && (x.stride == 1 || x.size == 1), "wrong shapes");
    require(greatest_of(starts, x.size) + greatest_of(offsets, x.size) + weights.shape[1] <= x.size,
            "the weights reach outside the image");
    T* out = dense<T>(result, offsets.size);
    in_parallel(offsets.size, threads, [&](int, Index begin, Index end) {
      Scratch<double> sums(end - begin);
      vectorised([&] {
        for (Index row = 0; row < starts.size; ++row) {
          weights.row(row).each_block([&](const T* w, Index start, Index count) {
            spend(count * (end - begin));
            for (Index lag = begin; lag < end; ++lag) {
              const T* values = x.data + starts[row] + offsets[lag] + start;
              T sum = 0;
              XOPS_SIMD(reduction(+ : sum))
              for (Index i = 0; i < count; ++i) {
                const T product = w[i] * values[i];
                sum += w[i] == 0 ? T(0) : product;
              }
              sums[lag - begin] += sum;
            }
          });
        }
      });
      for (Index lag = begin; lag < end; ++lag) out[lag] = static_cast<T>(sums[lag - begin]);
    });
  });
}

using Exchanges = Scratch<std::pair<Index, Index>>;

// Those exchanges of Batcher's odd-even merge sort on which the middle rank depends.
Exchanges median_network(Index size) {
  Exchanges all, kept;
  for (Index run = 1; run < size; run *= 2) {
    for (Index gap = run; gap > 0; gap /= 2) {
      for (Index i = gap % run; i + gap < size; ++i) {
        const bool is_lower = (i - gap % run) / gap % 2 == 0;
        if (is_lower && i / (2 * run) == (i + gap) / (2 * run)) all.emplace_back(i, i + gap);
      }
    }
  }
  Scratch<char> matters(size);
  matters[size / 2] = true;
  for (auto pair = all.rbegin(); pair != all.rend(); ++pair) {
    if (!matters[pair->first] && !matters[pair->second]) continue;
    matters[pair->first] = matters[pair->second] = true;
    kept.push_back(*pair);
  }
  return Exchanges(kept.rbegin(), kept.rend());
}

// The medians of kRun neighbouring elements at a time, with a row of `lanes` for each tap.
template <Index kRun, class T>
void by_network(const T* x, Index count, Line<const int64_t> offsets, const Exchanges& network,
                T* lanes, T* out) {
  T spoilt[kRun] = {};
  for (Index tap = 0; tap < offsets.size; ++tap) {
    const T* values = x + offsets[tap];
    XOPS_SIMD()
    for (Index i = 0; i < count; ++i) {
      const T value = lanes[tap * kRun + i] = values[i];
      spoilt[i] = value != value ? value : spoilt[i];
    }
  }
  for (const auto& [first, second] : network) {
    T *low = lanes + first * kRun, *high = lanes + second * kRun;
    XOPS_SIMD()
    for (Index i = 0; i < kRun; ++i) {
      const T a = low[i], b = high[i];
      low[i] = a < b ? a : b, high[i] = a > b ? a : b;
    }
  }
  const T* middle = lanes + offsets.size / 2 * kRun;
  XOPS_SIMD()
  for (Index i = 0; i < count; ++i) out[i] = spoilt[i] == 0 ? middle[i] : spoilt[i];
}

template <class T>
T by_selection(const T* x, Line<const int64_t> offsets, T* values) {
  spend(offsets.size);
  for (Index tap = 0; tap < offsets.size; ++tap) {
    const T value = values[tap] = x[offsets[tap]];
    if (value != value) return value;
  }
  std::nth_element(values, values + offsets.size / 2, values + offsets.size);
  return values[offsets.size / 2];
}

void local_median(const Input& image, const Input& starts, const Input& taps, const Output& result,
                  int threads) {
  for_floats(image, [&](auto type) {
    using T = decltype(type);
    static constexpr Index kRun = 256 / sizeof(T);
    const auto offsets = line<int64_t>(taps);
    require(offsets.size > 0, "no taps");
    const bool is_small = offsets.size <= kLargestNetwork;
    const Exchanges network = is_small ? median_network(offsets.size) : Exchanges();
    each_piece<T>(image, starts, offsets, result, threads, [&] {
      return [&, spare = Scratch<T>(offsets.size * (is_small ? kRun : 1))](const T* x, Index count,
                                                                           T* out) mutable {
        for (Index i = 0; i < count; i += is_small ? kRun : 1) {
          if (is_small) {
            by_network<kRun>(x + i, std::min(kRun, count - i), offsets, network, spare.data(),
                             out + i);
          } else {
            out[i] = by_selection(x + i, offsets, spare.data());
          }
        }
      };
    });
  });
}

}  // namespace

void add_images(nb::module_& m) {
  m.def("correlation", correlation, WithoutGil());
  m.def("lagged_products", lagged_products, WithoutGil());
  m.def("local_median", local_median, WithoutGil());
}

}  // namespace xops
