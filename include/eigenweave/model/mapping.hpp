#pragma once

#include <memory>
#include <vector>

#include <eigenweave/input/archive.hpp>
#include <eigenweave/input/input.hpp>

namespace eigenweave {

/// How a fitted model places new samples. The methods of a family share one kind of mapping, so a new method needs no
/// code for `transform` or for saving. Immutable, and safe to use from several threads.
class Mapping {
 public:
  virtual ~Mapping() = default;

  /// One row of coordinates for each sample. Refuses samples that do not fit the training input.
  virtual Array<double> transform(const Input& samples, Job& job) const = 0;
  /// How far each sample lies from the training data, in the input's units.
  virtual std::vector<double> distance_to_training(const Input& samples, Job& job) const = 0;
  /// Writes an entry "kind", by which `restore` finds the reader. Refuses if the mapping holds a user's function.
  virtual void save(Archive& archive) const = 0;
};

/// The result of a single-view fit, free of Eigen.
struct Fitted {
  Array<double> embedding;
  std::shared_ptr<const Mapping> mapping;
  Report report;
};

Archive to_archive(const Fitted& fitted);

/// Throws InvalidInput if the archive is damaged or holds a cross-view model.
Fitted restore(const Archive& archive);

}  // namespace eigenweave
