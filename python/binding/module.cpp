#include <exception>

#include <eigenweave/core/error.hpp>

#include "binding/binding.hpp"

namespace eigenweave::python {
namespace {

void raise_in_python(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const TooLarge& error) {
    PyErr_SetString(PyExc_MemoryError, error.what());
  } catch (const Error& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  }
}

void bind(nb::module_& module) {
  module.attr("version") = EIGENWEAVE_VERSION;
  nb::register_exception_translator(raise_in_python);
  // A type comes before the functions that mention it, so that their signatures can name it.
  bind_context(module);
  bind_input(module);
  bind_archive(module);
  bind_report(module);
  bind_model(module);
  bind_pca(module);
  bind_catalog(module);
  bind_neighbors(module);
}

}  // namespace
}  // namespace eigenweave::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro declares the parameter.
NB_MODULE(_core, module) { eigenweave::python::bind(module); }
