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

/// For each column, the sign that makes its entry of largest magnitude positive.
std::vector<double> column_signs(ConstView matrix);

/// Returns the means that it subtracted. Needs contiguous rows.
std::vector<double> center_columns(View<double> matrix);

}  // namespace eigenweave
