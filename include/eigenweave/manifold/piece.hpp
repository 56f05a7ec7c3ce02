#pragma once

#include <memory>
#include <span>
#include <vector>

#include <eigenweave/graph/builders.hpp>
#include <eigenweave/input/archive.hpp>
#include <eigenweave/manifold/harmonics.hpp>

// What a graph method is given, and what it returns.

namespace eigenweave {

/// One connected piece of the neighbourhood graph, on distinct rows.
struct Piece {
  const Samples& samples;
  std::span<const Vertex> rows;  ///< Vertex i is this row of the samples.
  const Neighbors& neighbors;    ///< Between vertices.
  Index dimensions;              ///< At least 1, and below the number of vertices.
  Job& job;
  Axes axes = Axes::leading;
  bool is_rough = false;  ///< Whether the edges are known only to about six digits.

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
  std::vector<double> eigenvalues = {};  ///< Spare ones may follow those of the axes.
  std::vector<double> scales = {};
  std::shared_ptr<const Extension> extension = {};
  SolverReport diagnostics = {};
  bool underdetermined = false;    ///< The graph has too few edges to fix the vectors, so `fit` tries more.
  std::vector<double> rates = {};  ///< Of a walk: the share of each mode that one step takes away.
};

}  // namespace eigenweave
