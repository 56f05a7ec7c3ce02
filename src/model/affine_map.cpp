#include <eigenweave/model/affine_map.hpp>

#include <cmath>

namespace eigenweave {
namespace {

bool all_finite(std::span<const double> values) {
  return std::all_of(values.begin(), values.end(), [](double value) { return std::isfinite(value); });
}

}  // namespace

Array<double> AffineMap::operator()(const Data& features, const Job& job) const {
  Array<double> mapped = Centered(features, centering, job).times(matrix, job);
  if (!all_finite(mapped.values())) {
    refuse("the coordinates overflow; give the samples in the units of the training data");
  }
  return mapped;
}

Array<double> AffineMap::weights() const {
  Array<double> weights = matrix;
  for (Index i = 0; i < weights.rows(); ++i) {
    for (double& weight : weights.row(i)) weight *= centering.factors[i];
  }
  return weights;
}

Archive AffineMap::save() const {
  Archive archive;
  archive.put_list("means", centering.means);
  archive.put_list("factors", centering.factors);
  archive.put("matrix", share(matrix));
  return archive;
}

AffineMap AffineMap::restore(const Archive& archive) {
  const ConstView matrix = archive.matrix<double>("matrix").view;
  AffineMap map{{archive.list<double>("means", matrix.rows), archive.list<double>("factors", matrix.rows)},
                Array<double>(matrix)};
  Archive::expect(matrix.rows > 0 && matrix.cols > 0 && all_finite(map.matrix.values()), "matrix");
  Archive::expect(all_finite(map.centering.means), "means");
  Archive::expect(all_finite(map.centering.factors), "factors");
  return map;
}

void check_euclidean_features(const Input& input, std::string_view user) {
  if (input.kind != InputKind::features) {
    refuse(user, " projects features, and cannot take ", name_of(input.kind), "; give a matrix with one sample a row");
  }
  if (input.metric != Metric::euclidean) {
    refuse(user, " projects features, and cannot take the ", name_of(input.metric), " metric; leave the metric out");
  }
  check_shape(input);
}

ColumnMoments checked_moments(const Input& input, std::string_view user, const Job& job) {
  check_euclidean_features(input, user);
  ColumnMoments moments = column_moments(input.data, job);
  if (!all_finite(moments.deviations)) {
    check_finite(input, job);
    refuse("the differences between rows overflow; divide the input by a constant");
  }
  if (!moments.any_varies()) refuse("all ", input.rows(), " rows are equal; at least two distinct rows are needed");
  return moments;
}

void check_new_features(const Input& samples, Index columns, const Job& job) {
  check_euclidean_features(samples, "this model");
  if (samples.data.cols() != columns) {
    refuse("the samples have ", samples.data.cols(), " columns, and the model was fitted on ", columns,
           "; give the same columns in the same order");
  }
  check_finite(samples, job);
}

}  // namespace eigenweave
