#pragma once

#include <span>

#include <eigenweave/core/array.hpp>

namespace eigenweave::kernels {

/// One end of a pair: its row, and the squared distance and row of its farthest neighbour.
struct ReachingEnd {
  Vertex row;
  double reach;
  Vertex farthest;
};

/// Makes infinite each squared distance at which neither end reaches the other. Column i of `ends` holds the three
/// members of a ReachingEnd for distance i; `partner` is the other end of all of them.
void drop_unreached(std::span<double> squared_distances, ConstView ends, ReachingEnd partner);

}  // namespace eigenweave::kernels
