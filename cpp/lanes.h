// Reductions (folds) over the middle axis of an array, in memory order. Every fold skips NaN.
#pragma once

#include <cstdlib>
#include <limits>
#include <vector>

#include "processor.h"

namespace xops {

struct Pair {
  double first, second;
};

// Two numbers for each lane, in separate arrays so that loops over adjacent lanes vectorise.
struct Pairs {
  Scratch<double> first, second;

  Pairs(Index size, Pair start) : first(size, start.first), second(size, start.second) {}
  Pair get(Index lane) const { return {first[lane], second[lane]}; }
  void set(Index lane, Pair pair) { first[lane] = pair.first, second[lane] = pair.second; }
};

// Of shape (outer, length, inner). A lane is a line along the middle axis.
template <class T>
struct Lanes : View<const T, 3> {
  explicit Lanes(const Input& array) : View<const T, 3>(view<const T, 3>(array)) {
    // Swapping the outer and inner axes keeps the lanes' order, and lets fold_across take them.
    if (this->shape[2] == 1) {
      std::swap(this->shape[0], this->shape[2]);
      std::swap(this->strides[0], this->strides[2]);
    }
  }

  Index count() const { return this->shape[0] * this->shape[2]; }
  Index length() const { return this->shape[1]; }
  bool are_side_by_side() const { return std::abs(this->strides[2]) < std::abs(this->strides[1]); }

  Line<const T> row(Index outer, Index along) const {
    const auto& step = this->strides;
    return {this->data + outer * step[0] + along * step[1], this->shape[2], step[2]};
  }
  Line<const T> lane(Index outer, Index inner) const {
    const auto& step = this->strides;
    return {this->data + outer * step[0] + inner * step[2], length(), step[1]};
  }
  Line<const T> lane(Index number) const {
    return lane(number / this->shape[2], number % this->shape[2]);
  }
};

using Corner = std::array<Index, 3>;

// A Fold has `start`, `merge(earlier, later)`, `step` for fold_across and `block` for fold_along.

// For many lanes that are adjacent in memory. It takes one row across them at a time, and calls
// `step(value, parameter, position, first, second)`.
template <class Fold, class T>
void fold_across(const Lanes<T>& x, Corner begin, Corner end, const double* parameters,
                 Pairs& states) {
  T spare[2][kBlock];
  Tab tab;
  for (Index outer = begin[0]; outer < end[0]; ++outer) {
    // Two rows share each load and store of the states.
    for (Index along = begin[1]; along < end[1]; along += 2) {
      tab.add(2 * (end[2] - begin[2]));
      const bool is_pair = along + 1 < end[1];
      const double position = static_cast<double>(along);
      each_block(begin[2], end[2], [&](Index left, Index width) {
        const T* row = x.row(outer, along).block(left, width, spare[0]);
        const T* next = is_pair ? x.row(outer, along + 1).block(left, width, spare[1]) : spare[1];
        if (!is_pair) std::fill_n(spare[1], width, std::numeric_limits<T>::quiet_NaN());
        const Index lane = outer * x.shape[2] + left;
        double *firsts = &states.first[lane], *seconds = &states.second[lane];
        const double* own = parameters + lane;
        XOPS_SIMD()
        for (Index j = 0; j < width; ++j) {
          double first = firsts[j], second = seconds[j];
          Fold::step(row[j], own[j], position, first, second);
          Fold::step(next[j], own[j], position + 1, first, second);
          firsts[j] = first, seconds[j] = second;
        }
      });
    }
  }
}

// Takes one block of one lane at a time, and calls
// `block(values, count, parameter, position, state)`.
template <class Fold, class T>
void fold_along(const Lanes<T>& x, Corner begin, Corner end, const double* parameters,
                Pairs& states) {
  T spare[kBlock];
  Tab tab;
  // Adjacent lanes share cache lines, so they advance together.
  const Index together = x.are_side_by_side() ? x.shape[2] : 1;
  for (Index outer = begin[0]; outer < end[0]; ++outer) {
    for (Index left = begin[2]; left < end[2]; left += together) {
      tab.add(together * (end[1] - begin[1]) + 1);
      each_block(begin[1], end[1], [&](Index along, Index count) {
        for (Index inner = left; inner < std::min(left + together, end[2]); ++inner) {
          const Index lane = outer * x.shape[2] + inner;
          const T* values = x.lane(outer, inner).block(along, count, spare);
          states.set(lane, Fold::block(values, count, parameters[lane], along, states.get(lane)));
        }
      });
    }
  }
}

template <class Fold, class T>
Pairs fold(const Lanes<T>& x, const Scratch<double>& parameters, int threads) {
  // Threads that share out the middle axis each need states of their own.
  const bool is_long = x.length() >= (x.are_side_by_side() ? 64 * threads : x.shape[2]);
  const int axis = x.shape[0] >= threads ? 0 : is_long ? 1 : 2;
  std::vector<Pairs> states(axis == 1 ? parts_of(x.length(), threads) : 1,
                            {x.count(), Fold::start});
  in_parallel(x.shape[axis], threads, [&](int part, Index from, Index to) {
    Corner begin{}, end = x.shape;
    begin[axis] = from, end[axis] = to;
    Pairs& own = states[axis == 1 ? part : 0];
    vectorised([&] {
      if (x.are_side_by_side() && x.shape[2] >= 8) {
        fold_across<Fold>(x, begin, end, parameters.data(), own);
      } else {
        fold_along<Fold>(x, begin, end, parameters.data(), own);
      }
    });
  });
  for (size_t part = 1; part < states.size(); ++part) {
    for (Index lane = 0; lane < x.count(); ++lane) {
      states[0].set(lane, Fold::merge(states[0].get(lane), states[part].get(lane)));
    }
  }
  return std::move(states[0]);
}

}  // namespace xops
