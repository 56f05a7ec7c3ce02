#include "solve/multigrid.hpp"

#include <cmath>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/solve/strategies.hpp>

#include "kernels/products.hpp"
#include "kernels/sparse_products.hpp"

namespace eigenweave::detail {
namespace {

constexpr Index coarsest_size = 90;
constexpr double strong_share = 0.4;  // Of a row's largest link.
constexpr Index widest_smoothed_row = 24;
constexpr Index most_work = 8;  // Of a product that makes a coarse matrix, for each entry of the finest.
constexpr Vertex unassigned = -1;
constexpr Index row_grain = 1024;

std::vector<double> damped_inverse_diagonal(const Sparse& matrix, const Job& job) {
  const Index size = matrix.rows();
  std::vector<double> inverse(size, 0);
  job.parallel_for(size, row_grain, [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) {
      for (Index at = matrix.starts[i]; at < matrix.starts[i + 1]; ++at) {
        if (matrix.columns[at] == i && matrix.values[at] > 0) inverse[i] = 1 / matrix.values[at];
      }
    }
  });
  // The damping is 4 / 3 over the spectral radius of D^-1 A, which the power method finds from below.
  Buffer<double> vector(size);
  Buffer<double> image(size);
  fill_at_random(as_column(vector), 0, job);
  double radius = 1;
  for (int step = 0; step < 4; ++step) {
    multiply(matrix, as_column(vector), as_column(image), job);
    const double energy = kernels::dot(vector.data(), image.data(), size);
    for (Index i = 0; i < size; ++i) vector[i] = inverse[i] * image[i];
    if (energy > 0) radius = kernels::dot(vector.data(), image.data(), size) / energy;
  }
  for (double& entry : inverse) entry *= 4 / (3 * radius);
  return inverse;
}

// Each row's aggregate: first whole neighbourhoods that are still free, then each row left joins its strongest link.
std::vector<Vertex> aggregate(const Sparse& matrix, Vertex& count) {
  std::vector<Vertex> seeded(matrix.rows(), unassigned);
  std::vector<Vertex> strong;
  for (Vertex i = 0; i < matrix.rows(); ++i) {
    if (seeded[i] != unassigned) continue;
    const double threshold = strong_share * std::ranges::min(matrix.values_of(i));
    strong.clear();
    for (Index at = matrix.starts[i]; at < matrix.starts[i + 1]; ++at) {
      if (matrix.values[at] < std::min(threshold, 0.0)) strong.push_back(matrix.columns[at]);
    }
    if (strong.empty() || std::ranges::any_of(strong, [&](Vertex j) { return seeded[j] != unassigned; })) continue;
    for (const Vertex j : strong) seeded[j] = count;
    seeded[i] = count++;
  }
  std::vector<Vertex> joined = seeded;
  for (Vertex i = 0; i < matrix.rows(); ++i) {
    double strongest = 0;
    for (Index at = matrix.starts[i]; seeded[i] == unassigned && at < matrix.starts[i + 1]; ++at) {
      if (seeded[matrix.columns[at]] == unassigned || matrix.values[at] >= strongest) continue;
      strongest = matrix.values[at];
      joined[i] = seeded[matrix.columns[at]];
    }
  }
  return joined;
}

// The prolongation that cuts `smooth` up among the aggregates. It replaces `smooth` by the coarse form that maps back
// to it. Rows without links are left to the relaxation.
Sparse plain_prolongation(const Sparse& matrix, std::vector<double>& smooth) {
  Vertex count = 0;
  const std::vector<Vertex> aggregate_of = aggregate(matrix, count);
  std::vector<double> lengths(count, 0);
  for (Index i = 0; i < matrix.rows(); ++i) {
    if (aggregate_of[i] != unassigned) lengths[aggregate_of[i]] += smooth[i] * smooth[i];
  }
  for (double& length : lengths) length = std::sqrt(length);
  Sparse plain{.cols = count};
  for (Index i = 0; i < matrix.rows(); ++i) {
    if (aggregate_of[i] != unassigned) plain.append(aggregate_of[i], smooth[i] / lengths[aggregate_of[i]]);
    plain.end_row();
  }
  smooth = std::move(lengths);
  return plain;
}

// One step of relaxation on each column. A hub's row stays plain, since it would tie every aggregate to every other.
Sparse smoothed(const Sparse& plain, const Sparse& matrix, std::span<const double> relaxation, const Job& job) {
  std::vector<RowSum> sums(job.threads(), RowSum(plain.cols));
  return build_rows(plain.rows(), plain.cols, job, [&](Index i, std::vector<Entry>& entries, int worker) {
    const auto add_row = [&](Index j, double factor) {
      if (plain.length_of(j) > 0) sums[worker].add(plain.columns_of(j)[0], factor * plain.values_of(j)[0]);
    };
    for (Index at = matrix.starts[i]; at < matrix.starts[i + 1]; ++at) {
      add_row(matrix.columns[at], -relaxation[i] * matrix.values[at]);
    }
    add_row(i, 1);
    sums[worker].finish(entries);
    if (std::ssize(entries) <= widest_smoothed_row) return;
    entries.clear();
    add_row(i, 1);
    sums[worker].finish(entries);
  });
}

// The multiplications in left' * right, which bound its entries.
Index work_of_product(const Sparse& left, const Sparse& right) {
  Index work = 0;
  for (Index i = 0; i < left.rows(); ++i) work += left.length_of(i) * right.length_of(i);
  return work;
}

Array<double> pseudo_inverse(const Sparse& matrix, const Job& job) {
  Spectrum spectrum = decompose_symmetric(to_dense(matrix));
  // The finest matrix has norm 1, so a value this small is rounding, however small the others.
  for (double& value : spectrum.values) value = value > 1e-14 ? 1 / std::sqrt(value) : 0;
  scale_columns(spectrum.vectors, spectrum.values);
  return gram(spectrum.vectors.view().transposed(), job);
}

// Calls finish(i, j, (matrix * in)(i, j)) for every entry, a strip at a time while it is in cache.
template <class Finish>
void for_each_product(const Sparse& matrix, ConstView in, const Job& job, const Finish& finish) {
  job.parallel_for(matrix.rows(), row_grain, [&](Range range) {
    Array<double> strip(range.size(), in.cols);
    kernels::multiply_sparse_rows(matrix, range.begin, in, strip);
    for (Index i = range.begin; i < range.end; ++i) {
      const double* row = strip.row(i - range.begin).data();
      for (Index j = 0; j < in.cols; ++j) finish(i, j, row[j]);
    }
  });
}

}  // namespace

