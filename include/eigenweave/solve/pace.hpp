#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace eigenweave::detail {

/// Tells from an iteration's measured rate of convergence whether it will finish within its budget.
class Pace {
 public:
  explicit Pace(double budget) : budget_(budget) {}

  /// Records some more work, after which the error must still fall by a factor of e^distance.
  bool is_enough(double work, double distance) {
    if (std::isnan(distance)) return false;
    const Mark now{marks_.back().spent + work, std::min(marks_.back().distance, std::max(distance, 0.1))};
    marks_.push_back(now);
    while (marks_[halfway_ + 1].spent <= now.spent / 2) ++halfway_;
    // Errors stand still at first, while the eigenvalues are being told apart.
    if (now.spent < budget_ / 4) return true;
    const double rate = (marks_[halfway_].distance - now.distance) / (now.spent - marks_[halfway_].spent);
    return now.spent < budget_ && now.distance <= rate * (budget_ - now.spent);
  }

 private:
  struct Mark {
    double spent;
    double distance;  // The least so far.
  };

  double budget_;
  std::vector<Mark> marks_ = {{0, HUGE_VAL}};
  std::size_t halfway_ = 0;
};

}  // namespace eigenweave::detail
