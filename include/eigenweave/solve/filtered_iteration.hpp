#pragma once

#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/solve/pace.hpp>
#include <eigenweave/solve/panels.hpp>
#include <eigenweave/solve/strategies.hpp>

// Filtered subspace iteration, for the smallest pairs of a sparse matrix of norm near 1. Each round multiplies a block
// by a polynomial in the matrix that is small beyond the block's own eigenvalues, and then takes Ritz vectors. The
// block starts at random and is wider than the count, so no copy of an eigenvalue is missed.

namespace eigenweave::detail {

/// The wanted columns and some guards, whose number sets the gap.
constexpr Index filter_width(Index count) { return 16 * groups_of(16, count + 4 + count / 3); }

/// The ends of the bulk of a spectrum, as a few steps of Lanczos see them.
struct Bulk {
  double near;
  double far;
};

/// One eigenvalue past the far end would flood the block. The start holds 1 / sqrt(n) of its vector, so ln n steps
/// bring out any that lies 6% beyond the rest.
inline Bulk estimate_bulk(const Operator& matrix, const Job& job) {
  constexpr Index fewest_steps = 8;
  const Index steps = std::max<Index>(fewest_steps, std::lround(std::log(matrix.size)));
  Array<double> tridiagonal(steps + 1, steps + 1, 0);
  Array<double> vector(matrix.size, 1);
  Array<double> previous(matrix.size, 1);
  Array<double> image(matrix.size, 1);
  fill_at_random(vector, 0, job);
  normalize(vector.values());
  for (Index k = 0; k < steps; ++k) {
    matrix.apply(vector, image);
    if (k > 0) add_scaled(-tridiagonal(k - 1, k), previous, image);
    tridiagonal(k, k) = dot(vector.values(), image.values());
    add_scaled(-tridiagonal(k, k), vector, image);
    const double length = std::sqrt(dot(image.values(), image.values()));
    if (length < 1e-8) break;
    scale(image, 1 / length);
    tridiagonal(k, k + 1) = tridiagonal(k + 1, k) = length;
    std::swap(previous, vector);
    std::swap(vector, image);
  }
  const auto values_after = [&](Index taken) {
    return symmetric_eigenvalues(tridiagonal.view().block(0, 0, taken, taken));
  };
  return {values_after(fewest_steps).front(), std::max(1.0, values_after(steps).back())};
}

class FilteredIteration {
 public:
  FilteredIteration(const Sparse& stored, const Operator& matrix, const Wanted& wanted, Bulk bulk, const Job& job)
      : count_(wanted.count),
        tolerance_(wanted.tolerance),
        far_(1.1 * bulk.far),
        block_(stored, matrix.null_vectors, filter_width(count_), job),
        values_(filter_width(count_), 0),
        residuals_(count_ + 1, 1),
        // Enough to silence the bulk.
        longest_(static_cast<Index>(8 / std::sqrt(std::max(bulk.near / bulk.far, 0.11)))) {}

  Attempt run(double budget) {
    for (Pace pace(budget);;) {
      const Index products_before = products_;
      const double excess_before = excess();
      const Round round = plan();
      filter(round);
      if (!take_ritz_vectors(1e-4)) return {};
      if (excess() <= 1 && independence_ < 0.1 && !take_ritz_vectors(0.1)) return {};  // For orthogonality's sake.
      if (excess() <= 1) break;
      if (!pace.is_enough(static_cast<double>(products_ - products_before), std::log(excess()))) return {};
      const bool fell_short = excess() > (round.should_finish ? std::sqrt(excess_before) : excess_before);
      adapt(fell_short, excess_before / excess());
      if (has_exhausted_floats(fell_short)) {
        block_.turn_to_double();
        block_.rotate();  // Separation needs the block orthonormal in its own precision.
      }
    }
    return Candidate{.vectors = std::move(block_).first_columns(count_),
                     .values = {values_.begin(), values_.begin() + count_},
                     .next = values_[count_],
                     .iterations = products_};
  }

 private:
  static constexpr double float_floor = 4e-7;  // Of residuals.

  struct Round {
    std::vector<Step> steps = {};
    Index steps_apart = 0;  // Between separations, which keep the lowest eigenvectors from swamping the others.
    bool should_finish = false;
  };

  /// A value's error is about its squared residual over the gap, and must be within the tolerance of the value itself.
  /// The first unwanted value is needed only to tell how far it lies from the last wanted one.
  double allowed_residual(Index j) const {
    const auto for_error = [&](double error) {
      return std::sqrt(std::max(values_.back(), 1e-12) * std::max(error, 1e-16));
    };
    if (j < count_) return std::min(0.9 * tolerance_, for_error(tolerance_ * values_[j]));
    return std::max(allowed_residual(j - 1), for_error(1e-3 * (values_[j] - values_[j - 1]) + 1e-8 * values_[j]));
  }

  bool has_converged(Index j) const { return residuals_[j] <= allowed_residual(j); }

  double excess() const {
    double worst = 0;
    for (Index j = 0; j <= count_; ++j) worst = std::max(worst, residuals_[j] / allowed_residual(j));
    return worst;
  }

  double gap() const { return degree_ > 0 ? top_ - values_[count_ - 1] : 0; }

