// xops._core: the compiled loops behind xops/_host. Python allocates each result.
#include "processor.h"

namespace xops {

void add_bands(nb::module_&);
void add_distances(nb::module_&);
void add_elementwise(nb::module_&);
void add_formulas(nb::module_&);
void add_hashing(nb::module_&);
void add_images(nb::module_&);
void add_interrupts(nb::module_&);
void add_quantiles(nb::module_&);
void add_recurrences(nb::module_&);
void add_reductions(nb::module_&);
void add_rolling(nb::module_&);
void add_scans(nb::module_&);
void add_scattering(nb::module_&);
void add_searching(nb::module_&);
void add_softmax(nb::module_&);

}  // namespace xops

NB_MODULE(_core, m) {
  using namespace xops;
  m.attr("instruction_set") = instruction_set();
  for (auto add : {add_bands, add_distances, add_elementwise, add_formulas, add_hashing, add_images,
                   add_interrupts, add_quantiles, add_recurrences, add_reductions, add_rolling,
                   add_scans, add_scattering, add_searching, add_softmax}) {
    add(m);
  }
}
