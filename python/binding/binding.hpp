#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <map>
#include <string>

#include "catalog/method_options.hpp"

// The module eigenweave._core: the library's own types, with nothing of scikit-learn.

namespace eigenweave::python {

namespace nb = nanobind;
using namespace nb::literals;

/// For calls that take time. They must not touch a Python object.
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

/// Options as the program takes them, such as {"--neighbors": "12"}.
using Flags = std::map<std::string, std::string>;

inline catalog::MethodOptions options_from(const Flags& flags) {
  catalog::MethodOptions options;
  for (const auto& [flag, word] : flags) options.set(flag, word);
  return options;
}

void bind_archive(nb::module_& module);
void bind_catalog(nb::module_& module);
void bind_context(nb::module_& module);
void bind_input(nb::module_& module);
void bind_model(nb::module_& module);
void bind_neighbors(nb::module_& module);

}  // namespace eigenweave::python
