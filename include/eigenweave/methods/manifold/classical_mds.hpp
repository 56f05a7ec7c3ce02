#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Classical multidimensional scaling (Torgerson, 1952): the largest eigenpairs of B = -H D^2 H / 2, where H centres,
/// as axes u * sqrt(lambda). Of Euclidean features this is PCA, and no n x n matrix is formed.
///
/// Reports the figures "variance_share" and, for distances that are not Euclidean, "negative_share".
struct ClassicalMds {
  static constexpr std::string_view name = "mds";

  Index dimensions = 2;
  /// By default, distances that must be computed are taken to landmarks above 20,000 rows. `all_landmarks` is exact.
  std::optional<Index> landmarks = {};
  bool standardize = false;

  static InnerProductKernel kernel() { return {}; }
};

}  // namespace eigenweave
