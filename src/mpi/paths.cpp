// Landmark Isomap on a graph that is spread over the ranks.

#include <eigenweave/mpi/road.hpp>
#include <eigenweave/scaling/landmarks.hpp>

#include "mpi/halo.hpp"

namespace eigenweave::mpi::detail {
namespace {

// Each rank finds the shortest paths in its share, and tells a ghost's owner whenever that ghost comes nearer. The
// owner goes on from there, until no rank has news. The ranks keep abreast, or each would finish its whole share only
// to have most of it shortened by way of the others.
void measure_paths(const Geodesics& geodesics, const Halo& halo, std::span<const Vertex> sources, View<double> out,
                   const Job& job) {
  const Numbering& vertices = halo.vertices();
  const std::span<const Vertex> ghosts = halo.ghosts();
  Array<double> distances(out.rows, geodesics.lengths().rows(), infinity);
  Array<double> told(out.rows, std::ssize(ghosts), infinity);
  std::vector<std::vector<Entry>> seeds(out.rows);
  for (Index i = 0; i < out.rows; ++i) {
    if (vertices.is_own(sources[i])) seeds[i].push_back({sources[i] - vertices.first(), 0});
  }
  const std::span<const double> lengths = geodesics.lengths().values;
  const double usual_edge =
      halo.ranks().sum(sum_of(lengths)) / static_cast<double>(halo.ranks().sum(std::ssize(lengths)));
  for (double horizon = usual_edge;
       !halo.ranks().all(std::ranges::all_of(seeds, [](const auto& left) { return left.empty(); }));
       horizon += std::max(usual_edge, horizon / 10)) {
    job.parallel_for(out.rows, 1, [&](Range row) {
      seeds[row.begin] = geodesics.shorten(seeds[row.begin], distances.row(row.begin), horizon);
    });
    std::vector<Triplet> news;
    std::vector<Vertex> owners;
    for (Vertex i = 0; i < out.rows; ++i) {
      for (Index ghost = 0; ghost < told.cols(); ++ghost) {
        const double distance = distances(i, out.cols + ghost);
        if (distance == std::exchange(told(i, ghost), distance)) continue;
        news.push_back({i, ghosts[ghost], distance});
        owners.push_back(vertices.owner_of(ghosts[ghost]));
      }
    }
    const Array<Triplet> heard = Routes(halo.ranks(), owners).forward(as_column(news));
    for (const Triplet& item : heard.values()) {
      const Entry seed{item.column - vertices.first(), item.value};
      if (seed.value < distances(item.row, seed.column)) seeds[item.row].push_back(seed);
    }
  }
  copy(distances.view().middle_cols(0, out.cols), out);
}

}  // namespace

PieceEmbedding scale_spread_paths(const Piece& piece, std::optional<Index> landmarks) {
  const auto& halo = static_cast<const Halo&>(*piece.border);
  Job& job = piece.job;
  const Index total = halo.vertices().total();
  if (landmarks >= total) refuse("on several ranks isomap takes fewer landmarks than there are distinct rows");
  const Index count = landmark_count(landmarks, total, piece.dimensions)
                          .value_or(std::min<Index>(total, std::max<Index>(512, 10 * piece.dimensions)));
  job.require_memory(4.0 * static_cast<double>(count * halo.own_vertices()),
                     text("the table of distances to ", count, " landmarks"), "use fewer landmarks, or more machines");
  const Geodesics geodesics(either_way(piece.neighbors, piece.neighbors, job).known_to_be<Order::any>());

  job.stage("paths");
  // The lot falls by a row's number in the input, so that the landmarks are those of any ranks.
  const auto sample = [&](Index how_many) {
    std::vector<double> lots;
    for (const Vertex number : halo.numbers()) lots.push_back(Random(job.seed(), number).uniform());
    return halo.ranks().rows_of_least(lots, how_many);
  };
  const auto measure = [&](std::span<const Vertex> sources, View<double> out) {
    measure_paths(geodesics, halo, sources, out, job);
  };
  const Landmarks chosen = choose_landmarks(halo.own_vertices(), count, sample, measure, job);
  Scaled scaled = scale_from_landmarks(chosen, InnerProductKernel{chosen.unit}, piece.dimensions, job);
  scaled.keep(piece.dimensions);
  const std::vector<double> scales(scaled.pairs.vectors.cols(), 1);
  return {std::move(scaled.pairs.vectors), scaled.pairs.values, scales, nullptr, scaled.pairs.diagnostics};
}

}  // namespace eigenweave::mpi::detail
