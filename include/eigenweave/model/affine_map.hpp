#pragma once

#include <string_view>

#include <eigenweave/core/archive.hpp>
#include <eigenweave/core/input.hpp>
#include <eigenweave/model/centered.hpp>

namespace eigenweave {

/// Centres rows of features and multiplies them by a matrix.
struct AffineMap {
  Centering centering = {};
  Array<double> matrix = {};  ///< One row for each feature, and one column for each axis.

  Array<double> operator()(const Data& features, const Job& job) const;
  /// The matrix for features that are only less their means.
  Array<double> weights() const;

  Archive save() const;
  static AffineMap restore(const Archive& archive);
};

/// Refuses anything but Euclidean features of a sound shape. `user` is the method that needs them.
void check_euclidean_features(const Input& input, std::string_view user);

/// The same, and refuses values that are not finite and rows that are all equal.
ColumnMoments checked_moments(const Input& input, std::string_view user, const Job& job);

/// Refuses new samples unless they are finite Euclidean features of that width.
void check_new_features(const Input& samples, Index columns, const Job& job);

}  // namespace eigenweave
