// Unrolls a Swiss roll with Isomap.

#include <cmath>
#include <iostream>

#include <eigenweave/core/random.hpp>
#include <eigenweave/eigenweave.hpp>

namespace ew = eigenweave;

int main() {
  ew::Random random(1);
  Eigen::MatrixXd samples(2000, 3);  // One sample a row.
  for (auto sample : samples.rowwise()) {
    const double turn = 5 + 9 * random.uniform();
    sample << turn * std::cos(turn), 20 * random.uniform(), turn * std::sin(turn);
  }

  const auto model = ew::fit(ew::Isomap{.dimensions = 2, .graph = {.neighbors = 10}}, samples);

  const double trustworthiness = ew::quality(samples, model.embedding()).trustworthiness.value;
  std::cout << model.report().summary() << "\n\nThe first samples lie at\n"
            << model.embedding().topRows(3) << "\n\nTrustworthiness: " << trustworthiness << '\n';
  return trustworthiness > 0.99 ? 0 : 1;
}
