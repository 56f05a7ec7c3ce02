#include <eigenweave/graph/builders.hpp>

namespace eigenweave {

template Graph weigh(Graph, std::span<const double>, std::span<const double>, const HeatKernel&, const Job&);
template Graph weigh(Graph, std::span<const double>, std::span<const double>, const BinaryWeight&, const Job&);
template Graph weigh(Graph, std::span<const double>, std::span<const double>, const GivenAffinity&, const Job&);

void check_neighbors(const Neighbors& neighbors, Index rows) {
  bool sound = neighbors.rows() == rows && neighbors.cols == rows;
  for (Vertex row = 0; sound && row < rows; ++row) {
    const auto is_other_row = [&](Vertex column) { return column >= 0 && column < rows && column != row; };
    sound = std::ranges::all_of(neighbors.columns_of(row), is_other_row) &&
            std::ranges::is_sorted(neighbors.values_of(row));
  }
  if (!sound) refuse("the edge rule must list, for each of the ", rows, " rows, other rows, nearest first");
  if (neighbors.entries() == 0) refuse("the graph has no edges; use a larger radius");
  if (std::isinf(std::ranges::max(neighbors.values))) refuse("some distances overflow; rescale the input");
}

Graph either_way(const Neighbors& forward, const Neighbors& backward, const Job& job) {
  const Sparse incoming = transposed(backward, job);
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

ClassSplit<Graph> split_by_class(const Graph& graph, std::span<const Vertex> row_classes,
                                 std::span<const Vertex> column_classes, const Job& job) {
  if (std::ssize(row_classes) != graph.rows() || std::ssize(column_classes) != graph.cols) {
    refuse("a ", graph.rows(), " x ", graph.cols, " graph has ", row_classes.size(), " and ", column_classes.size(),
           " labels; give one label a row");
  }
  const auto edges = [&](bool same) {
    return build_rows(graph.rows(), graph.cols, job, [&](Index i, std::vector<Entry>& entries, int /*worker*/) {
      for (Index at = graph.starts[i]; at < graph.starts[i + 1]; ++at) {
        const Vertex j = graph.columns[at];
        if ((row_classes[i] == column_classes[j]) == same) entries.push_back({j, graph.values[at]});
      }
    });
  };
  return {edges(true), edges(false)};
}

}  // namespace eigenweave
