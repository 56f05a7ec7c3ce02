#pragma once

#include <algorithm>
#include <vector>

#include <eigenweave/graph/patches.hpp>
#include <eigenweave/manifold/piece.hpp>
#include <eigenweave/solve/eigensolver.hpp>

// Locally linear landmarks (Vladymyrov and Carreira-Perpiñán, 2013), for an alignment matrix whose factor is out of
// reach. No iteration can stand in for that factor: in many dimensions the small eigenvalues crowd towards zero.

namespace eigenweave::detail {

constexpr Index most_patch_landmarks = 2000;

inline bool needs_landmarks(const Piece& piece, const Sparse& alignment) {
  return piece.size() > most_patch_landmarks && 16 * piece.dimensions < most_patch_landmarks &&
         !has_affordable_factor(alignment, piece.job);
}

/// The coordinates Z v of least cost, where Z rebuilds each row from its nearest landmarks: Z' A Z v = lambda Z' Z v.
inline Eigenpairs solve_on_landmarks(const Piece& piece, const Sparse& alignment, Index count, double ridge) {
  Job& job = piece.job;
  job.chose("landmarks", text(count));
  job.note(text("the exact axes would take too much time or memory, so each row is placed from the nearest of ", count,
                " landmarks"));
  // Neighbours lie together in the piece's order, so even steps through it spread the landmarks out.
  std::vector<Vertex> chosen;
  for (Index j = 0; j < count; ++j) chosen.push_back(piece.rows[j * piece.size() / count]);
  const Samples all = piece.samples.select(piece.rows, job);
  const Samples landmarks = piece.samples.select(chosen, job);
  Job aside = job.aside();
  const Finder find(all, landmarks, aside);
  const Index nearest = std::min(count, piece.neighbors.entries() / piece.size());
  const Sparse by_landmark = transposed(reconstruction_weights(find, find.nearest(nearest), ridge), job);
  const Sparse weights = transposed(by_landmark, job);

  Array<double> cost = to_dense(product(product(by_landmark, alignment, job), weights, job));
  const Array<double> mass = to_dense(product(by_landmark, weights, job));
  // The constant costs nothing, so it is lifted above every other eigenvalue that could be wanted.
  const std::vector<double> sums = row_sums(by_landmark);
  const double lift = largest_magnitude(as_column(alignment.values)) / static_cast<double>(piece.size());
  multiply_add(lift, as_column(sums), as_column(sums).transposed(), cost, job);
  Eigenpairs pairs =
      solve(DensePencil{cost, mass}, {job.with_spares(piece.dimensions), End::smallest, Strategy::dense}, job);
  Array<double> vectors(piece.size(), pairs.vectors.cols());
  multiply(weights, pairs.vectors, vectors, job);
  pairs.vectors = std::move(vectors);
  return with_signs(std::move(pairs));
}

}  // namespace eigenweave::detail
