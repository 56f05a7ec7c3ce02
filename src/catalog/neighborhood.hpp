#pragma once

#include <eigenweave/graph/edge_rules.hpp>

#include "catalog/method_options.hpp"

namespace eigenweave::catalog {

inline void take_neighborhood(Neighborhood& rule, MethodOptions& options) {
  options.take("--neighbors", rule.neighbors);
  options.take("--radius", rule.radius);
  options.take("--search", rule.search,
               {{"auto", Search::automatic}, {"exact", Search::exact}, {"approximate", Search::approximate}});
}

}  // namespace eigenweave::catalog
