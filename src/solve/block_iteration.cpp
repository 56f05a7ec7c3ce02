// Grows an orthonormal basis by one block of residuals a step, and restarts it from the last two blocks of Ritz
// vectors. With room for many blocks this is block Lanczos; with room for three and a preconditioner it is LOBPCG. A
// block finds as many copies of an eigenvalue as it has vectors.

#include <cmath>
#include <utility>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/solve/pace.hpp>
#include <eigenweave/solve/strategies.hpp>

#include "kernels/products.hpp"

namespace eigenweave::detail {
namespace {

constexpr double lanczos_steps = 1200;
constexpr double rounding_floor = 1e-13;
constexpr Index row_grain = 2048;

// out = left * right, through a buffer, so that `out` may be part of `left`.
void assign_product(ConstView left, ConstView right, View<double> out, const Job& job) {
  const Array<double> packed(right);
  job.parallel_for(left.rows, row_grain, [&](Range range) {
    Array<double> strip(96, out.cols);
    for (Index top = range.begin; top < range.end; top += strip.rows()) {
      const Index height = std::min(strip.rows(), range.end - top);
      std::ranges::fill(strip.values(), 0);
      kernels::multiply_add(1.0, left.middle_rows(top, height), packed, strip.view().middle_rows(0, height));
      copy(strip.view().middle_rows(0, height), out.middle_rows(top, height));
    }
  });
}

// The combinations of a block's columns that are orthonormal, given its Gram matrix and the squared lengths that its
// columns had before they were projected. Returns the least share of length that a kept direction retains.
double orthonormalizer(Array<double> gram, std::span<const double> lengths_before, Array<double>& combinations) {
  const Index width = gram.rows();
  std::vector<double> scales(width);
  for (Index j = 0; j < width; ++j) scales[j] = gram(j, j) > 1e-26 * lengths_before[j] ? 1 / std::sqrt(gram(j, j)) : 0;
  scale_columns(gram, scales);
  scale_columns(gram.view().transposed(), scales);
  const Spectrum pairs = decompose_from(End::largest, gram);
  const Index kept = std::ranges::count_if(pairs.values, [](double value) { return value > 1e-12; });
  combinations = Array<double>(width, kept);
  double retained = 1;
  for (Index i = 0; i < width; ++i) {
    for (Index j = 0; j < kept; ++j) combinations(i, j) = scales[i] * pairs.vectors(i, j) / std::sqrt(pairs.values[j]);
    if (scales[i] > 0 && kept > 0) {
      retained = std::min(retained, pairs.values[kept - 1] / (scales[i] * scales[i] * lengths_before[i]));
    }
  }
  return std::sqrt(retained);
}

// Makes `block` orthonormal, and orthogonal to two orthonormal bases. Dependent columns are dropped.
View<double> orthonormalize(View<double> block, ConstView basis, ConstView nulls, const Job& job) {
  for (int pass = 0; pass < 3 && block.cols > 0; ++pass) {
    const std::vector<double> lengths = column_dots(block, block, job);
    project_out(basis, block, job);
    project_out(nulls, block, job);
    Array<double> combinations;
    const double retained = orthonormalizer(product(block.transposed(), block, job), lengths, combinations);
    assign_product(block, combinations, block.middle_cols(0, combinations.cols()), job);
    block.cols = combinations.cols();
    if (retained > 0.02) break;
  }
  return block;
}

class BlockIteration {
 public:
  // The basis grows by at most `growth` vectors a step.
  BlockIteration(const Operator& matrix, const Wanted& wanted, std::optional<Product> preconditioner, Index growth,
                 const Job& job)
      : matrix_(matrix),
        wanted_(wanted),
        preconditioner_(preconditioner),
        job_(job),
        width_(block_width(wanted.count, preconditioner.has_value())),
        growth_(std::min(growth, width_)),
        capacity_(preconditioner ? 3 * width_ : std::max<Index>(96, 3 * width_ + 2 * growth_)) {
    job.require_memory(sizeof(double) * static_cast<double>(matrix.size * (2 * capacity_ + 2 * growth_)),
                       "the eigensolver's basis", "ask for fewer dimensions");
    basis_ = Array<double>(matrix.size, capacity_);
    image_ = Array<double>(matrix.size, capacity_);
    projected_ = Array<double>(capacity_, capacity_);
    residuals_ = Array<double>(matrix.size, growth_);
    directions_ = Array<double>(matrix.size, growth_);
  }

