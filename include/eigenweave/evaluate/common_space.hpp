#pragma once

#include <span>
#include <vector>

#include <eigenweave/input/input.hpp>

namespace eigenweave {

/// How alike two rows of coordinates are. Higher is better.
enum class Score {
  automatic,  ///< Cosine, except on a single axis, where that is only a sign.
  cosine,     ///< The cosine of their angle, or 0 if either is zero.
  euclidean,  ///< The negative squared distance.
};

namespace detail {

/// The score that both the option and the coordinates' own metric allow, which is no longer automatic.
Score settled_score(Score asked, const Input& coordinates, Index axes);

/// Coordinates without the metric that `settled_score` has seen to.
inline Input as_plain(Input coordinates) {
  coordinates.metric = Metric::euclidean;
  return coordinates;
}

/// Finite coordinates as doubles. `what` names them in a refusal.
Array<double> read_coordinates(const Input& input, std::string_view what, const Job& job);

/// Query and reference rows of about unit size, placed so that either score falls as their squared distance grows.
class CommonSpace {
 public:
  CommonSpace(const Input& query, const Input& reference, Score score, const Job& job);

  ConstView query() const { return query_; }
  ConstView reference() const { return reference_; }

  /// Calls `use(query row, its squared distances to all reference rows, worker)` in parallel. It may change them.
  /// Each call of this function gives the same bits.
  void for_each_query(const Job& job, FunctionRef<void(Index, std::span<double>, int)> use) const;

 private:
  Array<double> query_;
  Array<double> reference_;
  bool by_cosine_;
};

}  // namespace detail

}  // namespace eigenweave
