#pragma once

#include <span>
#include <vector>

#include <eigenweave/input/archive.hpp>
#include <eigenweave/neighbors/recall.hpp>

namespace eigenweave::detail {

class CellRanking;

/// About `count` centres, by k-means in two levels on a seeded sample, so that the time is nearly linear.
Array<double> place_centers(const Data& rows, Index count, const Job& job);

/// Dense rows, shared out to the nearest of many centres. Immutable and cheap to copy.
///
/// A query's *home* is the cell of its nearest centre h. The cell of a centre c lies beyond the plane halfway between h
/// and c, whose *depth* from a query x is (|x - c|^2 - |x - h|^2) / (2 |c - h|). No row of that cell is nearer than the
/// depth, and in many dimensions few are nearer than twice that. The more planes lie before it, the likelier it is that
/// the neighbours lie behind those, so a cell's *remoteness* is its depth times the fourth root of a quarter of its
/// rank by depth, if that is more. A query whose last neighbour so far is r away visits the cells of remoteness up to
/// *reach* times r: few if it is deep in its home, and many if it is an outlier.
struct Cells {
  Dense<double> centers;
  Dense<Vertex> adjacent;  ///< Row c lists the centres nearest to centre c, nearest first.
  Dense<Index> starts;     ///< Cell c is entries starts(c) to starts(c + 1) of `members`.
  Dense<Vertex> members;

  static Cells of(const Data& rows, const Job& job);
  /// Checks every number that will serve as a position. The arrays stay where the archive has them.
  static Cells restore(const Archive& archive, const Data& rows);
  void save(Archive& archive) const {
    archive.put("centers", centers);
    archive.put("adjacent", adjacent);
    archive.put("starts", starts);
    archive.put("members", members);
  }

  Index count() const { return centers.view.rows; }
  std::span<const Vertex> all_members() const { return members.view.transposed().row(0); }
  std::span<const Vertex> members_of(Index cell) const {
    return all_members().subspan(starts.view(cell, 0), starts.view(cell + 1, 0) - starts.view(cell, 0));
  }

  std::vector<Vertex> homes_of(const Data& queries, const Job& job) const;
  std::vector<Vertex> homes_of_members() const;

  /// The same cells, of the rows as `all_members` lists them.
  Cells of_ordered_rows() const;
  /// Neighbours among those rows, under the rows' own numbers.
  Neighbors in_own_order(const Neighbors& ordered, const Job& job) const;
};

/// What seeded rows and their true neighbours tell about some cells.
struct CellTrial {
  double reach;  ///< At which a new query finds 99% of its neighbours.
  double share;  ///< The part of all rows that a search within the set measures from each.

  static CellTrial run(const Cells& cells, const Data& rows, const Job& job);
};

/// One search of cells. Within one set a visit serves both sides: a row gains a neighbour if either of the two reaches
/// the other's cell, which gives the same recall from a quarter of the pairs.
class CellSearch {
 public:
  /// Searches each query's home. `widen` will measure at most `most_pairs` in all.
  CellSearch(const Cells& cells, const Data& rows, const Data& queries, const Request& request, double most_pairs,
             const Job& job);

  /// Some queries visit the cells within reach that they have not visited. False if that would take too many pairs.
  bool widen(double reach, std::span<const Vertex> asking);

  /// At which a stratum's sample would have that recall.
  double reach_for(const Stratum& stratum, double recall) const;

  Shortlists& lists() { return lists_; }
  Neighbors true_neighbors(std::span<const Vertex> asking) const;

 private:
  struct Visits;

  void search_homes();
  Visits plan(double reach, std::span<const Vertex> asking, CellRanking& ranking);
  void make(const Visits& visits);

  const Cells& cells_;
  const Data& rows_;
  const Data& queries_;
  const Job& job_;
  double pairs_left_;
  Shortlists lists_;
  std::vector<Vertex> homes_;
  Buffer<double> extents_;  // Each query has visited the cells that are this remote.
};

}  // namespace eigenweave::detail
