#pragma once

#include <vector>

#include <eigenweave/evaluate/common_space.hpp>
#include <eigenweave/input/archive.hpp>

namespace eigenweave {

/// `Matches` without Eigen.
struct PlainMatches {
  Array<Vertex> rows;    ///< For each probe, its best rows, the best first.
  Array<double> scores;  ///< The Score of each of those rows. Higher is better.
};

/// `Gallery` without Eigen. It holds each row twice: in float, by columns, for one quick pass that rules most out, and
/// in double to decide among the rest.
class GalleryRows {
 public:
  /// An empty gallery. An automatic score is settled by the first rows that are added.
  explicit GalleryRows(Score score = Score::automatic) : score_(score) {}

  /// How many rows have been added.
  Index size() const { return size_; }
  /// How many coordinates each row has.
  Index axes() const { return axes_; }
  /// The measure by which rows are matched.
  Score score() const { return score_; }

  /// Appends rows of coordinates, in time that does not grow with the gallery.
  void add(const Input& coordinates, const Job& job);
  /// The best `count` rows for each probe, or all rows if they are fewer.
  PlainMatches search(const Input& probes, Index count, const Job& job) const;

  /// The gallery as a file stores it.
  Archive save() const;
  /// The gallery that save() wrote. Throws InvalidInput if the archive is damaged or holds no gallery.
  static GalleryRows restore(const Archive& archive);

 private:
  class Probe;

  Array<double> admitted(const Input& coordinates, std::string_view what, const Job& job) const;
  Index screen_width() const { return axes_ + (score_ == Score::euclidean ? 1 : 0); }
  double write_screened(std::span<const double> row, View<float> out) const;

  Score score_;
  Index size_ = 0;
  Index axes_ = 0;
  Buffer<double> exact_;  // Of length 1 under the cosine.
  Buffer<float> screen_;  // Tiles of rows, each by columns.
  std::vector<double> origin_;
  double unit_ = 1;
  double longest_ = 0;  // Of the screened rows.
};

}  // namespace eigenweave
