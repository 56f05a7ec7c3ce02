#include <nanobind/stl/function.h>
#include <nanobind/stl/string_view.h>

#include <eigenweave/core/job.hpp>

#include "binding/binding.hpp"

namespace eigenweave::python {
namespace {

using ShowProgress = std::function<void(std::string_view, std::optional<double>)>;

// The library reports progress on the calling thread, which is where Python must run its signal handlers. What they
// raise, such as KeyboardInterrupt, unwinds the fit.
void make_context(Context* place, int threads, std::uint64_t seed, std::optional<std::size_t> memory_limit,
                  std::optional<ShowProgress> show) {
  const auto progress = [show = std::move(show)](const Progress& now) {
    const nb::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (show) (*show)(now.stage, now.fraction);
  };
  new (place) Context{.threads = threads, .seed = seed, .progress = progress, .memory_limit = memory_limit};
}

}  // namespace

void bind_context(nb::module_& module) {
  nb::class_<Context>(module, "Context", "How a call may use the machine.")
      .def("__init__", make_context, "threads"_a = 0, "seed"_a = 0, "memory_limit"_a = nb::none(),
           "progress"_a = nb::none());
  module.def("default_threads", [] { return Job().threads(); });
}

}  // namespace eigenweave::python
