#pragma once

#include <span>

#include <eigenweave/core/array.hpp>

// Gaussian weights of squared distances, in place, with SIMD.

namespace eigenweave::kernels {

/// One end of a pair: its row, and the squared distance and row of its farthest neighbour.
struct ReachingEnd {
  Vertex row;
  double reach;
  Vertex farthest;
};

/// r^2 becomes multiple * exp(-r^2 / width^2) where either end reaches the other, and zero elsewhere. Column i of
/// `ends` holds the three members of a ReachingEnd for distance i; `partner` is the other end of all of them.
void heat_within_reach(std::span<double> squared_distances, ConstView ends, ReachingEnd partner, double width,
                       double multiple);

}  // namespace eigenweave::kernels
