#include <eigenweave/io/report_json.hpp>

#include "binding/arrays.hpp"

namespace eigenweave::python {

void bind_report(nb::module_& module) {
  nb::class_<Annotations>(module, "Annotations",
                          "What a walk says of each row. A list that was not asked for is empty.")
      .def_prop_ro(
          "pseudotime", [](const Annotations& rows) { return to_numpy(rows.pseudotime); }, nb::rv_policy::automatic)
      .def_prop_ro(
          "clusters", [](const Annotations& rows) { return to_numpy(rows.clusters); }, nb::rv_policy::automatic);
  nb::class_<Report>(module, "Report", "What a fit chose, repaired and measured.")
      .def_ro("method", &Report::method)
      .def_ro("eigenvalues", &Report::eigenvalues)
      .def_ro("choices", &Report::choices)
      .def_ro("figures", &Report::figures)
      .def_ro("notes", &Report::notes)
      .def_ro("annotations", &Report::annotations)
      .def_prop_ro("iterations", [](const Report& report) { return report.solver.iterations; })
      .def("to_json", [](const Report& report) { return io::to_json(report); });
}

}  // namespace eigenweave::python
