#include <eigenweave/neighbors/index.hpp>

#include "neighbors/brute_force.hpp"
#include "support/catch.hpp"

namespace {

using ew::Index;
using ew::Vertex;

static_assert(ew::NeighborIndex<ew::KdTree> && ew::NeighborIndex<ew::BlockedIndex> &&
              ew::NeighborIndex<ew::PlainScan> && ew::NeighborIndex<ew::InvertedIndex> &&
              ew::NeighborIndex<ew::CellIndex>);
static_assert(!ew::NeighborIndex<ew::Samples>);

// A user's index: the rows in order of their first column, which alone rules most of them out.
class SortedColumn {
 public:
  static inline int builds = 0;

  SortedColumn(const ew::IndexedRows& rows, const ew::Job& /*job*/) : order_(ew::all_rows(rows.data.rows())) {
    std::ranges::sort(order_, {}, [&](Vertex row) { return rows.data.dense<double>()->view(row, 0); });
    ++builds;
  }

  ew::Neighbors search(const ew::IndexedRows& rows, const ew::Data& queries, const ew::Request& request,
                       ew::Job& job) const {
    const ew::ConstView points = rows.data.dense<double>()->view;
    const ew::ConstView asking = queries.dense<double>()->view;
    ew::Shortlists lists(asking.rows, points.rows, request, job);
    for (Index query = 0; query < asking.rows; ++query) {
      for (const Vertex row : order_) {
        if (points(row, 0) - asking(query, 0) > lists.limit(query)) break;
        if (!request.within_one_set || row != query)
          lists.offer(query, row, plain_distance(asking.row(query), points.row(row)));
      }
    }
    return lists.finish();
  }

 private:
  std::vector<Vertex> order_;
};

}  // namespace

TEST_CASE("a user's index is built once, kept with the samples, and finds what ours do") {
  const auto metric = GENERATE(ew::Metric::euclidean, ew::Metric::cosine);
  ew::Job job;
  const ew::Array<double> points = normal_matrix(200, 3, 1);
  const ew::Samples samples({.data = ew::Dense<double>{points}, .metric = metric}, job);
  const ew::Samples queries = samples.admit({.data = normal_matrix(20, 3, 2)}, job);
  SortedColumn::builds = 0;
  const ew::Finder within(samples, job);
  const ew::Neighbors found = within.nearest_by<SortedColumn>(5);
  CHECK(found.columns == within.nearest(5).columns);
  CHECK_THAT(found.values.back(), WithinRel(within.nearest(5).values.back(), 1e-12));
  const ew::Samples kept = samples.kept(false, job);
  const ew::Finder between(queries, kept, job);
  CHECK(between.nearest_by<SortedColumn>(5).columns == between.nearest(5).columns);
  CHECK(SortedColumn::builds == 1);
}

TEST_CASE("an index refuses samples that it cannot search") {
  ew::Job job;
  const ew::Samples manhattan({.data = normal_matrix(20, 3, 3), .metric = ew::Metric::manhattan}, job);
  CHECK_THROWS_WITH(ew::Finder(manhattan, job).nearest_by<ew::CellIndex>(2), mentions("euclidean"));
  const ew::Samples matrix({.data = ew::Array<double>(4, 4, 0), .kind = ew::InputKind::distances}, job);
  CHECK_THROWS_WITH(ew::Finder(matrix, job).nearest_by<ew::KdTree>(2), mentions("features"));
}

TEST_CASE("cosine features keep their precision, and are not copied if they come normalised") {
  ew::Job job;
  const auto stored = [&](const ew::Data& data) {
    ew::Archive archive;
    ew::Samples({.data = data, .metric = ew::Metric::cosine}, job).save(archive);
    return archive.matrix<float>("sphere/features");
  };
  const ew::Dense<float> units = stored(ew::Array<float>(normal_matrix(50, 9, 4).view()));
  CHECK(stored(units).view.data == units.view.data);
}
