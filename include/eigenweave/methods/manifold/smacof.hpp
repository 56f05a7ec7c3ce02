#pragma once

#include <optional>
#include <string_view>

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Metric multidimensional scaling (de Leeuw, 1977): the points whose distances d have the least sum of
/// w (given - d)^2, from the classical solution downhill. A distance that is NaN, or absent from a sparse matrix, is
/// missing. Time and memory are quadratic in the rows.
///
/// Reports the figure "stress": the root of that sum over the sum of w given^2.
struct Smacof {
  static constexpr std::string_view name = "smacof";
  static constexpr Keeps keeps = Keeps::lengths;

  Index dimensions = 2;
  Input weights = {};  ///< A symmetric matrix with one for each pair, such as `as_input(matrix)`. By default all are 1.
  Index starts = 1;    ///< Those after the first are seeded and random. Raise it to look for a lower minimum.
  std::optional<bool> standardize = false;

  Index starts_for(Index /*rows*/) const { return starts; }
};

}  // namespace eigenweave
