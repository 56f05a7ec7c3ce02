#pragma once

#include <eigenweave/evaluate/common_space.hpp>
#include <eigenweave/stages/mapping.hpp>

#include "cli/workspace.hpp"

namespace eigenweave::cli {

/// The model as a file holds it. It keeps how each view's samples were given, so that new ones need no options and can
/// be checked.
Archive to_archive(const Fitted& fitted, std::span<const Input> inputs, std::span<const io::Dataset> samples);

/// A model file, and the reading of new samples for it. Views count from 0.
class SavedModel {
 public:
  explicit SavedModel(const Path& path);

  const Fitted& fitted() const { return fitted_; }
  Index views() const { return std::ssize(fitted_.mappings); }
  const Mapping& mapping(Index view) const { return *fitted_.mappings[view]; }

  /// The view that an option names: query, reference or a number from 1. A model of one view takes none.
  Index view_called(const std::string& word, std::string_view option) const;
  /// Refuses a model of one view, for which `command` has no meaning.
  void expect_several_views(std::string_view command) const;

  /// The source, to be read as the view's training samples were.
  Source source_for(Index view, Source source) const;
  /// Refuses images of another shape, and features in another order. Named distances and affinities are put in the
  /// training order.
  Input input_for(Index view, const io::Dataset& samples, Workspace& workspace) const;
  /// Pseudotime and clusters, if the fit had them.
  Annotations annotations_for(Index view, const Input& samples, Job& job) const;
  /// The score that was asked for, or else the model's.
  Score score(Score asked) const;
  /// The samples in the common space, weighted for matching.
  Input for_matching(Index view, const io::Dataset& samples, Workspace& workspace, Job& job) const;
  /// What new samples of a view must be, for a person.
  std::string expectations(Index view) const;

 private:
  Archive intake(Index view) const;

  Archive archive_;
  Fitted fitted_;
};

}  // namespace eigenweave::cli
