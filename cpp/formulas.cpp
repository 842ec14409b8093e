// Runs the formulas that the build generates from their Python source.
#include <nanobind/stl/vector.h>

#include "formulas/calls.h"
#include "processor.h"

namespace xops::formulas {
namespace {

std::vector<Formula>& listed(bool needs_avx512) {
  static std::vector<Formula> lists[2];
  return lists[needs_avx512];
}

bool suits(nb::dlpack::dtype dtype, char letter) {
  if (letter == 'i') return dtype == nb::dtype<int32_t>();
  if (letter == 'q') return dtype == nb::dtype<int64_t>();
  return dtype == nb::dtype<float>() || (letter == 'd' && dtype == nb::dtype<double>());
}

// An array has `size` elements along its one axis, or is 0-d and stands for them all.
template <class Array>
std::vector<Operand> operands(const std::vector<Array>& arrays, const char* letters, Index size) {
  require(arrays.size() == std::strlen(letters), "wrong number of arrays");
  std::vector<Operand> found;
  for (const Array& x : arrays) {
    require(suits(x.dtype(), *letters++), "wrong dtype");
    require(!x.ndim() || (x.ndim() == 1 && static_cast<Index>(x.size()) == size), "wrong shape");
    require(!size || reinterpret_cast<std::uintptr_t>(x.data()) % x.itemsize() == 0,
            "misaligned array");
    found.push_back({const_cast<void*>(static_cast<const void*>(x.data())),
                     x.ndim() ? static_cast<Index>(x.stride(0)) : 0, x.itemsize() == 4});
  }
  return found;
}

void call(const Formula& formula, const std::vector<Input>& arrays,
          const std::vector<Output>& results, int threads) {
  const Index size = results.empty() ? 0 : static_cast<Index>(results[0].size());
  const auto inputs = operands(arrays, formula.inputs, size);
  const auto outputs = operands(results, formula.outputs, size);
  nb::gil_scoped_release without_gil;
  in_parallel(size, threads, [&](int, Index begin, Index end) {
    Run run{inputs.data(), outputs.data(), begin, end};
    formula.body(run);
  });
}

nb::dict by_name(const std::vector<Formula>& formulas) {
  nb::dict functions;
  for (const Formula& formula : formulas) {
    functions[formula.name] = nb::cpp_function(
        [&formula](const std::vector<Input>& arrays, const std::vector<Output>& results,
                   int threads) { call(formula, arrays, results, threads); });
  }
  return functions;
}

}  // namespace

Listed::Listed(bool needs_avx512, std::initializer_list<Formula> formulas) {
  listed(needs_avx512).insert(listed(needs_avx512).end(), formulas);
}

bool Run::next() {
  spend(16 * kLanes);
  start += count;
  count = static_cast<int>(std::min<Index>(kLanes, end - start));
  return count > 0;
}

}  // namespace xops::formulas

namespace xops {

// `formulas` holds the build for the widest vectors that this processor supports. `narrow_formulas`
// holds the build without AVX-512, so that tests can compare the two.
void add_formulas(nb::module_& m) {
  using formulas::by_name, formulas::listed;
  m.attr("narrow_formulas") = runs_formulas ? by_name(listed(false)) : nb::dict();
  const bool is_wide = has_avx512 && !listed(true).empty();
  m.attr("formulas") = is_wide ? nb::object(by_name(listed(true))) : m.attr("narrow_formulas");
}

}  // namespace xops
