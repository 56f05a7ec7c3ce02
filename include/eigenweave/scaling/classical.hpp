#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <eigenweave/algebra/upper_strips.hpp>
#include <eigenweave/scaling/kernels.hpp>
#include <eigenweave/solve/dense_problems.hpp>
#include <eigenweave/solve/leading_pairs.hpp>

// Classical scaling of a kernel of distances, which MDS, kernel PCA and Isomap share.

namespace eigenweave {

/// Takes a sample's distances to the anchors, which are all rows or the landmarks, to its coordinates.
template <DistanceKernel Kernel>
struct Triangulation {
  Kernel kernel = {};          ///< The function that is applied to the distances.
  Array<double> weights = {};  ///< What multiplies its values: one row an anchor, and one column an axis.
  Array<double> origin = {};   ///< The one row that is added to the product.

  /// Writes the coordinates for each row of distances to the anchors. It overwrites the distances.
  void locate(View<double> distances, View<double> coordinates, const Job& job) const {
    kernel.apply(distances);
    copy(repeated(origin.row(0), coordinates.rows), coordinates);
    multiply_add(1.0, distances, weights, coordinates, job);
  }

  /// Writes the kernel, the weights and the origin.
  void save(Archive& archive) const {
    kernel.save(archive);
    archive.put("weights", share(weights));
    archive.put_list("origin", origin.row(0));
  }

  /// What save() wrote. Throws InvalidInput unless it has so many anchors and axes.
  static Triangulation restore(const Archive& archive, Index anchors, Index axes) {
    const ConstView weights = archive.matrix<double>("weights", anchors, axes).view;
    return {Kernel::restore(archive), Array<double>(weights),
            Array<double>(archive.matrix<double>("origin", weights.cols, 1).view.transposed())};
  }
};

/// The result of classical scaling: the training rows' coordinates, and the way to place others.
template <DistanceKernel Kernel>
struct Scaled {
  Eigenpairs pairs;  ///< The coordinates, as the vectors. An axis with no positive eigenvalue is zero.
  Triangulation<Kernel> triangulation;       ///< Places new samples on the same axes.
  std::vector<double> shares_of_trace = {};  ///< Each eigenvalue over the trace; empty unless every pair was seen.

  /// Drops the spare axes, but for their eigenvalues.
  void keep(Index dimensions) {
    if (pairs.vectors.cols() <= dimensions) return;
    pairs = without_spare_vectors(std::move(pairs), dimensions);
    triangulation.weights = Array<double>(triangulation.weights.view().middle_cols(0, dimensions));
    triangulation.origin = Array<double>(triangulation.origin.view().middle_cols(0, dimensions));
    if (!shares_of_trace.empty()) shares_of_trace.resize(dimensions);
  }
};

/// The product with H K H, where H centres and `read` gives K. It borrows both arguments.
inline Operator centered_operator(Index size, const TileReader& read, const Job& job) {
  const auto centered = [&](ConstView in, View<double> out) {
    copy(multiply_symmetric(read, in, job).view(), out);
    center_columns(out);
  };
  return {size, centered, true, Array<double>(size, 1, 1 / std::sqrt(static_cast<double>(size)))};
}

/// The largest pairs of H K H, where H centres and `read` gives K, as axes u * sqrt(lambda). A new sample gets its
/// centred kernel row times u / sqrt(lambda). Eigenvalues that rounding could explain count as zero.
template <DistanceKernel Kernel>
Scaled<Kernel> scale_exactly(Index size, const Kernel& kernel, TileReader read, Index dimensions, Job& job,
                             double rounding = 0) {
  job.stage("solve");
  const auto rows = static_cast<double>(size);
  Eigenpairs pairs = solve(centered_operator(size, read, job), {dimensions, End::largest}, job);
  const Array<double> row_means = multiply_symmetric(read, Array<double>(size, 1, 1 / rows), job);

  std::vector<double> roots;
  std::vector<double> inverse_roots;
  std::vector<double> shares;
  const double trace = -sum_of(row_means.values());
  const double floor = std::max(rounding, 1e-12 * pairs.values.front());
  for (double& value : pairs.values) {
    const bool exists = value > floor;
    roots.push_back(exists ? kernel.length() * std::sqrt(value) : 0);
    inverse_roots.push_back(exists ? kernel.length() / std::sqrt(value) : 0);
    shares.push_back(exists ? value / trace : 0);
    value = roots.back() * roots.back();
  }
  Triangulation<Kernel> triangulation{kernel, pairs.vectors};
  scale_columns(triangulation.weights, inverse_roots);
  triangulation.origin = product(row_means.view().transposed(), triangulation.weights, job);
  scale(triangulation.origin, -1);
  scale_columns(pairs.vectors, roots);
  return {std::move(pairs), std::move(triangulation), shares};
}

/// As scale_exactly(), for a whole table of distances, which it overwrites. `precision` is that of an entry.
template <DistanceKernel Kernel>
Scaled<Kernel> scale_table(View<double> table, const Kernel& kernel, Index dimensions, Job& job, double precision = 0) {
  kernel.apply(table);
  // The rounding is that of a typical entry, so that one far row does not hide the other axes.
  std::vector<double> sizes;
  for (Index i = 1; i < table.rows; ++i) sizes.push_back(std::abs(table(i, i / 2)));
  const double typical = sizes[least_first(sizes, table.rows / 2).back()];
  const auto read = [&](Index top, Index left, Index height, Index width, double* /*buffer*/) -> ConstView {
    return table.block(top, left, height, width);
  };
  return scale_exactly(table.rows, kernel, read, dimensions, job,
                       precision * typical * static_cast<double>(table.rows));
}

}  // namespace eigenweave
