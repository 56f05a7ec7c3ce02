#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include <eigenweave/core/random.hpp>
#include <eigenweave/views/agreement.hpp>

// Fits of the same problem to other rows of the prepared views, whose principal axes are found only once.

namespace eigenweave::detail {

inline Index fewest_rows(const Views& views) {
  Index rows = views.most_rows();
  for (Index i = 0; i < views.count(); ++i) rows = std::min(rows, views[i].rows());
  return rows;
}

inline Index default_folds(const Views& views) { return std::clamp<Index>(fewest_rows(views) / 4, 2, 5); }

/// Correlations on held-out rows, for any ridges. Each fold's forms are computed once.
class HeldOut {
 public:
  HeldOut(const CrossViewProblem& problem, const Views& views, Index folds)
      : problem_(problem), trial_(views.job().aside()) {
    for (Index fold = 0; fold < folds; ++fold) {
      folds_.push_back({part_of(views, fold, folds, false), part_of(views, fold, folds, true)});
    }
  }
  HeldOut(const HeldOut&) = delete;
  HeldOut& operator=(const HeldOut&) = delete;

  /// From a coarse grid: first one value for all views, then a step at a time for each.
  std::vector<double> best_ridges() {
    const std::vector<double> grid{0.001, 0.01, 0.1, 0.3, 1, 3, 10, 100};
    for (const double ridge : {0.001, 0.1, 1.0, 10.0}) try_ridges(std::vector<double>(folds_[0].test.count(), ridge));
    for (std::vector<double> best; best != best_tried();) {
      best = best_tried();
      for (std::size_t view = 0; view < best.size(); ++view) {
        const Index place = std::find(grid.begin(), grid.end(), best[view]) - grid.begin();
        for (const Index next : {std::max<Index>(place - 1, 0), std::min(place + 1, std::ssize(grid) - 1)}) {
          std::vector<double> ridges = best;
          ridges[view] = grid[next];
          try_ridges(ridges);
        }
      }
    }
    return best_tried();
  }

  /// Where ridges are to be chosen, each fold's training rows choose their own, or the choice would flatter it.
  std::vector<double> correlations() const {
    std::vector<double> means;
    for (const Fold& fold : folds_) {
      const ViewOptions& options = problem_.views;
      const std::vector<double> own = correlations_of(
          fold, options.choose_ridges
                    ? HeldOut(problem_, fold.training, std::min<Index>(3, default_folds(fold.training))).best_ridges()
                    : options.ridges);
      means.resize(&fold == folds_.data() ? own.size() : std::min(means.size(), own.size()));
      for (std::size_t k = 0; k < means.size(); ++k) means[k] += own[k] / static_cast<double>(folds_.size());
    }
    return means;
  }

 private:
  struct Fold {
    Views training;
    Views test;
  };

  Views part_of(const Views& views, Index fold, Index folds, bool inside) {
    std::vector<Features> parts;
    for (Index i = 0; i < views.count(); ++i) {
      const std::vector<Vertex> places = Random(trial_.seed(), views.paired() ? 0 : i).shuffled(views[i].rows());
      std::vector<Vertex> rows = all_rows(views[i].rows());
      std::erase_if(rows, [&](Vertex row) { return (places[row] % folds == fold) != inside; });
      parts.push_back(views[i].select(rows, views[i].labels().select(rows), trial_));
    }
    return views.with_features(std::move(parts));
  }

  std::vector<double> correlations_of(const Fold& fold, const std::vector<double>& ridges) const {
    const Directions found = problem_.directions(fold.training.with_ridges(ridges));
    const Index axes = std::min(problem_.dimensions.value_or(every_axis), found.vectors.cols());
    std::vector<double> correlations =
        agreements(found.vectors.view().middle_cols(0, axes), fold.test, !fold.test.paired());
    for (double& correlation : correlations) correlation = std::isnan(correlation) ? 0 : correlation;
    return correlations;
  }

