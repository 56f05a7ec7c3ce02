#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Non-metric multidimensional scaling (Kruskal, 1964): as `Smacof`, but the distances are fitted to whatever lengths
/// have the order of the given ones. Tied pairs may differ. Time and memory are quadratic in the rows.
///
/// Reports the figure "stress", which is Kruskal's stress-1.
struct Nmds {
  static constexpr std::string_view name = "nmds";  ///< What reports and the program call the method.
  static constexpr Keeps keeps = Keeps::order;      ///< Only the ranks of the given distances count.

  Index dimensions = 2;  ///< How many axes to find.
  /// How many descents to try, the first from the classical solution. Few rows have many minima, so by default they get
  /// up to 20.
  std::optional<Index> starts = {};
  std::optional<bool> standardize = false;  ///< Whether to scale columns to variance 1.

  /// `starts` if it is given, and otherwise 1 + 20,000 / rows^2, at most 20.
  Index starts_for(Index rows) const { return starts.value_or(std::min<Index>(20, 1 + 20'000 / rows / rows)); }
};

}  // namespace eigenweave
