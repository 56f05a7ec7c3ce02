#pragma once

#include <string_view>

#include <eigenweave/input/archive.hpp>
#include <eigenweave/input/centered.hpp>
#include <eigenweave/input/input.hpp>

namespace eigenweave {

/// Centres rows of features and multiplies them by a matrix.
struct AffineMap {
  Centering centering = {};
  Array<double> matrix = {};  ///< One row for each feature, and one column for each axis.

  /// Refuses samples that `check` refuses, or that are not finite.
  Array<double> operator()(const Input& samples, const Job& job) const;
  /// Refuses anything but Euclidean features of the training width.
  void check(const Input& samples) const;
  /// The matrix for features that are only less their means.
  Array<double> weights() const;

  Archive save() const;
  static AffineMap restore(const Archive& archive);
};

/// Refuses anything but Euclidean features of a sound shape. `user` is the method that needs them.
void check_euclidean_features(const Input& input, std::string_view user);

/// The same, and refuses values that are not finite and rows that are all equal.
ColumnMoments checked_moments(const Input& input, std::string_view user, const Job& job);

}  // namespace eigenweave
