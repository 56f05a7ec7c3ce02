#pragma once

#include <optional>
#include <vector>

#include <eigenweave/algebra/upper_strips.hpp>
#include <eigenweave/input/archive.hpp>

// Classical scaling of a kernel of distances, exactly or from landmarks. MDS, kernel PCA and Isomap share it.

namespace eigenweave::detail {

/// A function of the distance over `unit`: minus half its square, or the Gaussian.
struct Kernel {
  bool gaussian = false;
  double unit = 1;

  /// In place.
  void apply(View<double> distances) const;
  /// The unit of the axes.
  double length() const { return gaussian ? 1 : unit; }
};

/// Takes a sample's distances to the anchors, which are all rows or the landmarks, to its coordinates.
struct Triangulation {
  Kernel kernel;
  Array<double> weights;  ///< One row an anchor.
  std::vector<double> origin;

  /// Overwrites the distances.
  Array<double> locate(View<double> distances, const Job& job) const;
  void save(Archive& archive) const;
  static Triangulation restore(const Archive& archive, Index anchors, Index axes);
};

struct Scaling {
  Array<double> coordinates;  ///< An axis with no positive eigenvalue is zero.
  std::vector<double> eigenvalues;
  Triangulation triangulation;
};

/// Keeps a tile's lines from sharing cache sets.
constexpr Index strip_padding = 8;

/// Gives the kernel's values for `height` rows from `top` and `width` columns from `left`, on or above the diagonal
/// tile. `left` is a multiple of strip_width. It may use the buffer, which has room for the tile and for
/// strip_padding more entries a column.
using TileReader = FunctionRef<ConstView(Index top, Index left, Index height, Index width, double* buffer)>;

constexpr double double_noise = 1e-12;

/// Eigenvalues up to `noise` times the largest count as zero. Reports the figure "variance_share".
Scaling scale_exactly(Index size, const Kernel& kernel, TileReader read, Index dimensions, double noise, Job& job);

/// The distances from some rows to all.
struct Landmarks {
  std::vector<Vertex> rows;
  Index sampled = 0;       ///< This many of the first are a fair sample.
  Dense<float> distances;  ///< One row a landmark, divided by `unit`.
  double unit = 1;
};

/// How many landmarks to use; none means the exact method.
std::optional<Index> landmark_count(std::optional<Index> asked, Index rows, Index dimensions);

/// Most are a seeded sample, spread evenly over the order of `keys` so that the rows' order does not matter. The rest
/// are the rows farthest from those. `measure(rows, out)` gives some rows' distances to all.
Landmarks choose_landmarks(std::span<const double> keys, Index count,
                           FunctionRef<void(std::span<const Vertex>, View<double>)> measure, const Job& job);

/// Scales the landmarks, triangulates every row, and takes the principal axes of the result.
Scaling scale_from_landmarks(const Landmarks& landmarks, const Kernel& kernel, Index dimensions, Job& job);

}  // namespace eigenweave::detail
