#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/neighbors/finder.hpp>

// On a long manifold the second mode of a walk is often the first one again at twice the frequency.

namespace eigenweave {

/// Which of a walk's modes become the axes.
enum class Axes {
  leading,      ///< The slowest, as the method is defined.
  independent,  ///< The slowest that are not functions of earlier ones (Dsilva and others, 2018).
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

/// Up to `count` modes, of which none is a function of those before it. A new direction and its product with an old one
/// have nearly one eigenvalue. Of two such modes the more even one is taken, which is the nearer to the direction.
inline std::vector<Vertex> independent_modes(ConstView modes, std::span<const double> values, Index count,
                                             const Job& job) {
  const auto peakedness = [&](Index mode) {
    const std::vector<double> squares = powers(Array<double>(modes.middle_cols(mode, 1)).values(), 2);
    return dot(squares, squares) / std::pow(sum_of(squares), 2);
  };
  std::vector<Vertex> kept{0};
  const auto is_new = [&](Vertex mode) { return novelty(modes, kept, mode, job) > 0.4; };
  for (Vertex mode = 1; mode < modes.cols && std::ssize(kept) < count; ++mode) {
    if (!is_new(mode)) continue;
    const Vertex next = mode + 1;
    const bool has_rival = next < modes.cols && values[next] < 1.2 * values[mode] && is_new(next);
    kept.push_back(has_rival && peakedness(next) < peakedness(mode) ? next : mode);
    if (kept.back() == next && std::ssize(kept) < count && is_new(mode)) kept.insert(kept.end() - 1, mode);
    mode = kept.back();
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
