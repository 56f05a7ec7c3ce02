#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/neighbors/finder.hpp>
#include <eigenweave/solve/problems.hpp>

// On a long manifold the second mode of a walk is often the first one again at twice the frequency.

namespace eigenweave {

/// Which of a walk's modes become the axes.
enum class Axes {
  leading,      ///< The slowest modes, as the method is defined.
  independent,  ///< The slowest modes that are not functions of earlier ones (Dsilva and others, 2018).
};

namespace detail {

/// The share of a mode's variance that the mean over each row's nearest rows in some other modes leaves unexplained.
inline double novelty(ConstView modes, std::span<const Vertex> earlier, Index mode, const Job& job) {
  constexpr Index neighbors = 3;
  const Index step = groups_of(200 * std::min<Index>(std::ssize(earlier), 8), modes.rows);
  Array<double> some(ConstView{modes.data, groups_of(step, modes.rows), modes.cols, step * modes.row_stride});
  scale(some, 1 / unit_of(some));
  center_columns(some);
  const Array<double> known = select_columns(some, earlier);
  Job trial = job.aside();
  Lists near = Finder(Samples(known, trial), trial).nearest(neighbors).known_to_be<Order::any>();
  copy(ones(near.entries()), as_column(near.values));

  const Array<double> own(some.view().middle_cols(mode, 1));
  Array<double> misfit(own.rows(), 1);
  multiply(near, own, misfit, trial);
  add_scaled(-neighbors, own, misfit);
  // The mean of unrelated rows adds its own variance to the misfit.
  return dot(misfit.values(), misfit.values()) / dot(own.values(), own.values()) / (neighbors * (neighbors + 1));
}

/// A new direction and its product with an old one have nearly one eigenvalue, so their modes mix. This turns a mode
/// and the next in their plane until the first has the least fourth moment, as the direction alone has.
inline void unmix(Eigenpairs& modes, Index first, const Job& job) {
  constexpr Index angles = 180;
  const View<double> both = modes.vectors.view().middle_cols(first, 2);
  Array<double> some(ConstView{both.data, std::min<Index>(both.rows, 2000), 2,
                               std::max<Index>(both.rows / 2000, 1) * both.row_stride});
  scale(some, 1 / unit_of(some));
  Array<double> directions(angles, 2);
  for (Index i = 0; i < angles; ++i) {
    directions(i, 0) = std::cos(std::numbers::pi * static_cast<double>(i) / angles);
    directions(i, 1) = std::sin(std::numbers::pi * static_cast<double>(i) / angles);
  }
  Array<double> squares = product(some, directions.view().transposed(), job);
  scale_squares(squares, 1, 1, squares);
  const Vertex best = least_first(column_dots(squares, squares, job), 1).front();
  Array<double> turn(2, 2, directions(best, 0));
  turn(1, 0) = directions(best, 1);
  turn(0, 1) = -directions(best, 1);
  copy(product(both, turn, job).view(), both);
  const double shift = turn(1, 0) * turn(1, 0) * (modes.values[first + 1] - modes.values[first]);
  modes.values[first] += shift;
  modes.values[first + 1] -= shift;
}

/// Up to `count` modes, of which none is a function of those before it. It unmixes those that need it.
inline std::vector<Vertex> independent_modes(Eigenpairs& modes, Index count, const Job& job) {
  std::vector<Vertex> kept{0};
  const auto is_new = [&](Index mode) { return novelty(modes.vectors, kept, mode, job) > 0.4; };
  for (Vertex mode = 1; mode < modes.vectors.cols() && std::ssize(kept) < count; ++mode) {
    if (!is_new(mode)) continue;
    const Index next = mode + 1;
    if (next < modes.vectors.cols() && modes.values[next] < 1.15 * modes.values[mode] && is_new(next))
      unmix(modes, mode, job);
    kept.push_back(mode);
  }
  return kept;
}

/// Later axes are seldom looked at alone, and a few rows cannot tell.
inline void note_harmonics(ConstView modes, Job& job) {
  for (Index mode = 1; mode < std::min<Index>(modes.cols, 3) && modes.rows >= 100; ++mode) {
    if (!(novelty(modes.middle_cols(0, mode + 1), all_rows(mode), mode, job) < 0.1)) continue;
    job.note(text("axis ", mode + 1, " is a harmonic: the earlier axes nearly fix it, so it shows no new direction; ",
                  "set axes to independent to skip such axes"));
    return;
  }
}

}  // namespace detail

}  // namespace eigenweave
