#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <eigenweave/core/array.hpp>

// Passes over vectors and matrices. They are compiled, so that the mathematics in the headers is quick in a debug
// build too.

namespace eigenweave {

double sum_of(std::span<const double> values);
double least_of(std::span<const double> values);
double dot(std::span<const double> left, std::span<const double> right);
bool all_finite(ConstView matrix);

/// The first place below the diagonal, or on it, that is not finite or differs from its opposite by more than that.
std::optional<std::pair<Index, Index>> first_asymmetry(ConstView matrix, double tolerance);

std::vector<double> powers(std::span<const double> values, double exponent);

void scale(View<double> matrix, double factor);
void scale_rows(View<double> matrix, std::span<const double> factors);
void scale_columns(View<double> matrix, std::span<const double> factors);

/// to += factor * from
void add_scaled(double factor, ConstView from, View<double> to);

/// to -= from * diag(factors)
void subtract_scaled_columns(ConstView from, std::span<const double> factors, View<double> to);

/// to = min(to, from)
void keep_least(std::span<const double> from, std::span<double> to);

/// out = factor * (scale * in)^2. `in` may be `out`. Both have contiguous rows, or both contiguous columns.
void scale_squares(ConstView in, double scale, double factor, View<double> out);
void scale_squares(View<const float> in, double scale, double factor, View<double> out);

/// Turns one point's inner products with others into squared distances, given their squared lengths.
void to_squared_distances(std::span<double> products, double own, std::span<const double> others);

/// Turns each square into exp(-rate * square). One that rounding made negative counts as zero.
void gaussian_of_squares(std::span<double> squares, double rate);

/// Turns each square into exp(-square) - 1.
void gaussian_less_one_of_squares(std::span<double> squares);

/// Each column's entry of largest magnitude.
std::vector<double> column_extremes(ConstView matrix);

/// About how many rows hold each column's sum of squares: its square over the sum of fourth powers.
std::vector<double> effective_rows(ConstView matrix);

/// For each column, the sign that makes its entry of largest magnitude positive.
std::vector<double> column_signs(ConstView matrix);

/// Returns the means that it subtracted.
std::vector<double> center_columns(View<double> matrix);

/// H matrix H, where H centres.
inline void center_both_ways(View<double> matrix) {
  center_columns(matrix);
  center_columns(matrix.transposed());
}

}  // namespace eigenweave
