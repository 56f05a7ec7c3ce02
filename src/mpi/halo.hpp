#pragma once

#include <eigenweave/graph/pieces.hpp>
#include <eigenweave/manifold/piece.hpp>

#include "mpi/routes.hpp"

namespace eigenweave::mpi::detail {

/// One rank's share of a graph, with the ghosts around it.
class Halo final : public Border {
 public:
  /// `neighbors` lists each own vertex's among those of all ranks. It is left as the share's, with the ghosts' lists
  /// after the own. For each own vertex there is its row's number in the input, and a cell that it lies in.
  Halo(Neighbors& neighbors, std::vector<Vertex> numbers, std::span<const Vertex> cells, const Communicator& ranks);

  Index own_vertices() const override { return vertices_.own_count(); }
  void complete(std::span<double> by_vertex) const override;
  Eigenpairs solve(SparsePencil pencil, const Wanted& wanted, const Job& job) const override;

  const Communicator& ranks() const { return *ranks_; }
  const Numbering& vertices() const { return vertices_; }
  /// Each ghost's number among all vertices, ascending.
  std::span<const Vertex> ghosts() const { return ghosts_; }
  std::span<const Vertex> numbers() const { return numbers_; }
  /// The cell of each vertex, ghosts included. Cells of near numbers lie near each other.
  std::span<const double> cells() const { return cells_; }
  /// How many values `complete` sends.
  Index exports() const { return std::ssize(exported_); }

  /// The connected pieces of the whole graph, largest first, and that of each own vertex.
  Partition pieces_of(const Neighbors& neighbors) const;
  /// The lists of some own vertices, among those that all ranks keep. No edge may lead to one that is dropped.
  Neighbors keep_only(std::span<const Vertex> kept, const Neighbors& neighbors, const Job& job) const;

 private:
  std::vector<Vertex> adopt_ghosts(Neighbors& neighbors) const;
  std::vector<Vertex> owners_of(std::span<const Vertex> vertices) const;

  const Communicator* ranks_;
  Numbering vertices_;
  std::vector<Vertex> ghosts_;
  Routes to_owners_;
  std::vector<Vertex> exported_;  // The own vertex behind each ghost that other ranks have.
  std::vector<Vertex> numbers_;
  std::vector<double> cells_;
};

}  // namespace eigenweave::mpi::detail
