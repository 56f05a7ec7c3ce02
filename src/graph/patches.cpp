#include <eigenweave/graph/patches.hpp>

#include <cmath>
#include <numeric>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/core/error.hpp>

#include "neighbors/space.hpp"

namespace eigenweave {
namespace {

// Solves (gram + ridge I) x = 1 by Cholesky. False if that is not positive definite.
bool solve_for_ones(ConstView gram, double ridge, std::vector<double>& x) {
  Array<double> lower(gram);
  x.resize(gram.rows);
  for (Index i = 0; i < gram.rows; ++i) {
    double* row = lower.row(i).data();
    for (Index j = 0; j < i; ++j) row[j] = (row[j] - std::inner_product(row, row + j, &lower(j, 0), 0.0)) * lower(j, j);
    const double pivot = row[i] + ridge - std::inner_product(row, row + i, row, 0.0);
    if (!(pivot > ridge / 2)) return false;
    row[i] = 1 / std::sqrt(pivot);
    x[i] = (1 - std::inner_product(row, row + i, x.data(), 0.0)) * row[i];
  }
  for (Index i = gram.rows - 1; i >= 0; --i) {
    x[i] *= lower(i, i);
    for (Index j = 0; j < i; ++j) x[j] -= lower(i, j) * x[i];
  }
  return true;
}

Array<double> patch_gram(const Samples& queries, Index query, const Samples& candidates, std::span<const Vertex> near) {
  Array<double> gram(std::ssize(near), std::ssize(near));
  if (near.empty()) return gram;
  candidates.space().offset_gram(queries.space(), query, near, gram);
  double trace = 0;
  for (Index i = 0; i < gram.rows(); ++i) trace += gram(i, i);
  const double scale = trace > 0 ? 1 / trace : 1;
  for (double& entry : gram.values()) entry *= scale;
  return gram;
}

}  // namespace

std::vector<double> Patch::reconstruction(double ridge) const {
  if (!(ridge > 0 && std::isfinite(ridge))) refuse("ridge is ", ridge, "; it must be positive");
  std::vector<double> weights;
  if (!solve_for_ones(gram, ridge, weights)) {
    // Distances that are not Euclidean give negative eigenvalues, which count as zero.
    const Spectrum spectrum = decompose_symmetric(gram);
    std::ranges::fill(weights, 0);
    for (Index j = 0; j < neighbors(); ++j) {
      double along = 0;
      for (Index i = 0; i < neighbors(); ++i) along += spectrum.vectors(i, j);
      along /= std::max(spectrum.values[j], 0.0) + ridge;
      for (Index i = 0; i < neighbors(); ++i) weights[i] += along * spectrum.vectors(i, j);
    }
  }
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum;
  return weights;
}

Array<double> Patch::affine_functions(Index dimensions) const {
  const Index size = neighbors() + 1;
  Array<double> centered(size, size, 0);
  copy(gram, centered.view().block(1, 1, size - 1, size - 1));
  std::vector<double> means(size);
  for (Index i = 0; i < size; ++i) {
    means[i] = std::accumulate(centered.row(i).begin(), centered.row(i).end(), 0.0) / static_cast<double>(size);
  }
  const double mean = std::accumulate(means.begin(), means.end(), 0.0) / static_cast<double>(size);
  for (Index i = 0; i < size; ++i) {
    for (Index j = 0; j < size; ++j) centered(i, j) += mean - means[i] - means[j];
  }
  const Spectrum spectrum = decompose_symmetric(centered);
  const Index rank = std::ranges::count_if(spectrum.values, [](double value) { return value > 1e-12; });
  Array<double> functions(size, 1 + std::min(dimensions, rank), 1);
  for (Index i = 0; i < size; ++i) {
    for (Index j = 1; j < functions.cols(); ++j) functions(i, j) = spectrum.vectors(i, size - j);
  }
  return functions;
}

Lists reconstruction_weights(const Finder& find, const Neighbors& neighbors, double ridge) {
  Lists weights = Neighbors(neighbors).known_to_be<Order::any>();
  find.job().parallel_for(neighbors.rows(), 64, [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) {
      const Array<double> gram = patch_gram(find.queries(), i, find.candidates(), neighbors.columns_of(i));
      std::ranges::copy(Patch{gram}.reconstruction(ridge), weights.values_of(i).begin());
    }
  });
  return weights;
}

void for_each_patch(const Samples& samples, std::span<const Vertex> rows, const Neighbors& neighbors,
                    FunctionRef<void(Index, const Patch&)> visit, const Job& job) {
  job.tracked_for(neighbors.rows(), 64, [&](Range range) {
    std::vector<Vertex> near;
    for (Index i = range.begin; i < range.end; ++i) {
      near.clear();
      for (const Vertex vertex : neighbors.columns_of(i)) near.push_back(rows[vertex]);
      if (near.empty()) continue;
      const Array<double> gram = patch_gram(samples, rows[i], samples, near);
      visit(i, Patch{gram});
    }
  });
}

Sparse alignment_matrix(const Samples& samples, std::span<const Vertex> rows, const Neighbors& neighbors,
                        FunctionRef<Array<double>(const Patch&)> residuals, const Job& job) {
  const Index size = neighbors.rows();
  Lists members{.cols = size};  // Of each patch, with their places in it.
  double block_entries = 0;
  for (Vertex i = 0; i < size; ++i) {
    members.append(i, 0);
    for (const Vertex near : neighbors.columns_of(i)) members.append(near, members.values.back() + 1);
    members.end_row();
    block_entries += static_cast<double>(members.length_of(i) * members.length_of(i));
  }
  job.require_memory(16 * block_entries, "the alignment matrix", "use fewer neighbors");

  std::vector<Array<double>> by_member(size);  // Each patch's R, transposed.
  const auto keep_residuals = [&](Index i, const Patch& patch) {
    const Array<double> functions = residuals(patch);
    if (functions.rows() > 0 && functions.cols() != patch.neighbors() + 1) {
      refuse("a patch's residuals have ", functions.cols(), " columns; they need ", patch.neighbors() + 1,
             ", one for the sample and one for each neighbor");
    }
    by_member[i] = Array<double>(functions.view().transposed());
  };
  for_each_patch(samples, rows, neighbors, keep_residuals, job);

  const Sparse patches_of = transposed(members);
  std::vector<RowSum> sums(job.threads(), RowSum(size));
  return build_rows(size, size, job, [&](Index row, std::vector<Entry>& entries, int worker) {
    for (Index at = patches_of.starts[row]; at < patches_of.starts[row + 1]; ++at) {
      const Array<double>& functions = by_member[patches_of.columns[at]];
      if (functions.cols() == 0) continue;
      const std::span<const double> own = functions.row(static_cast<Index>(patches_of.values[at]));
      const double* other = functions.values().data();
      for (const Vertex member : members.columns_of(patches_of.columns[at])) {
        sums[worker].add(member, std::inner_product(own.begin(), own.end(), other, 0.0));
        other += own.size();
      }
    }
    sums[worker].finish(entries);
  });
}

}  // namespace eigenweave
