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
  static constexpr std::string_view name = "smacof";  ///< What reports and the program call the method.
  static constexpr Keeps keeps = Keeps::lengths;      ///< The values of the given distances count.

  Index dimensions = 2;  ///< How many axes to find.
  /// How much each pair counts, as a symmetric matrix such as `as_input(matrix)`. By default all are 1.
  Input weights = {};
  /// How many descents to try; those after the first are random. Raise it to look for a lower minimum.
  Index starts = 1;
  std::optional<bool> standardize = false;  ///< Whether to scale columns to variance 1.

  /// How many descents to try, which is `starts` for any number of rows.
  Index starts_for(Index /*rows*/) const { return starts; }
};

}  // namespace eigenweave
