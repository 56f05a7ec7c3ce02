// The stages of a graph method on several ranks. Rows move to the rank that owns their cell, are embedded there, and
// send their coordinates back.

#include <eigenweave/mpi/road.hpp>

#include <eigenweave/neighbors/cosine_space.hpp>
#include <eigenweave/stages/road.hpp>

#include "mpi/halo.hpp"
#include "mpi/islands.hpp"
#include "mpi/search.hpp"

namespace eigenweave::mpi::detail {
namespace {

constexpr Index fewest_rows_of_a_rank = 64;

struct OnRanks : SpreadGraphMethod {
  const Communicator& ranks;
};

// New samples would need every rank's rows.
class NoMapping final : public Mapping {
 public:
  NoMapping(Index width, Index axes) : width_(width), axes_(axes) {}

  Index axes() const override { return axes_; }
  void sign_axes(std::span<const double> /*signs*/) override {}
  void save(Archive& /*archive*/) const override { refuse_use(); }

 private:
  [[noreturn]] static void refuse_use() {
    refuse(
        "a graph that was fitted on several ranks gives coordinates, but no model to save or to place new samples "
        "with");
  }
  Index width() const override { return width_; }
  Array<double> coordinates_of(const Input& /*samples*/, Job& /*job*/) const override { refuse_use(); }

  Index width_;
  Index axes_;
};

void check_options(const OnRanks& method, const Input& input, Job& job) {
  const Index rows = method.ranks.sum(input.rows());
  check_dimensions(method.dimensions, rows, rows - 1);
  note_unused_labels(input, job);
  method.graph.check_rows(rows);
  if (rows < fewest_rows_of_a_rank * method.ranks.size()) {
    refuse("there are ", rows, " rows, and each rank needs ", fewest_rows_of_a_rank, "; use fewer ranks");
  }
  if (method.graph.radius) refuse("a radius needs the rows on one machine; give neighbors");
  if (!method.graph.neighbors && rows <= most_rows_with_folds) {
    refuse("only one machine chooses the neighbors of up to ", most_rows_with_folds,
           " rows from the data; give their count");
  }
  if (method.pieces == Pieces::bridge || method.pieces == Pieces::separate)
    refuse("bridging or separating pieces needs the rows on one machine");
  if (input.data.sparse() != nullptr)
    refuse("on several ranks ", method.name, " takes dense rows; end the preparation with a step such as pca:50");
  if (input.metric != Metric::euclidean && input.metric != Metric::cosine)
    refuse("the ", name_of(input.metric), " metric needs the rows on one machine");
}

// Dense rows of one precision, among which the Euclidean neighbours are the metric's.
Data searchable_rows(const OnRanks& method, const Input& input, Job& job) {
  const bool all_float = method.ranks.all(input.data.dense<float>() != nullptr);
  const Data rows = all_float || input.data.dense<double>() != nullptr ? input.data : Data(input.data.to_array());
  if (input.metric == Metric::cosine) {
    if (method.standardize == true) refuse("standardize does not apply under the cosine metric; leave it out");
    return unit_rows(rows, rows, job);
  }
  const ColumnMoments moments = checked_moments({.data = rows}, job);
  if (should_standardize(input, moments, method.standardize, "the input", job))
    return rows.scaled(Centering::standardizing(moments).factors, job);
  note_dominant_columns(input, moments, job);
  return rows;
}

struct Settled {
  Territory territory;
  Routes routes;
  std::vector<Vertex> resident_of_arrival;
  std::optional<Residents> residents;
  bool is_rough;
  bool is_cosine;
  Index width;
};

// Copies of a row have one home, so each rank can set its own aside.
Settled settle(const OnRanks& method, const Input& input, Job& job) {
  const Communicator& ranks = method.ranks;
  const Data rows = searchable_rows(method, input, job);
  job.stage("sharing out");
  Territory territory = Territory::of(rows, ranks, job);
  std::vector<Vertex> owners;
  for (const Vertex home : territory.homes) owners.push_back(territory.owners[home]);
  const Routes routes(ranks, owners);
  std::vector<Vertex> numbers(rows.rows());
  std::iota(numbers.begin(), numbers.end(), static_cast<Vertex>(ranks.sum_before(rows.rows())));
  const Array<Vertex> arrived_numbers = routes.forward(as_column(numbers));
  const Array<Vertex> arrived_homes = routes.forward(as_column(territory.homes));
  const Samples arrived({.data = routes.forward(rows)}, job);

  DistinctRows distinct = DistinctRows{arrived, all_rows(arrived.rows())}.merged(arrived.first_copies(job), job);
  Residents residents{distinct.samples, {}, {}};
  for (Index row = 0; row < arrived.rows(); ++row) {
    if (distinct.of_row[row] < std::ssize(residents.numbers)) continue;
    residents.numbers.push_back(arrived_numbers(row, 0));
    residents.homes.push_back(arrived_homes(row, 0));
  }
  note_copies(ranks.sum(arrived.rows() - distinct.samples.rows()), job);
  return {std::move(territory),
          routes,
          std::move(distinct.of_row),
          std::move(residents),
          ranks.all(input.data.came_as_floats()),
          input.metric == Metric::cosine,
          rows.cols()};
}

std::vector<Vertex> in_order(const std::vector<Vertex>& values, std::span<const Vertex> order) {
  std::vector<Vertex> ordered;
  for (const Vertex place : order) ordered.push_back(values[place]);
  return ordered;
}

}  // namespace
}  // namespace eigenweave::mpi::detail

