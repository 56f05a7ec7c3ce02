#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Isomap (Tenenbaum, de Silva and Langford, 2000): classical scaling of the shortest-path lengths over the
/// neighbourhood graph. Time and memory are quadratic in the rows, or linear with landmarks.
///
/// Reports the figure "residual_variance", 1 - r^2 between path lengths and embedded distances for 1..d axes.
template <EdgeRule Edges = Neighborhood>
struct BasicIsomap {
  static constexpr std::string_view name = "isomap";            ///< What reports and the program call the method.
  static constexpr Geometry geometry = Geometry::path_lengths;  ///< The method reads the lengths of the edges.

  Index dimensions = 2;  ///< How many axes to find.
  Edges graph = {};      ///< The edge rule, which says which rows are neighbours.
  /// From how many rows paths are measured. By default all, or a few hundred above 20,000 rows. `all_landmarks` is
  /// exact.
  std::optional<Index> landmarks = {};
  Pieces pieces = Pieces::automatic;        ///< What to do if the graph is not connected.
  std::optional<bool> standardize = false;  ///< Whether to scale columns to variance 1.

  /// Refuses too few landmarks, or a table of paths that cannot fit in memory, before any search.
  void check(const Samples& samples, const Job& job) const {
    check_landmarks(landmarks, samples.rows(), dimensions, sizeof(float), job);
  }

  /// Classical scaling of one connected piece's shortest paths.
  PieceEmbedding embed(const Piece& piece) const { return scale_geodesics(piece, landmarks); }
};

/// Isomap on the library's own graph. BasicIsomap has the options.
using Isomap = BasicIsomap<>;

}  // namespace eigenweave
