#include <eigenweave/evaluate/residual_variance.hpp>

#include <numeric>

#include <eigenweave/algebra/magnitude.hpp>

#include "kernels/products.hpp"

namespace eigenweave::detail {

ResidualVariance::ResidualVariance(ConstView coordinates) : axes_(coordinates.transposed()), sums_(coordinates.cols) {
  const double factor = normalizing_factor(std::ranges::max(axes_.values()));
  for (double& entry : axes_.values()) entry *= factor;
}

void ResidualVariance::add(Index source, std::span<const double> distances) {
  const Index count = std::ssize(distances);
  const auto dot = [count](std::span<const double> a, std::span<const double> b) {
    return kernels::dot(a.data(), b.data(), count);
  };
  const auto sum = [](std::span<const double> values) { return std::reduce(values.begin(), values.end()); };
  const double plain = sum(distances);
  const double squares = dot(distances, distances);
  Buffer<double> squared(count, 0);
  Buffer<double> lengths(count);
  for (Index axis = 0; axis < axes_.rows(); ++axis) {
    const double* along = axes_.row(axis).data();
    const double own = along[source];
    for (Index j = 0; j < count; ++j) lengths[j] = std::sqrt(squared[j] += (along[j] - own) * (along[j] - own));
    sums_[axis] = sums_[axis].plus(
        1, {static_cast<double>(count), plain, sum(lengths), squares, dot(lengths, lengths), dot(distances, lengths)});
  }
}

std::vector<double> ResidualVariance::by_dimension() const {
  std::vector<double> residuals;
  for (const PairSums& sums : sums_) residuals.push_back(sums.unexplained());
  return residuals;
}

}  // namespace eigenweave::detail
