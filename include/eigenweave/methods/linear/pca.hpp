#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>
#include <utility>
#include <vector>

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Principal component analysis: the orthonormal directions of largest variance. The eigenvalues are the sums of
/// squares along the axes. A few axes of a large matrix are found without forming its covariance.
///
/// Reports the figure "variance_share".
struct Pca {
  static constexpr std::string_view name = "pca";  ///< What reports and the program call the method.

  Index dimensions = 2;                     ///< How many axes to find.
  std::optional<bool> standardize = false;  ///< Whether to scale columns to variance 1, as unlike units need.

  /// The unit-norm weights of the leading components, with their sums of squares.
  LinearAxes axes(const Columns& x, Job& job) const {
    const bool standardizes = detail::should_standardize(x.input, x.moments, standardize, "the input", job);
    if (!standardizes) detail::note_dominant_columns(x.input, x.moments, job);
    const Centering centering = Centering::of(x.moments, standardizes);
    const std::vector<double> variances = centering.variances(x.moments);
    Eigenpairs pairs = without_spare_vectors(
        leading_axes(Centered(x.input.data, centering, job), variances, job.with_spares(dimensions), job), dimensions);
    const Index rows = job.ranks().sum(x.input.rows());
    AffineMap map = principal_map(centering, variances, pairs, dimensions, rows, job);
    std::vector<double> shares = pairs.values;
    shares.resize(dimensions, 0);
    scale(as_column(shares), 1 / (sum_of(variances) * static_cast<double>(rows)));
    job.measured("variance_share", shares);

    const double unit = standardizes ? 1 : 1 / centering.factors.front();
    scale(map.matrix, unit);
    for (double& value : pairs.values) value = std::max(value * unit * unit, std::numeric_limits<double>::denorm_min());
    return {std::move(map), std::move(pairs.values), std::move(pairs.diagnostics)};
  }
};

}  // namespace eigenweave
