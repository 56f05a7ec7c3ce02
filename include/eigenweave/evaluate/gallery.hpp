#pragma once

#include <utility>

#include <eigenweave/evaluate/gallery_rows.hpp>
#include <eigenweave/input/adapters.hpp>

namespace eigenweave {

/// The best reference rows of some queries. One row for each query, best match first. Equal scores go to the lower
/// reference row.
struct Matches {
  MatrixOf<Vertex> rows;  ///< The numbers of the best reference rows, from 0.
  Matrix scores;          ///< The Score of each of those rows. Higher is better.

  /// Copies plain matches into Eigen matrices.
  static Matches from(const PlainMatches& plain) {
    return {to_eigen<Vertex, Vertex>(plain.rows), to_eigen(plain.scores)};
  }
};

/// Reference rows in a common space, prepared once for many probes. It owns its rows. Several threads may match at
/// once, while none adds.
class Gallery {
 public:
  /// An empty gallery.
  explicit Gallery(Score score = Score::automatic) : rows_(score) {}
  /// Takes over rows that were prepared or restored without Eigen.
  explicit Gallery(GalleryRows rows) : rows_(std::move(rows)) {}

  /// How many rows have been added.
  Index size() const { return rows_.size(); }

  /// Appends rows of coordinates, which are numbered on from `size()`. A vector is one row.
  void add(const SampleSet auto& coordinates, const Context& context = {}) {
    rows_.add(as_input(coordinates), Job(context));
  }

  /// The best `count` rows for each probe, exactly. One probe takes one pass over the gallery, on the calling thread.
  Matches match(const SampleSet auto& probes, Index count = 5, const Context& context = {}) const {
    return Matches::from(rows_.search(as_input(probes), count, Job(context)));
  }

  /// The gallery without Eigen.
  const GalleryRows& rows() const { return rows_; }

 private:
  GalleryRows rows_;
};

}  // namespace eigenweave