// Fails if the coarse matrix is larger than the fine one or takes more work than the limit, as when links lead far or
// in many dimensions. With a plain prolongation it never does.
bool Multigrid::Level::coarsen(Sparse columns, Index limit, const Job& job) {
  if (work_of_product(*matrix, columns) > limit) return false;
  const Sparse image = product(*matrix, columns, job);
  if (work_of_product(columns, image) > limit) return false;
  prolongation = std::move(columns);
  restriction = transposed(prolongation);
  coarse_matrix = product(restriction, image, job);
  return coarse_matrix.entries() <= matrix->entries();
}

Multigrid::Multigrid(const Sparse& matrix, std::vector<double> smooth, const Job& job) : job_(job) {
  job.require_memory(60.0 * static_cast<double>(matrix.entries()), "the multilevel solver", "use fewer neighbors");
  const Index limit = most_work * matrix.entries();
  const Sparse* current = &matrix;
  while (current->rows() > coarsest_size) {
    Level& level = levels_.emplace_back(Level{.matrix = current, .relaxation = damped_inverse_diagonal(*current, job)});
    Sparse plain = plain_prolongation(*current, smooth);
    if (!level.coarsen(smoothed(plain, *current, level.relaxation, job), limit, job))
      level.coarsen(std::move(plain), limit, job);
    current = &level.coarse_matrix;
  }
  coarsest_inverse_ = pseudo_inverse(*current, job);
}

void Multigrid::cycle(std::size_t depth, ConstView in, View<double> out) {
  if (depth == levels_.size()) {
    copy(product(coarsest_inverse_, in, job_).view(), out);
    return;
  }
  Level& level = levels_[depth];
  if (level.scratch.cols() != in.cols) {
    level.scratch = Array<double>(in.rows, in.cols);
    level.coarse_in = Array<double>(level.restriction.rows(), in.cols);
    level.coarse_out = Array<double>(level.restriction.rows(), in.cols);
  }
  const View<double> guess = level.scratch;
  const double* relaxation = level.relaxation.data();
  job_.parallel_for(in.rows, 4 * row_grain, [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) {
      for (Index j = 0; j < in.cols; ++j) guess.row(i)[j] = relaxation[i] * in.row(i)[j];
    }
  });
  for_each_product(*level.matrix, guess, job_,
                   [=](Index i, Index j, double sum) { out.row(i)[j] = in.row(i)[j] - sum; });
  multiply(level.restriction, out, level.coarse_in, job_);
  cycle(depth + 1, level.coarse_in, level.coarse_out);
  for_each_product(level.prolongation, level.coarse_out, job_,
                   [=](Index i, Index j, double sum) { guess.row(i)[j] += sum; });
  for_each_product(*level.matrix, guess, job_, [=](Index i, Index j, double sum) {
    out.row(i)[j] = guess.row(i)[j] + relaxation[i] * (in.row(i)[j] - sum);
  });
}

Attempt with_multigrid(const Sparse& matrix, std::vector<double> smooth, FunctionRef<Attempt(Product)> use,
                       const Job& job) {
  Multigrid multigrid(matrix, std::move(smooth), job);
  return use([&](ConstView in, View<double> out) { multigrid.apply(in, out); });
}

}  // namespace eigenweave::detail
