#pragma once

#include <memory>

#include <eigenweave/neighbors/shortlists.hpp>

namespace eigenweave::detail {

/// Exact search of dense features with few dimensions.
class KdTree {
 public:
  virtual ~KdTree() = default;

  /// Whether trial queries visited so few points that the tree is quicker than a scan.
  virtual bool beats_scanning() const = 0;
  virtual Neighbors search(const Data& queries, const Request& request, Job& job) const = 0;
};

/// The metric is Euclidean or Manhattan, and the features have contiguous rows.
std::shared_ptr<const KdTree> make_kd_tree(const Data& features, Metric metric, const Job& job);

}  // namespace eigenweave::detail
