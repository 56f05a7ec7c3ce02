#pragma once

#include <eigenweave/model/mapping.hpp>

namespace eigenweave::detail {

/// The readers of each Mapping's entries, for a model of `axes` dimensions.
std::shared_ptr<const Mapping> restore_graph_mapping(const Archive& archive, Index axes);
std::shared_ptr<const Mapping> restore_kernel_mapping(const Archive& archive, Index axes);

}  // namespace eigenweave::detail
