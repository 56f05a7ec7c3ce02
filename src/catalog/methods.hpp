#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include <eigenweave/stages/mapping.hpp>

#include "catalog/method_options.hpp"

// Methods and their options by name, for whatever does not know their types.

namespace eigenweave::catalog {

/// A method with its options set.
struct Fit {
  std::function<Fitted(std::span<const Input>, const Context&)> run;
  bool uses_labels = false;
  bool takes_gaps = false;  ///< Whether distances may be missing.
};

struct NamedMethod {
  std::string name;
  Fit (*configure)(MethodOptions&);  ///< Takes the options that the method has.
};

std::vector<NamedMethod> single_view_methods();
std::vector<NamedMethod> cross_view_methods();

/// Refuses an unknown name, and options that the method does not have.
inline Fit choose_method(const std::vector<NamedMethod>& methods, const std::string& name, MethodOptions options) {
  std::vector<std::string> names;
  for (const NamedMethod& method : methods) {
    names.push_back(method.name);
    if (method.name != name) continue;
    Fit fit = method.configure(options);
    options.refuse_rest(name);
    return fit;
  }
  MethodOptions::refuse_unknown("the method", name, names);
}

}  // namespace eigenweave::catalog
