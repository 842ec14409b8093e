// Membership and grouping by hash tables.
#include <nanobind/stl/optional.h>

#include <cmath>
#include <cstring>
#include <random>

#include "processor.h"

namespace xops {
namespace {

// Equal values have equal keys: the two zeros share one, and so do all NaNs.
template <class T>
uint64_t key_of(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    const double canonical =
        value == value ? value + 0.0 : std::numeric_limits<double>::quiet_NaN();
    uint64_t bits;
    std::memcpy(&bits, &canonical, sizeof bits);
    return bits;
  } else {
    return static_cast<uint64_t>(value);
  }
}

// Writes the keys of up to kBlock values from `start` on, whatever their dtype.
using Keys = std::function<void(Index start, Index count, uint64_t* keys)>;

Keys keys_of(const Input& array) {
  return for_reals(array, [&](auto type) -> Keys {
    return [x = line<decltype(type)>(array)](Index start, Index count, uint64_t* keys) {
      for (Index i = 0; i < count; ++i) keys[i] = key_of(x[start + i]);
    };
  });
}

// Random in each process, so that no input can be crafted to collide. No result depends on it.
const uint64_t kSeed = uint64_t{std::random_device()()} << 32 | std::random_device()();

uint64_t hash(uint64_t key) {
  key = (key ^ kSeed) * 0x9E3779B97F4A7C15u;
  return (key ^ key >> 32) * 0xD6E8FEB86659FD93u;
}

// Numbers keys in the order in which they are first seen.
class Numbering {
 public:
  static constexpr int32_t kAbsent = -1;

  explicit Numbering(int bits = 10) : slots_(size_t{1} << bits), shift_(64 - bits) {}
  Index size() const { return size_; }

  void reserve(Index count) {
    int bits = 64 - shift_;
    if (2 * count <= Index{1} << bits) return;
    while (3 * count > Index{1} << bits) ++bits;
    Numbering larger(bits);
    for (const Slot& slot : slots_) {
      if (slot.number != kAbsent) larger.slots_[larger.place(slot.key, hash(slot.key))] = slot;
    }
    slots_.swap(larger.slots_), shift_ = larger.shift_;
  }

  void prefetch(uint64_t hashed) const { XOPS_PREFETCH(&slots_[hashed >> shift_]); }
  int32_t find(uint64_t key, uint64_t hashed) const { return slots_[place(key, hashed)].number; }

  // With no branch: the number of a key that is in its first or second place, or else kAbsent.
  int32_t find_near(uint64_t key, uint64_t hashed) const {
    const Slot& first = slots_[hashed >> shift_];
    const Slot& second = slots_[((hashed >> shift_) + 1) & (slots_.size() - 1)];
    return (first.number | -int32_t{first.key != key}) &
           (second.number | -int32_t{second.key != key});
  }

  // There must be room, from `reserve`.
  int32_t add(uint64_t key, uint64_t hashed) {
    Slot& slot = slots_[place(key, hashed)];
    if (slot.number == kAbsent) slot = {key, size_++};
    return slot.number;
  }

 private:
  struct Slot {
    uint64_t key = 0;
    int32_t number = kAbsent;
  };

  size_t place(uint64_t key, uint64_t hashed) const {
    size_t at = hashed >> shift_;
    while (slots_[at].key != key && slots_[at].number != kAbsent)
      at = (at + 1) & (slots_.size() - 1);
    return at;
  }

  Scratch<Slot> slots_;
  int shift_;
  int32_t size_ = 0;
};

constexpr Index kAhead = 16;  // how many lookups early a slot is fetched
constexpr Index kMostKeys = 1 << 30;

// Calls visit(i, hash) for each key, having prefetched its slot.
template <class Visit>
void look_up(const Numbering& table, const uint64_t* keys, Index count, Visit visit) {
  uint64_t hashes[kBlock];
  for (Index i = 0; i < count + kAhead; ++i) {
    if (i < count) table.prefetch(hashes[i] = hash(keys[i]));
    if (i >= kAhead) visit(i - kAhead, hashes[i - kAhead]);
  }
}

template <class Visit>
void each_block(const Keys& keys, Index begin, Index end, Visit visit) {
  uint64_t block[kBlock];
  xops::each_block(begin, end, [&](Index start, Index count) {
    keys(start, count, block);
    visit(block, start, count);
  });
}

// A direct-mapped table for a few needles, in which one multiplication and one load answer nearly
// every lookup. Where needles collide, the full table is consulted.
class Shortcuts {
 public:
  static constexpr Index kMost = 4096;  // needles; with more, the slots would not fit the cache

  // An empty slot holds one of the needles, which can only give a true match.
  Shortcuts(Index count, uint64_t needle) : filler_(needle) {
    while (Index{1} << (64 - shift_) < 16 * count) --shift_;
    slots_.assign(size_t{1} << (64 - shift_), needle);
    // The filler's own slot is marked as shared, or `add` would take it for empty.
    slots_[place(needle, shift_)] = kShared;
  }

  void add(uint64_t key) {
    uint64_t& slot = slots_[place(key, shift_)];
    slot = slot != kShared && (slot == filler_ || slot == key) ? key : kShared;
  }

  void find(const uint64_t* keys, Index count, const Numbering& table, bool* found) const {
    const uint64_t* slots = slots_.data();
    const int shift = shift_;
    for (Index i = 0; i < count; ++i) {
      const uint64_t key = keys[i], slot = slots[place(key, shift)];
      found[i] = slot == kShared ? table.find(key, hash(key)) != Numbering::kAbsent : slot == key;
    }
  }

