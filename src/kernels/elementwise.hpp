#pragma once

#include <span>

namespace eigenweave::kernels {

/// Turns each of `sums` into scale * sqrt(sum + own + others[i]), or into -1 where that square cancelled, vanished or
/// overflowed. Returns whether any did.
bool take_reliable_roots(std::span<double> sums, double own, const double* others, double scale);

}  // namespace eigenweave::kernels
