#pragma once

#include <eigenweave/io/read.hpp>

// Distances and affinities, in the forms that people keep them in. Each reader gives a square matrix of that kind.

namespace eigenweave::io {

/// A line with the count, then a name and its row, whole or cut at the diagonal. mothur writes the same.
bool is_phylip(std::string_view content);
Dataset read_phylip(std::string_view content, const ReadOptions& options, const Job& job);

/// Two names and perhaps a value on each line. Nothing if the text has another form.
std::optional<Dataset> read_if_pair_list(std::string_view content, const ReadOptions& options, const Job& job);

/// A table of the whole matrix, of one triangle, or of a triangle as one column.
Dataset read_square_table(std::string_view content, const ReadOptions& options, const Job& job);

/// For what another format's reader gave. A whole matrix is neither copied nor read through.
void make_pairwise(Dataset& samples, const ReadOptions& options, const Job& job);

/// Arranges the entries as a square whose columns follow its rows, and mends the names to fit. What is not given is
/// NaN, before and after.
Array<double> arranged_square(Array<double> given, Dataset& samples, const Job& job);

/// Fills a square's gaps from across its diagonal, and makes it the samples' data. If it was `printed`, entries that
/// differ from their opposites by rounding are averaged.
void fill_square(Array<double> square, bool printed, Dataset& samples, const ReadOptions& options, const Job& job);

}  // namespace eigenweave::io
