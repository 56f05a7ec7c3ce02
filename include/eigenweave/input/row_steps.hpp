#pragma once

#include <eigenweave/input/input.hpp>

// Passes over finite features that treat each row alone. Sparse rows stay sparse, and floats stay floats.

namespace eigenweave::detail {

/// Calls `use(row, values)` in parallel. Of a sparse row it gets the stored values only.
void for_each_row(const Data& features, const Job& job, FunctionRef<void(Index, std::span<const double>)> use);
/// The features after `change(row, values)`, which likewise gets only stored values unless it `fills_zeros`.
Data with_changed_rows(const Data& features, bool fills_zeros, const Job& job,
                       FunctionRef<void(Index, std::span<double>)> change);

std::vector<double> row_totals(const Data& features, const Job& job);
/// Refuses the first negative value by its place. `user` is what needs amounts.
void check_amounts(const Input& input, std::string_view user, const Job& job);
/// Refuses the first row whose total is zero.
void check_no_empty_row(std::span<const double> totals, std::string_view user);

}  // namespace eigenweave::detail