  /// The least degree that should finish the job, but not so high that a poor cut would waste much.
  Round plan() const {
    // The last Ritz value lies well above its eigenvalue. No polynomial of this degree resolves less than the second.
    const double cut = values_[count_ - 1] + std::max(0.6 * gap(), far_ / static_cast<double>(longest_ * longest_));
    std::vector<double> points(values_.begin(), values_.begin() + count_ + 1);
    points.push_back(cut);
    // Until the block shows a gap, as at the start or within a much repeated value, the error may lie anywhere, and
    // most of it far off. Then a polynomial that falls steeply all the way beats Chebyshev's.
    const double alpha = gap() < 0.1 * residuals_[count_ - 1] + 1e-5 * cut ? 6 : -0.5;
    Polynomial polynomial(cut, std::max(far_, 1.05 * cut), alpha, std::move(points));
    Round round{.steps_apart = longest_};
    while (!round.should_finish && std::ssize(round.steps) < longest_) {
      round.steps.push_back(polynomial.raise_degree());
      const double at_cut = polynomial[count_ + 1];
      if (at_cut < (block_.is_double() ? 1e-7 : 1e-3))
        round.steps_apart = std::min(round.steps_apart, std::ssize(round.steps));
      round.should_finish = true;
      for (Index j = 0; j <= count_; ++j) {
        const double aim = std::max(0.6 * allowed_residual(j), block_.is_double() ? 0 : float_floor);
        if (!has_converged(j) && residuals_[j] * at_cut > aim * std::abs(polynomial[j])) round.should_finish = false;
      }
    }
    return round;
  }

  void filter(const Round& round) {
    const Index degree = std::ssize(round.steps);
    // A guard's error reaches the wanted vectors only multiplied by their own, so guards can sit out the last rounds.
    const bool guards_rest = degree < guards_credit_ && residuals_[count_ - 1] < 0.08 * gap();
    guards_credit_ += guards_rest ? -degree : 2 * degree;
    degree_ += degree;
    Index begin = 0;
    while (begin < count_ && has_converged(begin)) ++begin;
    const Index end = guards_rest ? count_ + (has_converged(count_) ? 0 : 1) : std::ssize(values_);
    const Index panels = groups_of(block_.panel_width(), end);
    for (Index panel = begin / block_.panel_width(); panel < panels; ++panel) {
      for (Index k = 1; k <= degree; ++k) {
        block_.advance(panel, round.steps[k - 1]);
        const bool is_needed_by_next = degree > round.steps_apart && panel + 1 < panels;
        if (k < degree ? k % round.steps_apart == 0 : is_needed_by_next) block_.separate(panel);
      }
      products_ += degree;
    }
  }

  bool take_ritz_vectors(double least_independence) {
    for (int pass = 0; pass < 4; ++pass) {
      Panels::Ritz ritz = block_.rotate();
      products_ += std::ssize(values_) / block_.panel_width();
      if (ritz.values.empty()) return false;
      values_ = std::move(ritz.values);
      independence_ = ritz.independence;
      if (independence_ < least_independence) continue;
      top_ = std::min(top_, values_.back());
      residuals_ = block_.residuals(std::span(values_).first(count_ + 1));
      products_ += groups_of(block_.panel_width(), count_ + 1);
      return true;
    }
    return false;
  }

  /// A round falls short if the guards were poor, an eigenvalue lies beyond the far end, or floats can do no better.
  void adapt(bool fell_short, double gain) {
    if (gain < 300) longest_ = std::max(longest_, 3 * degree_ / 4);
    if (fell_short) guards_credit_ = 0;
    if (fell_short && ++shortfalls_ <= 5) far_ *= 1.1;
    if (values_.back() > far_) far_ = 1.1 * values_.back();
  }

  bool has_exhausted_floats(bool fell_short) const {
    double largest = 0;
    bool can_finish = true;
    for (Index j = 0; j <= count_; ++j) {
      if (!has_converged(j)) largest = std::max(largest, residuals_[j]);
      if (allowed_residual(j) < float_floor) can_finish = false;
    }
    return !block_.is_double() &&
           (fell_short ? largest < 100 * float_floor : !can_finish && largest < 10 * float_floor);
  }

  Index count_;
  double tolerance_;
  double far_;  // A little beyond the largest eigenvalue, we hope.
  Panels block_;
  std::vector<double> values_;
  std::vector<double> residuals_;  // Of the wanted pairs and the next.
  double top_ = HUGE_VAL;          // The least that the last value has been.
  double independence_ = 0;
  Index degree_ = 0;         // Of all rounds together.
  Index longest_;            // Of the next round.
  Index guards_credit_ = 0;  // The steps that they may sit out.
  Index products_ = 0;
  int shortfalls_ = 0;
};

/// `matrix` is the product with `stored`. It leaves once it would need more than `budget` products with a panel.
inline Attempt try_filter(const Sparse& stored, const Operator& matrix, const Wanted& wanted, double budget,
                          const Job& job) {
  if (matrix.free_dimensions() < filter_width(wanted.count)) return {};
  return FilteredIteration(stored, matrix, wanted, estimate_bulk(matrix, job), job).run(budget);
}

}  // namespace eigenweave::detail
