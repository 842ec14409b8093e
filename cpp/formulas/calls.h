// The interface between the formulas that the build generates and the rest of the core.
#pragma once

#include <cstddef>
#include <initializer_list>

namespace xops::formulas {

constexpr int kLanes = 32;

struct Operand {
  void* data;
  std::ptrdiff_t stride;
  bool is_single;  // a formula computes in double precision, whichever float the array holds
};

// One thread's share of a call. It leads a formula through the arrays, kLanes elements at a time.
struct Run {
  const Operand *inputs, *outputs;
  std::ptrdiff_t start, end;
  int count = 0;

  bool next();
};

struct Formula {
  const char* name;
  void (*body)(Run&);
  // A letter for each array: d for either float, f for float32, i for int32 and q for int64.
  const char *inputs, *outputs;
};

// Each generated file registers its formulas by defining a static object of this type.
struct Listed {
  Listed(bool needs_avx512, std::initializer_list<Formula> formulas);
};

}  // namespace xops::formulas