  Attempt run(double most_steps) {
    fill_at_random(residuals_, 0, job_);
    View<double> directions = preconditioned(residuals_);
    Pace pace(most_steps);
    for (Index step = 1;; ++step) {
      job_.poll();
      const bool is_stuck = extend(directions) == 0;
      if (!std::isfinite(scale_) || (is_stuck && used_ < wanted_.count)) return {};
      previous_ = std::move(ritz_.vectors);
      ritz_ = decompose_from(wanted_.end, projected_.view().block(0, 0, used_, used_));
      norm_ = std::max({norm_, std::abs(ritz_.values.front()), std::abs(ritz_.values.back())});
      if (used_ + growth_ > capacity_) restart();
      const double excess = next_directions(directions);
      if (is_stuck || (excess <= 1 && used_ >= wanted_.count)) return result(step);
      if (!pace.is_enough(1, std::log(excess))) return {};
    }
  }

  // Whether some wanted value was found as many times as a block can find it.
  bool may_lack_copies() const {
    for (Index j = 0; j + growth_ <= wanted_.count; ++j) {
      const double spread = std::abs(ritz_.values[j] - ritz_.values[j + growth_ - 1]);
      if (spread <= 100 * (wanted_.tolerance * std::abs(ritz_.values[j]) + rounding_floor * norm_)) return true;
    }
    return false;
  }

 private:
  ConstView basis() const { return basis_.view().middle_cols(0, used_); }
  ConstView image() const { return image_.view().middle_cols(0, used_); }

  View<double> preconditioned(View<double> residuals) {
    if (!preconditioner_) return residuals;
    const View<double> directions = directions_.view().middle_cols(0, residuals.cols);
    project_out(matrix_.null_vectors, residuals, job_);  // An inverse would blow this rounding up.
    (*preconditioner_)(residuals, directions);
    return directions;
  }

  // Returns how many independent directions joined the basis.
  Index extend(View<double> directions) {
    const ConstView fresh = orthonormalize(directions, basis(), matrix_.null_vectors, job_);
    if (fresh.cols == 0) return 0;
    const View<double> fresh_image = (preconditioner_ ? residuals_ : directions_).view().middle_cols(0, fresh.cols);
    matrix_.apply(fresh, fresh_image);
    if (used_ == 0) {
      const double largest = largest_magnitude(fresh_image);  // Squares of a badly scaled operator would overflow.
      scale_ = largest > 0 ? 1 / largest : 1;
    }
    job_.parallel_for(matrix_.size, row_grain, [&](Range range) {
      for (Index i = range.begin; i < range.end; ++i) {
        for (Index j = 0; j < fresh.cols; ++j) {
          basis_(i, used_ + j) = fresh(i, j);
          image_(i, used_ + j) = scale_ * fresh_image(i, j);
        }
      }
    });
    const Index first = std::exchange(used_, used_ + fresh.cols);
    const Array<double> border = product(basis().transposed(), image().middle_cols(first, fresh.cols), job_);
    copy(border.view(), projected_.view().block(0, first, used_, fresh.cols));
    mirror_upper(projected_.view().block(0, 0, used_, used_));
    return fresh.cols;
  }

  // Keeps the Ritz vectors, and what the step before adds to them. A narrow block does without that: its residuals then
  // stay those of Lanczos, which serve all the wanted vectors at once.
  void restart() {
    const ConstView current = ritz_.vectors.view().middle_cols(0, width_ + capacity_ / growth_ / 4 * growth_);
    Array<double> older(used_, growth_ < width_ ? 0 : growth_, 0);
    copy(previous_.view().middle_cols(first_, older.cols()), older.view().middle_rows(0, previous_.rows()));
    const ConstView momentum = orthonormalize(older, current, {}, job_);
    Array<double> kept(used_, current.cols + momentum.cols);
    copy(current, kept.view().middle_cols(0, current.cols));
    copy(momentum, kept.view().middle_cols(current.cols, momentum.cols));

    assign_product(basis(), kept, basis_.view().middle_cols(0, kept.cols()), job_);
    assign_product(image(), kept, image_.view().middle_cols(0, kept.cols()), job_);
    const Array<double> half = product(projected_.view().block(0, 0, used_, used_), kept, job_);
    used_ = kept.cols();
    copy(product(kept.view().transposed(), half, job_).view(), projected_.view().block(0, 0, used_, used_));
    ritz_.vectors = Array<double>(used_, width_, 0);
    for (Index j = 0; j < width_; ++j) ritz_.vectors(j, j) = 1;
  }

