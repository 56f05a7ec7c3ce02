// A method of your own: the commute-time embedding, whose distances are the expected times of a random walk's round
// trip. It states its mathematics; `fit` adds the search, repeated rows, pieces, `transform`, the report and saving.

#include <cmath>
#include <iostream>
#include <numbers>

#include <eigenweave/model/fit.hpp>

namespace ew = eigenweave;

struct CommuteTime {
  static constexpr std::string_view name = "commute-time";
  static constexpr ew::Geometry geometry = ew::Geometry::affinities;

  ew::Index dimensions = 2;
  ew::Neighborhood graph = {};
  ew::Pieces pieces = ew::Pieces::automatic;

  static ew::PieceEmbedding embed(const ew::Piece& piece) {
    const ew::Affinities edges = ew::affinities_of(piece, ew::BinaryWeight{});
    const std::vector<double> degrees = ew::row_sums(edges.edges);
    ew::PieceEmbedding modes = ew::walk_modes(piece, edges, degrees, std::vector<double>(piece.size(), 1));
    for (std::size_t axis = 0; axis < modes.scales.size(); ++axis) {
      modes.scales[axis] = std::sqrt(ew::as_eigen(degrees).sum() / modes.eigenvalues[axis]);
    }
    return modes;
  }
};

int main() {
  constexpr int size = 12;
  Eigen::MatrixXd circle(size, 2);
  for (int i = 0; i < size; ++i)
    circle.row(i) << std::cos(2 * std::numbers::pi * i / size), std::sin(2 * std::numbers::pi * i / size);

  const auto model = ew::fit(CommuteTime{.dimensions = size - 1, .graph = {.neighbors = 2}}, circle);

  // On a cycle of n, going s steps away and back takes 2 s (n - s) steps on average.
  const double round_trip = (model.embedding().row(0) - model.embedding().row(3)).squaredNorm();
  std::cout << model.report().summary() << "\nThree steps away and back takes " << round_trip << " steps\n";
  return std::abs(round_trip - 2 * 3 * (size - 3)) < 1e-6 ? 0 : 1;
}
