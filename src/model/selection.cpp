#include <eigenweave/model/selection.hpp>

#include <cmath>
#include <iomanip>
#include <numeric>

#include <eigenweave/evaluate/recognition.hpp>

#include "model/folds.hpp"

namespace eigenweave {
namespace {

using detail::CheckedViews;
using detail::PreparedViews;

struct Contender {
  const CrossViewProblem* problem;
  std::vector<double> hits = {};  // For each held-out probe, in the same order for all contenders.
  std::string failure = {};
  bool suits_views = false;

  double rate() const { return std::accumulate(hits.begin(), hits.end(), 0.0) / static_cast<double>(hits.size()); }
};

std::string describe(const CrossViewProblem& problem) {
  return text(problem.name, ", energy ", problem.resolved_energy(), problem.views.kernel ? ", kernel" : "",
              problem.views.coupling ? text(", coupling ", *problem.views.coupling) : "");
}

// A candidate may be unfit for the views or for one fold of them, which only takes it out of the contest.
void attempt(Contender& contender, FunctionRef<void()> step) {
  if (!contender.failure.empty()) return;
  try {
    step();
  } catch (const InvalidInput& error) {
    contender.failure = error.what();
  }
}

void run_fold(const detail::Fold& fold, std::vector<Contender>& contenders, const Job& job) {
  Job trial = job.aside();
  std::optional<PreparedViews> prepared;
  const CrossViewProblem* prepared_for = nullptr;
  for (Contender& contender : contenders) {
    attempt(contender, [&] {
      const CrossViewProblem& problem = *contender.problem;
      fold.training.check_for(problem);
      if (!prepared || !PreparedViews::can_share(problem, *prepared_for))
        prepared.emplace(fold.training, problem, trial);
      prepared_for = &problem;
      const auto [query_map, reference_map] = prepared->solve(problem);
      const CheckedViews& test = fold.test;
      const std::vector<double> hits =
          single_shot_hits({.data = query_map(test.query, trial), .labels = test.query.labels},
                           {.data = reference_map(test.reference, trial), .labels = test.reference.labels},
                           {.paired = test.paired}, trial);
      contender.hits.insert(contender.hits.end(), hits.begin(), hits.end());
    });
  }
}

// Probes of one class succeed and fail together when classes are held out, so the error is taken over `groups`.
double standard_error(const Contender& a, const Contender& b, std::span<const Vertex> groups) {
  std::map<Vertex, double> sums;
  const double mean = a.rate() - b.rate();
  for (std::size_t i = 0; i < groups.size(); ++i) sums[groups[i]] += a.hits[i] - b.hits[i] - mean;
  double squares = 0;
  for (const auto& [group, sum] : sums) squares += sum * sum;
  return std::sqrt(squares) / static_cast<double>(groups.size());
}

}  // namespace

FittedViews fit_best(const Input& query, const Input& reference, std::span<const CrossViewProblem> candidates,
                     const Validation& validation, Job& job) {
  if (candidates.empty()) refuse("there are no candidates to choose from; give at least one");
  job.stage("cross-validation");
  const CheckedViews views(query, reference, candidates.front().views.paired, "auto");
  views.check_for({.name = "auto", .traits = {.needs = Needs::pairs_or_labels}});
  detail::moments_of_view(query, "the query view", job);
  detail::moments_of_view(reference, "the reference view", job);
  std::vector<Contender> contenders;
  for (const CrossViewProblem& problem : candidates) {
    Contender& contender = contenders.emplace_back(Contender{&problem});
    attempt(contender, [&] { views.check_for(problem); });
    contender.suits_views = contender.failure.empty();
  }

  const detail::Folds folds(views, validation, job);
  std::vector<Vertex> groups;
  for (Index k = 0; k < validation.folds; ++k) {
    const detail::Fold fold = folds.fold(k, job);
    run_fold(fold, contenders, job);
    groups.insert(groups.end(), fold.group_of_probe.begin(), fold.group_of_probe.end());
  }
  for (const Contender& contender : contenders) {
    if (!contender.suits_views || contender.failure.empty()) continue;
    job.note(text("the candidate ", describe(*contender.problem), " was left out: ", contender.failure));
  }
  const std::string first_failure = contenders.front().failure;
  std::erase_if(contenders, [](const Contender& contender) { return !contender.failure.empty(); });
  if (contenders.empty()) refuse("no candidate could be fitted to every fold: ", first_failure);

  const Contender& best = *std::max_element(contenders.begin(), contenders.end(),
                                            [](const Contender& a, const Contender& b) { return a.rate() < b.rate(); });
  const Contender& winner = *std::find_if(contenders.begin(), contenders.end(), [&](const Contender& contender) {
    return best.rate() - contender.rate() <= standard_error(best, contender, groups);
  });
  for (const Contender& contender : contenders) {
    job.chose("rank-1 of " + describe(*contender.problem), text(std::fixed, std::setprecision(3), contender.rate()));
  }
  job.chose("method", describe(*winner.problem));
  job.chose("held out", folds.holds_out_classes() ? "classes" : "rows");
  return fit_cross_view(query, reference, *winner.problem, job);
}

}  // namespace eigenweave
