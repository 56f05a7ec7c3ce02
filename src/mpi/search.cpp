#include "mpi/search.hpp"

#include <eigenweave/core/random.hpp>
#include <eigenweave/graph/pieces.hpp>
#include <eigenweave/neighbors/feature_space.hpp>
#include <eigenweave/neighbors/recall.hpp>

namespace eigenweave::mpi::detail {
namespace {

constexpr Index visiting_in_a_turn = 1 << 17;  // Which bounds the memory of the visitors.
constexpr double full_reach = 1 + 1e-6;        // Misses nothing, whatever the depths' rounding.

struct Offer {
  Vertex query;   // A resident of the rank that asked.
  Vertex number;  // In the whole input.
  Vertex vertex;
  double distance;
};

// Resident queries[i] is to visit rank hosts[i].
struct Visits {
  std::vector<Vertex> queries;
  std::vector<Vertex> hosts;
};

// The candidates that visits brought, by resident.
struct Finds {
  std::vector<Offer> all;
  Groups by_query;

  static Finds of(std::vector<Offer> all, Index residents) {
    std::vector<Vertex> queries;
    for (const Offer& offer : all) queries.push_back(offer.query);
    return {std::move(all), Groups(residents, queries)};
  }
};

class BorderSearch {
 public:
  BorderSearch(const Residents& residents, const Territory& territory, Index count, Search search,
               const Communicator& ranks, const Job& job)
      : residents_(residents),
        territory_(territory),
        count_(count),
        ranks_(ranks),
        alone_(job.aside()),
        rows_(static_cast<const FeatureSpace&>(residents.samples.space()).data()),
        at_home_(Finder(residents.samples, alone_).nearest(count, search)),
        is_approximate_(!ranks.all(!residents.samples.space().has_approximated())),
        order_(local_order(at_home_, alone_)),
        places_(inverse_of(order_)),
        vertices_(ranks, rows_.rows()) {
    for (Index i = 0; i < rows_.rows(); ++i)
      limits_.push_back(at_home_.length_of(i) < count ? infinity : at_home_.values_of(i).back());
  }

  SpreadNeighbors run(Job& job) && {
    job.stage("borders");
    job.chose("search", is_approximate_ ? "approximate" : "exact");
    const Finds finds = is_approximate_ ? cross_until_enough(job) : cross(full_reach, Search::exact);
    std::vector<std::vector<Offer>> space(job.threads());
    const auto fill = [&](Index vertex, std::vector<Entry>& entries, int worker) {
      for (const Offer& near : nearest(order_[vertex], finds, space[worker]))
        entries.push_back({near.vertex, near.distance});
    };
    Neighbors neighbors = build_rows<Order::nearest_first>(rows_.rows(), vertices_.total(), job, fill);
    return {std::move(order_), std::move(neighbors), is_approximate_};
  }

 private:
  Offer offer_of(Vertex query, Vertex resident, double distance) const {
    return {query, residents_.numbers[resident], vertices_.first() + places_[resident], distance};
  }

  // Of those at home and those found, which may repeat them or be the query itself.
  std::span<const Offer> nearest(Vertex query, const Finds& finds, std::vector<Offer>& space) const {
    space.clear();
    for (Index at = at_home_.starts[query]; at < at_home_.starts[query + 1]; ++at)
      space.push_back(offer_of(query, at_home_.columns[at], at_home_.values[at]));
    if (finds.by_query[query].empty()) return space;
    for (const Vertex i : finds.by_query[query]) {
      if (finds.all[i].number != residents_.numbers[query]) space.push_back(finds.all[i]);
    }
    std::sort(space.begin(), space.end(), [](const Offer& a, const Offer& b) {
      return is_nearer({a.number, a.distance}, {b.number, b.distance});
    });
    const auto end =
        std::unique(space.begin(), space.end(), [](const Offer& a, const Offer& b) { return a.number == b.number; });
    return std::span(space).first(std::min<Index>(count_, end - space.begin()));
  }

  // Hosts answer with those of their `count` nearest residents that are within the visitor's limit.
  void make(const Visits& visits, Index count, Search search, std::vector<Offer>& found) {
    const Routes routes(ranks_, visits.hosts);
    const Data visitors = routes.forward(rows_.select(visits.queries, alone_));
    const Array<Vertex> queries = routes.forward(as_column(visits.queries));
    const Array<double> limits = routes.forward(select_rows(as_column(limits_), visits.queries).view());
    std::vector<Offer> answers;
    std::vector<Vertex> askers;
    if (visitors.rows() > 0) {
      const Request request{.count = std::min(count, rows_.rows()), .search = search, .limits = limits.values()};
      const Neighbors near =
          residents_.samples.space().search(Samples({.data = visitors}, alone_).space(), request, alone_);
      const std::vector<Vertex> origins = routes.origins();
      for (Index i = 0; i < near.rows(); ++i) {
        for (Index at = near.starts[i]; at < near.starts[i + 1] && near.values[at] <= limits(i, 0); ++at) {
          answers.push_back(offer_of(queries(i, 0), near.columns[at], near.values[at]));
          askers.push_back(origins[i]);
        }
      }
    }
    const Array<Offer> arrived = Routes(ranks_, askers).forward(as_column(answers));
    found.insert(found.end(), arrived.values().begin(), arrived.values().end());
  }

