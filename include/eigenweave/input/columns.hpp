#pragma once

#include <cmath>
#include <vector>

#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/input/data.hpp>

namespace eigenweave {

/// Each column's mean and standard deviation, which divides by n. They are right for any offset and units.
struct ColumnMoments {
  std::vector<double> means;       ///< One for each column, in its own units.
  std::vector<double> deviations;  ///< The root mean square offset of each column from its mean.

  /// Whether a column varies by more than the rounding of its mean.
  bool varies(Index column) const;
  /// Whether any column varies by more than the rounding of its mean.
  bool any_varies() const;

  /// The root mean square distance over the pairs of different rows. Its square must not overflow.
  double root_mean_square_distance(Index rows) const {
    return std::sqrt(2 * dot(deviations, deviations) * static_cast<double>(rows) / static_cast<double>(rows - 1));
  }
};

/// Measures every column in one pass, over all ranks. One with a NaN or an infinity gets a deviation that is not
/// finite.
ColumnMoments column_moments(const Data& data, const Job& job);

/// The columns that swamp the others, largest first, which is a sign of unlike units: those with over 100 times the
/// median variance, provided that three columns hold over 90% of the total. Empty for most data.
/// @{
std::vector<Index> dominant_columns(const ColumnMoments& moments);
std::vector<Index> dominant_columns(const Data& data, const Job& job);
/// @}

/// The map from x to (x - mean) * factor in each column, after which squares neither cancel nor overflow.
struct Centering {
  std::vector<double> means;    ///< What is subtracted from each column.
  std::vector<double> factors;  ///< What each column is then multiplied by.
  /// Whether the offsets and units are so mild that sums of products may be taken first and centred afterwards.
  bool is_mild = false;

  /// The variance of each column after this map, given its moments before.
  std::vector<double> variances(const ColumnMoments& moments) const;

  /// Centres, and scales all columns by one power of two, so that shapes are kept.
  static Centering uniform(const ColumnMoments& moments);
  /// Centres, and gives unit variance to each column that varies. The others become zero.
  static Centering standardizing(const ColumnMoments& moments);
  /// standardizing() if `standardize`, and otherwise uniform().
  static Centering of(const ColumnMoments& moments, bool standardize) {
    return standardize ? standardizing(moments) : uniform(moments);
  }
};

}  // namespace eigenweave
