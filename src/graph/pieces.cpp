#include <eigenweave/graph/pieces.hpp>

#include <utility>

#include <eigenweave/core/disjoint_sets.hpp>

#include <eigenweave/neighbors/shortlists.hpp>

namespace eigenweave {
namespace {

constexpr Vertex none = -1;

Partition partition_of(DisjointSets& sets, Index rows) {
  std::vector<Index> size_of_first(rows, 0);
  std::vector<Vertex> firsts;
  for (Vertex row = 0; row < rows; ++row) {
    if (size_of_first[sets.first_of(row)]++ == 0) firsts.push_back(row);
  }
  std::ranges::stable_sort(firsts, std::greater{}, [&](Vertex first) { return size_of_first[first]; });
  Partition partition{std::vector<Vertex>(rows), {}};
  for (const Vertex first : firsts) {
    partition.part_of_row[first] = static_cast<Vertex>(partition.parts());
    partition.sizes.push_back(size_of_first[first]);
  }
  for (Vertex row = 0; row < rows; ++row) partition.part_of_row[row] = partition.part_of_row[sets.first_of(row)];
  return partition;
}

// A few edges of each row join most rows into one set. A bit for each row, which stays in cache, then rules out most
// of the other edges.
DisjointSets joined_by(SparseView graph) {
  constexpr Index few = 3;
  DisjointSets sets(graph.rows());
  if (graph.rows() == 0) return sets;
  for (Vertex row = 0; row < graph.rows(); ++row) {
    const std::span<const Vertex> columns = graph.columns_of(row);
    for (const Vertex column : columns.last(std::min(few, std::ssize(columns)))) sets.join(row, column);
  }
  const Vertex most = sets.first_of(static_cast<Vertex>(graph.rows() / 2));
  std::vector<bool> is_with_most(graph.rows());
  for (Vertex row = 0; row < graph.rows(); ++row) is_with_most[row] = sets.first_of(row) == most;
  for (Vertex row = 0; row < graph.rows(); ++row) {
    for (const Vertex column : graph.columns_of(row)) {
      if (!is_with_most[row] || !is_with_most[column]) sets.join(row, column);
    }
  }
  return sets;
}

Neighbors merged(const Neighbors& first, const Sparse& second, const Job& job) {
  return build_rows<Order::nearest_first>(first.rows(), first.cols, job,
                                          [&](Index row, std::vector<Entry>& entries, int /*worker*/) {
                                            for (const SparseView& part : {first.view(), second.view()}) {
                                              for (Index at = part.starts[row]; at < part.starts[row + 1]; ++at)
                                                entries.push_back({part.columns[at], part.values[at]});
                                            }
                                            if (second.length_of(row) > 0)
                                              std::ranges::sort(entries, detail::is_nearer);
                                          });
}

// Tarjan's strongly connected components, without recursion.
std::vector<Vertex> strong_components(SparseView graph, Vertex& count) {
  std::vector<Vertex> component(graph.rows(), none);
  std::vector<Vertex> low(graph.rows(), none);
  std::vector<Vertex> open;
  struct Visit {
    Vertex vertex;
    Vertex depth;  // Its place in `open`.
    Index next_edge;
  };
  std::vector<Visit> path;
  const auto enter = [&](Vertex vertex) {
    low[vertex] = static_cast<Vertex>(open.size());
    path.push_back({vertex, low[vertex], graph.starts[vertex]});
    open.push_back(vertex);
  };
  for (Vertex root = 0; root < graph.rows(); ++root) {
    if (low[root] == none) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      if (visit.next_edge == graph.starts[visit.vertex + 1]) {
        if (low[visit.vertex] == visit.depth) {
          for (; std::ssize(open) > visit.depth; open.pop_back()) component[open.back()] = count;
          ++count;
        }
        path.pop_back();
      } else if (const Vertex next = graph.columns[visit.next_edge]; low[next] == none) {
        enter(next);
      } else {
        if (component[next] == none) low[visit.vertex] = std::min(low[visit.vertex], low[next]);
        ++visit.next_edge;
      }
    }
  }
  return component;
}

// Part 0 holds the rows that are in no closed group, and may be empty.
Partition closed_groups(SparseView graph) {
  Vertex count = 0;
  const std::vector<Vertex> component = strong_components(graph, count);
  std::vector<Vertex> part_of_component(count, none);
  for (Vertex row = 0; row < graph.rows(); ++row) {
    for (const Vertex column : graph.columns_of(row)) {
      if (component[column] != component[row]) part_of_component[component[row]] = 0;
    }
  }
  Partition groups{std::vector<Vertex>(graph.rows()), {0}};
  for (Vertex row = 0; row < graph.rows(); ++row) {
    Vertex& part = part_of_component[component[row]];
    if (part == none) {
      part = static_cast<Vertex>(groups.parts());
      groups.sizes.push_back(0);
    }
    ++groups.sizes[groups.part_of_row[row] = part];
  }
  return groups;
}

// The edges of each group's `count` rows that lie nearest to the outside. From deep inside a long group, the nearest
// rows outside may be on another fold.
Sparse from_rims(const Neighbors& outside, const Partition& groups, Index count) {
  std::vector<Vertex> rows = all_rows(outside.rows());
  std::erase_if(rows, [&](Vertex row) { return outside.length_of(row) == 0; });
  std::ranges::stable_sort(rows, {}, [&](Vertex row) { return outside.values_of(row).front(); });
  std::vector<Index> taken(groups.parts(), 0);
  std::vector<Triplet> edges;
  for (const Vertex row : rows) {
    if (taken[groups.part_of_row[row]]++ >= count) continue;
    for (Index at = outside.starts[row]; at < outside.starts[row + 1]; ++at)
      edges.push_back({row, outside.columns[at], outside.values[at]});
  }
  return from_triplets(outside.rows(), outside.cols, edges);
}

}  // namespace