  View<double> compute_residuals() {
    const Index active = std::min(growth_, used_ - first_);
    const View<double> residuals = residuals_.view().middle_cols(0, active);
    const ConstView weights = ritz_.vectors.view().middle_cols(first_, active);
    Array<double> scaled(weights);
    scale_columns(scaled, std::span(ritz_.values).subspan(first_));
    job_.parallel_for(matrix_.size, row_grain, [&](Range range) {
      const View<double> strip = residuals.middle_rows(range.begin, range.size());
      std::fill_n(strip.data, strip.rows * strip.row_stride, 0);
      kernels::multiply_add(1.0, image().middle_rows(range.begin, strip.rows), weights, strip);
      kernels::multiply_add(-1.0, basis().middle_rows(range.begin, strip.rows), scaled, strip);
    });
    return residuals;
  }

  // From the last block of wanted vectors that has not converged. Returns its worst error over that allowed.
  double next_directions(View<double>& directions) {
    for (first_ = std::min(wanted_.count, used_);;) {
      first_ = std::max<Index>(0, first_ - growth_);
      const View<double> residuals = compute_residuals();
      directions = preconditioned(residuals);
      const double excess = excess_of(residuals, directions);
      if (!(excess <= 1) || first_ == 0) return excess;
    }
  }

  double excess_of(ConstView residuals, ConstView directions) const {
    const Index count = std::min(residuals.cols, wanted_.count - first_);
    const ConstView wanted = residuals.middle_cols(0, count);
    const std::vector<double> squares = column_dots(wanted, wanted, job_);
    std::vector<double> energies;
    const double tolerance = wanted_.tolerance;
    double worst = 0;
    for (Index j = 0; j < count; ++j) {
      const double value = std::abs(ritz_.values[first_ + j]);
      const double residual = std::sqrt(squares[j]);
      if (residual == 0) continue;
      double excess = residual / std::max(tolerance / 10 * value, rounding_floor * norm_);
      if (preconditioner_) {
        // A tiny eigenvalue's residual is mostly rough, and so overstates the error. r' A^-1 r does not.
        if (energies.empty()) energies = column_dots(wanted, directions.middle_cols(0, count), job_);
        const double energy_error = std::sqrt(std::abs(energies[j] / scale_ / value));
        excess =
            std::min(excess, std::max(2 * residual / (tolerance * scale_), 10 * energy_error / std::sqrt(tolerance)));
      }
      if (!(excess <= worst)) worst = excess;
    }
    return worst;
  }

  Candidate result(Index steps) const {
    const bool has_next = wanted_.count < std::ssize(ritz_.values);
    return {.vectors = product(basis(), ritz_.vectors.view().middle_cols(0, wanted_.count), job_),
            .next = has_next ? std::optional(ritz_.values[wanted_.count] / scale_) : std::nullopt,
            .norm = norm_ / scale_,
            .iterations = steps};
  }

  const Operator& matrix_;
  Wanted wanted_;
  std::optional<Product> preconditioner_;
  const Job& job_;
  Index width_;
  Index growth_;
  Index capacity_;
  Index used_ = 0;
  Index first_ = 0;   // Of the Ritz vectors whose residuals come next.
  double scale_ = 1;  // Multiplies the operator in image_, projected_, ritz_ and norm_.
  double norm_ = 0;
  Array<double> basis_;
  Array<double> image_;
  Array<double> projected_;
  Array<double> residuals_;
  Array<double> directions_;
  Spectrum ritz_;  // In the coordinates of the basis.
  Array<double> previous_;
};

}  // namespace

Attempt try_block_lanczos(const Operator& matrix, const Wanted& wanted, const Job& job) {
  if (const Index narrow = matrix.widest_block; narrow > 0 && narrow < block_width(wanted.count)) {
    BlockIteration iteration(matrix, wanted, {}, narrow, job);
    Attempt candidate = iteration.run(lanczos_steps * static_cast<double>(groups_of(narrow, wanted.count)));
    if (candidate && !iteration.may_lack_copies()) return candidate;
  }
  return BlockIteration(matrix, wanted, {}, matrix.size, job).run(lanczos_steps);
}

Attempt try_preconditioned(const Operator& matrix, const Wanted& wanted, Product inverse, double steps,
                           const Job& job) {
  return BlockIteration(matrix, wanted, inverse, matrix.size, job).run(steps);
}

}  // namespace eigenweave::detail
