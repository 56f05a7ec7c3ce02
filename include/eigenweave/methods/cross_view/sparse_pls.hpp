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
  static constexpr std::string_view name = "spls";
  static constexpr CrossViewTraits traits{.needs = Needs::pairs, .is_textbook = true, .keeps_columns = true};

  Index dimensions = 2;
  std::vector<Index> keep = {};  ///< The columns of an axis, in both views or in each. By default the root of all.
  Scaling scaling = Scaling::unit_norm;
  std::optional<bool> standardize = true;  ///< Or the loudest columns would be chosen.
  ViewOptions views = {};

  Directions directions(const TwoViews& data) const {
    return as_covariances(sparse_directions(data, dimensions, keep, SparseWeights::shrunk), data);
  }
};

}  // namespace eigenweave
