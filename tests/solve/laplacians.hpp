#pragma once

#include <eigenweave/algebra/sparse.hpp>

#include "support/matrices.hpp"

// Graphs whose Laplacians have known spectra.

struct Edges {
  std::vector<ew::Triplet> entries = {};
  ew::Index size = 0;

  void join(ew::Vertex a, ew::Vertex b, double weight) {
    entries.insert(entries.end(), {{a, a, weight}, {b, b, weight}, {a, b, -weight}, {b, a, -weight}});
    size = std::max<ew::Index>(size, std::max(a, b) + 1);
  }

  /// A new vertex, joined to every other. This adds `weight` to each eigenvalue but the first.
  void add_hub(double weight) {
    const auto hub = static_cast<ew::Vertex>(size);
    for (ew::Vertex i = 0; i < hub; ++i) join(i, hub, weight);
  }

  ew::Sparse laplacian() const { return ew::from_triplets(size, size, entries); }
};

/// Its sides are joined into a torus if `wraps`.
inline Edges grid(ew::Vertex height, ew::Vertex width, bool wraps, double weight = 1) {
  Edges edges;
  for (ew::Vertex i = 0; i < height; ++i) {
    for (ew::Vertex j = 0; j < width; ++j) {
      if (wraps || j + 1 < width) edges.join(i * width + j, i * width + (j + 1) % width, weight);
      if (height > 1 && (wraps || i + 1 < height)) edges.join(i * width + j, (i + 1) % height * width + j, weight);
    }
  }
  return edges;
}

inline double cycle_eigenvalue(int wave, int length) { return 2 - 2 * std::cos(2 * std::numbers::pi * wave / length); }

/// A cube with a dimension for each weight. Its eigenvalues are twice the sums of the subsets of the weights.
inline Edges cube(const std::vector<double>& weights) {
  Edges edges;
  for (ew::Vertex corner = 0; corner < 1 << weights.size(); ++corner) {
    for (std::size_t side = 0; side < weights.size(); ++side) {
      if ((corner >> side & 1) == 0) edges.join(corner, corner + (1 << side), weights[side]);
    }
  }
  return edges;
}

inline std::vector<double> cube_spectrum(const std::vector<double>& weights) {
  std::vector<double> values{0};
  for (const double weight : weights) {
    for (const double value : std::vector(values)) values.push_back(value + 2 * weight);
  }
  std::sort(values.begin(), values.end());
  return values;
}
