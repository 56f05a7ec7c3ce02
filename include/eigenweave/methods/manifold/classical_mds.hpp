#pragma once

#include <eigenweave/methods/linear/pca.hpp>

namespace eigenweave {

/// Classical multidimensional scaling (Torgerson, 1952): the largest eigenpairs of B = -H D^2 H / 2, where H centres,
/// as axes u * sqrt(lambda). Of Euclidean features this is PCA, and no n x n matrix is formed.
///
/// Reports the figures "variance_share" and, for distances that are not Euclidean, "negative_share".
struct ClassicalMds {
  static constexpr std::string_view name = "mds";  ///< What reports and the program call the method.

  Index dimensions = 2;  ///< How many axes to find.
  /// How many rows every row is measured to. By default, distances that must be computed are taken to landmarks above
  /// 20,000 rows. `all_landmarks` is exact.
  std::optional<Index> landmarks = {};
  std::optional<bool> standardize = false;  ///< Whether to scale columns to variance 1.
  /// What to add to distances that are not Euclidean. The figure "correction" has the constant.
  Correction correction = Correction::none;

  /// The function of the distances that centring turns into inner products.
  static InnerProductKernel kernel() { return {}; }

  /// The Pca that gives the same axes, if the input is Euclidean features and no landmarks are asked for.
  std::optional<Pca> equivalent(std::span<const Input> views, const Job& /*job*/) const {
    const Input& input = views.front();
    detail::check_dimensions(dimensions, input.rows(), input.rows() - 1);
    if (input.kind != InputKind::features || input.metric != Metric::euclidean) return {};
    return landmarks.value_or(all_landmarks) >= input.rows() ? std::optional(Pca{dimensions, standardize})
                                                             : std::nullopt;
  }
};

}  // namespace eigenweave
