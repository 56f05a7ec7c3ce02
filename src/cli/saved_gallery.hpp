#pragma once

#include <eigenweave/evaluate/gallery_rows.hpp>

#include "cli/saved_model.hpp"

namespace eigenweave::cli {

/// A gallery file's rows, with their names and labels. Refuses one that another model or view made.
io::Dataset read_gallery(const Path& path, const SavedModel& model, Index view, Score& score);

/// --score, or --metric as its other name.
Score score_of(const Arguments& arguments);

}  // namespace eigenweave::cli
