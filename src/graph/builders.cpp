#include <eigenweave/graph/builders.hpp>

namespace eigenweave {

void Neighborhood::check(Index rows) const {
  if (neighbors && radius) refuse("both neighbors and radius are given; choose one");
  if (neighbors && (*neighbors < 1 || *neighbors >= rows)) {
    refuse("neighbors is ", *neighbors, "; with ", rows, " rows it must be from 1 to ", rows - 1);
  }
  if (radius && !(*radius > 0)) refuse("radius is ", *radius, "; it must be positive");
}

Neighbors Neighborhood::operator()(const Finder& find) const {
  const Samples& candidates = find.candidates();
  if (search != Search::automatic && search != Search::exact && candidates.kind() != InputKind::features) {
    refuse("the choice of search applies to features, and the input is ", name_of(candidates.kind()));
  }
  if (radius && candidates.kind() == InputKind::affinities)
    refuse("a radius has no meaning for affinities; use neighbors");
  if (radius) return find.within(*radius, search);
  return find.nearest(neighbors.value_or(candidates.has_all_distances() ? default_neighbors : candidates.rows()),
                      search);
}

Graph either_way(const Neighbors& forward, const Neighbors& backward, const Job& job) {
  const Sparse incoming = transposed(backward);
  return build_rows(forward.rows(), forward.cols, job, [&](Index row, std::vector<Entry>& entries, int /*worker*/) {
    for (Index at = forward.starts[row]; at < forward.starts[row + 1]; ++at) {
      entries.push_back({forward.columns[at], forward.values[at]});
    }
    sort_by_column(entries);
    // Merges backwards, in place. The two ends of a given edge may differ by rounding, and must come out alike.
    Index own = std::ssize(entries);
    entries.resize(own + incoming.length_of(row));
    Index free = std::ssize(entries);
    for (Index at = incoming.starts[row + 1] - 1; at >= incoming.starts[row]; --at) {
      Entry entry{incoming.columns[at], incoming.values[at]};
      while (own > 0 && entries[own - 1].column > entry.column) entries[--free] = entries[--own];
      if (own > 0 && entries[own - 1].column == entry.column) entry.value = std::min(entry.value, entries[--own].value);
      entries[--free] = entry;
    }
    entries.erase(entries.begin() + own, entries.begin() + free);
  });
}

std::vector<double> reaches_of(const Neighbors& neighbors) {
  std::vector<double> reaches(neighbors.rows(), 0);
  for (Index i = 0; i < neighbors.rows(); ++i) {
    if (neighbors.length_of(i) > 0) reaches[i] = neighbors.values_of(i).back();
  }
  return reaches;
}

Sparse laplacian(const Graph& graph, const Job& job) {
  const Index entries = graph.entries() + graph.rows();
  Sparse matrix{graph.cols, graph.starts, Buffer<Vertex>(entries), Buffer<double>(entries)};
  for (Index i = 0; i <= graph.rows(); ++i) matrix.starts[i] += i;
  job.parallel_for(graph.rows(), 4096, [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) {
      Index diagonal = matrix.starts[i];
      double degree = 0;
      for (Index at = graph.starts[i]; at < graph.starts[i + 1]; ++at) {
        const Index after = graph.columns[at] > i ? 1 : 0;
        matrix.columns[at + i + after] = graph.columns[at];
        matrix.values[at + i + after] = -graph.values[at];
        degree += graph.values[at];
        diagonal += 1 - after;
      }
      matrix.columns[diagonal] = static_cast<Vertex>(i);
      matrix.values[diagonal] = degree;
    }
  });
  return matrix;
}

}  // namespace eigenweave
