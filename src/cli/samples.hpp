#pragma once

#include <eigenweave/core/error.hpp>
#include <eigenweave/io/plot.hpp>

#include "cli/workspace.hpp"
#include "io/strings.hpp"

namespace eigenweave::cli {

/// The samples as --precomputed and --metric describe them. Refuses to take what looks like distances or a graph for
/// features, unless it is told to.
Input input_of(const io::Dataset& samples, const Arguments& arguments);

/// The same after the steps of --prepare, for a command that fits nothing.
Input prepared_input_of(const io::Dataset& samples, const Arguments& arguments, Job& job);

/// Calls `use`, and words a refusal of one of the samples by its number in the file and its name.
auto naming_rows(const io::Dataset& samples, const auto& use) {
  try {
    return use();
  } catch (const InvalidRow& error) {
    const std::string name =
        samples.row_names.empty() ? "" : " (it is " + io::shown(samples.row_names[error.row()]) + ')';
    refuse("row ", samples.rows_in_file()[error.row()] + 1, error.fault(), name);
  }
}

/// The row that --root names, by its name or else by its number in the file.
Index row_called(const io::Dataset& samples, const std::string& key);

/// Refuses two inputs whose rows should correspond, if their names or their dropped rows show that they do not.
void check_rows_line_up(const io::Dataset& first, const io::Dataset& second);

/// Leaves out the column that --color-by names by its heading.
void drop_colour_column(io::Dataset& samples, const Arguments& arguments, Workspace& workspace);

/// Colours by --color-by, or else by the labels.
io::ScatterStyle style_for(const io::Dataset& samples, const Arguments& arguments);

}  // namespace eigenweave::cli
