#pragma once

#include <memory>
#include <utility>

#include <eigenweave/input/adapters.hpp>
#include <eigenweave/model/mapping.hpp>

namespace eigenweave {

/// A fitted single-view model: an immutable value that owns what it needs, and is safe to use from several threads.
template <class Scalar = double>
class Model {
 public:
  explicit Model(Fitted fitted)
      : fitted_(std::make_shared<const Fitted>(std::move(fitted))),
        embedding_(to_eigen<Scalar>(fitted_->embedding)),
        eigenvalues_(as_eigen(fitted_->report.eigenvalues)) {}

  /// One row for each training sample.
  const MatrixOf<Scalar>& embedding() const& { return embedding_; }
  MatrixOf<Scalar> embedding() && { return std::move(embedding_); }
  const Vector& eigenvalues() const& { return eigenvalues_; }
  Vector eigenvalues() && { return std::move(eigenvalues_); }
  const Report& report() const& { return fitted_->report; }
  Report report() && { return fitted_->report; }

  /// Coordinates of new samples, given as the training input was: features, objects, or one row of distances or
  /// affinities to the training rows for each. A training row gets its fitted coordinates.
  MatrixOf<Scalar> transform(const SampleSet auto& samples, const Context& context = {}) const {
    Job job(context);
    return to_eigen<Scalar>(fitted_->mapping->transform(as_input(samples), job));
  }

  /// How far each new sample lies from the training data. Coordinates of far samples are extrapolations.
  Vector distance_to_training(const SampleSet auto& samples, const Context& context = {}) const {
    Job job(context);
    return as_eigen(fitted_->mapping->distance_to_training(as_input(samples), job));
  }

  const Fitted& fitted() const { return *fitted_; }

 private:
  std::shared_ptr<const Fitted> fitted_;
  MatrixOf<Scalar> embedding_;
  Vector eigenvalues_;
};

}  // namespace eigenweave
