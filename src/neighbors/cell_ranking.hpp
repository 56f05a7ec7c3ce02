#pragma once

#include <eigenweave/neighbors/cells.hpp>

#include "neighbors/screen.hpp"

namespace eigenweave::detail {

/// Tells how remote cells are from queries, as Cells defines it. Keep one for each worker.
class CellRanking {
 public:
  /// Each query wants `count` neighbours.
  CellRanking(const Cells& cells, const Data& queries, Index count)
      : cells_(cells),
        centers_(cells.centers),
        queries_(queries),
        too_few_(std::min(count, std::ssize(cells.all_members()) / cells.count() / 2)) {}

  /// Calls `use(query, cell, remoteness)` for each cell that is at most `extent(query)` remote. The queries share a
  /// home.
  void list(Vertex home, std::span<const Vertex> asking, FunctionRef<double(Vertex)> extent,
            FunctionRef<void(Vertex, Vertex, double)> use);

  /// The reach at which a query with that limit would visit a cell, but at most `most`.
  double reach_to(Vertex cell, Vertex query, Vertex home, double limit, double most = farthest_reach);

 private:
  // A cell's depth or remoteness in a screen's unit, and its position on that screen.
  using Ranked = std::pair<float, Vertex>;

  Index many() const { return cells_.adjacent.view.cols / 8; }
  void settle_at(Vertex home);
  double distance_home(Vertex query, std::span<const float> bounds) const;
  void rank(Screen& screen, std::span<const float> bounds, double from_home, double extent, Index first_rank);

  const Cells& cells_;
  Data centers_;
  const Data& queries_;
  Index too_few_;
  Vertex home_ = -1;
  double surroundings_ = 0;  // The distance from home within which there are many centres.
  Screen adjacent_;
  Screen all_;
  std::vector<Ranked> ranked_;
  std::vector<float> weights_;  // Of each rank.
};

}  // namespace eigenweave::detail
