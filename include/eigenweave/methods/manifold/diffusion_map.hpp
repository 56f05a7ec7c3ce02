#pragma once

#include <cmath>

#include <eigenweave/model/fit.hpp>

namespace eigenweave {
namespace detail {

inline void check_diffusion_time(double time) {
  if (!(time >= 0 && std::isfinite(time))) refuse("time is ", time, "; it must be zero or more");
}

inline double diffusion_scale(double eigenvalue, double time) {
  return eigenvalue > 1e-12 ? std::pow(eigenvalue, time) : 0;
}

}  // namespace detail

/// Diffusion map (Coifman and Lafon, 2006). With q the row sums of the kernel K, K' = K / (q q')^alpha and
/// P = D^-1 K'. The axes are lambda^time * psi for P's largest eigenvalues after the 1, where psi has mean square 1
/// under the stationary distribution.
template <EdgeRule Edges = Neighborhood, WeightRule Weights = HeatKernel>
struct BasicDiffusionMap {
  static constexpr std::string_view name = "diffusion";       ///< What reports and the program call the method.
  static constexpr Geometry geometry = Geometry::affinities;  ///< The method reads the weights along the edges.

  Index dimensions = 2;  ///< How many axes to find.
  Edges graph = {};      ///< The edge rule, which says which rows are neighbours.
  /// Steps of the walk. It only rescales the axes: a longer time shrinks the later ones. See at_time().
  double time = 1;
  double alpha = 1;                   ///< From 0, which keeps the sampling density's influence, to 1, which removes it.
  Weights kernel = {};                ///< The weight rule, which says how much each edge counts.
  Pieces pieces = Pieces::automatic;  ///< What to do if the graph is not connected.
  std::optional<bool> standardize = false;  ///< Whether to scale columns to variance 1.
  Axes axes = Axes::leading;                ///< Whether to skip modes that only repeat earlier ones.
  std::optional<Index> root = {};           ///< The row from which to measure pseudotime, for the report's annotations.
  std::optional<Index> clusters = {};       ///< How many spectral clusters to find, for the report's annotations.

  /// Throws InvalidInput if `time` or `alpha` is out of range.
  void check(const Samples& /*samples*/, const Job& /*job*/) const {
    detail::check_diffusion_time(time);
    if (!(alpha >= 0 && alpha <= 1)) refuse("alpha is ", alpha, "; it must be from 0 to 1");
  }

  /// The diffusion coordinates of one connected piece.
  PieceEmbedding embed(const Piece& piece) const {
    Affinities weights = affinities_of(piece, kernel);
    std::vector<double> density = piece.degrees(weights.edges);
    add_scaled(1, as_column(weights.diagonal), as_column(density));
    scale(as_column(density), 1 / piece.largest(density));
    const std::vector<double> correction = powers(density, -alpha);
    scale_both_sides(weights.edges, correction, piece.job);
    scale_rows(as_column(weights.diagonal), powers(correction, 2));

    std::vector<double> degrees = piece.degrees(weights.edges);
    add_scaled(1, as_column(weights.diagonal), as_column(degrees));
    PieceEmbedding modes = walk_modes(piece, std::move(weights), degrees, correction);
    scale(modes.vectors, std::sqrt(piece.total(degrees)));
    for (double& value : modes.eigenvalues) value = 1 - value;
    for (std::size_t axis = 0; axis < modes.scales.size(); ++axis) {
      modes.scales[axis] = detail::diffusion_scale(modes.eigenvalues[axis], time);
    }
    return modes;
  }
};

/// The diffusion map with the library's own rules. BasicDiffusionMap has the options.
using DiffusionMap = BasicDiffusionMap<>;

/// A fitted diffusion map at another time, without a new fit. Throws InvalidInput for any other model.
template <class Scalar>
Model<Scalar> at_time(const Model<Scalar>& model, double time) {
  const Fitted fitted = model.fitted();
  const auto* mapping = dynamic_cast<const detail::AtlasMapping*>(fitted.mappings.front().get());
  if (fitted.report.method != DiffusionMap::name || mapping == nullptr) {
    refuse("only a diffusion map has a time; this is ", fitted.report.method);
  }
  detail::check_diffusion_time(time);
  Placement placed = mapping->rescaled([time](double value) { return detail::diffusion_scale(value, time); });
  return Model<Scalar>({std::move(placed.axes), {placed.mappings.front()}, fitted.report});
}

}  // namespace eigenweave
