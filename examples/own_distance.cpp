// Embeds strings under edit distance, and so recovers the order in which a gene drifted.

#include <algorithm>
#include <iostream>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <eigenweave/core/random.hpp>
#include <eigenweave/methods/manifold/isomap.hpp>

namespace ew = eigenweave;

int edit_distance(const std::string& from, const std::string& to) {
  std::vector<int> costs(to.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char letter : from) {
    int diagonal = costs[0]++;
    for (std::size_t j = 1; j < costs.size(); ++j) {
      const int replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
      diagonal = std::exchange(costs[j], std::min({replaced, costs[j] + 1, costs[j - 1] + 1}));
    }
  }
  return costs.back();
}

int main() {
  ew::Random random(1);
  std::vector<std::string> genes(1);
  for (int i = 0; i < 80; ++i) genes[0] += "ACGT"[random.below(4)];
  while (genes.size() < 120) {
    genes.push_back(genes.back());
    for (int mutation = 0; mutation < 2; ++mutation) genes.back()[random.below(80)] = "ACGT"[random.below(4)];
  }

  const auto model = ew::fit(ew::Isomap{.dimensions = 1}, ew::objects(genes, edit_distance));

  const Eigen::VectorXd axis = model.embedding().col(0);
  for (int age = 0; age < axis.size(); age += 20) std::cout << genes[age] << "  " << axis[age] << '\n';
  const double correlation = axis.normalized().dot(Eigen::VectorXd::LinSpaced(axis.size(), -1, 1).normalized());
  std::cout << "Correlation of the axis with age: " << correlation << '\n';
  return std::abs(correlation) > 0.99 ? 0 : 1;
}
