#pragma once

#include <optional>

#include <eigenweave/algebra/dense.hpp>

// The one door to BLAS and LAPACK. Each function declines, by returning false or nothing, when `with_library` does, or
// when the layout or size is beyond a 32-bit BLAS. The decompositions use the threads of this thread's current job.

namespace eigenweave::lapack {

bool multiply_add(double factor, ConstView left, ConstView right, View<double> out, int threads);
bool multiply_add(float factor, View<const float> left, View<const float> right, View<float> out, int threads);
bool add_upper_gram(double factor, ConstView matrix, View<double> out, int threads);
std::optional<Spectrum> decompose_symmetric(ConstView matrix, bool with_vectors);
std::optional<SingularTriplets> decompose_singular(ConstView matrix);

}  // namespace eigenweave::lapack
