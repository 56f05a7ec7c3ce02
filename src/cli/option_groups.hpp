#pragma once

#include "cli/arguments.hpp"
#include "cli/command.hpp"

// Options that several commands share. Their setters write into the arguments that they are given.

namespace eigenweave::cli {

Option path_option(std::string names, std::string help, Path& path);
/// One that may be given any number of times.
Option paths_option(std::string names, std::string help, std::vector<Path>& paths);
/// A path whose extension must pick a format for matrices.
Option matrix_option(std::string names, std::string help, Path& path);
Option text_option(std::string names, std::string value, std::string help, std::string& words);
/// An option that is kept as typed, for the method to take or refuse.
Option method_option(std::string names, std::string value, std::string help, Arguments& arguments);

Option precomputed_option(Arguments& arguments);
Option metric_option(std::string help, Arguments& arguments);
Option plot_axes_option(Arguments& arguments);

Option required(Option option, bool is_required = true);

/// The options of the linear methods, of one view or two.
OptionGroup projection_options(Arguments& arguments);
/// The labels and variables of QUERY and REFERENCE.
OptionGroup view_options(Arguments& arguments);
/// How to read the files of `sources`.
OptionGroup reading_options(const std::vector<Source*>& sources);
/// What the numbers in the input mean.
OptionGroup meaning_options(Arguments& arguments);
OptionGroup picture_options(Arguments& arguments);
OptionGroup running_options(Arguments& arguments);

}  // namespace eigenweave::cli
