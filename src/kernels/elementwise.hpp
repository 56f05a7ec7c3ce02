#pragma once

#include <span>

namespace eigenweave::kernels {

/// out[i] = factor * (scale * in[i])^2. `in` may be `out`.
void scale_squares(const double* in, double scale, double factor, std::span<double> out);
void scale_squares(const float* in, double scale, double factor, std::span<double> out);

/// Turns each of `sums` into scale * sqrt(sum + own + others[i]), or into -1 where that square cancelled, vanished or
/// overflowed. Returns whether any did.
bool take_reliable_roots(std::span<double> sums, double own, const double* others, double scale);

/// Replaces each value, none of which is positive, by its exponential.
void exponentiate(std::span<double> values);

}  // namespace eigenweave::kernels
