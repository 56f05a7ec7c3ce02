#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/manifold/piece.hpp>
#include <eigenweave/scaling/classical.hpp>

namespace eigenweave::detail {

/// Where each piece truly lies from the first, in the plane of the first two axes, and which way round. With no rows,
/// nothing is known.
struct Bearings {
  Array<double> directions = {};  ///< A row for each piece. A longer one is farther.
  Array<double> signs = {};       ///< Which way round each piece's vectors lie.
};

/// The turn of a map under which most rows' pieces agree with it, axis by axis. Each piece's `agreement` is the map's
/// products with its own axes, of norm 1. The largest pieces each propose their own, since noise can mix one's axes.
inline Array<double> most_agreed_turn(std::span<const Array<double>> agreements, std::span<const PieceEmbedding> pieces,
                                      const Job& job) {
  constexpr std::size_t most_proposals = 8;
  Array<double> best;
  double most = -1;
  for (const Array<double>& proposer : agreements.first(std::min(most_proposals, agreements.size()))) {
    const SingularTriplets svd = decompose_singular(proposer);
    Array<double> turn = product(svd.left, svd.right.view().transposed(), job);
    double support = 0;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      const std::vector<double> by_axis = column_dots(turn, agreements[i], job);
      support += static_cast<double>(pieces[i].vectors.rows()) * dot(by_axis, by_axis);
    }
    if (support <= 1.05 * most) continue;
    most = support;
    best = std::move(turn);
  }
  const std::vector<double> with_first = column_dots(best, agreements.front(), job);
  scale_columns(best, column_signs(as_column(with_first).transposed()));
  return best;
}

/// Scales the distances among a few rows of every piece, and turns that map to agree with the pieces' own.
inline Bearings bearings_of(const Samples& samples, std::span<const std::vector<Vertex>> rows_of_piece,
                            std::span<const PieceEmbedding> pieces, Index axes, const Job& job) {
  constexpr Index most_rows = 400;
  const Index count = std::ssize(pieces);
  if (count < 2 || count > most_rows || !samples.has_all_distances()) return {};
  std::vector<std::vector<Vertex>> vertices(count);
  std::vector<Vertex> rows;
  for (Index i = 0; i < count; ++i) {
    const Index size = std::ssize(rows_of_piece[i]);
    for (Index vertex = 0; vertex < size; vertex += groups_of(std::min<Index>(64, most_rows / count), size)) {
      vertices[i].push_back(static_cast<Vertex>(vertex));
      rows.push_back(rows_of_piece[i][vertex]);
    }
  }
  const Samples some = samples.select(rows, job);
  Array<double> table(some.rows(), some.rows());
  some.distances_from(some, table, job);
  const Index plane = std::min<Index>({2, axes, some.rows() - 1});
  scale(table, 1 / unit_of(table));
  Job trial = job.aside();
  const Array<double> map = scale_table(table, InnerProductKernel{}, plane, trial).pairs.vectors;

  Bearings bearings{Array<double>(count, plane), Array<double>(count, plane, 1)};
  std::vector<Array<double>> agreements;
  for (Index i = 0, first = 0; i < count; first += std::ssize(vertices[i++])) {
    Array<double> place(map.view().middle_rows(first, std::ssize(vertices[i])));
    copy(repeated(center_columns(place), 1), bearings.directions.view().middle_rows(i, 1));
    Array<double> own(place.rows(), plane, 0);
    const ConstView vectors = pieces[i].vectors.view().middle_cols(0, std::min(plane, pieces[i].vectors.cols()));
    gather_rows(vectors, vertices[i], own.view().middle_cols(0, vectors.cols));
    normalize(agreements.emplace_back(product(place.view().transposed(), own, job)).values());
  }
  const Array<double> turn = most_agreed_turn(agreements, pieces, job);
  for (Index i = 1; i < count; ++i) {
    const std::vector<double> by_axis = column_dots(turn, agreements[i], job);
    for (Index j = 0; j < plane; ++j) bearings.signs(i, j) = by_axis[j] < 0 ? -1 : 1;
  }
  const Array<double> origin(bearings.directions.view().middle_rows(0, 1));
  add_scaled(-1, repeated(origin.values(), count), bearings.directions);
  bearings.directions = product(bearings.directions, turn, job);
  return bearings;
}

}  // namespace eigenweave::detail
