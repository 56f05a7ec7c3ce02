#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <eigenweave/neighbors/shortlists.hpp>

// Recall is the share of a query's neighbours that are no farther than its last true one. An approximate search is held
// to it on seeded queries, whose true neighbours an exact scan finds.

namespace eigenweave::detail {

struct Recall {
  double mean = 1;
  double error = 0;  ///< The mean's standard error.
};

/// Some queries, a seeded sample of them, and the true neighbours of that.
struct Stratum {
  std::vector<Vertex> queries;
  std::vector<Vertex> sample;
  Neighbors truth;
  double aim;    ///< The recall that the first step tries for.
  double least;  ///< The recall that must be sure.

  Recall recall_of(const Shortlists& lists) const;
  bool is_content(const Recall& recall) const { return recall.mean - 2 * recall.error >= least; }
};

/// All queries, and then the one in fifty whose neighbours so far are farthest. A mean hides those, and yet a graph's
/// weakest links, and so its leading eigenvalues, depend on them. `truth_of` finds the neighbours of some queries.
std::vector<Stratum> strata_of(const Shortlists& lists, Index queries, const Job& job,
                               FunctionRef<Neighbors(std::span<const Vertex>)> truth_of);

/// The value below which a share of the values lie. There is at least one.
double quantile(std::vector<double> values, double share);

constexpr const char* recall_figure = "neighbor_recall";

/// The figure has an entry for each stratum. Of several searches it keeps the worst.
inline void report_recall(std::vector<double> recall, Job& job) {
  std::vector<double>& figure = job.report().figures[recall_figure];
  for (std::size_t i = 0; i < std::min(figure.size(), recall.size()); ++i) recall[i] = std::min(recall[i], figure[i]);
  figure = std::move(recall);
}

/// A search that is widened this far and still falls short is given up.
constexpr double farthest_reach = 4;

/// Widens a search until the recall of each stratum is enough. Each step goes as far as the sample's missing neighbours
/// ask, so one is usual. False if an exact search would be about as quick.
template <class Widening>
bool refine_until_enough(Widening& search, std::span<const Stratum> strata, Job& job) {
  constexpr double least_step = 1.1;
  double reach = 0.01;
  for (const Stratum& stratum : strata) {
    for (double miss = 1 - stratum.aim; !stratum.is_content(stratum.recall_of(search.lists())); miss *= 0.75) {
      if (reach >= farthest_reach) return false;
      reach = std::max(reach * least_step, search.reach_for(stratum, 1 - miss));
      if (!search.widen(reach, stratum.queries)) return false;
    }
  }
  std::vector<double> recall;
  for (const Stratum& stratum : strata) recall.push_back(stratum.recall_of(search.lists()).mean);
  report_recall(std::move(recall), job);
  return true;
}

}  // namespace eigenweave::detail