 private:
  static constexpr uint64_t kShared = 0x5555555555555555;  // the table must be asked
  static size_t place(uint64_t key, int shift) { return key * 0x9E3779B97F4A7C15u >> shift; }

  Scratch<uint64_t> slots_;
  uint64_t filler_;
  int shift_ = 63;
};

// Needles in a narrow range are stored as a bitmap, with a bit for each value. Otherwise each sets
// the bit of its hash, as in a Bloom filter, which rules out most values before the hash table is
// consulted.
void membership(const Input& values, const Input& needles, const Output& result, int threads) {
  require(values.dtype() == needles.dtype() && needles.size() < kMostKeys, "wrong needles");
  const Keys value_keys = keys_of(values), needle_keys = keys_of(needles);
  const Index size = static_cast<Index>(values.size()), count = static_cast<Index>(needles.size());
  bool* out = dense<bool>(result, size);

  int64_t least = INT64_MAX, greatest = INT64_MIN;
  each_block(needle_keys, 0, count, [&](const uint64_t* keys, Index, Index length) {
    for (Index i = 0; i < length; ++i) {
      least = std::min(least, static_cast<int64_t>(keys[i]));
      greatest = std::max(greatest, static_cast<int64_t>(keys[i]));
    }
  });
  const uint64_t origin = static_cast<uint64_t>(least),
                 span = static_cast<uint64_t>(greatest) - origin;
  const bool is_dense = span < static_cast<uint64_t>(128 * count + size + 1024);
  int shift = 64 - 12;
  while (Index{1} << (64 - shift) < 32 * count) --shift;
  Scratch<uint64_t> bits((is_dense ? span + 1 : ~uint64_t{0} >> shift) / 64 + 1);
  const auto has = [flags = bits.data()](uint64_t bit) {
    return (flags[bit / 64] >> bit % 64 & 1) != 0;
  };

  Numbering table;
  const bool are_few = !is_dense && count && count <= std::min(Shortcuts::kMost, size / 16);
  Shortcuts shortcuts(are_few ? count : 0, origin);
  each_block(needle_keys, 0, count, [&](const uint64_t* keys, Index, Index length) {
    if (!is_dense) table.reserve(table.size() + length);
    look_up(table, keys, length, [&](Index i, uint64_t hashed) {
      const uint64_t bit = is_dense ? keys[i] - origin : hashed >> shift;
      bits[bit / 64] |= uint64_t{1} << bit % 64;
      if (!is_dense) table.add(keys[i], hashed);
      if (are_few) shortcuts.add(keys[i]);
    });
  });

  in_parallel(size, threads, [&](int, Index begin, Index end) {
    each_block(value_keys, begin, end,
               [=, &table, &shortcuts](uint64_t* keys, Index start, Index length) {
                 if (is_dense) {
                   for (Index i = 0; i < length; ++i)
                     out[start + i] = has(std::min(keys[i] - origin, span + 1));
                   return;
                 }
                 if (are_few) return shortcuts.find(keys, length, table, out + start);
                 Index suspects[kBlock], left = 0;
                 for (Index i = 0; i < length; ++i) {
                   const uint64_t key = keys[i];
                   keys[left] = key, suspects[left] = start + i;
                   left += has(hash(key) >> shift);
                 }
                 std::fill_n(out + start, length, false);
                 look_up(table, keys, left, [&](Index i, uint64_t hashed) {
                   out[suspects[i]] = table.find(keys[i], hashed) != Numbering::kAbsent;
                 });
               });
  });
}

// Writes where each distinct value first occurs, and each element's number among those. Returns
// how many there are, or -1 once it seems that they would not fit `firsts`.
Index number_values(const Input& values, const Output& firsts, const std::optional<Output>& numbers,
                    const std::optional<Output>& sizes) {
  const Keys keys = keys_of(values);
  const Index size = static_cast<Index>(values.size()), room = static_cast<Index>(firsts.size());
  require(room < kMostKeys, "too much room");
  int64_t* first = dense<int64_t>(firsts, room);
  int64_t* number = numbers ? dense<int64_t>(*numbers, size) : nullptr;
  int64_t* counts = sizes ? dense<int64_t>(*sizes, room) : nullptr;

  Numbering table;
  uint64_t block[kBlock];
  for (Index start = 0; start < size; start += kBlock) {
    // Among n draws from d values, about n * n / 2d are repeats.
    const double expected_repeats = 0.5 * start * start / std::max<Index>(room, 1);
    const Index count = std::min(kBlock, size - start);
    if (table.size() + count > room) return -1;
    if (expected_repeats > 64 && start < room && start - table.size() < expected_repeats / 2)
      return -1;
    spend(count);
    keys(start, count, block);
    table.reserve(table.size() + count);
    int32_t own[kBlock];
    Index misses[kBlock], left = 0;
    look_up(table, block, count, [&](Index i, uint64_t hashed) {
      own[i] = table.find_near(block[i], hashed);
      misses[left] = i, left += own[i] == Numbering::kAbsent;
    });
    for (Index miss = 0; miss < left; ++miss) {
      const Index i = misses[miss], known = table.size();
      own[i] = table.add(block[i], hash(block[i]));
      if (own[i] == known) first[known] = start + i;
    }
    if (number) std::copy_n(own, count, number + start);
    for (Index i = 0; counts && i < count; ++i) ++counts[own[i]];
  }
  return table.size();
}

}  // namespace

void add_hashing(nb::module_& m) {
  m.def("membership", membership, WithoutGil());
  m.def("number_values", number_values, nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(),
        WithoutGil());
}

}  // namespace xops
