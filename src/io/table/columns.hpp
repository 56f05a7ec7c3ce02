#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/table/row.hpp"

// What each column of a table is for.

namespace eigenweave::io {

/// `text` and `blank` are found from the content, so a number in such a column is a fault. The rest may hold anything.
enum class Role {
  numbers,
  text,
  blank,
  groups,  ///< Classes or identifiers that do not name the rows.
  row_names,
  labels,
  ignored
};

struct Column {
  Index position = 0;
  Role role = Role::blank;
  std::string heading = {};
  bool holds_numbers = role == Role::numbers;  ///< Whatever role it is given later.

  /// "column 'height'", or "column 3".
  std::string describe() const;
  /// What an option calls it.
  std::string key() const;
};

std::vector<Column> columns_in_role(std::span<const Column> columns, Role role);

/// Such as "Id", "sample_id" and "rownames".
bool is_id_heading(std::string_view heading);
/// Such as "source" and "target".
bool are_end_headings(std::string_view first, std::string_view second);

/// Picks the row names and the labels by the headings and the first rows, and then follows the options.
void assign_roles(std::vector<Column>& columns, std::span<const Row> rows, bool has_header,
                  const TableOptions& options);

/// Follows --ignore-columns and --label-column.
void apply_column_options(std::vector<Column>& columns, const TableOptions& options);

}  // namespace eigenweave::io
