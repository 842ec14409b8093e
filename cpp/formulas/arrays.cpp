// Loads a formula's lanes from the arrays of a call, and stores its results back.
#include "vectors.h"

namespace xops::formulas::XOPS_VARIANT {
namespace {

// Lanes beyond the end repeat the last element, so that they trigger no extra branch.
template <class Stored, class T>
XOPS_STEP void read(const Run& run, int input, Lanes<T>& lanes) {
  const std::ptrdiff_t stride = run.inputs[input].stride, last = run.count - 1;
  const Stored* values = static_cast<Stored*>(run.inputs[input].data) + run.start * stride;
  if (stride == 0) {
    const T value = *values;
    EACH_LANE lanes[i] = value;
  } else if (stride == 1 && run.count == kLanes) {
    EACH_LANE lanes[i] = values[i];
  } else {
    for (int i = 0; i < kLanes; ++i) lanes[i] = values[(i < last ? i : last) * stride];
  }
}

template <class Stored, class T>
XOPS_STEP void write(const Run& run, int output, const Lanes<T>& lanes) {
  const std::ptrdiff_t stride = run.outputs[output].stride;
  const int count = run.count;
  Stored* values = static_cast<Stored*>(run.outputs[output].data) + run.start * stride;
  if (stride == 1 && count == kLanes) {
    EACH_LANE values[i] = static_cast<Stored>(lanes[i]);
  } else {
    for (int i = 0; i < count; ++i) values[i * stride] = static_cast<Stored>(lanes[i]);
  }
}

}  // namespace

XOPS_WIDE void load_positions(const Run& run, Lanes<Int64>& lanes) {
  const Int64 start = run.start;
  EACH_LANE lanes[i] = start + i;
}

XOPS_WIDE void load(const Run& run, int n, Reals& lanes) {
  run.inputs[n].is_single ? read<float>(run, n, lanes) : read<double>(run, n, lanes);
}

XOPS_WIDE void load(const Run& run, int n, Lanes<Int32>& lanes) { read<Int32>(run, n, lanes); }
XOPS_WIDE void load(const Run& run, int n, Lanes<Int64>& lanes) { read<Int64>(run, n, lanes); }

XOPS_WIDE void store(const Run& run, int n, const Reals& lanes) {
  run.outputs[n].is_single ? write<float>(run, n, lanes) : write<double>(run, n, lanes);
}

XOPS_WIDE void store(const Run& run, int n, const Lanes<float>& x) { write<float>(run, n, x); }
XOPS_WIDE void store(const Run& run, int n, const Lanes<Int32>& x) { write<Int32>(run, n, x); }
XOPS_WIDE void store(const Run& run, int n, const Lanes<Int64>& x) { write<Int64>(run, n, x); }

}  // namespace xops::formulas::XOPS_VARIANT
