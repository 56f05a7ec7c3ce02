#pragma once

#include <eigenweave/input/input.hpp>

// The checks and notes that every non-linear fit shares.

namespace eigenweave::detail {

void check_dimensions(Index dimensions, Index rows);

[[noreturn]] void refuse_equal_rows(Index rows);

void note_unused_labels(const Input& input, Job& job);
void note_dominant_columns(const Input& input, std::span<const Index> dominant, Job& job);

/// Notes labels that go unused, and columns that decide every distance.
void diagnose_input(const Input& input, bool standardized, Job& job);

/// Notes axes that are zero, and a cut through a cluster of eigenvalues. Pads the report's eigenvalues with zeros.
void diagnose_axes(ConstView embedding, Job& job);

/// Notes the first axis on which a few rows hold nearly all the variance, and what they may be.
void diagnose_concentration(ConstView vectors, std::string_view suspicion, Job& job);

}  // namespace eigenweave::detail
