#pragma once

#include <memory>
#include <utility>

#include <eigenweave/input/adapters.hpp>
#include <eigenweave/stages/mapping.hpp>

namespace eigenweave {

/// A fitted single-view model: an immutable value that owns what it needs, and is safe to use from several threads.
template <class Scalar = double>
class Model {
 public:
  /// Wraps the result of fit_views() or restore(), and copies its embedding.
  explicit Model(Fitted fitted)
      : embedding_(fitted.embedding.visit_dense(
            []<class From>(View<const From> view) { return to_eigen<Scalar, From>(view); })),
        eigenvalues_(as_eigen(fitted.report.eigenvalues)),
        mapping_(fitted.mappings.at(0)),
        report_(std::move(fitted.report)) {}

  /// The coordinates of the training samples: one row a sample, and one column an axis.
  /// @{
  const MatrixOf<Scalar>& embedding() const& { return embedding_; }
  MatrixOf<Scalar> embedding() && { return std::move(embedding_); }
  /// @}

  /// The value behind each axis, whose meaning is the method's.
  /// @{
  const Vector& eigenvalues() const& { return eigenvalues_; }
  Vector eigenvalues() && { return std::move(eigenvalues_); }
  /// @}

  /// What the fit chose, repaired and measured.
  /// @{
  const Report& report() const& { return report_; }
  Report report() && { return std::move(report_); }
  /// @}

  /// Coordinates of new samples, given as the training input was: features, objects, or one row of distances or
  /// affinities to the training rows for each. A training row gets its fitted coordinates.
  MatrixOf<Scalar> transform(const SampleSet auto& samples, const Context& context = {}) const {
    Job job(context);
    return to_eigen<Scalar>(mapping_->transform(as_input(samples), job));
  }

  /// How far each new sample lies from the training data. Coordinates of far samples are extrapolations.
  Vector distance_to_training(const SampleSet auto& samples, const Context& context = {}) const {
    Job job(context);
    return as_eigen(mapping_->distance_to_training(as_input(samples), Dense<Scalar>{view_of(embedding_)}, job));
  }

  /// Each new sample's pseudotime and cluster, if the fit had a `root` or `clusters`. The report has the training
  /// rows'.
  Annotations annotate(const SampleSet auto& samples, const Context& context = {}) const {
    Job job(context);
    return mapping_->annotate(as_input(samples), report_.annotations, job);
  }

  /// The matrix that takes the centred samples to the axes, with a row for each column. Throws InvalidInput unless the
  /// model is linear.
  Matrix weights() const { return to_eigen(linear_map_of(*mapping_).weights()); }
  /// Each column's correlation with each axis in the training rows. Throws InvalidInput unless the model is linear.
  Matrix loadings() const { return to_eigen(loadings_of(*mapping_)); }
  /// The headings of the training input; empty if it had none.
  std::vector<std::string> column_names() const { return mapping_->intake().column_names; }

  /// The model without Eigen. It borrows this model's embedding.
  Fitted fitted() const& { return {Dense<Scalar>{view_of(embedding_)}, {mapping_}, report_}; }
  /// Deleted, since the result would borrow from a temporary.
  Fitted fitted() && = delete;

 private:
  MatrixOf<Scalar> embedding_;
  Vector eigenvalues_;
  std::shared_ptr<const Mapping> mapping_;
  Report report_;
};

}  // namespace eigenweave
