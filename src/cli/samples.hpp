#pragma once

#include <eigenweave/input/archive.hpp>
#include <eigenweave/io/plot.hpp>

#include "cli/workspace.hpp"

namespace eigenweave::cli {

/// The samples as --precomputed and --metric describe them.
Input input_of(const io::Dataset& samples, const Arguments& arguments);

/// Keeps with a model how its samples were given, so that new ones need no options and can be checked.
void remember_input(Archive& model, const std::string& view, const Input& input);

/// New samples for a model. Refuses columns that are the training ones in another order.
Input input_for_model(const Archive& model, const std::string& view, const io::Dataset& samples, Workspace& workspace);

struct Views {
  io::Dataset query;
  io::Dataset reference;
};

/// Either both views have labels, or neither.
Views read_views(const Arguments& arguments, Workspace& workspace);

/// Refuses two inputs whose rows should correspond, if their names or their dropped rows show that they do not.
void check_rows_line_up(const io::Dataset& first, const io::Dataset& second);

/// Colours by --color-by, or else by the labels.
io::ScatterStyle style_for(const io::Dataset& samples, const Arguments& arguments);

}  // namespace eigenweave::cli
