#pragma once

#include <span>
#include <vector>

#include <eigenweave/core/index.hpp>

namespace eigenweave::detail {

/// For each of the ascending `bounds`, how many `values` are at most that. It is much faster than sorting the values,
/// which it overwrites.
std::vector<Index> count_up_to(std::span<double> values, std::span<const double> bounds);

}  // namespace eigenweave::detail
