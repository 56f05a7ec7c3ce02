#pragma once

#include "io/table/layout.hpp"

// The stages of reading a table, which other forms of text share.

namespace eigenweave::io {

Dataset read_table(std::string_view content, const TableOptions& options, const Job& job);

/// The samples in records whose columns are known.
Dataset read_records(std::vector<Record> records, const Dialect& dialect, std::span<const Column> columns,
                     bool drop_incomplete, const Job& job);

/// Adds the row names and the labels, and a note for each column that is not used as data.
void add_texts(Dataset& table, std::span<const Record> records, std::span<const Column> columns, char separator,
               const Job& job);

/// Leaves out a last row that is, and says that it is, the sum of the others.
void leave_out_totals(Dataset& table, std::vector<Record>& records);

/// Notes a column that only counts the rows, and marks a table that looks like distances or a graph.
void add_doubts(Dataset& table, std::span<const Column> columns);

}  // namespace eigenweave::io
