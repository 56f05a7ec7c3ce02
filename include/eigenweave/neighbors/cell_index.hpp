#pragma once

#include <eigenweave/neighbors/cells.hpp>
#include <eigenweave/neighbors/exact_indexes.hpp>
#include <eigenweave/neighbors/recall.hpp>

namespace eigenweave {

/// The approximate index, for dense Euclidean features and a count of neighbours. Rows are shared out to cells of about
/// 256, and a query measures those in the cells near it. Time and memory are nearly linear in the rows, and the index
/// itself takes about seven bytes a row, and a centre for each cell. The distances that it gives are exact; only some
/// neighbours may be missed.
class CellIndex {
 public:
  /// Shares the rows out to cells, and tries how far a query must look. Refuses all but dense Euclidean rows.
  CellIndex(const IndexedRows& rows, const Job& job)
      : cells_(detail::Cells::of(detail::dense_euclidean(rows, "cells"), job)),
        trial_(detail::CellTrial::run(cells_, rows.data, job)) {}

  /// Restores the index that save() wrote for these rows. Throws InvalidInput if the archive is damaged.
  CellIndex(const IndexedRows& rows, const Archive& archive)
      : cells_(detail::Cells::restore(archive, rows.data)), trial_{archive.number("reach"), archive.number("share")} {
    Archive::expect(
        rows.metric == Metric::euclidean && trial_.reach > 0 && trial_.reach <= detail::farthest_reach && pays(),
        "reach");
  }

  /// Writes the cells and how far a query looks, but not the rows.
  void save(Archive& archive) const {
    cells_.save(archive);
    archive.put_number("reach", trial_.reach);
    archive.put_number("share", trial_.share);
  }

  /// Whether approximation saves time. It does not where neighbours lie all over, as in noise of many dimensions.
  bool pays() const { return trial_.share <= most_share; }

  /// Each query's neighbours among the rows: approximate, but exact for a radius or where approximation does not pay.
  Neighbors search(const IndexedRows& rows, const Data& queries, const Request& request, Job& job) const {
    if (pays() && !request.radius) {
      if (std::optional<Neighbors> found = approximate(rows.data, queries, request, job)) return std::move(*found);
    }
    return BlockedIndex(rows, job).search(rows, queries, request, job);
  }

  /// Each query's neighbours from the cells near it, or nothing if an exact search would be about as quick.
  std::optional<Neighbors> approximate(const Data& rows, const Data& queries, const Request& request, Job& job) const {
    job.chose("search", "approximate");
    // Short rows of a large set cost more to fetch than to measure, so a copy of them is searched in the cells' order.
    if (!request.within_one_set || rows.bytes() < 1e8 || rows.bytes() > 512.0 * static_cast<double>(rows.rows())) {
      return search_cells(cells_, rows, queries, request, job);
    }
    Data ordered = rows.select(cells_.all_members(), job);
    const std::optional<Neighbors> found = search_cells(cells_.of_ordered_rows(), ordered, ordered, request, job);
    ordered = {};
    return found ? std::optional(cells_.in_own_order(*found, job)) : std::nullopt;
  }

 private:
  static constexpr double most_share = 0.25;  // Of all pairs. The blocked search rules out a pair four times as fast.
  static constexpr Index fewest_measured = 4000;

  std::optional<Neighbors> search_cells(const detail::Cells& cells, const Data& rows, const Data& queries,
                                        const Request& request, Job& job) const {
    // Measuring the recall of a few queries would cost as much as an exact answer, so they rely on the trial.
    // So do those with limits, which are only part of their search.
    const bool measured = request.within_one_set || (queries.rows() >= fewest_measured && request.limits.empty());
    const double all_pairs = static_cast<double>(queries.rows()) * static_cast<double>(rows.rows());
    const double most_pairs = all_pairs * most_share * (request.within_one_set ? 1 : 2);
    detail::CellSearch search(cells, rows, queries, request, measured ? most_pairs : detail::infinity, job);

    if (measured) {
      const auto truth_of = [&](std::span<const Vertex> asking) { return search.true_neighbors(asking); };
      if (!detail::refine_until_enough(search, detail::strata_of(search.lists(), queries.rows(), job, truth_of), job))
        return {};
    } else {
      // The nearest cells go first, and tighten the limits by which the others are chosen.
      for (const double reach : {trial_.reach / 2, trial_.reach}) search.widen(reach, all_rows(queries.rows()));
    }
    return search.lists().finish();
  }

  detail::Cells cells_;
  detail::CellTrial trial_;
};

}  // namespace eigenweave