  // The queries of one home follow each other.
  Visits plan(std::span<const Vertex> asking, double reach, bool at_home_too) const {
    Visits visits;
    while (!asking.empty()) {
      const Vertex home = residents_.homes[asking.front()];
      const auto end = std::ranges::find_if(asking, [&](Vertex query) { return residents_.homes[query] != home; });
      const std::span<const Vertex> housemates(asking.begin(), end);
      const Array<double> depths = territory_.depths(rows_.select(housemates, alone_), home, alone_);
      for (Index i = 0; i < depths.rows(); ++i) {
        for (Vertex host = 0; host < depths.cols(); ++host) {
          if (depths(i, host) > reach * limits_[housemates[i]] || (host == ranks_.own() && !at_home_too)) continue;
          visits.queries.push_back(housemates[i]);
          visits.hosts.push_back(host);
        }
      }
      asking = asking.subspan(housemates.size());
    }
    return visits;
  }

  // Each resident visits the ranks that are at most `reach` times its limit deep.
  Finds cross(double reach, Search search) {
    const Groups by_home(territory_.centers.rows(), residents_.homes);
    std::vector<Offer> found;
    for (std::span<const Vertex> left = by_home.rows; !ranks_.all(left.empty());) {
      const std::span<const Vertex> some = left.first(std::min(visiting_in_a_turn, std::ssize(left)));
      make(plan(some, reach, false), count_, search, found);
      left = left.subspan(some.size());
    }
    return Finds::of(std::move(found), rows_.rows());
  }

  // A seeded part of those residents whose limit is at least `least`, of about `size` on all ranks together.
  std::vector<Vertex> sample_from(double least, Index size) const {
    std::vector<Vertex> members = all_rows(rows_.rows());
    std::erase_if(members, [&](Vertex row) { return limits_[row] < least; });
    const Index own_part = groups_of(ranks_.sum(std::ssize(members)), size * std::ssize(members));
    std::vector<Vertex> sample = Random(alone_.seed(), ranks_.own()).sample(std::ssize(members), own_part);
    for (Vertex& row : sample) row = members[row];
    return sample;
  }

  // Edges that were missed only at the borders would be a seam in the graph. So the reach is held to the true edges
  // that cross, and not to all.
  double reach_for(std::span<const Vertex> sample, const Finds& truth) const {
    std::vector<double> needed;
    std::vector<Offer> space;
    for (const Vertex query : sample) {
      const Array<double> depths =
          territory_.depths(rows_.select({&query, 1}, alone_), residents_.homes[query], alone_);
      for (const Offer& near : nearest(query, truth, space)) {
        if (!vertices_.is_own(near.vertex))
          needed.push_back(depths(0, vertices_.owner_of(near.vertex)) / limits_[query]);
      }
    }
    constexpr Index enough_to_tell = 100;
    constexpr double cautious_reach = 0.5;
    const Index crossing = ranks_.sum(std::ssize(needed));
    if (crossing == 0) return cautious_reach;
    const double seen = ranks_.value_at(crossing * 98 / 100, needed);
    return crossing < enough_to_tell ? std::max(seen, cautious_reach) : seen;
  }

  double recall_of(std::span<const Vertex> sample, const Finds& finds, const Finds& truth) const {
    std::vector<Offer> space;
    Index hits = 0;
    for (const Vertex query : sample) {
      const double last = nearest(query, truth, space).back().distance;
      hits +=
          std::ranges::count_if(nearest(query, finds, space), [&](const Offer& near) { return near.distance <= last; });
    }
    const Index found = ranks_.sum(hits);
    return static_cast<double>(found) / static_cast<double>(count_ * ranks_.sum(std::ssize(sample)));
  }

  // As on one machine, the recall is measured on typical rows and on the one in fifty that lie farthest out.
  Finds cross_until_enough(Job& job) {
    const std::vector<Vertex> typical = sample_from(0, 512);
    const std::vector<Vertex> outlying = sample_from(ranks_.value_at(vertices_.total() * 49 / 50, limits_), 128);
    std::vector<Vertex> both = typical;
    both.insert(both.end(), outlying.begin(), outlying.end());
    std::vector<Offer> exact;
    make(plan(both, full_reach, true), count_ + 1, Search::exact, exact);
    const Finds truth = Finds::of(std::move(exact), rows_.rows());

    const auto recalls = [&](const Finds& finds) {
      return std::vector{recall_of(typical, finds, truth), recall_of(outlying, finds, truth)};
    };
    Finds finds = cross(reach_for(both, truth), Search::approximate);
    if (const std::vector<double> recall = recalls(finds); recall[0] < 0.975 || recall[1] < 0.9)
      finds = cross(full_reach, Search::exact);
    report_recall(recalls(finds), job);
    return finds;
  }

  const Residents& residents_;
  const Territory& territory_;
  Index count_;
  const Communicator& ranks_;
  Job alone_;
  const Data& rows_;
  Neighbors at_home_;
  bool is_approximate_;
  std::vector<Vertex> order_;
  std::vector<Vertex> places_;
  Numbering vertices_;
  std::vector<double> limits_;  // The distance to each resident's last neighbour at home.
};

}  // namespace

SpreadNeighbors nearest_on_all_ranks(const Residents& residents, const Territory& territory, Index count, Search search,
                                     const Communicator& ranks, Job& job) {
  job.stage("neighbors");
  return BorderSearch(residents, territory, count, search, ranks, job).run(job);
}

}  // namespace eigenweave::mpi::detail
