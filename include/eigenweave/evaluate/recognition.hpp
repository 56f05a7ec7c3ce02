#pragma once

#include <map>
#include <optional>
#include <vector>

#include <eigenweave/evaluate/matching.hpp>

namespace eigenweave {

struct RecognitionOptions {
  Score score = Score::automatic;
  /// Whether row i is the same shot in both views. By default it is if the labels agree row by row.
  std::optional<bool> paired = {};
  Index ranks = 100;  ///< The length of the cumulative match curve, clipped to the reference rows.
  std::vector<double> false_accept_rates = {0.001, 0.01};
};

struct RocPoint {
  double false_accept_rate;
  double verification_rate;
};

/// Rates are shares from 0 to 1. A pair is genuine if its rows are of one class, and otherwise an impostor.
struct Recognition {
  /// Entry k - 1 is the share of queries with a genuine row among their best k. Equal scores go to the lower row.
  std::vector<double> cumulative_match = {};
  double mean_average_precision = 0;  ///< Over the queries that have a genuine row.
  Index unmatched_queries = 0;        ///< Those that have none. They are misses at every rank.
  /// By false accept rate f: the share of genuine scores above the (floor(f N) + 1)-th largest of N impostor scores.
  /// A row and its own partner are left out, unless that is the row's only genuine pair.
  std::map<double, double> verification_rate = {};
  std::vector<RocPoint> roc = {};  ///< Exact points of the curve, at a few hundred thresholds, ascending.

  double rank1() const { return cumulative_match.front(); }
};

/// Scores every query against every reference row. Both inputs are labelled coordinates in one space. Memory is linear
/// in the rows: scores are computed again for each of a few passes, and never stored.
Recognition measure_recognition(const Input& query, const Input& reference, const RecognitionOptions& options,
                                Job& job);

/// The identification protocol with one reference row for each class in the gallery. The galleries take each class's
/// first row, then its second, and so on. For each query this gives the share of galleries in which its best match is
/// genuine, leaving out a gallery that holds its own partner unless there is no other. Their mean is the rank-1 rate.
std::vector<double> single_shot_hits(const Input& query, const Input& reference, const RecognitionOptions& options,
                                     Job& job);

}  // namespace eigenweave
