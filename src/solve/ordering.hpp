#pragma once

#include <vector>

#include <eigenweave/algebra/sparse.hpp>

namespace eigenweave::detail {

/// The rows of a symmetric matrix in an order of elimination that makes little fill.
std::vector<Vertex> minimum_degree_order(const Sparse& matrix, const Job& job);

}  // namespace eigenweave::detail
