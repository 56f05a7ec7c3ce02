#include <eigenweave/model/affine_map.hpp>

#include <cmath>

#include <eigenweave/algebra/elementwise.hpp>

namespace eigenweave {
void AffineMap::check(const Input& samples) const {
  check_euclidean_features(samples, "this model");
  check_width(samples, matrix.rows());
}

// A value that is not finite spreads to its row's coordinates, which spares a pass over the samples.
Array<double> AffineMap::operator()(const Input& samples, const Job& job) const {
  check(samples);
  Array<double> mapped = Centered(samples.data, centering, job).times(matrix, job);
  if (all_finite(mapped)) return mapped;
  check_finite(samples, job);
  refuse("the coordinates overflow; give the samples in the units of the training data");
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
  Archive::expect(matrix.rows > 0 && matrix.cols > 0 && all_finite(map.matrix), "matrix");
  Archive::expect(all_finite(as_column(map.centering.means)), "means");
  Archive::expect(all_finite(as_column(map.centering.factors)), "factors");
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
  if (!all_finite(as_column(moments.deviations))) {
    check_finite(input, job);
    refuse("the differences between rows overflow; divide the input by a constant");
  }
  if (!moments.any_varies()) refuse("all ", input.rows(), " rows are equal; at least two distinct rows are needed");
  return moments;
}

}  // namespace eigenweave
