#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <eigenweave/core/array.hpp>
#include <eigenweave/core/ranks.hpp>

// Passes over vectors and matrices. They are compiled, so that the mathematics in the headers is quick in a debug
// build too.

namespace eigenweave {

/// Adds up the values; 0 if there are none.
double sum_of(std::span<const double> values);
/// The smallest of the values, of which there must be at least one.
double least_of(std::span<const double> values);
/// The inner product of two spans of one length.
double dot(std::span<const double> left, std::span<const double> right);
/// Whether no entry is NaN or infinite.
bool all_finite(ConstView matrix);

/// The first place on or below the diagonal that is not finite, or differs from its opposite by over `tolerance`.
std::optional<std::pair<Index, Index>> first_asymmetry(ConstView matrix, double tolerance);

/// Each value raised to `exponent`.
std::vector<double> powers(std::span<const double> values, double exponent);

/// Multiplies every entry by `factor`, in place.
void scale(View<double> matrix, double factor);
/// Multiplies row i by factors[i], in place.
void scale_rows(View<double> matrix, std::span<const double> factors);
/// Multiplies column j by factors[j], in place.
void scale_columns(View<double> matrix, std::span<const double> factors);

/// Adds factor * from to `to`, which has the same shape.
void add_scaled(double factor, ConstView from, View<double> to);

/// Subtracts from * diag(factors) from `to`.
void subtract_scaled_columns(ConstView from, std::span<const double> factors, View<double> to);

/// Lowers each value of `to` to the matching one of `from`, where that is less.
void keep_least(std::span<const double> from, std::span<double> to);

/// Writes factor * (scale * in)^2, entry by entry, to `out`, which may be `in`. Both have contiguous rows, or both
/// contiguous columns.
/// @{
void scale_squares(ConstView in, double scale, double factor, View<double> out);
void scale_squares(View<const float> in, double scale, double factor, View<double> out);
/// @}

/// Turns one point's inner products with others into squared distances, given their squared lengths.
void to_squared_distances(std::span<double> products, double own, std::span<const double> others);

/// Turns each square into exp(-rate * square). One that rounding made negative counts as zero.
void gaussian_of_squares(std::span<double> squares, double rate);

/// Turns each square into exp(-square) - 1.
void gaussian_less_one_of_squares(std::span<double> squares);

/// Each column's entry of largest magnitude.
std::vector<double> column_extremes(ConstView matrix, const Ranks& ranks = Ranks::alone());

/// About how many rows hold each column's sum of squares: its square over the sum of fourth powers.
std::vector<double> effective_rows(ConstView matrix, const Ranks& ranks = Ranks::alone());

/// For each column, the sign that makes its entry of largest magnitude positive.
std::vector<double> column_signs(ConstView matrix);

/// Subtracts each column's mean in place, and returns the means.
std::vector<double> center_columns(View<double> matrix, const Ranks& ranks = Ranks::alone());

/// Subtracts the means of the columns and then of the rows, which gives H matrix H for the centring matrix H.
inline void center_both_ways(View<double> matrix) {
  center_columns(matrix);
  center_columns(matrix.transposed());
}

}  // namespace eigenweave
