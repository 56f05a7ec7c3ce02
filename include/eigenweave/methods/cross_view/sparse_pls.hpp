#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <eigenweave/model/cross_view_fit.hpp>
#include <eigenweave/views/sparse_directions.hpp>

namespace eigenweave {

/// Sparse partial least squares of two paired views: the unit-norm weights on a few columns whose coordinates have a
/// large covariance, which is the eigenvalue. With every column it is `Pls`.
struct SparsePls {
  static constexpr std::string_view name = "spls";  ///< What reports and the program call the method.
  /// The method needs paired rows, and works on the columns themselves.
  static constexpr CrossViewTraits traits{.needs = Needs::pairs, .is_textbook = true, .keeps_columns = true};

  Index dimensions = 2;  ///< The most axes to find.
  /// How many columns an axis has: one number, or one for each view. By default the square root of a view's columns.
  std::vector<Index> keep = {};
  Scaling scaling = Scaling::unit_norm;    ///< What sets the length of each axis.
  std::optional<bool> standardize = true;  ///< Whether to scale columns to variance 1, or the loudest are chosen.
  ViewOptions views = {};                  ///< Pairing and statistics. Kernel features and coupling are refused.

  /// One pair of sparse directions after another, each from what the earlier ones leave.
  Directions directions(const TwoViews& data) const {
    return as_covariances(sparse_directions(data, dimensions, keep, SparseWeights::shrunk), data);
  }
};

}  // namespace eigenweave
