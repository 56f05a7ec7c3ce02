#include <eigenweave/core/random.hpp>

#include <cmath>
#include <numbers>
#include <numeric>

namespace eigenweave {

double Random::normal() {
  const double radius = std::sqrt(-2 * std::log(1 - uniform()));
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

std::vector<Vertex> Random::sample(Index rows, Index count) {
  std::vector<Vertex> chosen;
  for (Index row = 0; row < rows; ++row) {
    if (below(rows - row) < count - std::ssize(chosen)) chosen.push_back(static_cast<Vertex>(row));
  }
  return chosen;
}

std::vector<Vertex> all_rows(Index rows) {
  std::vector<Vertex> all(rows);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::vector<Vertex> inverse_of(const std::vector<Vertex>& order) {
  std::vector<Vertex> places(order.size());
  for (Vertex place = 0; place < std::ssize(order); ++place) places[order[place]] = place;
  return places;
}

}  // namespace eigenweave
