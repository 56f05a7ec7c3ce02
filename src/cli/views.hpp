#pragma once

#include <array>
#include <optional>
#include <vector>

#include "cli/workspace.hpp"

// The files of several views, and which of their rows belong together.

namespace eigenweave::cli {

using Views = std::vector<io::Dataset>;
using Variates = std::vector<Array<double>>;

/// QUERY, REFERENCE and any further views, each with its file of labels.
std::vector<Source> view_sources(const Arguments& arguments);

/// Leaves labels on every view or on none. Refuses labels that were given for only some.
void settle_labels(Views& views, const std::vector<Source>& sources, Workspace& workspace);

/// Where all views name their rows and share names, keeps the rows that all have, in the first one's order. Labelled
/// views that would not be taken for pairs lose no row.
void pair_by_name(Views& views, std::optional<bool> said_paired, Workspace& workspace);

/// For two views that name their rows and share names, a class for each name.
std::optional<std::array<Labels, 2>> classes_by_name(const Views& views);

/// One row for each pair, with every view's axes.
io::Dataset side_by_side(const Variates& variates, const Views& views);

/// Where the rows were pairs, one that was dropped from any view leaves the others too.
void drop_broken_pairs(Views& views, std::optional<bool> said_paired, Workspace& workspace);

}  // namespace eigenweave::cli
