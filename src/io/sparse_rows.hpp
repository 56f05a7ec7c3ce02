#pragma once

#include <span>

#include <eigenweave/algebra/sparse.hpp>

// Sparse matrices from what a file says, which cannot be trusted.

namespace eigenweave::io {

/// Refuses a sparse matrix that cannot be built within the limits.
void require_sparse_memory(Index rows, Index cols, double entries, const Job& job);

/// Compressed rows with their columns put in order and repeats summed. Refuses positions that lie outside the matrix.
Sparse checked_rows(Index rows, Sparse stored, const Job& job);

/// The same from a row and a column for each value.
Sparse from_coordinates(Index rows, Index cols, std::span<const Vertex> row_of, std::span<const Vertex> column_of,
                        std::span<const double> values, const Job& job);

}  // namespace eigenweave::io
