#pragma once

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <eigenweave/evaluate/recognition.hpp>
#include <eigenweave/views/folds.hpp>
#include <eigenweave/views/stages.hpp>

namespace eigenweave {

namespace detail {

struct Contender {
  const CrossViewProblem* problem;
  std::vector<double> hits = {};  ///< For each held-out probe, in the same order for all contenders.
  std::string failure = {};
  bool suits_views = false;

  double rate() const { return sum_of(hits) / static_cast<double>(hits.size()); }

  std::string describe() const {
    return text(problem->name, ", energy ", problem->resolved_energy(), problem->views.kernel ? ", kernel" : "",
                problem->views.coupling ? text(", coupling ", *problem->views.coupling) : "");
  }

  /// A candidate may be unfit for the views or for one fold of them, which only takes it out of the contest.
  void attempt(FunctionRef<void()> step) {
    if (!failure.empty()) return;
    try {
      step();
    } catch (const InvalidInput& error) {
      failure = error.what();
    }
  }
};

inline void run_fold(const Fold& fold, std::vector<Contender>& contenders, const Job& job) {
  Job trial = job.aside();
  std::optional<PreparedViews> prepared;
  const CrossViewProblem* prepared_for = nullptr;
  for (Contender& contender : contenders) {
    contender.attempt([&] {
      const CrossViewProblem& problem = *contender.problem;
      fold.training.check_for(problem);
      if (!prepared || !prepare_alike(problem, *prepared_for)) {
        prepared.reset();
        prepared = prepare_views(fold.training, problem, trial);
      }
      prepared_for = &problem;
      const Placement placed = place_views(problem, *prepared, solve_views(problem, prepared->views));
      const auto projected = [&](Index view) -> Input {
        return {.data = placed.mappings[view]->transform(fold.test[view], trial), .labels = fold.test[view].labels};
      };
      const std::vector<double> hits =
          single_shot_hits(projected(0), projected(1), {.paired = fold.test.paired()}, trial);
      contender.hits.insert(contender.hits.end(), hits.begin(), hits.end());
    });
  }
}

/// Probes of one class succeed and fail together when classes are held out, so the error is taken over `groups`.
inline double standard_error(const Contender& a, const Contender& b, std::span<const Vertex> groups) {
  std::map<Vertex, double> sums;
  const double mean = a.rate() - b.rate();
  for (std::size_t i = 0; i < groups.size(); ++i) sums[groups[i]] += a.hits[i] - b.hits[i] - mean;
  double squares = 0;
  for (const auto& [group, sum] : sums) squares += sum * sum;
  return std::sqrt(squares) / static_cast<double>(groups.size());
}

}  // namespace detail

/// Scores each candidate by the rank-1 rate of the first view against the second, on folds of the training rows.
/// Without labels a row must find its own partner. Candidates that do not apply to the views are skipped. List them
/// simplest first: the first one within a standard error of the best wins. The report's choices give every score.
inline CrossViewProblem best_candidate(std::span<const Input> input, std::span<const CrossViewProblem> candidates,
                                       const Validation& validation, Job& job) {
  using detail::Contender;
  if (candidates.empty()) refuse("there are no candidates to choose from; give at least one");
  job.stage("cross-validation");
  const detail::CheckedViews views(input, candidates.front().views.paired, job.method());
  views.check_for({.name = job.method(), .traits = {.needs = Needs::pairs_or_labels}});
  for (Index i = 0; i < views.count(); ++i) views.moments(i, job);

  std::vector<Contender> contenders;
  for (const CrossViewProblem& problem : candidates) {
    Contender& contender = contenders.emplace_back(Contender{&problem});
    contender.attempt([&] { views.check_for(problem); });
    contender.suits_views = contender.failure.empty();
  }
  const detail::Folds folds(views, validation, job);
  std::vector<Vertex> groups;
  for (Index k = 0; k < validation.folds; ++k) {
    const detail::Fold fold = folds.fold(k, job);
    run_fold(fold, contenders, job);
    groups.insert(groups.end(), fold.group_of_probe.begin(), fold.group_of_probe.end());
  }

  const Contender* best = nullptr;
  for (const Contender& contender : contenders) {
    if (contender.failure.empty()) {
      job.chose("rank-1 of " + contender.describe(), text(std::fixed, std::setprecision(3), contender.rate()));
      if (best == nullptr || contender.rate() > best->rate()) best = &contender;
    } else if (contender.suits_views) {
      job.note(text("the candidate ", contender.describe(), " was left out: ", contender.failure));
    }
  }
  if (best == nullptr) refuse("no candidate could be fitted to every fold: ", contenders.front().failure);
  const Contender& winner = *std::find_if(contenders.begin(), contenders.end(), [&](const Contender& contender) {
    return contender.failure.empty() && best->rate() - contender.rate() <= standard_error(*best, contender, groups);
  });
  job.chose("method", winner.describe());
  job.chose("held out", folds.holds_out_classes() ? "classes" : "rows");
  return *winner.problem;
}

}  // namespace eigenweave
