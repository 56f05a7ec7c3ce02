#pragma once

#include <memory>
#include <optional>

#include <eigenweave/model/affine_map.hpp>
#include <eigenweave/model/mapping.hpp>

// Single-view models that are one affine map. Their `distance_to_training` is the distance to the nearest training row
// after that row is projected onto the span of the axes, so the model need not keep the training features.

namespace eigenweave {

/// The scores on the leading principal axes of Euclidean features. The eigenvalues are their sums of squares, and the
/// figure "variance_share" is each one's share of the total.
Fitted fit_principal_components(const Input& input, Index dimensions, Job& job, bool standardize = false);

/// Embeds the features by the map, signs each axis, and adds zero axes with a note until there are `dimensions`. It
/// finishes the job, whose report must hold the eigenvalues of the map's axes.
Fitted finish_projection(const Data& features, AffineMap map, Index dimensions, Job& job);

/// Refuses more axes than rows or columns could ever give.
void check_linear_dimensions(const Input& input, Index dimensions);

/// Reads a mapping of the kind "projection".
std::shared_ptr<const Mapping> restore_projection(const Archive& archive);

}  // namespace eigenweave
