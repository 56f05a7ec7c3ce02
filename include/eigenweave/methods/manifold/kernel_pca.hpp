#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Kernel PCA (Schoelkopf, Smola and Mueller, 1998): the largest eigenpairs of H K H, where K = exp(-D^2 / width^2) and
/// H centres, as axes u * sqrt(lambda). Time and memory are quadratic in the rows, or linear with landmarks.
struct KernelPca {
  static constexpr std::string_view name = "kernel-pca";  ///< What reports and the program call the method.

  Index dimensions = 2;  ///< How many axes to find.
  /// The distance at which K is 1 / e; by default the root mean square distance. Lower it to bring out clusters.
  std::optional<double> width = {};
  /// How many rows every row is measured to. By default Nystrom's approximation is used above 20,000 rows.
  /// `all_landmarks` is exact.
  std::optional<Index> landmarks = {};
  std::optional<bool> standardize = false;  ///< Whether to scale columns to variance 1.

  /// The Gaussian of this width. Throws InvalidInput unless a given width is positive and finite.
  GaussianKernel kernel() const {
    HeatKernel{width}.check();
    return {width};
  }
};

}  // namespace eigenweave
