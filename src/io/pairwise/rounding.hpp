#pragma once

#include <span>

namespace eigenweave::io {

/// How far apart two printed copies of one number can be, judged by the digits of a file's numbers.
class Rounding {
 public:
  explicit Rounding(std::span<const double> values);

  /// Whether they differ by no more than a last digit, or by the errors of single precision.
  bool explains(double a, double b) const;

 private:
  double typical_ = 0;
  int decimals_ = 0;
  int digits_ = 0;
};

}  // namespace eigenweave::io
