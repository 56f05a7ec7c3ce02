#pragma once

#include <algorithm>
#include <optional>

#include <eigenweave/evaluate/gallery_rows.hpp>

namespace eigenweave {

/// How match() ranks the reference rows.
struct MatchOptions {
  Index count = 5;                 ///< How many matches each query row gets, or all reference rows if they are fewer.
  Score score = Score::automatic;  ///< The measure by which rows are ranked.
};

/// match() without Eigen. Both inputs are coordinates in one space. The matrix of all scores is never stored.
inline PlainMatches best_matches(const Input& query, Input reference, const MatchOptions& options, Job& job) {
  const Job::Accounting accounting(job);
  reference.is_vector = false;
  GalleryRows gallery(query.names_its_metric ? detail::settled_score(options.score, query, 0) : options.score);
  gallery.add(reference, job);
  return gallery.search(query, options.count, job);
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
