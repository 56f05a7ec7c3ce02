#pragma once

#include <functional>
#include <string>
#include <vector>

#include <eigenweave/model/mapping.hpp>
#include <eigenweave/model/view_map.hpp>

#include "catalog/method_options.hpp"

// Methods by name. Only methods.cpp sees the methods' types, and so Eigen.

namespace eigenweave::catalog {

/// A method, and how to make its fit from the options on the command line.
template <class Fit>
struct NamedMethod {
  std::string name;
  std::function<Fit(MethodOptions&)> configure;
};

struct SingleViewFit {
  std::function<Fitted(const Input&, const Context&)> run;
  bool uses_labels = false;
};
std::vector<NamedMethod<SingleViewFit>> single_view_methods();

using CrossViewFit = std::function<FittedViews(const Input&, const Input&, const Context&)>;
std::vector<NamedMethod<CrossViewFit>> cross_view_methods();

/// Refuses an unknown name, and options that the method does not have.
template <class Fit>
Fit choose_method(const std::vector<NamedMethod<Fit>>& methods, const std::string& name, MethodOptions options) {
  std::vector<std::string> names;
  for (const NamedMethod<Fit>& method : methods) {
    names.push_back(method.name);
    if (method.name != name) continue;
    Fit fit = method.configure(options);
    options.refuse_rest(name);
    return fit;
  }
  MethodOptions::refuse_unknown("the method", name, names);
}

}  // namespace eigenweave::catalog
