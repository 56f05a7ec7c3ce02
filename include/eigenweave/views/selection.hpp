#pragma once

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <eigenweave/views/stages.hpp>
#include <eigenweave/views/validation.hpp>

namespace eigenweave {
namespace detail {

struct Contender {
  const CrossViewProblem* problem;
  std::vector<double> scores = {};     ///< For each held-out probe so far, in the same order for all contenders.
  std::vector<double> by_chance = {};  ///< The scores with the probes shuffled.
  std::string failure = {};
  bool suits_views = false;
  bool is_racing = true;

  double mean() const { return sum_of(scores) / static_cast<double>(scores.size()); }

  std::string describe() const {
    const ViewOptions& options = problem->views;
    return text(problem->name, options.ridges.empty() ? "" : text(", ridge ", options.ridges.front()),
                problem->energy ? text(", energy ", *problem->energy) : "",
                problem->standardize == true ? ", standardized" : "",
                options.kernel ? text(", kernel of width ", options.width.value_or(1)) : "",
                options.coupling ? text(", coupling ", *options.coupling) : "");
  }

  /// A candidate may be unfit for the views or for one fold of them, which only takes it out of the contest.
  void attempt(FunctionRef<void()> step) {
    if (!is_racing) return;
    try {
      step();
    } catch (const InvalidInput& error) {
      failure = error.what();
      is_racing = false;
    }
  }
};

/// The first view's held-out rows probe each of the others.
inline void score_fold(const Placement& placed, const Fold& fold, Measure measure, Contender& contender, Job& job) {
  const auto projected = [&](Index view) -> Input {
    return {.data = placed.mappings[view]->transform(fold.test[view], job), .labels = fold.test[view].labels};
  };
  const Input probes = projected(0);
  const Input shuffled{.data = probes.data.select(Random(job.seed()).shuffled(probes.rows()), job),
                       .labels = probes.labels};
  std::vector<double> scores(probes.rows(), 0);
  std::vector<double> by_chance = scores;
  for (Index view = 1; view < fold.test.count(); ++view) {
    const Input gallery = projected(view);
    const auto add = [&](const Input& asking, std::vector<double>& sums) {
      add_scaled(1 / static_cast<double>(fold.test.count() - 1),
                 as_column(probe_scores(asking, gallery, measure, {.paired = fold.test.paired()}, job)),
                 as_column(sums));
    };
    add(probes, scores);
    add(shuffled, by_chance);
  }
  contender.scores.insert(contender.scores.end(), scores.begin(), scores.end());
  contender.by_chance.insert(contender.by_chance.end(), by_chance.begin(), by_chance.end());
}

inline void run_fold(const Fold& fold, const Validation& validation, std::vector<Contender>& contenders,
                     const Job& job) {
  Job trial = job.aside();
  std::optional<PreparedViews> prepared;
  const CrossViewProblem* prepared_for = nullptr;
  for (Contender& contender : contenders) {
    contender.attempt([&] {
      CrossViewProblem problem = *contender.problem;
      const CheckedViews training = fold.training.for_problem(problem);
      training.check_for(problem);
      if (!prepared || !prepare_alike(problem, *prepared_for)) {
        problem.views.landmarks = std::min(problem.views.landmarks.value_or(every_axis), validation.most_landmarks);
        prepared.reset();
        prepared = prepare_views(training, problem, trial);
      }
      prepared_for = contender.problem;
      const Placement placed = place_views(problem, *prepared, solve_views(problem, prepared->views), false);
      score_fold(placed, fold, validation.measure, contender, trial);
    });
  }
}

/// By how many standard errors one list of scores beats another. Probes of one class succeed and fail together when
/// classes are held out, so the error is taken over `groups`.
inline double lead_of(std::span<const double> ahead, std::span<const double> behind, std::span<const Vertex> groups) {
  const double lead = sum_of(ahead) - sum_of(behind);
  std::map<Vertex, double> sums;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    sums[groups[i]] += ahead[i] - behind[i] - lead / static_cast<double>(groups.size());
  }
  double squares = 1e-18;
  for (const auto& [group, sum] : sums) squares += sum * sum;
  return lead / std::sqrt(squares);
}

/// The contender that scores best, or the first of equals. Null if all have failed.
inline const Contender* leader_of(const std::vector<Contender>& contenders) {
  const Contender* best = nullptr;
  for (const Contender& contender : contenders) {
    if (contender.is_racing && (best == nullptr || contender.mean() > best->mean())) best = &contender;
  }
  return best;
}

inline void report_contest(const std::vector<Contender>& contenders, std::size_t probes, Job& job) {
  for (const Contender& contender : contenders) {
    if (contender.failure.empty()) {
      job.chose("score of " + contender.describe(), text(std::fixed, std::setprecision(3), contender.mean(),
                                                         contender.scores.size() < probes ? " (left early)" : ""));
    } else if (contender.suits_views) {
      job.note(text("the candidate ", contender.describe(), " was left out: ", contender.failure));
    }
  }
}

}  // namespace detail

/// Scores each candidate by how well the first view finds its class in the others, on folds of the training rows, and
/// returns the best. Without labels a row must find its own partner. Candidates that do not apply to the views are
/// skipped, and those that fall clearly behind leave early. The report's choices give every score.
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
    contender.attempt([&] { views.for_problem(problem).check_for(problem); });
    contender.suits_views = contender.is_racing;
  }
  const detail::Folds folds(views, validation, job);
  constexpr double clear_lead = 3;
  std::vector<Vertex> groups;
  const Contender* best = nullptr;
  for (Index k = 0; k < validation.folds; ++k) {
    const detail::Fold fold = folds.fold(k, job);
    run_fold(fold, validation, contenders, job);
    groups.insert(groups.end(), fold.group_of_probe.begin(), fold.group_of_probe.end());
    best = leader_of(contenders);
    if (best == nullptr) refuse("no candidate could be fitted to every fold: ", contenders.front().failure);
    for (Contender& other : contenders) {
      other.is_racing = other.is_racing && detail::lead_of(best->scores, other.scores, groups) < clear_lead;
    }
  }

  report_contest(contenders, groups.size(), job);
  if (detail::lead_of(best->scores, best->by_chance, groups) < clear_lead) {
    job.note("no candidate matches held-out rows clearly better than chance, so the views may share nothing");
  }
  job.chose("method", best->describe());
  job.chose("measure", std::array{"reciprocal rank", "rank-1", "mean average precision"}.at(
                           static_cast<std::size_t>(validation.measure)));
  job.chose("held out", folds.holds_out_classes() ? "classes" : "rows");
  return *best->problem;
}

}  // namespace eigenweave
