#pragma once

#include <optional>
#include <span>
#include <string>

#include <eigenweave/io/read.hpp>

#include "io/table/records.hpp"

namespace eigenweave::io {

enum class CellKind { number, text, missing };

/// How a table spells its cells and numbers.
struct Dialect {
  char separator = ',';
  char decimal = '.';
  bool grouped = false;  ///< Whether the other of '.' and ',' may group thousands: only once the decimal is certain.

  /// Nothing for text, a missing value, NaN or infinity.
  std::optional<double> number(const Cell& cell) const;
  CellKind kind_of(const Cell& cell) const;
  std::string describe() const;
};

/// The dialect that makes numbers of most of the table. Refuses if its numbers can be read in two ways.
Dialect find_dialect(std::string_view content, const TableOptions& options);

/// For text that may hold no numbers: the first of tab, semicolon, bar, comma and spaces that splits most records.
char separator_of_words(std::string_view content, Index skip_lines);

/// The records that are not comments, or all of them if every one starts like a comment.
std::vector<Record> without_comments(std::span<const Record> records);

}  // namespace eigenweave::io
