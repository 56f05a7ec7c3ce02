#pragma once

#include "io/table/columns.hpp"

namespace eigenweave::io {

/// Where a list of pairs has its two names and its value.
struct PairLayout {
  Dialect dialect;
  std::array<Index, 2> ends = {0, 1};
  std::optional<Index> value = {};
  bool has_attributes = false;  ///< NetworkX's {'weight': 2} after the names.
  bool has_text_names = false;
  Index width = 2;
  Index first_line = 1;
  bool may_start_with_header = false;  ///< If its names occur nowhere else.

  /// A line that starts with '#' or '%', unless it is a whole pair whose first name does.
  bool is_comment(const Record& record) const;
};

/// Nothing if the text is not a list of pairs. Refuses one whose columns leave a choice.
std::optional<PairLayout> find_pair_layout(std::string_view content, const TableOptions& options);

}  // namespace eigenweave::io
