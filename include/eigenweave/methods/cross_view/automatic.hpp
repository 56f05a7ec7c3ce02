#pragma once

#include <vector>

#include <eigenweave/methods/cross_view/cca.hpp>
#include <eigenweave/methods/cross_view/cloda.hpp>
#include <eigenweave/methods/cross_view/csr.hpp>
#include <eigenweave/methods/cross_view/cvlda.hpp>
#include <eigenweave/methods/cross_view/wccn.hpp>
#include <eigenweave/views/selection.hpp>

namespace eigenweave {

/// Chooses the method, the ridge, standardising, kernel features and coupling by cross-validation on the training rows.
/// No one setting wins on all data, and these choices matter more than the method alone. The report gives every score.
struct Auto {
  static constexpr std::string_view name = "auto";  ///< What reports and the program call the method.

  std::optional<Index> dimensions = {};  ///< The most axes to keep; by default all.
  std::optional<bool> standardize = {};  ///< Whether to scale columns to variance 1; by default both are tried.
  std::optional<bool> paired = {};       ///< Whether row i is one thing in every view; see ViewOptions::paired.
  Validation validation = {};            ///< The folds and the measure by which the candidates are compared.

  /// The methods and settings to try on so many views. Neighbours in the list that prepare the views alike share that
  /// work.
  std::vector<CrossViewProblem> candidates(Index views) const {
    std::vector<CrossViewProblem> problems;
    const auto add = [&](const auto& method, std::initializer_list<double> ridges, const ViewOptions& options,
                         std::optional<bool> standardized = {}) {
      if (standardized && standardize) return;
      for (const double ridge : ridges) {
        CrossViewProblem& problem = problems.emplace_back(problem_of(method));
        problem.traits = {.needs = problem.traits.needs, .basis = problem.traits.basis};
        problem.dimensions = dimensions;
        problem.standardize = standardized ? standardized : standardize;
        problem.views = options;
        problem.views.paired = paired;
        problem.views.ridges.assign(views, ridge);
        problem.takes_pairs_as_classes = true;
      }
    };
    const Cca cca{.scaling = Scaling::ridged};
    add(Cvlda{}, {0.01, 0.1, 1}, {});
    add(cca, {0.1, 1}, {});
    add(Wccn{}, {0.01, 0.1, 1}, {});
    add(Cloda{}, {0.1}, {});
    add(Cvlda{}, {0.1}, {}, true);
    add(Wccn{}, {0.1}, {}, true);
    add(Wccn{}, {0.01, 0.1, 1}, {.coupling = 1000});
    add(Cvlda{}, {0.1}, {.coupling = 1});
    add(Csr{}, {0.1}, {});
    for (const double width : {1.0, 0.5}) {
      add(Cvlda{}, {0.01, 0.1}, {.kernel = true, .width = width});
      add(cca, {0.1}, {.kernel = true, .width = width});
    }
    add(Cvlda{}, {0.1}, {.kernel = true}, true);
    return problems;
  }

  /// The candidate that wins on these samples, which fit() then fits in this method's place.
  std::optional<CrossViewProblem> equivalent(std::span<const Input> samples, Job& job) const {
    return best_candidate(samples, candidates(std::ssize(samples)), validation, job);
  }
};

}  // namespace eigenweave
