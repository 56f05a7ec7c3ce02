#pragma once

#include <eigenweave/neighbors/samples.hpp>

#include "mpi/territory.hpp"

namespace eigenweave::mpi::detail {

/// The distinct rows in one rank's cells, in the order of the input.
struct Residents {
  Samples samples;              ///< Dense and Euclidean.
  std::vector<Vertex> numbers;  ///< In the whole input. They settle ties, so that the graph is that of any ranks.
  std::vector<Vertex> homes;
};

struct SpreadNeighbors {
  std::vector<Vertex> order;  ///< The resident that each of this rank's vertices is.
  Neighbors neighbors;        ///< Of those vertices, among the vertices of all ranks.
  bool is_approximate;
};

/// Each rank searches its own residents. Those near a border then visit the ranks beyond it.
SpreadNeighbors nearest_on_all_ranks(const Residents& residents, const Territory& territory, Index count, Search search,
                                     const Communicator& ranks, Job& job);

}  // namespace eigenweave::mpi::detail
