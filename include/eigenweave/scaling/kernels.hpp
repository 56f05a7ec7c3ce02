#pragma once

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

/// -(r / unit)^2 / 2, which centring turns into the inner products of points at those distances.
struct InnerProductKernel {
  double unit = 1;

  /// Of floats or doubles.
  void apply(auto distances, View<double> out) const { scale_squares(distances, 1 / unit, -0.5, out); }
  void apply(View<double> distances) const { apply(ConstView(distances), distances); }

  static InnerProductKernel fitted(double typical, FunctionRef<double()> /*rms*/, Job& /*job*/) { return {typical}; }
  InnerProductKernel in_units_of(double other) const { return {unit / other}; }
  double length() const { return unit; }

  void save(Archive& archive) const {
    archive.put("kernel", "inner product");
    archive.put_number("unit", unit);
  }
};

/// exp(-r^2 / width^2) - 1. Centring removes the 1, and without it a very wide kernel keeps its digits. The width is by
/// default the root mean square distance.
struct GaussianKernel {
  std::optional<double> width = {};

  void apply(View<double> distances) const {
    if (!distances.has_contiguous_rows()) distances = distances.transposed();
    for (Index i = 0; i < distances.rows; ++i) {
      scale_squares(distances.middle_rows(i, 1), 1 / width.value_or(1), 1, distances.middle_rows(i, 1));
      gaussian_less_one_of_squares(distances.row(i));
    }
  }

  GaussianKernel fitted(double /*typical*/, FunctionRef<double()> rms, Job& job) const {
    if (width) return *this;
    const double chosen = rms();
    job.chose("width", text(chosen));
    return {chosen};
  }
  GaussianKernel in_units_of(double unit) const { return {width.value_or(1) / unit}; }
  static double length() { return 1; }

  void save(Archive& archive) const {
    archive.put("kernel", "gaussian");
    archive.put_number("unit", width.value_or(1));
  }
};

}  // namespace eigenweave
