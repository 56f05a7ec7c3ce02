#pragma once

#include <algorithm>
#include <cmath>

namespace eigenweave::detail {

/// Sums over pairs of a distance x in the input and y in the embedding.
struct PairSums {
  double count = 0;
  double x = 0;
  double y = 0;
  double xx = 0;
  double yy = 0;
  double xy = 0;

  PairSums plus(double factor, const PairSums& other) const {
    return {count + factor * other.count, x + factor * other.x,   y + factor * other.y,
            xx + factor * other.xx,       yy + factor * other.yy, xy + factor * other.xy};
  }
  /// 1 - r^2
  double unexplained() const {
    const double x_spread = xx - x * x / count;
    const double y_spread = yy - y * y / count;
    const bool x_varies = x_spread > 1e-14 * xx;
    const bool y_varies = y_spread > 1e-14 * yy;
    if (!x_varies || !y_varies) return x_varies == y_varies ? 0 : 1;
    return std::max(0.0, 1 - std::pow(xy - x * y / count, 2) / (x_spread * y_spread));
  }
};

}  // namespace eigenweave::detail
