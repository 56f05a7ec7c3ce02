#pragma once

#include <limits>
#include <optional>

#include <eigenweave/core/job.hpp>

namespace eigenweave {

/// For the option `landmarks`: the exact method, whatever the size.
constexpr Index all_landmarks = std::numeric_limits<Index>::max();

/// Refuses a count of landmarks that is out of range, or whose table of `entry_bytes` a distance cannot fit.
void check_landmarks(std::optional<Index> landmarks, Index rows, Index dimensions, double entry_bytes, const Job& job);

}  // namespace eigenweave
