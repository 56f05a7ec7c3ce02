#include <array>

#include "binding/binding.hpp"
#include "catalog/methods.hpp"

namespace eigenweave::python {
namespace {

struct MethodTerms {
  std::map<std::string, catalog::OptionTerms> options;
  bool uses_labels;
};

const std::vector<catalog::NamedMethod>& methods_of(bool cross_view) {
  static const std::array methods = {catalog::single_view_methods(), catalog::cross_view_methods()};
  return methods[cross_view ? 1 : 0];
}

std::map<std::string, MethodTerms> methods(bool cross_view) {
  std::map<std::string, MethodTerms> all;
  for (const catalog::NamedMethod& method : methods_of(cross_view)) {
    catalog::MethodOptions options;
    const bool uses_labels = method.configure(options).uses_labels;
    all[method.name] = {options.terms(), uses_labels};
  }
  return all;
}

Fitted fit(const std::string& method, const Flags& flags, const std::vector<Input>& views, const Context& context) {
  if (views.empty()) refuse("there is no view to fit");
  return catalog::choose_method(methods_of(views.size() > 1), method, options_from(flags)).run(views, context);
}

}  // namespace

void bind_catalog(nb::module_& module) {
  using catalog::OptionTerms;
  nb::class_<OptionTerms>(module, "OptionTerms", "What an option accepts.")
      .def_ro("takes_whole_number", &OptionTerms::takes_whole_number)
      .def_ro("takes_real_number", &OptionTerms::takes_real_number)
      .def_ro("takes_list", &OptionTerms::takes_list)
      .def_ro("words", &OptionTerms::words)
      .def_ro("preset", &OptionTerms::preset);
  nb::class_<MethodTerms>(module, "MethodTerms", "What a method accepts.")
      .def_ro("options", &MethodTerms::options, nb::rv_policy::copy)
      .def_ro("uses_labels", &MethodTerms::uses_labels);
  module.def("methods", methods, "cross_view"_a);
  module.def("fit", fit, "method"_a, "flags"_a, "views"_a, "context"_a, WithoutGil());
}

}  // namespace eigenweave::python
