#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <optional>

#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/input/archive.hpp>

namespace eigenweave {

/// A function of the distance that is zero at zero, whose centred matrix is taken for inner products.
///
///     apply(distances)         turns distances into its values, in place
///     fitted(unit, rms, job)   fills in what is open, from a length near the largest distance or the root mean square
///     in_units_of(unit)        the same function of distances that were divided by `unit`
///     length()                 the unit of the axes
template <class Kernel>
concept DistanceKernel = requires(const Kernel& kernel, View<double> distances, FunctionRef<double()> rms, Job& job,
                                  Archive& archive) {
  kernel.apply(distances);
  { kernel.fitted(1.0, rms, job) } -> std::same_as<Kernel>;
  { kernel.in_units_of(1.0) } -> std::same_as<Kernel>;
  { kernel.length() } -> std::convertible_to<double>;
  kernel.save(archive);
};

/// The kernel of classical MDS, -(r / unit)^2 / 2, which centring turns into the inner products of points at the
/// distances r.
struct InnerProductKernel {
  double unit = 1;   ///< A length near the largest distance.
  double shift = 0;  ///< Added to r / unit between different samples: Cailliez's correction.
  double lift = 0;   ///< Added to half the square of that: Lingoes's correction.

  /// Writes the kernel's values for a view of distances in float or double.
  void apply(auto distances, View<double> out) const {
    scale_squares(distances, 1 / unit, -0.5, out);
    if (shift == 0 && lift == 0) return;
    constexpr double rounding = 1e-12;
    for (Index i = 0; i < out.rows; ++i) {
      for (Index j = 0; j < out.cols; ++j) {
        double& value = out(i, j);
        if (value < -rounding) value -= shift * (std::sqrt(-2 * value) + shift / 2) + lift;
      }
    }
  }
  /// Turns distances into the kernel's values, in place.
  void apply(View<double> distances) const { apply(ConstView(distances), distances); }

  /// The kernel whose unit is `typical`, a length near the largest distance.
  static InnerProductKernel fitted(double typical, FunctionRef<double()> /*rms*/, Job& /*job*/) { return {typical}; }
  /// The same function, for distances that were divided by `other`.
  InnerProductKernel in_units_of(double other) const { return {unit / other, shift, lift}; }
  /// The unit of the axes, by which the eigenvectors are scaled back.
  double length() const { return unit; }

  /// Writes the unit and the corrections.
  void save(Archive& archive) const {
    archive.put("kernel", "inner product");
    archive.put_number("unit", unit);
    archive.put_list("corrections", std::array{shift, lift});
  }

  /// The kernel that save() wrote.
  static InnerProductKernel restore(const Archive& archive) {
    const auto added = archive.has("corrections") ? archive.list<double>("corrections", 2) : std::vector<double>(2, 0);
    return {archive.number("unit"), added[0], added[1]};
  }
};

/// The kernel of KernelPca, exp(-r^2 / width^2) - 1. Centring removes the 1, and without it a very wide kernel keeps
/// its digits. The width is by default the root mean square distance.
struct GaussianKernel {
  std::optional<double> width = {};  ///< The distance at which the Gaussian is 1 / e.

  /// Turns distances into the kernel's values, in place.
  void apply(View<double> distances) const {
    if (!distances.has_contiguous_rows()) distances = distances.transposed();
    for (Index i = 0; i < distances.rows; ++i) {
      scale_squares(distances.middle_rows(i, 1), 1 / width.value_or(1), 1, distances.middle_rows(i, 1));
      gaussian_less_one_of_squares(distances.row(i));
    }
  }

  /// This kernel, with the root mean square distance as its width if it has none. The report records that choice.
  GaussianKernel fitted(double /*typical*/, FunctionRef<double()> rms, Job& job) const {
    if (width) return *this;
    const double chosen = rms();
    job.chose("width", text(chosen));
    return {chosen};
  }
  /// The same function, for distances that were divided by `unit`.
  GaussianKernel in_units_of(double unit) const { return {width.value_or(1) / unit}; }
  /// The unit of the axes: 1, since the kernel's values have none.
  static double length() { return 1; }

  /// Writes the width.
  void save(Archive& archive) const {
    archive.put("kernel", "gaussian");
    archive.put_number("unit", width.value_or(1));
  }

  /// The kernel that save() wrote.
  static GaussianKernel restore(const Archive& archive) { return {archive.number("unit")}; }
};

}  // namespace eigenweave