  // Scores by the axes that were asked for, or else the first three. Of nearly equal scores, larger ridges are safer.
  void try_ridges(const std::vector<double>& ridges) {
    if (scores_.contains(ridges)) return;
    double& score = scores_[ridges];
    for (const Fold& fold : folds_) {
      const std::vector<double> found = correlations_of(fold, ridges);
      const Index axes = std::min(problem_.dimensions.value_or(3), std::ssize(found));
      score += sum_of(std::span(found).first(axes)) / static_cast<double>(std::max<Index>(axes, 1));
      for (const double ridge : ridges) score += 0.002 * std::log10(ridge);
    }
  }

  std::vector<double> best_tried() const {
    return std::ranges::max_element(scores_, {}, [](const auto& trial) { return trial.second; })->first;
  }

  const CrossViewProblem& problem_;
  Job trial_;
  std::vector<Fold> folds_;
  std::map<std::vector<double>, double> scores_;  // By ridges.
};

/// The views' own ridges, given or chosen. Reports "held_out_correlation" if any trial was asked for.
inline std::vector<double> validated_ridges(const CrossViewProblem& problem, const Views& views) {
  const ViewOptions& options = problem.views;
  if (!options.choose_ridges && !options.folds && options.permutations == 0) return options.ridges;
  Job& job = views.job();
  const Index rows = fewest_rows(views);
  if (const Index least = options.choose_ridges ? 12 : 6; rows < least) {
    if (!options.choose_ridges && !options.folds) return options.ridges;
    refuse("cross-validation takes ", least, " rows, and there are ", rows);
  }
  const Index folds = options.folds.value_or(default_folds(views));
  if (folds < 2 || 3 * folds > rows)
    refuse("folds is ", folds, "; give at least 2, of at least 3 of the ", rows, " rows each");
  job.stage("cross-validation");
  HeldOut held_out(problem, views, folds);

  const std::vector<double> ridges = options.choose_ridges ? held_out.best_ridges() : options.ridges;

  if (options.choose_ridges) job.measured("ridge", ridges);
  job.measured("held_out_correlation", held_out.correlations());
  job.stage("graphs");
  return ridges;
}

/// Reports "p_value": for each axis, how often the best axis of unrelated views does as well. Holding every axis to
/// the best one allows for there being several. Rows move, and labels stay.
inline void test_by_permutation(const CrossViewProblem& problem, const Views& views, const Directions& found) {
  Job& job = views.job();
  job.stage("permutations");
  Job trial = job.aside();
  const Index turns = problem.views.permutations;
  const auto reordered = [&](Index view, const std::vector<Vertex>& order) {
    return views[view].select(order, views[view].labels(), trial);
  };
  const Features first = reordered(0, all_rows(views[0].rows()));
  first.scores();
  std::vector<double> p_values(std::min(problem.dimensions.value_or(every_axis), std::ssize(found.values)), 1);
  const double sign = found.end == End::largest ? 1 : -1;
  for (Index turn = 0; turn < turns; ++turn) {
    job.poll(static_cast<double>(turn) / static_cast<double>(turns));
    Random random(job.seed(), turn + 1);
    std::vector<Features> shuffled{first};
    for (Index i = 1; i < views.count(); ++i) shuffled.push_back(reordered(i, random.shuffled(views[i].rows())));
    const std::vector<double> values = problem.directions(views.with_features(std::move(shuffled))).values;
    for (std::size_t k = 0; k < p_values.size() && !values.empty(); ++k) {
      if (sign * (values.front() - found.values[k]) >= -1e-9 * std::abs(found.values[k])) ++p_values[k];
    }
  }
  scale(as_column(p_values), 1 / static_cast<double>(turns + 1));
  job.chose("test", text(turns, " permutations"));
  job.measured("p_value", p_values);
}

}  // namespace eigenweave::detail
