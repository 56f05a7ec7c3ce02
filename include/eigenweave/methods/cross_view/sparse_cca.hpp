#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <eigenweave/model/cross_view_fit.hpp>
#include <eigenweave/views/sparse_directions.hpp>

namespace eigenweave {

/// Sparse canonical correlation analysis of two paired views. An axis takes the columns that correlate best with the
/// other view's variate, and is ridged CCA on those. With every column it is `Cca` with that ridge.
struct SparseCca {
  static constexpr std::string_view name = "scca";
  static constexpr CrossViewTraits traits{.needs = Needs::pairs, .is_textbook = true, .keeps_columns = true};

  Index dimensions = 2;
  std::vector<Index> keep = {};  ///< The columns of an axis, in both views or in each. By default the root of all.
  double ridge = default_ridge;
  Scaling scaling = Scaling::unit_variance;
  std::optional<bool> standardize = true;  ///< Or the loudest columns would be chosen.
  ViewOptions views = {};

  Directions directions(const TwoViews& data) const {
    return sparse_directions(data, dimensions, keep, SparseWeights::regressed, ridge);
  }
};

}  // namespace eigenweave
