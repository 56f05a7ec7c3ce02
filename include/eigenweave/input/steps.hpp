#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <eigenweave/core/index.hpp>

namespace eigenweave {

/// Something done to features before a method sees them. A model repeats it on new samples.
struct PreparationStep {
  /// One for each entry of the namespace `steps`.
  enum class Kind { total, log1p, sqrt, clr, pca };

  Kind kind;             ///< Which step.
  Index components = 0;  ///< Of `pca`.
};

/// The steps that `prepared` takes.
namespace steps {

/// Scales each row to the training rows' median sum.
constexpr PreparationStep total{PreparationStep::Kind::total};
/// log(1 + x)
constexpr PreparationStep log1p{PreparationStep::Kind::log1p};
/// The square root, which after `total` is Hellinger's transformation.
constexpr PreparationStep sqrt{PreparationStep::Kind::sqrt};
/// Each row's logarithms less their mean. Zeros in the training rows bring a pseudocount. The result is dense.
constexpr PreparationStep clr{PreparationStep::Kind::clr};
/// The leading principal components, centred and not whitened. It must come last.
constexpr PreparationStep pca(Index components) { return {PreparationStep::Kind::pca, components}; }

}  // namespace steps

/// Such as "log1p" and "pca:50".
std::string name_of(PreparationStep step);
/// From such names between commas. Refuses an unknown one.
std::vector<PreparationStep> parse_steps(std::string_view list);

}  // namespace eigenweave
