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
  static constexpr std::string_view name = "scca";  ///< What reports and the program call the method.
  /// The method needs paired rows, and works on the columns themselves.
  static constexpr CrossViewTraits traits{.needs = Needs::pairs, .is_textbook = true, .keeps_columns = true};

  Index dimensions = 2;  ///< The most axes to find.
  /// How many columns an axis has: one number, or one for each view. By default the square root of a view's columns.
  std::vector<Index> keep = {};
  double ridge = default_ridge;  ///< Added to the diagonal, as a share of its mean. Raise it against overfitting.
  Scaling scaling = Scaling::unit_variance;  ///< What sets the length of each axis.
  std::optional<bool> standardize = true;    ///< Whether to scale columns to variance 1, or the loudest are chosen.
  ViewOptions views = {};                    ///< Pairing and statistics. Kernel features and coupling are refused.

  /// One pair of sparse directions after another, each from what the earlier ones leave.
  Directions directions(const TwoViews& data) const {
    return sparse_directions(data, dimensions, keep, SparseWeights::regressed, ridge);
  }
};

}  // namespace eigenweave
