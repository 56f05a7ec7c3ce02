#pragma once

#include <optional>
#include <vector>

#include <eigenweave/manifold/clusters.hpp>
#include <eigenweave/manifold/pseudotime.hpp>

namespace eigenweave::detail {

/// What a walk is asked for besides its axes.
struct Questions {
  std::optional<Index> root = {};
  std::optional<Index> clusters = {};

  template <class Method>
  static Questions of([[maybe_unused]] const Method& method) {
    if constexpr (requires { Questions{method.root, method.clusters}; }) return {method.root, method.clusters};
    return {};
  }

  void check(Index rows, Index distinct_rows) const {
    if (root && (*root < 0 || *root >= rows)) refuse("root is ", *root, "; the rows are numbered from 0 to ", rows - 1);
    if (clusters && (*clusters < 2 || *clusters > distinct_rows)) {
      refuse("clusters is ", *clusters, "; with ", distinct_rows, " distinct rows it must be from 2 to that");
    }
  }
};

template <class T>
std::vector<T> for_each_copy(const std::vector<T>& of_distinct, const DistinctRows& distinct) {
  std::vector<T> of_row;
  for (const Vertex row : distinct.of_row) of_row.push_back(of_distinct[row]);
  return of_row;
}

/// Each answer takes its own modes of the same graph, so it does not depend on the axes, nor they on it.
inline Annotations answer(const Questions& asked, SplitPlan plan, const DistinctRows& distinct,
                          const Neighbors& neighbors, const Partition& found, Job& job) {
  const auto walk = [&](Index modes) {
    plan.dimensions = modes;
    plan.axes = Axes::leading;
    Job aside = job.aside();
    return embed_graph(plan, distinct, neighbors, found, aside);
  };
  Annotations answers;
  if (asked.root) {
    job.stage("pseudotime");
    answers.pseudotime =
        for_each_copy(pseudotime_from(distinct.of_row[*asked.root], walk(pseudotime_modes), job), distinct);
  }
  if (asked.clusters) {
    job.stage("clusters");
    // A gap parts two clusters better than any cut, which a bridge would hide.
    if (plan.pieces == Pieces::automatic) plan.pieces = Pieces::separate;
    answers.clusters = for_each_copy(
        spectral_clusters(walk(*asked.clusters - 1), *asked.clusters, distinct.samples, neighbors, job), distinct);
  }
  return answers;
}

}  // namespace eigenweave::detail
