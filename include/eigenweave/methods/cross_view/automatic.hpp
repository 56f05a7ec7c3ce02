#pragma once

#include <vector>

#include <eigenweave/methods/cross_view/cca.hpp>
#include <eigenweave/methods/cross_view/cloda.hpp>
#include <eigenweave/methods/cross_view/csr.hpp>
#include <eigenweave/methods/cross_view/cvlda.hpp>
#include <eigenweave/views/selection.hpp>

namespace eigenweave {

/// Chooses the method, the energy, kernel features and coupling by cross-validation on the training rows. No one
/// setting wins on all data, and these choices matter more than the method alone. The report gives every score.
struct Auto {
  static constexpr std::string_view name = "auto";

  std::optional<Index> dimensions = {};
  std::optional<bool> standardize = {};
  std::optional<bool> paired = {};
  Validation validation = {};

  /// Simplest first. Neighbours in the list that prepare the views alike share that work.
  std::vector<CrossViewProblem> candidates() const {
    std::vector<CrossViewProblem> problems;
    const auto add = [&](const auto& method, double energy, ViewOptions views) {
      CrossViewProblem& problem = problems.emplace_back(problem_of(method));
      problem.dimensions = dimensions;
      problem.energy = energy;
      problem.standardize = standardize;
      problem.views = views;
      problem.views.paired = paired;
    };
    const Cca cca{.ridge = default_ridge, .scaling = Scaling::ridged};
    for (const double energy : {0.95, 0.99, 0.999}) {
      add(Cloda{}, energy, {});
      add(Cvlda{}, energy, {});
      add(cca, energy, {});
    }
    for (const double energy : {0.95, 0.99}) {
      add(Csr{}, energy, {});
      add(Cvlda{}, energy, {.coupling = 1});
      add(cca, energy, {.coupling = 1});
    }
    add(Cvlda{}, 0.999, {.kernel = true});
    add(cca, 0.999, {.kernel = true});
    add(Csr{}, 0.999, {.kernel = true});
    return problems;
  }

  std::optional<CrossViewProblem> equivalent(std::span<const Input> samples, Job& job) const {
    return best_candidate(samples, candidates(), validation, job);
  }
};

}  // namespace eigenweave
