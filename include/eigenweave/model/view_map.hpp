#pragma once

#include <optional>

#include <eigenweave/model/affine_map.hpp>

namespace eigenweave {

/// A Gaussian kernel to fixed landmarks, whose squared width is the mean squared distance between training rows.
struct LandmarkKernel {
  /// Its matrix has a column for each centred landmark, and it scales the features so that the width is 1.
  AffineMap landmarks;

  /// At most `count` seeded rows of the data.
  static LandmarkKernel choose(const Data& data, const ColumnMoments& moments, Centering centering, Index count,
                               const Job& job);

  /// One column for each landmark.
  Array<double> operator()(const Data& features, const Job& job) const;
  /// The upper Cholesky factor U of the landmarks' own kernel matrix. Kernel rows times U^-1 are the Nystrom features,
  /// whose inner products approximate the kernel.
  Array<double> root(const Job& job) const;
};

/// Takes one view's samples to the common space.
struct ViewMap {
  std::optional<LandmarkKernel> kernel = {};
  AffineMap linear = {};  ///< Of the kernel rows if there is a kernel, and otherwise of the features.

  /// Refuses samples that are not finite features of the view's width.
  Array<double> operator()(const Input& samples, const Job& job) const;

  Archive save() const;
  static ViewMap restore(const Archive& archive);
};

enum class Side { query, reference };

/// The result of a cross-view fit, free of Eigen.
struct FittedViews {
  ViewMap query;
  ViewMap reference;
  Report report;

  const ViewMap& map(Side side) const { return side == Side::query ? query : reference; }
};

Archive to_archive(const FittedViews& fitted);

bool holds_cross_view_model(const Archive& archive);

/// Throws InvalidInput if the archive is damaged or holds a single-view model.
FittedViews restore_cross_view(const Archive& archive);

}  // namespace eigenweave
