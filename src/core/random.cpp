#include <eigenweave/core/random.hpp>

#include <cmath>
#include <numbers>

#include <eigenweave/core/rows.hpp>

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

std::vector<Vertex> Random::shuffled(Index count) {
  std::vector<Vertex> order = all_rows(count);
  for (Index i = count - 1; i > 0; --i) std::swap(order[i], order[below(i + 1)]);
  return order;
}

}  // namespace eigenweave
