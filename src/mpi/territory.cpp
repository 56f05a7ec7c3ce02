#include "mpi/territory.hpp"

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/core/random.hpp>
#include <eigenweave/graph/builders.hpp>
#include <eigenweave/neighbors/cells.hpp>

namespace eigenweave::mpi::detail {
namespace {

constexpr Index fewest_cells = 256;
constexpr Index cells_of_a_rank = 32;  // Ranks' shares then differ by a few per cent.
constexpr Index sampled_for_a_cell = 64;

// The first rank places them, on a sample of at most half the rows.
Array<double> centers_of(const Data& rows, const Communicator& ranks, const Job& alone) {
  const Index total = ranks.sum(rows.rows());
  const Index count = std::min(std::max(fewest_cells, cells_of_a_rank * ranks.size()), total / 8);
  const Index given = groups_of(total, std::min(sampled_for_a_cell * count, total / 2) * rows.rows());
  const Data some = rows.select(Random(alone.seed(), ranks.own()).sample(rows.rows(), given), alone);
  const Data sample = Routes(ranks, std::vector<Vertex>(some.rows(), 0)).forward(some);
  const Array<double> placed = ranks.own() == 0 ? place_centers(sample, count, alone) : Array<double>();
  const std::vector<double> values = ranks.gather(placed.values());
  return Array<double>(ConstView{values.data(), std::ssize(values) / rows.cols(), rows.cols()});
}

// Halves the cells across their principal axis, again and again, in proportion to the ranks on each side.
struct Bisection {
  ConstView centers;
  std::span<const double> sizes;
  const Job& job;
  std::vector<double> cells_and_owners = {};

  void sort_along_principal_axis(std::span<Vertex> cells) const {
    const Array<double> weights = select_rows(as_column(sizes), cells);
    Array<double> offsets = select_rows(centers, cells);
    const Array<double> sum = product(weights.view().transposed(), offsets, job);
    add_scaled(-1 / sum_of(weights.values()), repeated(sum.values(), offsets.rows()), offsets);
    scale(offsets, 1 / unit_of(offsets));
    Array<double> weighted = offsets;
    scale_rows(weighted, powers(weights.values(), 0.5));
    const Array<double> along = product(offsets, decompose_singular(weighted).right.view().middle_cols(0, 1), job);
    std::ranges::copy(select_rows(as_column(cells), least_first(along.values(), along.rows())).values(), cells.begin());
  }

  void share_out(std::span<Vertex> cells, Index first_rank, Index ranks) {
    sort_along_principal_axis(cells);
    if (ranks == 1) {
      for (const Vertex cell : cells)
        cells_and_owners.insert(cells_and_owners.end(), {1.0 * cell, static_cast<double>(first_rank)});
      return;
    }
    const Index lower = ranks / 2;
    double wanted =
        sum_of(select_rows(as_column(sizes), cells).values()) * static_cast<double>(lower) / static_cast<double>(ranks);
    Index taken = 0;
    while (taken < std::ssize(cells) - (ranks - lower) && (taken < lower || wanted > sizes[cells[taken]] / 2))
      wanted -= sizes[cells[taken++]];
    share_out(cells.first(taken), first_rank, lower);
    share_out(cells.subspan(taken), first_rank + lower, ranks - lower);
  }
};

}  // namespace

Territory Territory::of(const Data& rows, const Communicator& ranks, const Job& job) {
  Job alone = job.aside();
  const Array<double> placed = centers_of(rows, ranks, alone);
  const Samples candidates(placed, alone);
  const Samples queries = candidates.admit({.data = rows}, alone);
  const Neighbors nearest = Finder(queries, candidates, alone).nearest(1, Search::exact);
  if (nearest.entries() < rows.rows() || !all_finite(as_column(nearest.values)))
    refuse("some distances overflow; rescale the input");
  std::vector<double> sizes(placed.rows(), 0);
  for (const Vertex cell : nearest.columns) ++sizes[cell];
  ranks.add_up(sizes);

  std::vector<Vertex> cells = all_rows(placed.rows());
  std::erase_if(cells, [&](Vertex cell) { return sizes[cell] == 0; });
  if (std::ssize(cells) < ranks.size())
    refuse("too few of the rows differ to share them among ", ranks.size(), " ranks; use fewer");
  Bisection bisection{placed, sizes, alone};
  if (ranks.own() == 0) bisection.share_out(cells, 0, ranks.size());
  const std::vector<double> shared = ranks.gather(bisection.cells_and_owners);

  Territory territory;
  std::vector<Vertex> place_of_cell(placed.rows());
  for (Vertex place = 0; place < std::ssize(cells); ++place) {
    cells[place] = static_cast<Vertex>(shared[2 * place]);
    place_of_cell[cells[place]] = place;
    territory.owners.push_back(static_cast<Vertex>(shared[2 * place + 1]));
  }
  territory.centers = select_rows(placed.view(), cells);
  for (const Vertex cell : nearest.columns) territory.homes.push_back(place_of_cell[cell]);
  return territory;
}

// The depth is half the way from home to the other centre, less the row's own way in that direction.
Array<double> Territory::depths(const Data& rows, Vertex home, const Job& job) const {
  std::vector<Vertex> foreign = all_rows(centers.rows());
  std::erase_if(foreign, [&](Vertex cell) { return owners[cell] == owners[home]; });
  Array<double> directions = select_rows(centers.view(), foreign);
  add_scaled(-1, repeated(centers.row(home), directions.rows()), directions);
  std::vector<double> halves;
  for (Index i = 0; i < directions.rows(); ++i) halves.push_back(normalize(directions.row(i)) / 2);

  Array<double> least(rows.rows(), owners.back() + 1, infinity);
  job.parallel_for(foreign.empty() ? 0 : rows.rows(), 96, [&](Range range) {
    Array<double> offsets(range.size(), rows.cols());
    rows.read_rows(range.begin, offsets);
    add_scaled(-1, repeated(centers.row(home), offsets.rows()), offsets);
    const Array<double> along = product(offsets, directions.view().transposed(), job);
    for (Index i = 0; i < along.rows(); ++i) {
      for (Index j = 0; j < along.cols(); ++j) {
        double& depth = least(range.begin + i, owners[foreign[j]]);
        depth = std::min(depth, halves[j] - along(i, j));
      }
    }
  });
  for (Index i = 0; i < least.rows(); ++i) least(i, owners[home]) = 0;
  return least;
}

}  // namespace eigenweave::mpi::detail
