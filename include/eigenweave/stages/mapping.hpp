#pragma once

#include <memory>
#include <span>
#include <vector>

#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/input/archive.hpp>
#include <eigenweave/input/input.hpp>
#include <eigenweave/prepare/preparation.hpp>

namespace eigenweave {

/// Refuses the first row of coordinates that is not finite.
inline void check_coordinates(ConstView coordinates) {
  if (all_finite(coordinates)) return;
  Index row = 0;
  while (all_finite(coordinates.middle_rows(row, 1))) ++row;
  refuse("the coordinates of row ", row + 1, " (counting from 1) overflow; look at that row, or rescale the input");
}

/// How one view's samples reach its mapping.
struct Intake {
  std::vector<std::string> column_names = {};  ///< The headings of the training input, if it had any.
  Preparation preparation = {};                ///< The training input's steps, which new samples repeat.
};

/// How a fitted model places one view's new samples. The methods of a family share one kind of mapping, so a new method
/// needs no code for `transform` or for saving. Its const members are safe to use from several threads.
class Mapping {
 public:
  /// Lets a model own any family's mapping through this class.
  virtual ~Mapping() = default;

  /// How many coordinates a sample gets.
  virtual Index axes() const = 0;
  /// How many columns a new sample has. Objects have none.
  Index columns() const { return intake_.preparation.empty() ? width() : intake_.preparation.width(); }
  /// The names and steps of the training input.
  const Intake& intake() const { return intake_; }
  /// Attaches the names and steps. It is called once, by the fit or the loader.
  void set_intake(Intake intake) { intake_ = std::move(intake); }

  /// One row of coordinates for each sample. Refuses samples that do not fit the training input.
  Array<double> transform(const Input& samples, Job& job) const {
    const Job::Accounting accounting(job);
    Array<double> coordinates = coordinates_of(admitted(samples, job), job);
    check_coordinates(coordinates);
    return coordinates;
  }

  /// How far each sample lies from the training data, in the prepared units. `embedding` is the training rows'.
  std::vector<double> distance_to_training(const Input& samples, const Data& embedding, Job& job) const {
    const Job::Accounting accounting(job);
    return distances_of(admitted(samples, job), embedding, job);
  }

  /// Each sample's pseudotime and cluster, given those of the training rows.
  Annotations annotate(const Input& samples, const Annotations& training, Job& job) const {
    if (training.pseudotime.empty() && training.clusters.empty()) {
      refuse("this model has no pseudotime and no clusters; give its fit a root or a number of clusters");
    }
    const Job::Accounting accounting(job);
    return annotations_of(admitted(samples, job), training, job);
  }

  /// The least squares estimate of each sample's columns in the view `target`, from its coordinates.
  Array<double> predict(const Input& samples, Index target, Job& job) const {
    const Job::Accounting accounting(job);
    return predicted_from(transform(samples, job), target, job);
  }

  /// The whole map from the columns, as they are after any steps but `pca`. Nothing unless the model is linear.
  std::optional<AffineMap> linear() const {
    const AffineMap* last = affine_map();
    if (last == nullptr) return {};
    const std::optional<AffineMap>& first = intake_.preparation.components();
    if (!first) return *last;
    // Principal components are centred and uncorrelated, so the loadings multiply as the weights do.
    const Job job;
    Archive::expect(first->matrix.cols() == last->matrix.rows() && first->loadings.cols() == last->loadings.rows(),
                    "steps");
    return AffineMap{first->centering, product(first->matrix, last->weights(), job),
                     product(first->loadings, last->loadings, job)};
  }

  /// Multiplies each axis by 1 or -1.
  virtual void sign_axes(std::span<const double> signs) = 0;
  /// Writes everything but the intake, for a model file.
  virtual void save(Archive& archive) const = 0;

 private:
  Input admitted(const Input& samples, const Job& job) const {
    return intake_.preparation(as_rows_of(columns(), samples), job);
  }

  // These see prepared samples.
  /// How many columns a prepared sample has.
  virtual Index width() const = 0;
  /// One row of coordinates for each prepared sample.
  virtual Array<double> coordinates_of(const Input& samples, Job& job) const = 0;
  /// The map from prepared samples to coordinates; null unless it is affine.
  virtual const AffineMap* affine_map() const { return nullptr; }

  /// How far each prepared sample lies from the training data.
  virtual std::vector<double> distances_of(const Input& /*samples*/, const Data& /*embedding*/, Job& /*job*/) const {
    refuse("this model keeps no training rows, so it has no distance to them");
  }

  virtual Annotations annotations_of(const Input& /*samples*/, const Annotations& /*training*/, Job& /*job*/) const {
    refuse("only a model of a graph has pseudotime and clusters");
  }

  virtual Array<double> predicted_from(ConstView /*coordinates*/, Index /*target*/, const Job& /*job*/) const {
    refuse("only a cross-view model predicts another view");
  }

  Intake intake_;
};

/// The result of Mapping::linear(). Throws InvalidInput for a model that is not linear.
inline AffineMap linear_map_of(const Mapping& mapping) {
  std::optional<AffineMap> map = mapping.linear();
  if (!map) refuse("this model is not linear in its columns, so it has no weights or loadings");
  return std::move(*map);
}

/// The correlation of each column with each axis in the training rows.
inline Array<double> loadings_of(const Mapping& mapping) {
  AffineMap map = linear_map_of(mapping);
  if (map.loadings.rows() == 0) refuse("a model of format version 1 has no loadings; fit it again");
  return std::move(map.loadings);
}

/// The result of a fit, free of Eigen. Cheap to copy, but for its report.
struct Fitted {
  Data embedding;                                        ///< The training rows' coordinates; empty with several views.
  std::vector<std::shared_ptr<const Mapping>> mappings;  ///< How new samples are placed: one for each view.
  Report report;                                         ///< What the fit chose, repaired and measured.
  /// The factors on the axes that suit matching, if the axes are not already scaled so.
  std::vector<double> match_weights = {};
};

}  // namespace eigenweave
