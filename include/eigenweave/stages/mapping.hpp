#pragma once

#include <memory>
#include <span>
#include <vector>

#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/input/archive.hpp>
#include <eigenweave/input/input.hpp>

namespace eigenweave {

/// Refuses the first row of coordinates that is not finite.
inline void check_coordinates(ConstView coordinates) {
  if (all_finite(coordinates)) return;
  Index row = 0;
  while (all_finite(coordinates.middle_rows(row, 1))) ++row;
  refuse("the coordinates of row ", row + 1, " (counting from 1) overflow; look at that row, or rescale the input");
}

/// How a fitted model places one view's new samples. The methods of a family share one kind of mapping, so a new method
/// needs no code for `transform` or for saving. Its const members are safe to use from several threads.
class Mapping {
 public:
  virtual ~Mapping() = default;

  virtual Index axes() const = 0;

  /// One row of coordinates for each sample. Refuses samples that do not fit the training input.
  Array<double> transform(const Input& samples, Job& job) const {
    const Job::Accounting accounting(job);
    Array<double> coordinates = coordinates_of(samples, job);
    check_coordinates(coordinates);
    return coordinates;
  }

  /// How far each sample lies from the training data, in the input's units. `embedding` is the training rows'.
  virtual std::vector<double> distance_to_training(const Input& /*samples*/, const Data& /*embedding*/,
                                                   Job& /*job*/) const {
    refuse("this model keeps no training rows, so it has no distance to them");
  }

  virtual void scale_axes(std::span<const double> factors) = 0;

  virtual void save(Archive& archive) const = 0;

 private:
  virtual Array<double> coordinates_of(const Input& samples, Job& job) const = 0;
};

/// The result of a fit, free of Eigen. Cheap to copy, but for its report.
struct Fitted {
  Data embedding;                                        ///< Of the training rows. A model of several views has none.
  std::vector<std::shared_ptr<const Mapping>> mappings;  ///< One for each view.
  Report report;
  /// The factors on the axes that suit matching, if the axes are not already scaled so.
  std::vector<double> match_weights = {};
};

}  // namespace eigenweave
