#include <nanobind/stl/pair.h>
#include <nanobind/stl/variant.h>

#include <eigenweave/io/plot.hpp>
#include <eigenweave/io/report_json.hpp>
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

AffineMap affine_map_of(const Fitted& model, Index view) {
  Archive archive;
  mapping_of(model, view).save(archive);
  return AffineMap::restore(archive.part(model.mappings.size() == 1 ? "map" : "linear"));
}

std::pair<NumpyList<double>, Coordinates> linear(const Fitted& model, Index view) {
  const AffineMap map = affine_map_of(model, view);
  return {to_numpy(map.centering.means), to_numpy(map.weights())};
}

std::vector<double> reciprocals(std::vector<double> values) {
  for (double& value : values) value = value > 0 ? 1 / value : 0;
  return values;
}

// The same model with a sample variance of 1 on each axis that is not zero.
Fitted whitened(const Fitted& model) {
  Array<double> axes = model.embedding.to_array();
  std::vector<double> factors = column_moments(model.embedding, Job()).deviations;
  const auto rows = static_cast<double>(axes.rows());
  scale(as_column(factors), std::sqrt(rows / (rows - 1)));
  factors = reciprocals(std::move(factors));
  const std::shared_ptr<Mapping> mapping = detail::restore_mapping(to_archive(model), axes.cols(), {});
  mapping->scale_axes(factors);
  scale_columns(axes, factors);
  return {std::move(axes), {mapping}, model.report};
}

// The samples in the span of the axes that have these coordinates. The map's columns must be orthogonal, as PCA's are.
Noted reconstruct(const Fitted& model, const Input& coordinates, const Context& context) {
  return noted(context, [&](Job& job) {
    AffineMap map = affine_map_of(model, 0);
    check_width(coordinates, map.matrix.cols());
    check_finite(coordinates, job);
    scale_columns(map.matrix, reciprocals(column_dots(map.matrix, map.matrix, job)));
    scale_rows(map.matrix, reciprocals(map.centering.factors));
    Array<double> samples(repeated(map.centering.means, coordinates.rows()));
    multiply_add(1.0, coordinates.data.to_array(), map.matrix.view().transposed(), samples, job);
    return samples;
  });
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

void bind_report(nb::module_& module) {
  nb::class_<Report>(module, "Report", "What a fit chose, repaired and measured.")
      .def_ro("method", &Report::method)
      .def_ro("eigenvalues", &Report::eigenvalues)
      .def_ro("choices", &Report::choices)
      .def_ro("figures", &Report::figures)
      .def_ro("notes", &Report::notes)
      .def_prop_ro("iterations", [](const Report& report) { return report.solver.iterations; })
      .def("to_json", [](const Report& report) { return io::to_json(report); });
}

}  // namespace

void bind_model(nb::module_& module) {
  bind_report(module);
  nb::class_<Fitted>(module, "Model", "A fitted model of any number of views. It never changes.")
      .def("__init__", restore_model, "archive"_a, WithoutGil())
      .def("__getstate__", to_archive)
      .def("__setstate__", restore_model)
      .def("to_archive", to_archive)
      .def_ro("report", &Fitted::report)
      .def_ro("match_weights", &Fitted::match_weights)
      .def_prop_ro("views", [](const Fitted& model) { return model.mappings.size(); })
      .def_prop_ro("axes", [](const Fitted& model) { return model.mappings.front()->axes(); })
      .def("embedding", [](const Fitted& model) { return to_numpy(model.embedding.to_array()); })
      .def("transform", transform, "view"_a, "samples"_a, "context"_a)
      .def("distance_to_training", distance_to_training, "samples"_a, "context"_a)
      .def("linear", linear, "view"_a, "The means, and the weights that take centred samples to the axes.")
      .def("whitened", whitened, WithoutGil())
      .def("reconstruct", reconstruct, "coordinates"_a, "context"_a)
      .def("picture", picture, "labels"_a, "values"_a, "row_names"_a, WithoutGil());
}

}  // namespace eigenweave::python
