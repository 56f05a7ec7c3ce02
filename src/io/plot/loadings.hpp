#pragma once

#include <string>

#include "io/plot/chart.hpp"

namespace eigenweave::io::svg {

/// The longest loadings as named lines from the origin, on the largest common scale that fits the chart.
std::string biplot_arrows(const Loadings& loadings, const Plane& plane, const Chart& chart);

}  // namespace eigenweave::io::svg
