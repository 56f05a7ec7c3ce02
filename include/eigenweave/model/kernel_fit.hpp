#pragma once

#include <optional>
#include <variant>

#include <eigenweave/model/landmarks.hpp>
#include <eigenweave/model/mapping.hpp>

namespace eigenweave {

/// -r^2 / 2, which centring turns into the inner products of points at those distances.
struct InnerProductKernel {};

/// exp(-r^2 / width^2). The width is by default the root mean square distance.
struct GaussianKernel {
  std::optional<double> width = {};
};

using DistanceKernel = std::variant<InnerProductKernel, GaussianKernel>;

/// A kernel method without its type.
struct KernelPlan {
  DistanceKernel kernel;
  Index dimensions;
  std::optional<Index> landmarks;
  bool standardize = false;
};

/// The largest eigenpairs of the centred matrix kernel(distances), as axes u * sqrt(lambda). A new sample gets its
/// centred kernel row times u / sqrt(lambda). With landmarks, only their columns are formed.
Fitted fit_on_kernel(const KernelPlan& plan, const Input& input, Job& job);

}  // namespace eigenweave
