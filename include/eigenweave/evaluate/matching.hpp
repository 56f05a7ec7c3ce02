#pragma once

#include <optional>

#include <eigenweave/input/input.hpp>

namespace eigenweave {

/// How alike two rows of coordinates are. Higher is better.
enum class Score {
  automatic,  ///< Cosine, except on a single axis, where that is only a sign.
  cosine,     ///< 0 for a zero vector.
  euclidean,  ///< The negative squared distance.
};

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
Matches best_matches(const Input& query, const Input& reference, const MatchOptions& options, Job& job);

/// Whether row i shows the same thing in both views: as said, or else if the row counts agree and the labels too.
bool pair_up(const Input& query, const Input& reference, std::optional<bool> said_paired);

}  // namespace eigenweave
