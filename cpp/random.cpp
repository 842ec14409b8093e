// The draws of xops/_primitives/philox.py, in forms that vectorise.
#include <nanobind/stl/string.h>

#include <cmath>
#include <string>

#include "processor.h"

namespace xops {
namespace {

constexpr Index kBlocks = 128;
constexpr double kStep = 0x1p-53;

struct Source {
  uint32_t key[2], stream;
};

struct Words {
  uint32_t at[4][kBlocks];

  void fill(Source source, uint64_t first, Index count) {
    XOPS_SIMD()
    for (Index i = 0; i < count; ++i) {
      const uint64_t block = first + i;
      at[0][i] = uint32_t(block), at[1][i] = uint32_t(block >> 32);
      at[2][i] = source.stream, at[3][i] = 0;
    }
    for (uint32_t round = 0; round < 10; ++round) {
      const uint32_t first_key = source.key[0] + round * 0x9E3779B9u;
      const uint32_t second_key = source.key[1] + round * 0xBB67AE85u;
      XOPS_SIMD()
      for (Index i = 0; i < count; ++i) {
        const uint32_t a = at[0][i], c = at[2][i];
        at[0][i] = uint32_t(c * uint64_t{0xCD9E8D57} >> 32) ^ at[1][i] ^ first_key;
        at[2][i] = uint32_t(a * uint64_t{0xD2511F53} >> 32) ^ at[3][i] ^ second_key;
        at[1][i] = c * 0xCD9E8D57u, at[3][i] = a * 0xD2511F53u;
      }
    }
  }

  // Of the first or second half of a block: its top 24 bits, and its top 53.
  double coarse(int half, Index i) const { return int32_t(at[2 * half][i] >> 8) * 0x1p-24; }
  double unit(int half, Index i) const {
    const auto rest = int32_t((at[2 * half][i] & 0xFF) << 21 | at[2 * half + 1][i] >> 11);
    return coarse(half, i) + rest * kStep;
  }
};

// 1 / k + x / (k + 2) + x**2 / (k + 4) + ...
template <int k>
double atanh_series(double x) {
  if constexpr (k > 21)
    return 0;
  else
    return 1.0 / k + x * atanh_series<k + 2>(x);
}

// For a normal number of at most 1.
double minus_log(double x) {
  constexpr uint64_t kRootHalf = 0x3FE6A09E667F3BCD, kFraction = (uint64_t{1} << 52) - 1;
  const uint64_t halvings = (kRootHalf + kFraction - reinterpreted<uint64_t>(x)) >> 52;
  const double near_one = reinterpreted<double>(reinterpreted<uint64_t>(x) + (halvings << 52));
  const double count = reinterpreted<double>(halvings | reinterpreted<uint64_t>(0x1p52)) - 0x1p52;
  const double s = (1 - near_one) / (1 + near_one);
  return count * 0.6931471805599453094 + 2 * s * atanh_series<1>(s * s);
}

// Of the square of x: the series of cos(x) for k = 0, and of sin(x) / x for k = 1.
template <int k>
double wave_series(double square) {
  if constexpr (k > 15)
    return 1;
  else
    return 1 - square * (1.0 / ((k + 1) * (k + 2))) * wave_series<k + 2>(square);
}

void box_muller(double first, double turns, double& x, double& y) {
  constexpr double kRounder = 0x3p51;
  const double quarters = (4 * turns + kRounder) - kRounder;
  const double angle = (turns - quarters / 4) * 6.283185307179586477;
  const double cosine = wave_series<0>(angle * angle), sine = angle * wave_series<1>(angle * angle);
  const double radius = std::sqrt(2 * minus_log(first + kStep));
  const double signed_radius = (quarters == 2) | (quarters == 3) ? -radius : radius;
  const bool is_odd = (quarters == 1) | (quarters == 3);
  x = signed_radius * (is_odd ? -sine : cosine), y = signed_radius * (is_odd ? cosine : sine);
}

// convert(words, i, values) makes the kShare values of one block.
template <Index kShare, class T, class Convert>
void draw(Source source, Index start, const Output& result, int threads, Convert convert) {
  const auto size = static_cast<Index>(result.size());
  T* out = dense<T>(result, size);
  in_parallel(size, threads, [&](int, Index begin, Index end) {
    vectorised([&] {
      Words words;
      T values[kBlocks * kShare];
      for (Index at = begin, count; at < end; at += count) {
        spend(kBlock);
        const Index skipped = (start + at) % kShare;
        count = std::min(kBlocks * kShare - skipped, end - at);
        const Index blocks = (skipped + count + kShare - 1) / kShare;
        words.fill(source, (start + at) / kShare, blocks);
        for (Index i = 0; i < blocks; ++i) convert(words, i, values + kShare * i);
        std::copy_n(values + skipped, count, out + at);
      }
    });
  });
}

void draws(int32_t first_key, int32_t second_key, const std::string& kind, int32_t stream,
           Index start, const Output& result, int threads) {
  require(0 <= start && start < Index{1} << 62, "the start is out of range");
  const Source source{{uint32_t(first_key), uint32_t(second_key)}, uint32_t(stream)};
  if (kind == "words") {
    return draw<4, int32_t>(source, start, result, threads, [](auto& words, Index i, auto* out) {
      for (int n = 0; n < 4; ++n) out[n] = static_cast<int32_t>(words.at[n][i]);
    });
  }
  for_dtype<double, float>(result, [&](auto type) {
    using T = decltype(type);
    const auto run = [&](auto convert) { draw<2, T>(source, start, result, threads, convert); };
    if (kind == "uniform") {
      run([](const Words& words, Index i, T* out) {
        for (int n : {0, 1}) out[n] = T(sizeof(T) == 8 ? words.unit(n, i) : words.coarse(n, i));
      });
    } else if (kind == "exponential") {
      run([](const Words& words, Index i, T* out) {
        out[0] = T(minus_log(words.unit(0, i) + kStep));
        out[1] = T(minus_log(words.unit(1, i) + kStep));
      });
    } else {
      require(kind == "normal", "unknown kind of draw");
      run([](const Words& words, Index i, T* out) {
        double x, y;
        box_muller(words.unit(0, i), words.unit(1, i), x, y);
        out[0] = T(x), out[1] = T(y);
      });
    }
  });
}

uint64_t high_product(uint64_t x_high, uint64_t x_low, uint64_t y) {
  const uint64_t y_high = y >> 32, y_low = uint32_t(y);
  const uint64_t middle = x_high * y_low + (x_low * y_low >> 32);
  return x_high * y_high + (middle >> 32) + ((x_low * y_high + uint32_t(middle)) >> 32);
}

void draws_between(int32_t first_key, int32_t second_key, uint64_t first, uint64_t last,
                   const Output& result, int threads) {
  const Source source{{uint32_t(first_key), uint32_t(second_key)}, 0};
  const uint64_t count = last - first + 1;
  draw<1, int64_t>(source, 0, result, threads, [=](const Words& words, Index i, int64_t* out) {
    const uint64_t top = uint64_t{words.at[0][i]} << 32 | words.at[1][i];
    const uint64_t carry = high_product(words.at[2][i], words.at[3][i], count);
    const uint64_t scaled =
        high_product(words.at[0][i], words.at[1][i], count) + (top * count + carry < carry);
    *out = static_cast<int64_t>(first + (count ? scaled : top));
  });
}

}  // namespace

void add_random(nb::module_& m) {
  m.def("draws", draws, WithoutGil());
  m.def("draws_between", draws_between, WithoutGil());
}

}  // namespace xops
