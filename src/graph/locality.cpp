// In many dimensions a breadth-first level holds a large share of the rows, so that order leaves neighbours far apart.
// Then the rows are gathered in cells, and the cells are ordered so that closely linked ones lie together at any scale.

#include <atomic>

#include <eigenweave/core/random.hpp>
#include <eigenweave/graph/pieces.hpp>

namespace eigenweave {
namespace {

using Cell = std::uint16_t;

constexpr Index fewest_rows = 60'000;  // Fewer stay in cache in any order.
constexpr Index near_enough = 8192;    // Places apart.
constexpr Index most_cells = 4096;
constexpr Index sampled_rows = 100'000;
constexpr Cell no_cell = 0;

bool has_near_neighbors(SparseView graph, const std::vector<Vertex>& order) {
  const std::vector<Vertex> place = inverse_of(order);
  Index far_less_near = 0;
  Random random(0);
  for (int trial = 0; trial < 1000; ++trial) {
    const Index row = random.below(graph.rows());
    for (const Vertex column : graph.columns_of(row))
      far_less_near += std::abs(place[row] - place[column]) > near_enough ? 3 : -1;
  }
  return far_less_near <= 0;
}

// Gives every row the cell that `choose(row, votes)` names, all at once. `votes` is zeroed scratch space, a number for
// each cell. Returns how many rows moved.
Index reassign(Buffer<Cell>& cells, const Job& job, const auto& choose) {
  Buffer<Cell> next(cells.size());
  std::atomic<Index> moved = 0;
  job.parallel_for(std::ssize(cells), 4096, [&](Range range) {
    std::vector<Vertex> votes(most_cells, 0);
    Index changes = 0;
    for (Index row = range.begin; row < range.end; ++row) {
      next[row] = choose(row, votes);
      changes += next[row] != cells[row] ? 1 : 0;
    }
    moved += changes;
  });
  cells = std::move(next);
  return moved;
}

Buffer<Cell> cells_around_seeds(SparseView graph, const std::vector<Vertex>& order, Index count, const Job& job) {
  Buffer<Cell> cells(graph.rows(), no_cell);
  for (Index seed = 1; seed < count; ++seed) cells[order[seed * graph.rows() / count]] = static_cast<Cell>(seed);
  const auto first_nearby = [&](Index row, std::vector<Vertex>& /*votes*/) {
    if (cells[row] != no_cell) return cells[row];
    for (const Vertex column : graph.columns_of(row)) {
      if (cells[column] != no_cell) return cells[column];
    }
    return no_cell;
  };
  const auto commonest_nearby = [&](Index row, std::vector<Vertex>& votes) {
    Cell best = cells[row];
    Vertex most = 1;  // One vote is no reason to move.
    for (const Vertex column : graph.columns_of(row)) {
      const Vertex tally = ++votes[cells[column]];
      best = tally > most ? cells[column] : best;
      most = std::max(most, tally);
    }
    for (const Vertex column : graph.columns_of(row)) votes[cells[column]] = 0;
    return best;
  };
  for (int round = 0; round < 20 && reassign(cells, job, first_nearby) > graph.rows() / 1000; ++round) continue;
  for (int round = 0; round < 3; ++round) reassign(cells, job, commonest_nearby);
  return cells;
}

// The smallest group of cells joins the one to which it has the densest links, until one group is left.
std::vector<Cell> order_of_cells(SparseView graph, const Buffer<Cell>& cells, Index count) {
  Array<float> links(count, count, 0);
  std::vector<float> sizes(count, 1);
  Random random(0);
  const Index step = groups_of(sampled_rows, graph.rows());
  for (Index row = 0; row < graph.rows(); row += 1 + random.below(2 * step - 1)) {
    for (const Vertex column : graph.columns_of(row)) {
      ++links(cells[row], cells[column]);
      ++links(cells[column], cells[row]);
      ++sizes[cells[row]];
    }
  }
  std::vector<std::vector<Cell>> groups;
  for (Index cell = 0; cell < count; ++cell) groups.push_back({static_cast<Cell>(cell)});
  std::vector<Vertex> open = all_rows(count);
  while (open.size() > 1) {
    const Vertex from = std::ranges::min(open, {}, [&](Vertex group) { return sizes[group]; });
    std::erase(open, from);
    const Vertex to = std::ranges::max(open, {}, [&](Vertex group) { return links(from, group) / sizes[group]; });
    for (const Vertex other : open) {
      if (links(from, other) > 0) links(other, to) = links(to, other) += links(from, other);
    }
    sizes[to] += sizes[from];
    groups[to].insert(groups[to].end(), groups[from].begin(), groups[from].end());
  }
  return groups[open.front()];
}

}  // namespace

std::vector<Vertex> local_order(SparseView graph, const Job& job) {
  std::vector<Vertex> order = breadth_first_order(graph);
  if (graph.rows() < fewest_rows || has_near_neighbors(graph, order)) return order;
  const Index count = std::min(most_cells, graph.rows() / 512);
  const Buffer<Cell> cells = cells_around_seeds(graph, order, count, job);
  std::vector<std::vector<Vertex>> members(count);
  for (const Vertex row : order) members[cells[row]].push_back(row);
  // Rows of one length follow each other, so that the end of each is predicted in a product.
  job.parallel_for(count, 16, [&](Range range) {
    for (Index cell = range.begin; cell < range.end; ++cell)
      std::ranges::stable_sort(members[cell], {}, [&](Vertex row) { return graph.length_of(row); });
  });
  order.clear();
  for (const Cell cell : order_of_cells(graph, cells, count))
    order.insert(order.end(), members[cell].begin(), members[cell].end());
  return order;
}

}  // namespace eigenweave
