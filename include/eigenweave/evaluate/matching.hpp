#pragma once

#include <algorithm>
#include <optional>

#include <eigenweave/evaluate/common_space.hpp>
#include <eigenweave/neighbors/finder.hpp>

namespace eigenweave {

struct MatchOptions {
  Index count = 5;  ///< Of matches for each query row. It is clipped to the reference rows.
  Score score = Score::automatic;
};

/// One row for each query, best match first. Equal scores go to the lower reference row.
struct Matches {
  Array<Vertex> rows;
  Array<double> scores;
};

/// Both inputs are coordinates in one space. The matrix of all scores is never stored.
inline Matches best_matches(const Input& query, const Input& reference, const MatchOptions& options, Job& job) {
  if (options.count < 1) refuse("the count of matches is ", options.count, "; give at least 1");
  const detail::CommonSpace space(query, reference, options.score, job);
  const Index count = std::min(options.count, reference.rows());
  job.require_memory(24.0 * static_cast<double>(query.rows() * count), "the list of matches", "ask for fewer matches");
  const Samples probes(space.query(), job);
  const Samples gallery(space.reference(), job);
  const Neighbors nearest = Finder(probes, gallery, job).nearest(count, Search::exact);
  Matches matches{Array<Vertex>(View<const Vertex>{nearest.columns.data(), query.rows(), count}),
                  {query.rows(), count}};
  std::transform(nearest.values.begin(), nearest.values.end(), matches.scores.values().begin(),
                 [&](double distance) { return space.score_at(distance); });
  return matches;
}

/// Whether row i shows the same thing in both views: as said, or else if the row counts agree and the labels too.
inline bool pair_up(const Input& query, const Input& reference, std::optional<bool> said_paired) {
  if (query.rows() != reference.rows()) {
    if (!said_paired.value_or(false)) return false;
    refuse("paired is set, but the views have ", query.rows(), " rows and ", reference.rows(),
           "; give one row of each for every pair");
  }
  if (said_paired || query.labels.empty() || reference.labels.empty()) return said_paired.value_or(true);
  const auto own = query.labels.class_of_row();
  return std::equal(own.begin(), own.end(), reference.labels.class_of_row().begin(),
                    [&](Vertex a, Vertex b) { return query.labels.names()[a] == reference.labels.names()[b]; });
}

}  // namespace eigenweave
