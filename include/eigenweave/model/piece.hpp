#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <eigenweave/graph/builders.hpp>
#include <eigenweave/graph/patches.hpp>
#include <eigenweave/solve/eigensolver.hpp>

// What a graph method is given, what it returns, and the three ways from one to the other.

namespace eigenweave {

/// One connected piece of the neighbourhood graph, on distinct rows.
struct Piece {
  const Samples& samples;
  std::span<const Vertex> rows;  ///< Vertex i is this row of the samples.
  const Neighbors& neighbors;    ///< Between vertices.
  Index dimensions;              ///< At least 1, and below the number of vertices.
  Job& job;

  Index size() const { return std::ssize(rows); }
};

/// New samples on their way into a piece.
struct Arrivals {
  const Finder& find;            ///< From them to the training rows.
  const Neighbors& to_rows;      ///< Their edges to the training rows.
  const Neighbors& to_vertices;  ///< The same edges, to the piece's vertices.
};

/// Gives new samples their entries in a piece's vectors.
class Extension {
 public:
  virtual ~Extension() = default;
  virtual Array<double> extend(const Arrivals& arrivals, ConstView vectors) const = 0;
  virtual void save(Archive& archive) const = 0;
};

/// Axis j of a piece is scales[j] times column j of the vectors.
struct PieceEmbedding {
  Array<double> vectors = {};
  std::vector<double> eigenvalues = {};
  std::vector<double> scales = {};
  std::shared_ptr<const Extension> extension = {};
  bool underdetermined = false;  ///< The graph has too few edges to fix the vectors, so `fit` tries more.
};

/// The coordinates that best satisfy every patch's residuals (see alignment_matrix), with mean 0 and variance 1. A new
/// sample gets the mean of its neighbours under its reconstruction weights.
PieceEmbedding align_patches(const Piece& piece, double ridge, FunctionRef<Array<double>(const Patch&)> residuals);

/// One number for each patch.
std::vector<double> measure_patches(const Piece& piece, FunctionRef<double(const Patch&)> measure);

/// A symmetric kernel on a piece's edges.
struct Affinities {
  Graph edges;
  std::vector<double> diagonal;  ///< 1, unless the input gave the affinities.
  std::vector<double> reaches;
  std::function<double(const Edge&)> rule;
};

namespace detail {
Affinities given_affinities(const Piece& piece);
Affinities checked_affinities(const Piece& piece, Graph edges, std::function<double(const Edge&)> rule);
}  // namespace detail

/// The rule's weights on the piece's edges, or the input's own if it is a matrix of affinities.
template <WeightRule Weights>
Affinities affinities_of(const Piece& piece, const Weights& weights) {
  piece.job.stage("graph");
  if (piece.samples.kind() != InputKind::affinities) {
    return detail::checked_affinities(piece, weigh(piece.neighbors, piece.neighbors, weights, piece.job), weights);
  }
  if constexpr (std::is_same_v<Weights, HeatKernel>) {
    if (!weights.width) return detail::given_affinities(piece);
  }
  refuse("the input gives the affinities, so a kernel's width or weight rule has no meaning; leave it out");
}

/// The slowest modes of the random walk on the kernel: the smallest pairs of L v = lambda D v after the constant, with
/// v' D v = 1, where D holds `degrees`. New samples follow Nystrom's formula; their edge to vertex j is weighted by the
/// kernel's rule times attraction[j].
PieceEmbedding walk_modes(const Piece& piece, Affinities kernel, std::vector<double> degrees,
                          std::vector<double> attraction);

/// Classical scaling of the shortest paths. A new sample's paths run through its neighbours.
PieceEmbedding scale_geodesics(const Piece& piece, std::optional<Index> landmarks);

}  // namespace eigenweave
