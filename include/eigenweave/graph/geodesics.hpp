#pragma once

#include <span>

#include <eigenweave/algebra/upper_strips.hpp>
#include <eigenweave/graph/builders.hpp>

namespace eigenweave {

/// Shortest paths in a symmetric graph of edge lengths. Vertices out of reach are infinitely far.
class Geodesics {
 public:
  static constexpr Index lanes = strip_width;  ///< How many sources from_sources() takes at once.

  /// Takes over a symmetric graph whose values are lengths, none negative.
  explicit Geodesics(Lists lengths);

  /// The graph whose paths are measured.
  const Lists& lengths() const { return lengths_; }

  /// The distances from one vertex to all.
  void from_vertex(Vertex source, std::span<double> distances) const;

  /// Lowers the distances to those of any shorter paths through the seeds, each a vertex and its distance. It stops at
  /// about the distance `horizon`, and returns the seeds from which to go on.
  std::vector<Entry> shorten(std::span<const Entry> seeds, std::span<double> distances,
                             double horizon = detail::infinity) const;

  /// The distances from up to `lanes` sources at once, into a table of one row a vertex and `lanes` columns. Source j
  /// enters the graph along the edges in row first + j of `entries`. This is several times quicker than one source at a
  /// time if the sources lie close together.
  void from_sources(SparseView entries, Index first, Array<double>& table) const;

  /// The distances between all pairs, in float or double. The vertices should be numbered in `ball_order`.
  template <class T>
  UpperStrips<T> between_all(const Job& job) const;

 private:
  Lists lengths_;
  double bucket_width_;
};

/// The shortest paths from some new vertices, which enter along their `edges`, to each row of a table of paths in
/// `unit`.
Array<double> paths_through(SparseView edges, Range sources, View<const float> table, double unit);

/// An order of the vertices in which each run of Geodesics::lanes lies close together.
std::vector<Vertex> ball_order(const Graph& graph);

}  // namespace eigenweave