Partition connected_pieces(SparseView graph) {
  DisjointSets sets = joined_by(graph);
  return partition_of(sets, graph.rows());
}

// Boruvka's rounds. The largest piece need not search: each of the others finds its own shortest edge.
std::vector<Triplet> spanning_bridges(const Samples& samples, const Neighbors& neighbors, Job& job, Search search) {
  const Index rows = neighbors.rows();
  DisjointSets sets = joined_by(neighbors);
  std::vector<Triplet> bridges;
  for (Partition pieces = partition_of(sets, rows); pieces.parts() > 1; pieces = partition_of(sets, rows)) {
    std::vector<Vertex> asking = pieces.part_of_row;
    std::ranges::replace(asking, 0, none);
    const Neighbors outside = Finder(samples, job).nearest_outside_class(1, asking, pieces.part_of_row, search);
    std::vector<Triplet> shortest(pieces.parts(), {none, none, detail::infinity});
    for (Vertex row = 0; row < rows; ++row) {
      if (outside.length_of(row) == 0) continue;
      Triplet& best = shortest[pieces.part_of_row[row]];
      const Triplet edge{row, outside.columns_of(row).front(), outside.values_of(row).front()};
      if (best.row == none || edge.value < best.value) best = edge;
    }
    for (const Triplet& edge : std::span(shortest).subspan(1)) {
      if (sets.join(edge.row, edge.column)) bridges.push_back(edge);
    }
  }
  return bridges;
}

Neighbors with_bridges(const Neighbors& neighbors, std::span<const Triplet> bridges, const Job& job) {
  std::vector<Triplet> both_ways(bridges.begin(), bridges.end());
  for (const Triplet& edge : bridges) both_ways.push_back({edge.column, edge.row, edge.value});
  return merged(neighbors, from_triplets(neighbors.rows(), neighbors.cols, both_ways), job);
}

Index open_closed_groups(const Samples& samples, std::span<const Vertex> rows, Neighbors& neighbors, Job& job,
                         Search search) {
  const Index count = std::max<Index>(1, neighbors.entries() / neighbors.rows());
  Index opened = 0;
  std::optional<Samples> own;
  for (Partition groups = closed_groups(neighbors); groups.parts() > 2; groups = closed_groups(neighbors)) {
    const auto stays = [&](Vertex part) { return part == 0 || 2 * groups.sizes[part] > neighbors.rows(); };
    std::vector<Vertex> asking = groups.part_of_row;
    std::ranges::replace_if(asking, stays, none);
    for (Vertex part = 0; part < groups.parts(); ++part) opened += stays(part) ? 0 : 1;
    if (!own) own = samples.select(rows, job);
    const Neighbors outside = Finder(*own, job).nearest_outside_class(count, asking, groups.part_of_row, search);
    neighbors = merged(neighbors, from_rims(outside, groups, count), job);
  }
  return opened;
}

std::vector<Vertex> breadth_first_order(SparseView graph) {
  std::vector<Vertex> order;
  std::vector<bool> seen(graph.rows(), false);
  std::size_t head = 0;
  const auto reach = [&](Vertex row) {
    if (!seen[row]) order.push_back(row);
    seen[row] = true;
  };
  for (Vertex root = 0; root < graph.rows(); ++root) {
    for (reach(root); head < order.size(); ++head) {
      if (head + 16 < order.size()) {  // The rows lie anywhere, so waiting for each would be most of the time.
        __builtin_prefetch(&graph.starts[order[head + 16]]);
        __builtin_prefetch(graph.columns_of(order[head + 8]).data());
        __builtin_prefetch(graph.columns.data() + graph.starts[order[head + 8] + 1]);
      }
      std::ranges::for_each(graph.columns_of(order[head]), reach);
    }
  }
  return order;
}

Lists renumbered(SparseView graph, std::span<const Vertex> rows, std::span<const Vertex> place_of_row, const Job& job) {
  Lists part = detail::select_lists(graph, rows, job);
  part.cols = part.rows();
  job.parallel_for(part.entries(), grain_for(1), [&](Range range) {
    for (Index at = range.begin; at < range.end; ++at) part.columns[at] = place_of_row[part.columns[at]];
  });
  return part;
}

SplitGraph split_graph(const Neighbors& neighbors, const Partition& parts, const Job& job) {
  SplitGraph split{std::vector<std::vector<Vertex>>(parts.parts()), std::vector<Vertex>(neighbors.rows()), {}};
  for (const Vertex row : local_order(neighbors, job)) {
    std::vector<Vertex>& rows = split.rows_of_part[parts.part_of_row[row]];
    split.vertex_of_row[row] = static_cast<Vertex>(rows.size());
    rows.push_back(row);
  }
  for (const std::vector<Vertex>& rows : split.rows_of_part) {
    split.edges_of_part.push_back(
        renumbered(neighbors, rows, split.vertex_of_row, job).known_to_be<Order::nearest_first>());
  }
  return split;
}

}  // namespace eigenweave
