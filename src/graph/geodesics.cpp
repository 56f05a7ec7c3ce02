#include <eigenweave/graph/geodesics.hpp>

#include <limits>
#include <numeric>
#include <utility>

#include <eigenweave/graph/pieces.hpp>

#include "kernels/relaxation.hpp"

namespace eigenweave {
namespace {

static_assert(Geodesics::lanes == kernels::path_lanes);

constexpr std::size_t buckets = 1024;

// Fills one strip. Its distances to the vertices from `open` on are already known, from their own strips.
template <class T>
void fill_strip(const Graph& lengths, std::span<const Vertex> border, Index open, Index number, Array<T>& table,
                UpperStrips<T>& paths) {
  const View<T> strip = paths.strip(number);
  const Index first = number * strip_width;
  if (table.rows() == 0) table = Array<T>(lengths.rows(), strip_width);
  std::fill_n(table.values().begin(), open * strip_width, std::numeric_limits<T>::infinity());
  for (const Vertex vertex : border) {
    copy(paths.strip(vertex / strip_width).block(first, vertex % strip_width, strip_width, 1),
         as_column(table.row(vertex)));
  }
  std::vector<Vertex> sources(strip.cols);
  std::iota(sources.begin(), sources.end(), static_cast<Vertex>(first));
  for (const Vertex source : sources) table(source, source - first) = 0;
  kernels::relax_paths(lengths, sources, open, table);
  std::copy_n(table.values().data(), strip.rows * strip_width, strip.data);
}

}  // namespace

// No edge may span the ring of buckets.
Geodesics::Geodesics(Graph lengths) : lengths_(std::move(lengths)), bucket_width_(std::numeric_limits<double>::min()) {
  if (lengths_.entries() == 0) return;
  const double mean =
      std::reduce(lengths_.values.begin(), lengths_.values.end()) / static_cast<double>(lengths_.entries());
  bucket_width_ = std::max({bucket_width_, mean / 2, std::ranges::max(lengths_.values) / (buckets - 2)});
}

// Dijkstra's algorithm with buckets in place of a heap. Within a bucket the order is free, and a vertex that improves
// is simply visited again.
void Geodesics::from_vertex(Vertex source, std::span<double> distances) const {
  std::ranges::fill(distances, std::numeric_limits<double>::infinity());
  std::vector<std::vector<Entry>> ring(buckets);
  std::vector<Entry> current;
  const double per_length = 1 / bucket_width_;
  distances[source] = 0;
  ring[0].push_back({source, 0});
  for (std::size_t bucket = 0, waiting = 1; waiting > 0;) {
    current.clear();
    std::swap(current, ring[bucket % buckets]);
    waiting -= current.size();
    if (current.empty()) ++bucket;
    // Entries that were overtaken go first, so that the edges of the rest can be fetched ahead.
    std::size_t live = 0;
    for (const Entry entry : current) {
      current[live] = entry;
      live += entry.value == distances[entry.column] ? 1 : 0;
    }
    for (std::size_t i = 0; i < live; ++i) {
      const Index ahead = lengths_.starts[current[std::min(i + 6, live - 1)].column];
      __builtin_prefetch(lengths_.columns.data() + ahead);
      __builtin_prefetch(lengths_.values.data() + ahead);
      __builtin_prefetch(lengths_.values.data() + ahead + 8);
      const auto [vertex, distance] = current[i];
      for (Index at = lengths_.starts[vertex], end = lengths_.starts[vertex + 1]; at < end; ++at) {
        const Entry next{lengths_.columns[at], distance + lengths_.values[at]};
        if (next.value >= distances[next.column]) continue;
        distances[next.column] = next.value;
        ring[static_cast<Index>(next.value * per_length) % buckets].push_back(next);
        ++waiting;
      }
    }
  }
}

void Geodesics::from_sources(const Sparse& entries, Index first, Array<double>& table) const {
  if (table.rows() != lengths_.rows() || table.cols() != lanes) table = Array<double>(lengths_.rows(), lanes);
  std::ranges::fill(table.values(), std::numeric_limits<double>::infinity());
  std::vector<Vertex> seeded;
  for (Index lane = 0; lane < std::min(lanes, entries.rows() - first); ++lane) {
    for (Index at = entries.starts[first + lane]; at < entries.starts[first + lane + 1]; ++at) {
      table(entries.columns[at], lane) = entries.values[at];
      seeded.push_back(entries.columns[at]);
    }
  }
  kernels::relax_paths(lengths_, seeded, lengths_.rows(), table);
}

// Strips are filled in waves from the last to the first, and by symmetry each wave has fewer vertices left to settle.
template <class T>
UpperStrips<T> Geodesics::between_all(const Job& job) const {
  const Index size = lengths_.rows();
  UpperStrips<T> paths(size);
  std::vector<Array<T>> tables(job.threads());
  const Index wave = std::max(Index{4} * job.threads(), paths.strips() / 32 * 2);
  for (Index end = paths.strips(); end > 0; end -= wave) {
    const Index open = std::min(size, end * strip_width);
    job.poll(1 - static_cast<double>(open * open) / static_cast<double>(size * size));
    std::vector<Vertex> border;
    for (auto vertex = static_cast<Vertex>(open); vertex < size; ++vertex) {
      if (std::ranges::any_of(lengths_.columns_of(vertex), [&](Vertex other) { return other < open; }))
        border.push_back(vertex);
    }
    job.parallel_for(std::min(wave, end), 1, [&](Range range) {
      fill_strip(lengths_, border, open, end - range.end, tables[range.worker], paths);
    });
  }
  return paths;
}

template UpperStrips<float> Geodesics::between_all(const Job&) const;
template UpperStrips<double> Geodesics::between_all(const Job&) const;

// A ball grows through vertices that earlier balls took, so that it stays round when few are left.
std::vector<Vertex> ball_order(const Graph& graph) {
  std::vector<Vertex> order;
  std::vector<bool> taken(graph.rows(), false);
  std::vector<Vertex> seen_from(graph.rows(), -1);
  std::vector<Vertex> queue;
  for (const Vertex seed : breadth_first_order(graph)) {
    if (taken[seed]) continue;
    const Index full = (std::ssize(order) / Geodesics::lanes + 1) * Geodesics::lanes;
    queue.assign(1, seed);
    seen_from[seed] = seed;
    for (std::size_t head = 0; head < queue.size() && std::ssize(order) < full; ++head) {
      const Vertex vertex = queue[head];
      if (!taken[vertex]) order.push_back(vertex);
      taken[vertex] = true;
      for (const Vertex neighbor : graph.columns_of(vertex)) {
        if (std::exchange(seen_from[neighbor], seed) != seed) queue.push_back(neighbor);
      }
    }
  }
  return order;
}

}  // namespace eigenweave
