#pragma once

#include <map>
#include <optional>
#include <vector>

#include <eigenweave/evaluate/matching.hpp>

namespace eigenweave {

/// How recognition() scores the pairs, and which rates it gives.
struct RecognitionOptions {
  Score score = Score::automatic;  ///< The measure by which rows are compared.
  /// Whether row i is the same shot in both views. By default it is if the labels agree row by row.
  std::optional<bool> paired = {};
  Index ranks = 100;  ///< The length of the cumulative match curve, clipped to the reference rows.
  /// The shares of impostors accepted at which to give Recognition::verification_rate.
  std::vector<double> false_accept_rates = {0.001, 0.01};
};

/// The two rates at one threshold on the score.
struct RocPoint {
  double false_accept_rate;  ///< The share of impostor pairs that are accepted.
  double verification_rate;  ///< The share of genuine pairs that are accepted.
};

/// How well queries find and verify their class. Rates are shares from 0 to 1. A pair is genuine if its rows are of one
/// class, and otherwise an impostor.
struct Recognition {
  /// Entry k - 1 is the share of queries with a genuine row among their best k. Equal scores go to the lower row.
  std::vector<double> cumulative_match = {};
  double mean_average_precision = 0;  ///< The quality of the whole ranking, over the queries that have a genuine row.
  Index unmatched_queries = 0;        ///< How many queries have no genuine row. They are misses at every rank.
  /// By false accept rate f: the share of genuine scores above the (floor(f N) + 1)-th largest of N impostor scores.
  /// A row and its own partner are left out, unless that is the row's only genuine pair.
  std::map<double, double> verification_rate = {};
  std::vector<RocPoint> roc = {};  ///< Exact points of the ROC curve, at a few hundred thresholds, ascending.

  /// The share of queries whose best match is genuine.
  double rank1() const { return cumulative_match.front(); }
};

/// Scores every query against every reference row. Both inputs are labelled coordinates in one space. Memory is linear
/// in the rows: scores are computed again for each of a few passes, and never stored.
Recognition measure_recognition(const Input& query, const Input& reference, const RecognitionOptions& options,
                                Job& job);

/// How well one query finds its class. The first two are for galleries of one reference row a class, which take each
/// class's first row, then its second, and so on; one that holds the query's own partner is left out if there is
/// another.
enum class Measure {
  reciprocal_rank,         ///< 1 over the rank of the genuine row. It has the least noise.
  rank1,                   ///< 1 if the genuine row is the best, and otherwise 0.
  mean_average_precision,  ///< The average precision of retrieving its class from all the reference rows.
};

/// How well each query finds its class, by `measure`. Both inputs are labelled coordinates in one space.
std::vector<double> probe_scores(const Input& query, const Input& reference, Measure measure,
                                 const RecognitionOptions& options, Job& job);

}  // namespace eigenweave
