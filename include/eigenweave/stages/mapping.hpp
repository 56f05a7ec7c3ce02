#pragma once

#include <memory>
#include <span>
#include <vector>

#include <eigenweave/input/archive.hpp>
#include <eigenweave/input/input.hpp>

namespace eigenweave {

/// How a fitted model places one view's new samples. The methods of a family share one kind of mapping, so a new method
/// needs no code for `transform` or for saving. Its const members are safe to use from several threads.
class Mapping {
 public:
  virtual ~Mapping() = default;

  virtual Index axes() const = 0;

  /// One row of coordinates for each sample. Refuses samples that do not fit the training input.
  virtual Array<double> transform(const Input& samples, Job& job) const = 0;

  /// How far each sample lies from the training data, in the input's units. `embedding` is the training rows'.
  virtual std::vector<double> distance_to_training(const Input& /*samples*/, const Data& /*embedding*/,
                                                   Job& /*job*/) const {
    refuse("this model keeps no training rows, so it has no distance to them");
  }

  virtual void scale_axes(std::span<const double> factors) = 0;

  virtual void save(Archive& archive) const = 0;
};

/// The result of a fit, free of Eigen. Cheap to copy, but for its report.
struct Fitted {
  Data embedding;                                        ///< Of the training rows. A model of several views has none.
  std::vector<std::shared_ptr<const Mapping>> mappings;  ///< One for each view.
  Report report;
};

}  // namespace eigenweave
