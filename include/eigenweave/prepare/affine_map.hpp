#pragma once

#include <string_view>
#include <utility>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/input/archive.hpp>
#include <eigenweave/input/centered.hpp>
#include <eigenweave/prepare/checks.hpp>

namespace eigenweave {

/// Refuses anything but Euclidean features of a sound shape. `user` is the method that needs them.
inline void check_euclidean_features(const Input& input, std::string_view user) {
  if (input.kind != InputKind::features) {
    refuse(user, " projects features, and cannot take ", name_of(input.kind), "; give a matrix with one sample a row");
  }
  if (input.metric != Metric::euclidean) {
    refuse(user, " projects features, and cannot take the ", name_of(input.metric), " metric; leave the metric out");
  }
  check_shape(input);
}

/// The moments of Euclidean features. Refuses any other input, values that are not finite, and rows that are all equal.
inline ColumnMoments checked_moments(const Input& input, const Job& job) {
  check_euclidean_features(input, job.method());
  ColumnMoments moments = column_moments(input.data, job);
  if (!all_finite(as_column(moments.deviations))) {
    check_finite(input, job);
    refuse("the differences between rows overflow; divide the input by a constant");
  }
  if (!moments.any_varies()) detail::refuse_equal_rows(job.ranks().sum(input.rows()));
  return moments;
}

/// The correlations of the columns of a centred Z with Z * weights, from Z' Z * weights and the columns' variances.
inline Array<double> loadings_from(Array<double> products, ConstView weights, std::span<const double> variances,
                                   Index rows, const Job& job) {
  const auto inverse_roots = [](std::vector<double> squares) {
    for (double& square : squares) square = square > 0 ? 1 / std::sqrt(square) : 0;
    return squares;
  };
  scale_columns(products, inverse_roots(column_dots(weights, products, job)));
  scale_rows(products, inverse_roots({variances.begin(), variances.end()}));
  scale(products, 1 / std::sqrt(static_cast<double>(rows)));
  return products;
}

/// Centres rows of features and multiplies them by a matrix.
struct AffineMap {
  Centering centering = {};   ///< What is done to the features before the product.
  Array<double> matrix = {};  ///< One row for each feature, and one column for each axis.

  /// Each feature's correlation with each axis in the training rows, shaped as `matrix`. Empty if they are not known.
  Array<double> loadings = {};

  /// Multiplies each axis by 1 or -1.
  void sign_axes(std::span<const double> signs) {
    scale_columns(matrix, signs);
    scale_columns(loadings, signs);
  }

  /// Refuses anything but Euclidean features of the training width.
  void check(const Input& samples) const {
    check_euclidean_features(samples, "this model");
    check_width(samples, matrix.rows());
  }

  /// One row of coordinates for each sample. Refuses samples that are not finite, or whose coordinates overflow.
  Array<double> operator()(const Input& samples, const Job& job) const {
    check(samples);
    Array<double> mapped = Centered(samples.data, centering, job).times(matrix, job);
    if (all_finite(mapped)) return mapped;
    check_finite(samples, job);
    refuse("the coordinates overflow; give the samples in the units of the training data");
  }

  /// The matrix with the centring's factors folded in, for features that have only had their means subtracted.
  Array<double> weights() const {
    Array<double> scaled = matrix;
    scale_rows(scaled, centering.factors);
    return scaled;
  }

  /// The map as a model file stores it.
  Archive save() const {
    Archive archive;
    archive.put_list("means", centering.means);
    archive.put_list("factors", centering.factors);
    archive.put("matrix", share(matrix));
    if (loadings.rows() > 0) archive.put("loadings", share(loadings));
    return archive;
  }

  /// The map that save() wrote. Throws InvalidInput if the archive is damaged.
  static AffineMap restore(const Archive& archive) {
    const ConstView matrix = archive.matrix<double>("matrix").view;
    Centering centering{archive.list<double>("means", matrix.rows), archive.list<double>("factors", matrix.rows)};
    Archive::expect(matrix.rows > 0 && matrix.cols > 0 && all_finite(matrix), "matrix");
    Archive::expect(all_finite(as_column(centering.means)), "means");
    Archive::expect(all_finite(as_column(centering.factors)), "factors");
    AffineMap map{std::move(centering), Array<double>(matrix)};
    if (archive.has("loadings"))
      map.loadings = Array<double>(archive.matrix<double>("loadings", matrix.rows, matrix.cols).view);
    return map;
  }
};

}  // namespace eigenweave
