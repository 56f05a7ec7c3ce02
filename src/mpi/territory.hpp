#pragma once

#include "mpi/routes.hpp"

namespace eigenweave::mpi::detail {

/// Cells that cover the rows of all ranks, and the rank that owns each. A rank's cells lie together and follow one
/// another, and every rank gets about as many rows.
struct Territory {
  Array<double> centers;
  std::vector<Vertex> owners;  ///< Of each cell.
  std::vector<Vertex> homes;   ///< The cell of the nearest centre, for each of the rows that this rank gave.

  /// The rows are dense, and of one precision on all ranks.
  static Territory of(const Data& rows, const Communicator& ranks, const Job& job);

  /// For rows of one home, how deep each lies behind the nearest plane that parts it from a rank's cells, as `Cells`
  /// defines that. No row of that rank is nearer. The result has a column for each rank, and 0 for the home's owner.
  Array<double> depths(const Data& rows, Vertex home, const Job& job) const;
};

}  // namespace eigenweave::mpi::detail
