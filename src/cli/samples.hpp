#pragma once

#include <eigenweave/core/error.hpp>
#include <eigenweave/io/plot.hpp>

#include "cli/workspace.hpp"

namespace eigenweave::cli {

/// The samples as --precomputed and --metric describe them. Refuses to take what looks like distances or a graph for
/// features, unless it is told to.
Input input_of(const io::Dataset& samples, const Arguments& arguments);

struct Views {
  io::Dataset query;
  io::Dataset reference;
};

/// Either both views have labels, or neither.
Views read_views(const Source& query, const Source& reference, Workspace& workspace);

/// Where both views name their rows and share names, keeps the rows that both have, in the query's order. Labelled
/// views that would not be taken for pairs lose no row.
void pair_by_name(Views& views, std::optional<bool> said_paired, Workspace& workspace);

/// Where the rows were pairs, one that was dropped from either view leaves the other too.
void drop_broken_pairs(Views& views, std::optional<bool> said_paired, Workspace& workspace);

/// Refuses two inputs whose rows should correspond, if their names or their dropped rows show that they do not.
void check_rows_line_up(const io::Dataset& first, const io::Dataset& second);

/// Leaves out the column that --color-by names by its heading.
void drop_colour_column(io::Dataset& samples, const Arguments& arguments, Workspace& workspace);

/// Colours by --color-by, or else by the labels.
io::ScatterStyle style_for(const io::Dataset& samples, const Arguments& arguments);

}  // namespace eigenweave::cli
