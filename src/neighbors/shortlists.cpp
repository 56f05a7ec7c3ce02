#include <eigenweave/neighbors/shortlists.hpp>

#include <algorithm>
#include <thread>

#include <eigenweave/core/error.hpp>

#include "kernels/prefetch.hpp"

namespace eigenweave {
namespace {

using detail::infinity;
using detail::is_nearer;

constexpr Vertex nobody = std::numeric_limits<Vertex>::max();
constexpr double bytes_of_an_edge = 48;  // Through the search, the symmetric graph and its matrix.

}  // namespace

// A list is held for nanoseconds and seldom wanted twice, so a flag serves where a mutex would be half its size.
class Shortlists::Turn {
 public:
  explicit Turn(Gate& gate) : held_(gate.held) {
    while (held_.test_and_set(std::memory_order_acquire)) std::this_thread::yield();
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { held_.clear(std::memory_order_release); }

 private:
  std::atomic_flag& held_;
};

Shortlists::Shortlists(Index queries, Index candidates, const Request& request, const Job& job)
    : job_(job), request_(request), gates_(queries), nearest_{.cols = candidates} {
  const Index known_count = request.radius == infinity ? candidates : request.count;
  job.require_memory(bytes_of_an_edge * static_cast<double>(queries * known_count),
                     text("a graph of ", queries * known_count, " edges"), "use fewer neighbors or a smaller radius");
  within_radius_.resize(request.radius ? queries : 0);
  nearest_.starts.resize(queries + 1);
  nearest_.columns.resize(queries * request.count);
  nearest_.values.resize(queries * request.count);
  job.parallel_for(queries, grain_for(request.count), [&](Range range) {
    for (Index query = range.begin; query < range.end; ++query) {
      gates_[query].limit.store(request.radius.value_or(infinity), std::memory_order_relaxed);
      nearest_.starts[query + 1] = (query + 1) * request.count;
    }
    std::fill_n(nearest_.columns.begin() + range.begin * request.count, range.size() * request.count, nobody);
    std::fill_n(nearest_.values.begin() + range.begin * request.count, range.size() * request.count, infinity);
  });
}

void Shortlists::start_within(std::span<const double> limits) {
  for (Index query = 0; query < std::ssize(limits); ++query) {
    gates_[query].limit = limits[query];
    std::ranges::fill(nearest_.values_of(query), limits[query]);
  }
}

void Shortlists::expect(Index query) const {
  kernels::prefetch(std::span(gates_).subspan(query, 1));
  if (request_.radius) return;
  kernels::prefetch(std::span(nearest_.columns).subspan(query * request_.count, request_.count));
  kernels::prefetch(std::span(nearest_.values).subspan(query * request_.count, request_.count));
}

std::optional<double> Shortlists::listed(Index query, Vertex candidate) {
  const Turn turn(gates_[query]);
  const Vertex* const columns = &nearest_.columns[query * request_.count];
  Vertex place = 0;  // From 1. A sum has no branch to predict.
  for (Vertex i = 0; i < request_.count; ++i) place += columns[i] == candidate ? i + 1 : 0;
  return place > 0 ? std::optional(nearest_.values[query * request_.count + place - 1]) : std::nullopt;
}

void Shortlists::insert(Index query, Entry entry) {
  const Turn turn(gates_[query]);
  if (request_.radius) return append(query, entry);
  const Index count = request_.count;
  Vertex* const columns = &nearest_.columns[query * count];
  double* const values = &nearest_.values[query * count];
  Index place = 0;
  // Bisection without branches, which could not be predicted.
  for (Index left = count; left > 1; left -= left / 2)
    place += values[place + left / 2 - 1] < entry.value ? left / 2 : 0;
  while (place < count && is_nearer({columns[place], values[place]}, entry)) ++place;
  if (place == count || columns[place] == entry.column) return;
  std::copy_backward(columns + place, columns + count - 1, columns + count);
  std::copy_backward(values + place, values + count - 1, values + count);
  columns[place] = entry.column;
  values[place] = entry.value;
  gates_[query].last.store(columns[count - 1], std::memory_order_relaxed);
  gates_[query].limit.store(values[count - 1], std::memory_order_release);
}

void Shortlists::append(Index query, Entry entry) {
  within_radius_[query].push_back(entry);
  constexpr Index batch = 64;
  if (std::ssize(within_radius_[query]) % batch != 0) return;
  const Index edges = listed_ += batch;
  if (edges % (batch << 14U) == 0) {
    job_.require_memory(2 * bytes_of_an_edge * static_cast<double>(edges), text("a graph of over ", edges, " edges"),
                        "use a smaller radius");
  }
}

void Shortlists::offer(const Neighbors& found, std::span<const Vertex> queries, std::span<const Vertex> candidates) {
  job_.parallel_for(found.rows(), grain_for(8 * request_.count), [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) {
      for (Index at = found.starts[i]; at < found.starts[i + 1]; ++at) {
        const Vertex candidate = candidates[found.columns[at]];
        if (!request_.within_one_set || candidate != queries[i]) offer(queries[i], candidate, found.values[at]);
      }
    }
  });
}

Neighbors Shortlists::finish() {
  const auto is_full = [](const Gate& gate) { return gate.last != nobody; };
  if (!request_.radius && std::ranges::all_of(gates_, is_full)) return std::move(nearest_);
  return build_rows<Order::nearest_first>(
      nearest_.rows(), nearest_.cols, job_, [&](Index query, std::vector<Entry>& entries, int /*worker*/) {
        if (request_.radius) {
          entries = std::exchange(within_radius_[query], {});
          std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return is_nearer(a, b); });
        }
        for (Index at = nearest_.starts[query]; at < nearest_.starts[query + 1]; ++at) {
          if (nearest_.columns[at] != nobody) entries.push_back({nearest_.columns[at], nearest_.values[at]});
        }
      });
}

}  // namespace eigenweave
