#pragma once

#include <vector>

#include <eigenweave/input/adapters.hpp>

#include "support/shapes.hpp"

// Seeded samples in classes.

inline ew::Matrix noise(ew::Index rows, ew::Index cols, std::uint64_t seed) {
  return ew::to_eigen(normal_matrix(rows, cols, seed));
}

/// Row i is of class i mod `classes`.
inline std::vector<ew::Vertex> classes_in_turn(ew::Index rows, ew::Index classes) {
  std::vector<ew::Vertex> labels = ew::all_rows(rows);
  for (ew::Vertex& label : labels) label %= static_cast<ew::Vertex>(classes);
  return labels;
}

/// Noise of that spread about a random centre for each class.
inline ew::Matrix blobs(const std::vector<ew::Vertex>& labels, ew::Index cols, double spread, std::uint64_t seed) {
  const ew::Matrix centers = noise(*std::max_element(labels.begin(), labels.end()) + 1, cols, seed);
  return rows_of(centers, labels) + spread * noise(std::ssize(labels), cols, seed + 1000);
}

inline ew::Matrix inner_products(const ew::Matrix& left, const ew::Matrix& right) {
  return times(left.transpose(), right);
}

inline Eigen::SparseMatrix<double> as_sparse(const ew::Matrix& dense) { return dense.sparseView(); }

/// Keeps about a sixth of the entries of noise, and gives the first column a large offset.
inline ew::Matrix mostly_zero(ew::Index rows, ew::Index cols, std::uint64_t seed) {
  ew::Matrix matrix = noise(rows, cols, seed);
  for (ew::Index j = 1; j < cols; ++j) {
    for (double& entry : matrix.col(j)) entry = entry > 1 ? entry * (1 + 3 / static_cast<double>(j)) : 0;
  }
  matrix.col(0).array() += 1e6;
  return matrix;
}
