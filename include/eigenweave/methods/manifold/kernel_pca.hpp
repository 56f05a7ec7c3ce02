#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Kernel PCA (Schoelkopf, Smola and Mueller, 1998): the largest eigenpairs of H K H, where K = exp(-D^2 / width^2) and
/// H centres, as axes u * sqrt(lambda). Time and memory are quadratic in the rows, or linear with landmarks.
struct KernelPca {
  static constexpr std::string_view name = "kernel-pca";

  Index dimensions = 2;
  std::optional<double> width = {};  ///< By default the root mean square distance. Lower it to bring out clusters.
  /// By default Nystrom's approximation is used above 20,000 rows. `all_landmarks` is exact.
  std::optional<Index> landmarks = {};
  std::optional<bool> standardize = false;

  GaussianKernel kernel() const {
    HeatKernel{width}.check();
    return {width};
  }
};

}  // namespace eigenweave
