#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <eigenweave/core/index.hpp>

namespace eigenweave {

/// Something done to features before a method sees them. A model repeats it on new samples.
struct PreparationStep {
  /// One for each entry of the namespace `steps`.
  enum class Kind {
    total,  ///< Scales each row to one sum.
    log1p,  ///< Takes log(1 + x) of each value.
    sqrt,   ///< Takes the square root of each value.
    clr,    ///< Takes each row's centred log-ratios.
    pca     ///< Keeps the leading principal components.
  };

  Kind kind;             ///< What the step does.
  Index components = 0;  ///< How many principal components Kind::pca keeps.
};

/// The steps that `prepared` takes.
namespace steps {

/// Scales each row to the training rows' median sum.
constexpr PreparationStep total{PreparationStep::Kind::total};
/// Takes log(1 + x) of each value, which must not be negative. Sparse rows stay sparse.
constexpr PreparationStep log1p{PreparationStep::Kind::log1p};
/// The square root, which after `total` is Hellinger's transformation.
constexpr PreparationStep sqrt{PreparationStep::Kind::sqrt};
/// Each row's logarithms less their mean. Zeros in the training rows bring a pseudocount. The result is dense.
constexpr PreparationStep clr{PreparationStep::Kind::clr};
/// The leading principal components, centred and not whitened. It must come last.
constexpr PreparationStep pca(Index components) { return {PreparationStep::Kind::pca, components}; }

}  // namespace steps

/// A step as parse_steps() reads it, such as "log1p" or "pca:50".
std::string name_of(PreparationStep step);
/// Reads steps from a list such as "total,log1p,pca:50". Throws InvalidInput for an unknown one.
std::vector<PreparationStep> parse_steps(std::string_view list);

}  // namespace eigenweave