template <>
struct eigenweave::Stages<eigenweave::mpi::detail::OnRanks> {
  using OnRanks = mpi::detail::OnRanks;
  using Settled = mpi::detail::Settled;

  static Settled prepare(const OnRanks& method, std::span<const Input> views, Job& job) {
    check_options(method, views.front(), job);
    return settle(method, views.front(), job);
  }

  // The vectors have a row for each resident.
  static PieceEmbedding solve(const OnRanks& method, Settled& settled, Job& job) {
    const mpi::detail::Residents& residents = *settled.residents;
    const Index distinct = method.ranks.sum(residents.samples.rows());
    const Index count = std::min(method.graph.neighbors.value_or(Neighborhood::default_neighbors), distinct - 1);
    detail::check_dimensions(method.dimensions, distinct, distinct - 1);
    auto [order, neighbors, is_approximate] =
        nearest_on_all_ranks(residents, settled.territory, count, method.graph.search, method.ranks, job);
    job.stage("graph");
    if (settled.is_cosine) neighbors = detail::CosineSpace::from_chords(std::move(neighbors));
    if (neighbors.entries() < count * neighbors.rows() || !all_finite(as_column(neighbors.values)))
      refuse("some distances overflow; rescale the input");
    const auto halo_of = [&](Neighbors& lists, std::span<const Vertex> rows) {
      return mpi::detail::Halo(lists, mpi::detail::in_order(residents.numbers, rows),
                               mpi::detail::in_order(residents.homes, rows), method.ranks);
    };
    mpi::detail::Halo halo = halo_of(neighbors, order);
    const Partition pieces = halo.pieces_of(neighbors);
    if (pieces.parts() > 1 && method.pieces == Pieces::error) refuse(describe_pieces(pieces), "; use more neighbors");
    const mpi::detail::Islands islands(pieces, order, residents.samples, method.ranks, job);
    job.report().pieces = pieces.parts();
    if (pieces.parts() > 1) {
      const std::vector<Vertex> vertices = mpi::detail::in_order(inverse_of(order), settled.resident_of_arrival);
      const Array<Vertex> by_row = settled.routes.backward(select_rows(as_column(pieces.part_of_row), vertices));
      job.report().piece_of_row.assign(by_row.values().begin(), by_row.values().end());
      neighbors = halo.keep_only(islands.mainland(), neighbors, job);
      order = mpi::detail::in_order(order, islands.mainland());
      halo = halo_of(neighbors, order);
    }

    // The method asks the samples only what kind they are, so their memory goes to the solver.
    const Samples kind = residents.samples.select(all_rows(1), job);
    settled.residents.reset();
    PieceEmbedding embedded = method.embed(
        {kind, order, neighbors, method.dimensions, job, Axes::leading, settled.is_rough || is_approximate, &halo});
    detail::note_concentration(embedded.vectors, "outliers, or need more neighbors", job);
    embedded.vectors = islands.for_residents(embedded.vectors);
    return embedded;
  }

  static Placement place(const OnRanks& method, const Settled& settled, PieceEmbedding embedded, Job& /*job*/) {
    scale_columns(embedded.vectors, embedded.scales);
    Array<double> by_arrival(settled.routes.arrivals(), method.dimensions, 0);
    gather_rows(embedded.vectors.view(), settled.resident_of_arrival,
                by_arrival.view().middle_cols(0, embedded.vectors.cols()));
    embedded.vectors = {};
    return {settled.routes.backward(by_arrival),
            {std::make_shared<mpi::detail::NoMapping>(settled.width, method.dimensions)},
            std::move(embedded.eigenvalues),
            std::move(embedded.diagnostics)};
  }
};

eigenweave::Fitted eigenweave::mpi::detail::fit_graph(const SpreadGraphMethod& method, const Input& rows,
                                                      const Context& context, const Communicator& ranks) {
  return fit_views(OnRanks{method, ranks}, std::span(&rows, 1), context, ranks);
}
