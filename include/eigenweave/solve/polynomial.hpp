#pragma once

#include <vector>

namespace eigenweave::detail {

/// One step of a three-term recurrence: next = of_product * A current + of_current * current + of_previous * previous.
struct Step {
  double of_product;
  double of_current;
  double of_previous;
};

/// Jacobi polynomials of rising degree that are 1 at zero, and small from `cut` to `far`. With alpha = -1/2 they are
/// Chebyshev's, and equally small throughout. A larger alpha trades some of that near the cut for much more beyond it.
class Polynomial {
 public:
  /// It keeps its values at `points`.
  Polynomial(double cut, double far, double alpha, std::vector<double> points)
      : slope_(-2 / (far - cut)),
        origin_((far + cut) / (far - cut)),
        alpha_(alpha),
        points_(std::move(points)),
        current_(points_.size(), 1),
        previous_(points_.size(), 0) {}

  /// The value at a point of the polynomial of the highest degree so far.
  double operator[](std::size_t point) const { return current_[point]; }

  /// The monic recurrence p' = (x - a) p - b p" for x = origin + slope * lambda, divided by its growth at zero.
  Step raise_degree() {
    constexpr double beta = -0.5;
    const double k = degree_++;
    const double sum = 2 * k + alpha_ + beta;
    const double a = k == 0 ? (beta - alpha_) / (sum + 2) : (beta * beta - alpha_ * alpha_) / (sum * (sum + 2));
    const double last = k <= 1 ? 1 : (k + alpha_ + beta) / (sum - 1);
    const double b = k == 0 ? 0 : 4 * k * (k + alpha_) * (k + beta) * last / (sum * sum * (sum + 1));
    const double carried = b / growth_;
    growth_ = origin_ - a - carried;
    const Step step{slope_ / growth_, (origin_ - a) / growth_, -carried / growth_};
    for (std::size_t i = 0; i < points_.size(); ++i) {
      previous_[i] = (step.of_product * points_[i] + step.of_current) * current_[i] + step.of_previous * previous_[i];
    }
    std::swap(current_, previous_);
    return step;
  }

 private:
  double slope_;
  double origin_;
  double alpha_;
  double degree_ = 0;
  double growth_ = 1;
  std::vector<double> points_;
  std::vector<double> current_;
  std::vector<double> previous_;
};

}  // namespace eigenweave::detail
