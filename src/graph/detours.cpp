#include <eigenweave/graph/detours.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>
#include <vector>

#include <eigenweave/core/disjoint_sets.hpp>
#include <eigenweave/graph/geodesics.hpp>

namespace eigenweave {

Neighbors skeleton(const Neighbors& neighbors, Index count, const Job& job) {
  DisjointSets joined(neighbors.rows());
  for (Vertex row = 0; row < neighbors.rows(); ++row) {
    for (const Vertex other : neighbors.columns_of(row).first(std::min(count, neighbors.length_of(row))))
      joined.join(row, other);
  }
  std::vector<std::tuple<double, Vertex, Index>> crossing;
  for (Vertex row = 0; row < neighbors.rows(); ++row) {
    for (Index at = neighbors.starts[row] + count; at < neighbors.starts[row + 1]; ++at) {
      if (joined.first_of(row) != joined.first_of(neighbors.columns[at]))
        crossing.emplace_back(neighbors.values[at], row, at);
    }
  }
  std::ranges::sort(crossing);
  std::vector<char> spans(neighbors.entries(), 0);
  for (const auto& [length, row, at] : crossing) spans[at] = joined.join(row, neighbors.columns[at]) ? 1 : 0;
  const auto fill = [&](Index row, std::vector<Entry>& entries, int /*worker*/) {
    for (Index at = neighbors.starts[row]; at < neighbors.starts[row + 1]; ++at) {
      if (at < neighbors.starts[row] + count || spans[at] != 0)
        entries.push_back({neighbors.columns[at], neighbors.values[at]});
    }
  };
  return build_rows<Order::nearest_first>(neighbors.rows(), neighbors.cols, job, fill);
}

Array<double> paths_from(const Neighbors& neighbors, std::span<const Vertex> sources, const Job& job) {
  const Geodesics geodesics(either_way(neighbors, neighbors, job).known_to_be<Order::any>());
  Array<double> paths(std::ssize(sources), neighbors.rows());
  job.parallel_for(paths.rows(), 1,
                   [&](Range one) { geodesics.from_vertex(sources[one.begin], paths.row(one.begin)); });
  return Array<double>(paths.view().transposed());
}

std::vector<Detour> long_detours(const Neighbors& neighbors, ConstView paths, double least, double factor) {
  std::vector<Detour> found;
  for (Vertex row = 0; row < neighbors.rows(); ++row) {
    for (Index at = neighbors.starts[row]; at < neighbors.starts[row + 1]; ++at) {
      const double* one = &paths(row, 0);
      const double* other = &paths(neighbors.columns[at], 0);
      const double limit = std::max(least, factor * neighbors.values[at]);
      double excess = 0;  // A sum rather than a maximum, so that the loop needs no branch.
      for (Index j = 0; j < paths.cols; ++j) excess += std::abs(one[j] - other[j]) > limit ? 1 : 0;
      if (excess == 0) continue;
      Detour& edge = found.emplace_back(Detour{row, at, 0});
      for (Index j = 0; j < paths.cols; ++j) edge.length = std::max(edge.length, std::abs(one[j] - other[j]));
    }
  }
  return found;
}

Neighbors without(const Neighbors& neighbors, std::span<const Detour> edges, const Job& job) {
  const auto fill = [&](Index row, std::vector<Entry>& entries, int /*worker*/) {
    for (Index at = neighbors.starts[row]; at < neighbors.starts[row + 1]; ++at) {
      if (!std::ranges::binary_search(edges, at, {}, &Detour::entry))
        entries.push_back({neighbors.columns[at], neighbors.values[at]});
    }
  };
  return build_rows<Order::nearest_first>(neighbors.rows(), neighbors.cols, job, fill);
}

}  // namespace eigenweave
