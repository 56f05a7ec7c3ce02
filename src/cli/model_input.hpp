#pragma once

#include <eigenweave/input/archive.hpp>

#include "cli/workspace.hpp"

// A model keeps how its samples were given, so that new ones need no options and can be checked.

namespace eigenweave::cli {

void remember_input(Archive& model, const std::string& view, const Input& input, const io::Dataset& samples);

/// The source, to be read as the view's training samples were.
Source source_for_model(const Archive& model, const std::string& view, Source source);

/// New samples for a model. Refuses images of another shape, and features in another order. Named distances and
/// affinities are put in the training order.
Input input_for_model(const Archive& model, const std::string& view, const io::Dataset& samples, Workspace& workspace);

}  // namespace eigenweave::cli
