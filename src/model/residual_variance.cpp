#include "model/residual_variance.hpp"

#include <numeric>

#include "kernels/products.hpp"
#include "neighbors/dense_rows.hpp"

namespace eigenweave::detail {

ResidualVariance::ResidualVariance(ConstView coordinates)
    : axes_(coordinates.transposed()), embedded_(coordinates.cols) {
  const double factor = normalizing_factor(std::ranges::max(axes_.values()));
  for (double& entry : axes_.values()) entry *= factor;
}

void ResidualVariance::add(Index source, std::span<const double> distances) {
  const Index count = std::ssize(distances);
  const auto accumulate = [&](std::span<const double> values, Sums& sums) {
    sums.plain += std::reduce(values.begin(), values.end());
    sums.squares += kernels::dot(values.data(), values.data(), count);
    sums.with_given += kernels::dot(values.data(), distances.data(), count);
  };
  pairs_ += static_cast<double>(count);
  accumulate(distances, given_);
  Buffer<double> squared(count, 0);
  Buffer<double> lengths(count);
  for (Index axis = 0; axis < axes_.rows(); ++axis) {
    const double* along = axes_.row(axis).data();
    const double own = along[source];
    for (Index j = 0; j < count; ++j) lengths[j] = std::sqrt(squared[j] += (along[j] - own) * (along[j] - own));
    accumulate(lengths, embedded_[axis]);
  }
}

std::vector<double> ResidualVariance::by_dimension() const {
  const auto spread = [&](const Sums& sums) { return sums.squares - sums.plain * sums.plain / pairs_; };
  std::vector<double> residuals;
  for (const Sums& sums : embedded_) {
    const double covariance = sums.with_given - sums.plain * given_.plain / pairs_;
    const double spreads = spread(sums) * spread(given_);
    residuals.push_back(spreads > 0 ? std::clamp(1 - covariance * covariance / spreads, 0.0, 1.0) : 0);
  }
  return residuals;
}

}  // namespace eigenweave::detail
