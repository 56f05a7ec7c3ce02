#include "neighbors/meetings.hpp"

#include <eigenweave/neighbors/exact_indexes.hpp>

#include "neighbors/dense_rows.hpp"
#include "neighbors/screen.hpp"

namespace eigenweave {
namespace detail {
namespace {

constexpr Index most_members = 768;
constexpr Index most_visitors = 2048;
constexpr std::size_t ahead = 6;  // Rows that are being fetched.
constexpr Index fewest_visitors_to_screen = 3;

// Even parts of at most `most` rows.
std::vector<std::span<const Vertex>> parts_of(std::span<const Vertex> rows, Index most) {
  std::vector<std::span<const Vertex>> parts;
  for (Index left = groups_of(most, std::ssize(rows)); left > 0; --left) {
    parts.push_back(rows.first(rows.size() / left));
    rows = rows.subspan(parts.back().size());
  }
  return parts;
}

struct Host {
  const Data& rows;
  const Data& queries;
  Gain gain;
  Shortlists& lists;

  void decide(Vertex query, Vertex row) const {
    if (lists.request().within_one_set && row == query) return;
    // Near rows often visit each other's cells.
    if (const auto known = gain == Gain::both ? lists.listed(query, row) : std::nullopt)
      return lists.offer(row, query, *known);
    const double distance = dense_distance(Metric::euclidean, queries, query, rows, row);
    lists.offer(query, row, distance);
    if (gain == Gain::both) lists.offer(row, query, distance);
  }

  void measure_all(Meeting meeting) const {
    for (std::size_t i = 0; i < meeting.members.size(); ++i) {
      if (i + ahead < meeting.members.size()) prefetch_row(rows, meeting.members[i + ahead]);
      for (const Vertex query : meeting.visitors) decide(query, meeting.members[i]);
    }
  }

  void measure_likely(Meeting meeting, Screen& screen) const {
    screen.hold(rows, meeting.members);
    const auto mark = [&](Index i) { screen.marks()[i] = screen.square_of(lists.limit(meeting.members[i])); };
    if (gain == Gain::both) {
      for (const Vertex member : meeting.members) lists.expect(member);
      for (Index i = 0; i < std::ssize(meeting.members); ++i) mark(i);
    }
    std::size_t coming = ahead;
    const Index wanted = lists.request().count + (lists.request().within_one_set ? 1 : 0);
    screen.pass(queries, meeting.visitors, [&](Vertex query, std::span<const float> bounds) {
      if (++coming < meeting.visitors.size()) lists.expect(meeting.visitors[coming]);
      // An empty list first takes the likeliest members, whose distances then rule out the rest.
      float done = -std::numeric_limits<float>::infinity();
      if (lists.limit(query) == infinity && !lists.request().radius && wanted < std::ssize(bounds)) {
        done = kernels::cut_of(bounds, wanted);
        for (const Vertex i : screen.select(bounds, {done})) {
          if (!lists.is_closed_to(query, meeting.members[i])) decide(query, meeting.members[i]);
        }
      }
      const float* marks = gain == Gain::both ? screen.marks().data() : nullptr;
      for (const Vertex i : screen.select(bounds, {screen.square_of(lists.limit(query)), marks})) {
        if (bounds[i] <= done || (gain == Gain::visitors && lists.is_closed_to(query, meeting.members[i]))) continue;
        decide(query, meeting.members[i]);
        if (gain == Gain::both) mark(i);
      }
    });
  }
};

}  // namespace

void hold_meetings(std::span<const Meeting> meetings, const Data& rows, const Data& queries, Gain gain,
                   Shortlists& lists, const Job& job) {
  std::vector<Meeting> parts;
  for (const Meeting& meeting : meetings) {
    if (meeting.visitors.empty()) continue;
    for (const auto members : parts_of(meeting.members, most_members)) {
      for (const auto visitors : parts_of(meeting.visitors, most_visitors)) parts.push_back({members, visitors});
    }
  }
  const Host host{rows, queries, gain, lists};
  std::vector<Screen> screens(job.threads());
  // Meetings that follow each other share visitors, so a thread takes a run of them.
  job.parallel_for(std::ssize(parts), std::min<Index>(32, 1 + std::ssize(parts) / 32 / job.threads()),
                   [&](Range range) {
                     for (const Meeting& part : std::span(parts).subspan(range.begin, range.size())) {
                       job.poll();
                       if (std::ssize(part.visitors) < fewest_visitors_to_screen) {
                         host.measure_all(part);
                       } else {
                         host.measure_likely(part, screens[range.worker]);
                       }
                     }
                   });
}

Neighbors scan(const Data& rows, std::span<const Vertex> members, const Data& queries, const Request& request,
               const Job& job) {
  Shortlists lists(queries.rows(), rows.rows(), request, job);
  const std::vector<Vertex> visitors = all_rows(queries.rows());
  const Meeting everyone{members, visitors};
  hold_meetings({&everyone, 1}, rows, queries, Gain::visitors, lists, job);
  return lists.finish();
}

}  // namespace detail

PlainScan::PlainScan(const IndexedRows& rows, const Job& /*job*/) { detail::dense_euclidean(rows, "a scan"); }

Neighbors PlainScan::search(const IndexedRows& rows, const Data& queries, const Request& request, Job& job) const {
  job.chose("search", "scan");
  return detail::scan(rows.data, all_rows(rows.data.rows()), queries, request, job);
}

}  // namespace eigenweave
