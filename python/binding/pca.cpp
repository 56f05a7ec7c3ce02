#include <cmath>

#include <eigenweave/model/saving.hpp>

#include "binding/arrays.hpp"

// What scikit-learn's PCA does with a fitted model, beyond what the library's does.

namespace eigenweave::python {
namespace {

std::vector<double> reciprocals(std::vector<double> values) {
  for (double& value : values) value = value > 0 ? 1 / value : 0;
  return values;
}

// The model itself is rescaled, so that its file gives the same coordinates in C++.
Fitted whitened(const Fitted& model) {
  std::vector<double> factors = reciprocals(column_moments(model.embedding, Job()).deviations);
  scale(as_column(factors), std::sqrt(1 - 1 / static_cast<double>(model.embedding.rows())));
  Archive archive = to_archive(model);
  for (const char* name : {"embedding", "map/matrix"}) {
    Array<double> axes = archive.data(name).to_array();
    scale_columns(axes, factors);
    archive.put(name, share(std::move(axes)));
  }
  Fitted rescaled = restore(archive);
  rescaled.report = model.report;  // An archive leaves out the times.
  return rescaled;
}

// The map's columns are orthogonal, so its transpose undoes it but for their lengths.
Array<double> samples_at(const Input& coordinates, AffineMap map, const Job& job) {
  check_width(coordinates, map.matrix.cols());
  check_finite(coordinates, job);
  scale_columns(map.matrix, reciprocals(column_dots(map.matrix, map.matrix, job)));
  scale_rows(map.matrix, reciprocals(map.centering.factors));
  Array<double> samples(repeated(map.centering.means, coordinates.rows()));
  multiply_add(1.0, coordinates.data.to_array(), map.matrix.view().transposed(), samples, job);
  return samples;
}

NumpyMatrix<double> reconstruct(const Fitted& model, const Input& coordinates, const Context& context) {
  const Job job(context);
  return to_numpy(without_gil([&] { return samples_at(coordinates, linear_map_of(*model.mappings.front()), job); }));
}

}  // namespace

void bind_pca(nb::module_& module) {
  module.def("whitened", whitened, "model"_a, WithoutGil(),
             "The same model with a sample variance of 1 on each axis that is not zero.");
  module.def("reconstruct", reconstruct, "model"_a, "coordinates"_a, "context"_a,
             "The samples in the span of the principal axes that have these coordinates.");
}

}  // namespace eigenweave::python
