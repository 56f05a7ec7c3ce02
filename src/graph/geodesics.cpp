#include <eigenweave/graph/geodesics.hpp>

#include <limits>
#include <numeric>
#include <queue>
#include <utility>

#include <eigenweave/graph/pieces.hpp>

#include "kernels/relaxation.hpp"

namespace eigenweave {
namespace {

static_assert(Geodesics::lanes == kernels::path_lanes);

constexpr std::size_t buckets = 1024;

// The next two write every entry and count only those that they keep. Without branches to mispredict, the processor
// overlaps the cache misses that are most of the cost.

// Drops the entries that were overtaken, and returns a bound on the edges that leave the rest.
Index keep_live(const Lists& lengths, std::span<const Entry> entries, std::span<const double> distances,
                Buffer<Entry>& live) {
  live.resize(entries.size());
  std::size_t count = 0;
  Index edges = 0;
  for (const Entry& entry : entries) {
    live[count] = entry;
    count += entry.value == distances[entry.column] ? 1 : 0;
    edges += lengths.length_of(entry.column);
  }
  live.resize(count);
  return edges;
}

void relax_edges(const Lists& lengths, std::span<const Entry> live, Index edges, std::span<double> distances,
                 Buffer<Entry>& improved) {
  improved.resize(edges + 1);
  Entry* next = improved.data();
  const Vertex* columns = lengths.columns.data();
  const double* values = lengths.values.data();
  for (std::size_t i = 0; i < live.size(); ++i) {
    const Index ahead = lengths.starts[live[std::min(i + 8, live.size() - 1)].column];
    __builtin_prefetch(columns + ahead);
    __builtin_prefetch(columns + ahead + 11);
    __builtin_prefetch(values + ahead);
    __builtin_prefetch(values + ahead + 6);
    __builtin_prefetch(values + ahead + 12);
    const auto [vertex, distance] = live[i];
    for (Index at = lengths.starts[vertex], end = lengths.starts[vertex + 1]; at < end; ++at) {
      const Vertex neighbor = columns[at];
      const double known = distances[neighbor];
      const double offered = distance + values[at];
      *next = {neighbor, offered};
      next += offered < known ? 1 : 0;
      distances[neighbor] = std::min(known, offered);
    }
  }
  improved.resize(next - improved.data());
}

// Fills one strip. Its distances to the vertices from `open` on are already known, from their own strips.
template <class T>
void fill_strip(const Lists& lengths, std::span<const Vertex> border, Index open, Index number, Array<T>& table,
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

// Half a usual edge, which a few very long ones must not change.
Geodesics::Geodesics(Lists lengths) : lengths_(std::move(lengths)), bucket_width_(std::numeric_limits<double>::min()) {
  if (lengths_.entries() == 0) return;
  std::vector<double> some;
  for (Index at = 0; at < lengths_.entries(); at += groups_of(1001, lengths_.entries()))
    some.push_back(lengths_.values[at]);
  const double median = some[least_first(some, std::ssize(some) / 2 + 1).back()];
  bucket_width_ = std::max({bucket_width_, median / 2, std::ranges::max(lengths_.values) / 1e9});
}

void Geodesics::from_vertex(Vertex source, std::span<double> distances) const {
  std::ranges::fill(distances, std::numeric_limits<double>::infinity());
  const Entry seed{source, 0};
  shorten({&seed, 1}, distances);
}

// Dijkstra's algorithm with a ring of buckets in place of a heap. Within a bucket the order is free, and a vertex that
// improves is simply visited again. Only those that lie beyond the ring wait in a heap.
std::vector<Entry> Geodesics::shorten(std::span<const Entry> seeds, std::span<double> distances, double horizon) const {
  if (seeds.empty()) return {};
  std::vector<std::vector<Entry>> ring(buckets);
  const auto is_later = [](const Entry& a, const Entry& b) { return a.value > b.value; };
  std::priority_queue<Entry, std::vector<Entry>, decltype(is_later)> beyond;
  const auto bucket_of = [per_length = 1 / bucket_width_](const Entry& entry) {
    return static_cast<std::size_t>(static_cast<Index>(entry.value * per_length));
  };
  std::size_t bucket = bucket_of(std::ranges::min(seeds, {}, &Entry::value));
  std::size_t in_ring = 0;
  const auto enqueue = [&](const Entry& entry) {
    if (const std::size_t later = bucket_of(entry); later < bucket + buckets) [[likely]] {
      ring[later % buckets].push_back(entry);
      ++in_ring;
    } else {
      beyond.push(entry);
    }
  };
  for (const Entry& seed : seeds) {
    if (seed.value > distances[seed.column]) continue;
    distances[seed.column] = seed.value;
    enqueue(seed);
  }
  Buffer<Entry> live;
  Buffer<Entry> improved;
  for (; in_ring > 0 || !beyond.empty(); ++bucket) {
    if (in_ring == 0) bucket = bucket_of(beyond.top());
    if (static_cast<double>(bucket) * bucket_width_ > horizon) break;
    std::vector<Entry>& current = ring[bucket % buckets];
    for (; !beyond.empty() && bucket_of(beyond.top()) <= bucket; beyond.pop(), ++in_ring)
      current.push_back(beyond.top());
    while (!current.empty()) {
      in_ring -= current.size();
      const Index edges = keep_live(lengths_, current, distances, live);
      current.clear();
      relax_edges(lengths_, live, edges, distances, improved);
      for (const Entry& entry : improved) enqueue(entry);
    }
  }
  std::vector<Entry> waiting;
  for (const std::vector<Entry>& later : ring) waiting.insert(waiting.end(), later.begin(), later.end());
  for (; !beyond.empty(); beyond.pop()) waiting.push_back(beyond.top());
  return waiting;
}

void Geodesics::from_sources(SparseView entries, Index first, Array<double>& table) const {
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

Array<double> paths_through(SparseView edges, Range sources, View<const float> table, double unit) {
  Array<double> paths(sources.size(), table.rows, std::numeric_limits<double>::infinity());
  for (Index i = 0; i < sources.size(); ++i) {
    for (Index at = edges.starts[sources.begin + i]; at < edges.starts[sources.begin + i + 1]; ++at) {
      for (Index j = 0; j < table.rows; ++j) {
        paths(i, j) = std::min(paths(i, j), edges.values[at] + unit * table(j, edges.columns[at]));
      }
    }
  }
  return paths;
}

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
