#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <map>
#include <string>
#include <variant>

#include <eigenweave/input/input.hpp>

#include "catalog/method_options.hpp"

// The module eigenweave._core: the library's own types, with nothing of scikit-learn.

namespace eigenweave::python {

namespace nb = nanobind;
using namespace nb::literals;

/// For calls that take time. They must not touch a Python object.
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

/// Options as the program takes them, such as {"--neighbors": "12"}. A few take a matrix.
using Flags = std::map<std::string, std::variant<std::string, Input>>;

inline catalog::MethodOptions options_from(const Flags& flags) {
  catalog::MethodOptions options;
  for (const auto& [flag, value] : flags) {
    if (const auto* word = std::get_if<std::string>(&value)) {
      options.set(flag, *word);
    } else {
      options.set_matrix(flag, std::get<Input>(value).data);
    }
  }
  return options;
}

/// For a text that may have come from a file, and so be in any encoding.
inline nb::bytes to_bytes(const std::string& words) { return nb::bytes(words.data(), words.size()); }

void bind_archive(nb::module_& module);
void bind_catalog(nb::module_& module);
void bind_context(nb::module_& module);
void bind_input(nb::module_& module);
void bind_model(nb::module_& module);
void bind_neighbors(nb::module_& module);
void bind_pca(nb::module_& module);
void bind_report(nb::module_& module);

}  // namespace eigenweave::python
