#include <eigenweave/neighbors/shortlists.hpp>

#include <eigenweave/core/error.hpp>

namespace eigenweave::detail {
namespace {

constexpr Vertex nobody = std::numeric_limits<Vertex>::max();
constexpr double bytes_of_an_edge = 96;  // Through the search, the symmetric graph and its matrix.

}  // namespace

Shortlists::Shortlists(Index queries, Index candidates, const Request& request, const Job& job)
    : job_(job), candidates_(candidates), radius_(request.radius) {
  const Index known_count = radius_ == infinity ? candidates : request.count;
  job.require_memory(bytes_of_an_edge * static_cast<double>(queries * known_count),
                     text("a graph of ", queries * known_count, " edges"), "use fewer neighbors or a smaller radius");
  if (radius_) {
    lists_.resize(queries);
  } else {
    heaps_ = Array<Entry>(queries, request.count, {nobody, infinity});
  }
}

void Shortlists::insert(Index query, Entry entry) {
  if (radius_) {
    lists_[query].push_back(entry);
    constexpr Index batch = 64;
    if (std::ssize(lists_[query]) % batch != 0) return;
    const Index edges = listed_ += batch;
    if (edges % (batch << 14U) == 0) {
      job_.require_memory(bytes_of_an_edge * static_cast<double>(edges), text("a graph of over ", edges, " edges"),
                          "use a smaller radius");
    }
    return;
  }
  const std::span<Entry> heap = heaps_.row(query);
  if (!is_nearer(entry, heap.front())) return;
  std::size_t place = 0;
  for (std::size_t child = 1; child < heap.size(); place = child, child = 2 * child + 1) {
    if (child + 1 < heap.size() && is_nearer(heap[child], heap[child + 1])) ++child;
    if (!is_nearer(entry, heap[child])) break;
    heap[place] = heap[child];
  }
  heap[place] = entry;
}

Neighbors Shortlists::finish() {
  const Index queries = radius_ ? std::ssize(lists_) : heaps_.rows();
  return build_rows<Order::nearest_first>(
      queries, candidates_, job_, [&](Index query, std::vector<Entry>& entries, int /*worker*/) {
        const std::span<const Entry> found = radius_ ? std::span<const Entry>(lists_[query]) : heaps_.row(query);
        std::ranges::copy_if(found, std::back_inserter(entries),
                             [](const Entry& entry) { return entry.column != nobody; });
        std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return is_nearer(a, b); });
      });
}

}  // namespace eigenweave::detail
