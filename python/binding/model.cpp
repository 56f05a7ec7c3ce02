#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>

#include <eigenweave/io/plot.hpp>
#include <eigenweave/model/saving.hpp>

#include "binding/arrays.hpp"

namespace eigenweave::python {
namespace {

using Coordinates = NumpyMatrix<double>;
using Noted = std::pair<Coordinates, std::vector<std::string>>;

void restore_model(Fitted* place, const Archive& archive) {
  new (place) Fitted(holds_cross_view_model(archive) ? restore_cross_view(archive) : restore(archive));
}

const Mapping& mapping_of(const Fitted& model, Index view) {
  const Index views = std::ssize(model.mappings);
  if (view < 0 || view >= views) refuse("view is ", view, "; this model has the views 0 to ", views - 1);
  return *model.mappings[view];
}

// Runs `compute(job)` without the GIL, and gives its matrix with the job's notes.
Noted noted(const Context& context, const auto& compute) {
  Job job(context);
  Array<double> result = without_gil([&] { return compute(job); });
  return {to_numpy(std::move(result)), job.finish().notes};
}

Noted transform(const Fitted& model, Index view, const Input& samples, const Context& context) {
  return noted(context, [&](Job& job) { return mapping_of(model, view).transform(samples, job); });
}

Noted distance_to_training(const Fitted& model, const Input& samples, const Context& context) {
  return noted(context, [&](Job& job) {
    return Array<double>(as_column(mapping_of(model, 0).distance_to_training(samples, model.embedding, job)));
  });
}

Noted predict(const Fitted& model, Index view, const Input& samples, Index target, const Context& context) {
  return noted(context, [&](Job& job) { return mapping_of(model, view).predict(samples, target, job); });
}

Annotations annotate(const Fitted& model, const Input& samples, const Context& context) {
  Job job(context);
  return mapping_of(model, 0).annotate(samples, model.report.annotations, job);
}

std::optional<std::tuple<NumpyList<double>, Coordinates, Coordinates>> linear(const Fitted& model, Index view) {
  std::optional<AffineMap> map = mapping_of(model, view).linear();
  if (!map) return {};
  return std::tuple(to_numpy(map->centering.means), to_numpy(map->weights()), to_numpy(std::move(map->loadings)));
}

std::vector<nb::bytes> column_names(const Fitted& model, Index view) {
  std::vector<nb::bytes> names;
  for (const std::string& name : mapping_of(model, view).intake().column_names) names.push_back(to_bytes(name));
  return names;
}

std::string picture(const Fitted& model, const std::vector<std::string>& labels, std::vector<double> values,
                    std::vector<std::string> row_names) {
  if (model.mappings.size() > 1) return io::to_svg(io::spectrum_panels(model.report));
  const Array<double> embedding = model.embedding.to_array();
  for (const Index count : {std::ssize(labels), std::ssize(values), std::ssize(row_names)}) {
    if (count > 0 && count != embedding.rows()) {
      refuse("there are ", count, " colours or names for ", embedding.rows(), " rows; give one a row");
    }
  }
  const io::ScatterStyle style{
      .labels = Labels(labels), .values = std::move(values), .row_names = std::move(row_names)};
  return io::to_svg(io::embedding_panels(embedding, {}, model.report, style));
}

}  // namespace

void bind_model(nb::module_& module) {
  nb::class_<Fitted>(module, "Model", "A fitted model of any number of views. It never changes.")
      .def("__init__", restore_model, "archive"_a, WithoutGil())
      .def("__getstate__", to_archive)
      .def("__setstate__", restore_model)
      .def("to_archive", to_archive)
      .def_ro("report", &Fitted::report)
      .def_ro("match_weights", &Fitted::match_weights)
      .def_prop_ro("views", [](const Fitted& model) { return model.mappings.size(); })
      .def_prop_ro("axes", [](const Fitted& model) { return model.mappings.front()->axes(); })
      .def_prop_ro("has_steps", [](const Fitted& model) { return !mapping_of(model, 0).intake().preparation.empty(); })
      .def(
          "columns", [](const Fitted& model, Index view) { return mapping_of(model, view).columns(); }, "view"_a)
      .def("column_names", column_names, "view"_a)
      .def("embedding", [](const Fitted& model) { return to_numpy(model.embedding.to_array()); })
      .def("transform", transform, "view"_a, "samples"_a, "context"_a)
      .def("distance_to_training", distance_to_training, "samples"_a, "context"_a)
      .def("predict", predict, "view"_a, "samples"_a, "target"_a, "context"_a)
      .def("annotate", annotate, "samples"_a, "context"_a, WithoutGil())
      .def("linear", linear, "view"_a, "The means, the weights and the loadings, if the model is linear.")
      .def("picture", picture, "labels"_a, "values"_a, "row_names"_a, WithoutGil());
}

}  // namespace eigenweave::python
