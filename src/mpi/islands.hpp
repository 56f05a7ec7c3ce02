#pragma once

#include <eigenweave/graph/pieces.hpp>

#include "mpi/routes.hpp"

namespace eigenweave::mpi::detail {

/// The small pieces that nearly every large graph has beside its mainland. They would take the axes, so they are left
/// out of the fit, and each of their rows gets the coordinates of the nearest row on the mainland.
class Islands {
 public:
  /// Vertex i is resident order[i]. Refuses pieces that are more than islands.
  Islands(const Partition& pieces, std::span<const Vertex> order, const Samples& residents, const Communicator& ranks,
          Job& job);

  /// The own vertices that are embedded.
  const std::vector<Vertex>& mainland() const { return mainland_; }
  /// From a row for each of those to a row for each resident.
  Array<double> for_residents(ConstView on_mainland) const;

 private:
  const Communicator* ranks_;
  std::vector<Vertex> mainland_;
  std::vector<Vertex> places_;  // Of each resident: on the mainland, or after that among the islanders of all ranks.
  std::vector<Vertex>
      anchors_;  // Of each of those islanders: its place on the mainland, or -1 if another rank has that.
};

}  // namespace eigenweave::mpi::detail
