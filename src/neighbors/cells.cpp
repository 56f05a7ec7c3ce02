#include <eigenweave/neighbors/cells.hpp>

#include <cmath>

#include <eigenweave/core/random.hpp>
#include <eigenweave/neighbors/groups.hpp>

#include "neighbors/meetings.hpp"

namespace eigenweave::detail {
namespace {

constexpr Index usual_cell = 256;
constexpr Index sampled_for_a_cell = 64;
constexpr int rounds_for_regions = 3;
constexpr int rounds_for_cells = 5;
constexpr Index most_adjacent = 160;

// Some queries are measured to every centre, which past a million rows would outgrow the search itself.
Index cell_size_for(Index rows) {
  const double growth = std::pow(std::max(1.0, static_cast<double>(rows) / 1e6), 0.4);
  return std::clamp<Index>(rows / 160, 8, std::lround(usual_cell * growth));
}

// Of each query. One whose distances overflow has none, and any row will do.
std::vector<Vertex> nearest_in(const Neighbors& found) {
  std::vector<Vertex> nearest(found.rows());
  for (Index i = 0; i < found.rows(); ++i) nearest[i] = found.length_of(i) > 0 ? found.columns_of(i).front() : 0;
  return nearest;
}

Groups group_by_nearest(const Data& centers, const Data& rows, const Job& job) {
  return {centers.rows(), nearest_in(scan(centers, all_rows(centers.rows()), rows, {.count = 1}, job))};
}

// Of the groups that are not empty.
Array<double> means_of(const Groups& groups, const Data& rows) {
  Index filled = 0;
  for (Index group = 0; group < groups.count(); ++group) filled += groups[group].empty() ? 0 : 1;
  Array<double> means(filled, rows.cols(), 0);
  rows.visit_dense([&](auto view) {
    double* mean = means.values().data();
    for (Index group = 0; group < groups.count(); ++group) {
      if (groups[group].empty()) continue;
      const double share = 1 / static_cast<double>(groups[group].size());
      for (const Vertex row : groups[group]) {
        const auto* values = view.row(row).data();
        for (Index j = 0; j < view.cols; ++j) mean[j] += share * values[j];
      }
      mean += view.cols;
    }
  });
  return means;
}

// Lloyd's rounds from seeded rows. They start as dense as the rows are, so the groups are of similar sizes.
Groups k_means(const Data& rows, Index count, int rounds, const Job& job) {
  Groups groups = group_by_nearest(rows.select(Random(job.seed(), 3).sample(rows.rows(), count), job), rows, job);
  for (int round = 1; round < rounds; ++round) groups = group_by_nearest(means_of(groups, rows), rows, job);
  return groups;
}

template <class T>
Dense<T> share_as_matrix(Buffer<T> values, Index cols) {
  const auto owner = std::make_shared<const Buffer<T>>(std::move(values));
  return {{owner->data(), std::ssize(*owner) / cols, cols}, owner};
}

template <class T>
std::span<const T> entries_of(const Dense<T>& matrix, const std::string& name) {
  const View<const T> view = matrix.view;
  Archive::expect(view.rows > 0 && view.cols > 0 && view.col_stride == 1 && view.row_stride == view.cols, name);
  return {view.data, static_cast<std::size_t>(view.rows * view.cols)};
}

}  // namespace

// Those of one region follow each other.
Array<double> place_centers(const Data& rows, Index count, const Job& job) {
  const Data sample = rows.select(Random(job.seed(), 4).sample(rows.rows(), count * sampled_for_a_cell), job);
  const Groups regions = k_means(sample, std::lround(std::sqrt(count)), rounds_for_regions, job);
  std::vector<Array<double>> parts(regions.count());
  job.parallel_for(regions.count(), 1, [&](Range range) {
    if (regions[range.begin].empty()) return;
    const Data region = sample.select(regions[range.begin], job);
    parts[range.begin] =
        means_of(k_means(region, groups_of(sample.rows(), count * region.rows()), rounds_for_cells, job), region);
  });
  Index total = 0;
  for (const Array<double>& part : parts) total += part.rows();
  Array<double> centers(total, rows.cols());
  auto next = centers.values().begin();
  for (const Array<double>& part : parts) next = std::ranges::copy(part.values(), next).out;
  return centers;
}

Cells Cells::of(const Data& rows, const Job& job) {
  job.require_memory(64 * static_cast<double>(rows.rows()), "the neighbor search", "use fewer rows");
  const Index count = groups_of(cell_size_for(rows.rows()), rows.rows());
  Cells cells{share(place_centers(rows, count, job)), {}, {}, {}};
  const Index width = std::min(most_adjacent, cells.count());
  Neighbors adjacent = scan(cells.centers, all_rows(cells.count()), cells.centers, {.count = width}, job);
  if (adjacent.entries() < width * cells.count())
    refuse("the distances between the rows overflow; rescale the features");
  cells.adjacent = share_as_matrix(std::move(adjacent.columns), width);
  Groups groups(cells.count(), cells.homes_of(rows, job));
  cells.starts = share_as_matrix(std::move(groups.starts), 1);
  cells.members = share_as_matrix(std::move(groups.rows), 1);
  return cells;
}

Cells Cells::restore(const Archive& archive, const Data& rows) {
  const Dense<double>& centers = archive.matrix<double>("centers", Archive::any_size, rows.cols());
  const Index count = centers.view.rows;
  Cells cells{centers, archive.matrix<Vertex>("adjacent", count), archive.matrix<Index>("starts", count + 1, 1),
              archive.matrix<Vertex>("members", rows.rows(), 1)};
  Archive::expect(std::ranges::all_of(entries_of(centers, "centers"), [](double x) { return std::isfinite(x); }),
                  "centers");
  const auto [lowest, highest] = std::ranges::minmax(entries_of(cells.adjacent, "adjacent"));
  Archive::expect(lowest >= 0 && highest < count, "adjacent");
  const std::span<const Index> starts = entries_of(cells.starts, "starts");
  Archive::expect(starts.front() == 0 && starts.back() == rows.rows() && std::ranges::is_sorted(starts), "starts");
  std::vector<bool> seen(rows.rows(), false);
  const auto is_new = [&](Vertex row) {
    return row >= 0 && row < std::ssize(seen) && !seen[row] && (seen[row] = true);
  };
  Archive::expect(std::ranges::all_of(entries_of(cells.members, "members"), is_new), "members");
  return cells;
}

// The nearest of a few centres from every region, and then the nearest of those adjacent to it.
std::vector<Vertex> Cells::homes_of(const Data& queries, const Job& job) const {
  std::vector<Vertex> entrances;
  const auto stride = static_cast<Vertex>(1 + std::sqrt(count()) / 3);
  for (Vertex cell = 0; cell < count(); cell += stride) entrances.push_back(cell);
  const Groups arrived(count(), nearest_in(scan(centers, entrances, queries, {.count = 1}, job)));
  std::vector<Meeting> meetings;
  for (const Vertex cell : entrances) meetings.push_back({adjacent.view.row(cell), arrived[cell]});
  Shortlists lists(queries.rows(), count(), {.count = 1}, job);
  hold_meetings(meetings, centers, queries, Gain::visitors, lists, job);
  return nearest_in(lists.finish());
}

Cells Cells::of_ordered_rows() const {
  return {centers, adjacent, starts, share(Array<Vertex>(as_column(all_rows(members.view.rows))))};
}

Neighbors Cells::in_own_order(const Neighbors& ordered, const Job& job) const {
  const std::span<const Vertex> order = all_members();
  Neighbors own = select_rows(ordered, inverse_of({order.begin(), order.end()}), job);
  job.parallel_for(own.rows(), 4096, [&](Range range) {
    for (Index row = range.begin; row < range.end; ++row) {
      for (Index at = own.starts[row]; at < own.starts[row + 1]; ++at) own.columns[at] = order[own.columns[at]];
      // Equal distances go to the lower row.
      for (Index first = own.starts[row], end = first; first < own.starts[row + 1]; first = end) {
        while (end < own.starts[row + 1] && own.values[end] == own.values[first]) ++end;
        if (end > first + 1) std::sort(own.columns.begin() + first, own.columns.begin() + end);
      }
    }
  });
  return own;
}

std::vector<Vertex> Cells::homes_of_members() const {
  std::vector<Vertex> homes(all_members().size());
  for (Vertex cell = 0; cell < count(); ++cell) {
    for (const Vertex row : members_of(cell)) homes[row] = cell;
  }
  return homes;
}

}  // namespace eigenweave::detail
