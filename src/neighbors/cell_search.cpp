#include <eigenweave/neighbors/cells.hpp>
#include <eigenweave/neighbors/groups.hpp>

#include "neighbors/cell_ranking.hpp"
#include "neighbors/meetings.hpp"

namespace eigenweave::detail {
namespace {

constexpr Index planned_together = 1024;
// Visits are planned and made in turns, which bounds their memory.
constexpr Index planned_in_a_turn = 32 * planned_together;
constexpr Index most_waiting_visits = Index{1} << 22;

// A larger cell, such as one of copies, is finished by a visit.
Index largest_home(const Cells& cells) {
  return std::max<Index>(768, 3 * std::ssize(cells.all_members()) / cells.count());
}

}  // namespace

// Query queries[i] is to visit cell cells[i].
struct CellSearch::Visits {
  std::vector<Vertex> cells;
  std::vector<Vertex> queries;
};

CellSearch::CellSearch(const Cells& cells, const Data& rows, const Data& queries, const Request& request,
                       double most_pairs, const Job& job)
    : cells_(cells),
      rows_(rows),
      queries_(queries),
      job_(job),
      pairs_left_(most_pairs),
      lists_(queries.rows(), rows.rows(), request, job),
      homes_(request.within_one_set ? cells.homes_of_members() : cells.homes_of(queries, job)),
      extents_(queries.rows(), -1) {
  lists_.start_within(request.limits);
  search_homes();
}

// A small home borrows rows from the cells adjacent to it, so that every query starts with a useful limit.
void CellSearch::search_homes() {
  const Groups at_home(cells_.count(), homes_);
  const Index fewest = 4 * lists_.request().count;
  std::vector<std::vector<Vertex>> filled;
  std::vector<Meeting> meetings;
  for (Index home = 0; home < cells_.count(); ++home) {
    if (at_home[home].empty()) continue;
    const std::span<const Vertex> own = cells_.members_of(home);
    std::vector<Vertex>& members = filled.emplace_back(
        own.begin(), own.begin() + std::min(std::ssize(own), std::max(largest_home(cells_), fewest)));
    for (const Vertex cell : cells_.adjacent.view.row(home)) {
      if (std::ssize(members) >= fewest) break;
      const std::span<const Vertex> more = cells_.members_of(cell);
      if (cell != home) members.insert(members.end(), more.begin(), more.begin() + std::min(std::ssize(more), fewest));
    }
    meetings.push_back({members, at_home[home]});
  }
  hold_meetings(meetings, rows_, queries_, Gain::visitors, lists_, job_);
}

// Queries of one home come together.
CellSearch::Visits CellSearch::plan(double reach, std::span<const Vertex> asking, CellRanking& ranking) {
  const auto extent = [&](Vertex query) { return reach * lists_.limit(query); };
  Visits visits;
  std::vector<Vertex> housemates;
  for (std::size_t i = 0; i < asking.size(); ++i) {
    const Vertex home = homes_[asking[i]];
    if (extent(asking[i]) > std::max(0.0, extents_[asking[i]])) housemates.push_back(asking[i]);
    if (housemates.empty() || (i + 1 < asking.size() && homes_[asking[i + 1]] == home)) continue;
    const bool home_is_done = std::ssize(cells_.members_of(home)) <= largest_home(cells_);
    ranking.list(home, housemates, extent, [&](Vertex query, Vertex cell, double remoteness) {
      if (remoteness <= extents_[query] || (cell == home && home_is_done)) return;
      visits.cells.push_back(cell);
      visits.queries.push_back(query);
    });
    for (const Vertex query : housemates) extents_[query] = extent(query);
    housemates.clear();
  }
  return visits;
}

void CellSearch::make(const Visits& visits) {
  const Groups visitors(cells_.count(), visits.cells, visits.queries);
  std::vector<Meeting> meetings;
  for (Index cell = 0; cell < cells_.count(); ++cell) {
    if (!visitors[cell].empty()) meetings.push_back({cells_.members_of(cell), visitors[cell]});
  }
  hold_meetings(meetings, rows_, queries_, lists_.request().within_one_set ? Gain::both : Gain::visitors, lists_, job_);
}

bool CellSearch::widen(double reach, std::span<const Vertex> asking) {
  std::vector<Vertex> homes(asking.size());
  std::ranges::transform(asking, homes.begin(), [&](Vertex query) { return homes_[query]; });
  const Groups by_home(cells_.count(), homes, asking);
  std::vector<CellRanking> rankings(job_.threads(), {cells_, queries_, lists_.request().count});
  Visits waiting;
  // No visit changes a limit while a plan reads it, so the plans do not depend on the threads.
  for (std::span<const Vertex> left = by_home.rows; !left.empty();) {
    const std::span<const Vertex> some = left.first(std::min(planned_in_a_turn, std::ssize(left)));
    left = left.subspan(some.size());
    std::vector<Visits> plans(groups_of(planned_together, std::ssize(some)));
    job_.parallel_for(std::ssize(some), planned_together, [&](Range range) {
      plans[range.begin / planned_together] =
          plan(reach, some.subspan(range.begin, range.size()), rankings[range.worker]);
    });
    for (const Visits& part : plans) {
      waiting.cells.insert(waiting.cells.end(), part.cells.begin(), part.cells.end());
      waiting.queries.insert(waiting.queries.end(), part.queries.begin(), part.queries.end());
      for (const Vertex cell : part.cells) pairs_left_ -= static_cast<double>(cells_.members_of(cell).size());
    }
    if (pairs_left_ < 0) return false;
    if (left.empty() || std::ssize(waiting.cells) >= most_waiting_visits) make(std::exchange(waiting, {}));
  }
  return true;
}

double CellSearch::reach_for(const Stratum& stratum, double recall) const {
  const bool mutual = lists_.request().within_one_set;
  const std::vector<Vertex> cell_of = mutual ? homes_ : cells_.homes_of_members();
  const Neighbors& truth = stratum.truth;
  std::vector<CellRanking> rankings(job_.threads(), {cells_, queries_, lists_.request().count});
  std::vector<double> needed(truth.entries(), 0);
  const auto reach_to = [&](int worker, Vertex query, Vertex row, double most) {
    return rankings[worker].reach_to(cell_of[row], query, homes_[query], lists_.limit(query), most);
  };
  job_.parallel_for(truth.rows(), 1, [&](Range range) {
    const Vertex query = stratum.sample[range.begin];
    for (Index at = truth.starts[range.begin]; at < truth.starts[range.end]; ++at) {
      if (std::ranges::binary_search(lists_.distances(query), truth.values[at])) continue;
      needed[at] = reach_to(range.worker, query, truth.columns[at], farthest_reach);
    }
  });
  if (!mutual) return quantile(std::move(needed), recall);

  // A neighbour may reach the query sooner. That matters only for those that the query is late to reach.
  const double late = quantile(needed, 0.8);
  job_.parallel_for(truth.rows(), 1, [&](Range range) {
    for (Index at = truth.starts[range.begin]; at < truth.starts[range.end]; ++at) {
      if (needed[at] > late)
        needed[at] = reach_to(range.worker, truth.columns[at], stratum.sample[range.begin], needed[at]);
    }
  });
  return quantile(std::move(needed), recall);
}

Neighbors CellSearch::true_neighbors(std::span<const Vertex> asking) const {
  // Within one set a query finds itself too, and the lists drop that.
  const Request& request = lists_.request();
  const Request with_itself{.count = request.count + (request.within_one_set ? 1 : 0)};
  const Neighbors found = scan(rows_, cells_.all_members(), queries_.select(asking, job_), with_itself, job_);
  return build_rows<Order::nearest_first>(
      found.rows(), found.cols, job_, [&](Index i, std::vector<Entry>& entries, int /*worker*/) {
        for (Index at = found.starts[i]; at < found.starts[i + 1] && std::ssize(entries) < request.count; ++at) {
          if (!request.within_one_set || found.columns[at] != asking[i])
            entries.push_back({found.columns[at], found.values[at]});
        }
      });
}

}  // namespace eigenweave::detail
