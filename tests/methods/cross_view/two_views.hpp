#pragma once

#include <eigenweave/eigenweave.hpp>

#include "support/catch.hpp"
#include "support/classes.hpp"

/// Paired, labelled views.
struct Scene {
  ew::Matrix query;
  ew::Matrix reference;
  std::vector<ew::Vertex> labels;

  ew::Fitted fit(const ew::CrossViewProblem& problem, const ew::Context& context = {}) const {
    return ew::fit(problem, ew::labelled(query, labels), ew::labelled(reference, labels), context).fitted();
  }
  /// The inner products of every query row with every reference row, in the common space.
  ew::Matrix scores(const ew::Fitted& fitted) const {
    const ew::CrossViewModel<> model(fitted);
    return times(model.project_query(query), model.project_reference(reference).transpose());
  }
  ew::Matrix scores(const ew::CrossViewMethod auto& method) const { return scores(fit(ew::problem_of(method))); }
};

inline Scene scene(ew::Index rows, ew::Index classes, ew::Index query_cols, ew::Index reference_cols,
                   std::uint64_t seed) {
  const std::vector<ew::Vertex> labels = classes_in_turn(rows, classes);
  return {blobs(labels, query_cols, 0.7, seed), blobs(labels, reference_cols, 0.7, seed + 1), labels};
}

/// The methods that take views of different widths.
inline std::vector<ew::CrossViewProblem> cross_view_methods(double energy) {
  constexpr auto scaling = ew::Scaling::correlation;
  return {ew::problem_of(ew::Pls{.energy = energy, .scaling = scaling}),
          ew::problem_of(ew::Cca{.energy = energy, .ridge = 0.1, .scaling = scaling, .standardize = false}),
          ew::problem_of(ew::Dcca{.energy = energy, .scaling = scaling}),
          ew::problem_of(ew::Cvlda{.energy = energy, .scaling = scaling}),
          ew::problem_of(ew::Cvlpp{.energy = energy, .scaling = scaling}),
          ew::problem_of(ew::Clpm{.energy = energy, .scaling = scaling}),
          ew::problem_of(ew::Cdfe{.energy = energy, .scaling = scaling}),
          ew::problem_of(ew::Cloda{.neighbors = 8, .energy = energy, .scaling = scaling})};
}

inline std::vector<ew::CrossViewProblem> every_method() {
  std::vector<ew::CrossViewProblem> problems = cross_view_methods(0.95);
  problems.insert(problems.end(),
                  {ew::problem_of(ew::Cca{}), ew::problem_of(ew::Cloda{}), ew::problem_of(ew::Csr{}),
                   ew::problem_of(ew::StackedPca{}), ew::problem_of(ew::StackedLda{}), ew::problem_of(ew::StackedLpp{}),
                   ew::problem_of(ew::Sda{}), ew::problem_of(ew::Cvlda{.views = {.kernel = true}})});
  return problems;
}
