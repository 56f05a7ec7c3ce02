#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Isomap (Tenenbaum, de Silva and Langford, 2000): classical scaling of the shortest-path lengths over the
/// neighbourhood graph. Time and memory are quadratic in the rows, or linear with landmarks.
///
/// Reports the figure "residual_variance", 1 - r^2 between path lengths and embedded distances for 1..d axes.
template <EdgeRule Edges = Neighborhood>
struct BasicIsomap {
  static constexpr std::string_view name = "isomap";
  static constexpr Geometry geometry = Geometry::path_lengths;

  Index dimensions = 2;
  Edges graph = {};
  std::optional<Index> landmarks = {};  ///< By default they are used above 20,000 rows. `all_landmarks` is exact.
  Pieces pieces = Pieces::automatic;
  std::optional<bool> standardize = false;

  void check(const Samples& samples, const Job& job) const {
    check_landmarks(landmarks, samples.rows(), dimensions, sizeof(float), job);
  }

  PieceEmbedding embed(const Piece& piece) const { return scale_geodesics(piece, landmarks); }
};

using Isomap = BasicIsomap<>;

}  // namespace eigenweave
