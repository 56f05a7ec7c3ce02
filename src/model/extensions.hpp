#pragma once

#include <eigenweave/model/piece.hpp>

namespace eigenweave::detail {

/// The readers of each Extension's entries, for a piece with the given vectors.
std::shared_ptr<const Extension> restore_reconstruction(const Archive& archive);
std::shared_ptr<const Extension> restore_nystrom(const Archive& archive, ConstView vectors);
std::shared_ptr<const Extension> restore_paths(const Archive& archive, ConstView vectors);

}  // namespace eigenweave::detail
