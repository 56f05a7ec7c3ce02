#pragma once

#include "neighbors/packed_points.hpp"
#include <eigenweave/neighbors/shortlists.hpp>

namespace eigenweave::detail {

/// Euclidean search of dense features with many dimensions. Floats only rule pairs out, with a margin for their
/// rounding; direct differences decide among the rest. Each block of queries meets the nearest blocks first, so that
/// its limits tighten early. Approximate search is the same, stopped once the recall is high enough.
class BlockedSearch {
 public:
  /// The features have contiguous rows.
  BlockedSearch(Data features, const Job& job);

  Neighbors search(const Data& queries, const Request& request, Job& job) const;

 private:
  class Run;

  bool would_take_minutes(Index queries) const;

  Data features_;
  Frame frame_;
  PackedPoints points_;
};

}  // namespace eigenweave::detail
