#pragma once

#include <memory>
#include <span>
#include <vector>

#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/graph/builders.hpp>
#include <eigenweave/input/archive.hpp>
#include <eigenweave/manifold/harmonics.hpp>
#include <eigenweave/solve/problems.hpp>

// What a graph method is given, and what it returns.

namespace eigenweave {

/// Joins one rank's share of a graph to the others'. The share's own vertices come first. The rest are ghosts: other
/// ranks' vertices, of which it has only the edges to its own.
class Border {
 public:
  /// Lets a piece refer to any transport through this class.
  virtual ~Border() = default;
  /// How many vertices are this rank's own.
  virtual Index own_vertices() const = 0;
  /// Gives each ghost the value that its owner has.
  virtual void complete(std::span<double> by_vertex) const = 0;
  /// The smallest pairs of the whole graph's pencil, from each rank's own rows of it. The vectors have those rows only.
  virtual Eigenpairs solve(SparsePencil pencil, const Wanted& wanted, const Job& job) const = 0;
};

/// One connected piece of the neighbourhood graph, on distinct rows.
struct Piece {
  const Samples& samples;          ///< The distinct rows of all pieces.
  std::span<const Vertex> rows;    ///< For each vertex, its row of the samples.
  const Neighbors& neighbors;      ///< Each vertex's edges to other vertices, nearest first.
  Index dimensions;                ///< How many axes to find: at least 1, and below the number of vertices.
  Job& job;                        ///< The threads and the report of the fit.
  Axes axes = Axes::leading;       ///< Which modes a walk is to keep.
  bool is_rough = false;           ///< Whether the edges are approximate, or known only to about six digits.
  const Border* border = nullptr;  ///< Null unless this is only one rank's share of the piece.

  /// How many vertices the piece has.
  Index size() const { return neighbors.rows(); }

  /// Values that follow from each vertex's edges, made right for any ghosts too.
  std::vector<double> completed(std::vector<double> by_vertex) const {
    if (border != nullptr) border->complete(by_vertex);
    return by_vertex;
  }
  /// The sum of the weights at each vertex.
  std::vector<double> degrees(const Graph& graph) const { return completed(row_sums(graph)); }
  /// The sum of a value over the whole piece.
  double total(std::span<const double> by_vertex) const {
    return job.ranks().sum(sum_of(by_vertex.first(border != nullptr ? border->own_vertices() : size())));
  }
  /// The largest magnitude in the whole piece.
  double largest(std::span<const double> values) const {
    return job.ranks().largest(detail::largest_magnitude(as_column(values)));
  }
};

/// New samples on their way into a piece.
struct Arrivals {
  const Finder& find;            ///< Searches from the new samples to the training rows.
  const Neighbors& to_rows;      ///< The new samples' edges to the training rows.
  const Neighbors& to_vertices;  ///< The edges of `to_rows`, with the piece's vertices as their columns.
};

/// Gives new samples their entries in a piece's vectors.
class Extension {
 public:
  /// Lets a model own any method's extension through this class.
  virtual ~Extension() = default;
  /// One row for each new sample, with a column for each of the piece's `vectors`.
  virtual Array<double> extend(const Arrivals& arrivals, ConstView vectors) const = 0;
  /// Writes what the extension needs, for a model file.
  virtual void save(Archive& archive) const = 0;
};

/// What a graph method makes of one piece. Axis j of a piece is scales[j] times column j of the vectors.
struct PieceEmbedding {
  Array<double> vectors = {};                       ///< One row a vertex, and one column an axis.
  std::vector<double> eigenvalues = {};             ///< The value behind each axis. Spare ones may follow.
  std::vector<double> scales = {};                  ///< The factor from each vector to its axis.
  std::shared_ptr<const Extension> extension = {};  ///< Gives new samples their entries in the vectors.
  SolverReport diagnostics = {};                    ///< The solver's strategy and residuals.
  bool underdetermined = false;    ///< Whether the edges are too few to fix the vectors, so that `fit` tries more.
  std::vector<double> rates = {};  ///< For a walk, the share of each mode that one step takes away.
};

}  // namespace eigenweave
