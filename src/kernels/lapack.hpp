#pragma once

#include <optional>

#include <eigenweave/algebra/dense.hpp>

// The one door to BLAS and LAPACK. Each function declines, by returning false or nothing, when the build has no LAPACK,
// when this thread is in a parallel loop, or when the layout or size is beyond a 32-bit BLAS.

namespace eigenweave::lapack {

bool multiply_add(double factor, ConstView left, ConstView right, View<double> out);
bool multiply_add(float factor, View<const float> left, View<const float> right, View<float> out);
bool add_upper_gram(double factor, ConstView matrix, View<double> out);
std::optional<Spectrum> decompose_symmetric(ConstView matrix, bool with_vectors);
std::optional<SingularTriplets> decompose_singular(ConstView matrix);

}  // namespace eigenweave::lapack
