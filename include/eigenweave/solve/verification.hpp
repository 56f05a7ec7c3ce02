#pragma once

#include <cmath>
#include <exception>
#include <string>
#include <utility>

#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/solve/strategies.hpp>

// Nothing is taken on a strategy's word: every answer gets a fresh product and a check of its true residuals.

namespace eigenweave {

/// The distance between two eigenvalues, relative to the larger. One of at most `rounding` counts as none.
inline double relative_gap(double last, double next, double rounding = 0) {
  return std::abs(next - last) > rounding ? std::abs(next - last) / std::max(std::abs(next), std::abs(last)) : 0;
}

namespace detail {

/// The vectors' rows are spread over `ranks`.
inline std::optional<Eigenpairs> verified(const Operator& matrix, const Wanted& wanted, Candidate candidate,
                                          const Job& job, const Ranks& ranks = Ranks::alone()) {
  Eigenpairs pairs{std::move(candidate.values), std::move(candidate.vectors)};
  const double norm = candidate.norm > 0 ? candidate.norm : 1;
  Array<double> misfit(pairs.vectors.rows(), pairs.vectors.cols());
  matrix.apply(pairs.vectors, misfit);
  if (norm != 1) scale(misfit, 1 / norm);
  for (double& value : pairs.values) value /= norm;
  if (pairs.values.empty()) {  // Rayleigh and Ritz's best pairs within the span.
    const Array<double> projected = ranks.sum(product(pairs.vectors.view().transposed(), misfit, job));
    if (!all_finite(projected)) return {};
    const Spectrum small = decompose_from(wanted.end, projected);
    pairs = {small.values, product(pairs.vectors, small.vectors, job)};
    misfit = product(misfit, small.vectors, job);
  }
  subtract_scaled_columns(pairs.vectors, pairs.values, misfit);

  SolverReport& found = pairs.diagnostics;
  found = {name_of(wanted.strategy), candidate.iterations, column_dots(misfit, misfit, job)};
  ranks.add_up(found.residuals);
  for (double& residual : found.residuals) {
    residual = std::sqrt(residual);
    if (!(residual <= wanted.tolerance)) return {};
  }
  for (double& value : pairs.values) value *= norm;
  pairs.end = wanted.end;
  if (candidate.next) found.eigengap = relative_gap(pairs.values.back(), *candidate.next, 1e-15 * norm);
  return pairs;
}

/// Runs `attempt` on each trial in turn, or on the forced strategy, until an answer has small true residuals. One that
/// does not fit in memory gives way too.
inline Eigenpairs first_that_converges(const Operator& matrix, Wanted wanted, std::vector<Trial> trials,
                                       FunctionRef<Attempt(const Wanted&, double budget)> attempt, const Job& job) {
  if (wanted.count < 1) refuse("count is ", wanted.count, "; ask for at least one eigenpair");
  if (!(wanted.tolerance > 0 && wanted.tolerance < 1)) {
    refuse("tolerance is ", wanted.tolerance, "; it must lie between 0 and 1");
  }
  wanted.count = std::min(wanted.count, matrix.free_dimensions());
  if (wanted.count <= 0) return {{}, Array<double>(matrix.size, 0)};
  if (wanted.strategy != Strategy::automatic) trials = {{wanted.strategy}};
  std::string failed;
  std::exception_ptr too_large;
  for (const auto [strategy, budget] : trials) {
    wanted.strategy = strategy;
    try {
      Attempt candidate = attempt(wanted, budget);
      if (auto pairs = candidate ? verified(matrix, wanted, std::move(*candidate), job) : std::nullopt) {
        if (!failed.empty()) pairs->diagnostics.strategy += " after " + failed;
        return std::move(*pairs);
      }
    } catch (const TooLarge&) {
      if (job.ranks().size() > 1) throw;  // The others would go on with this strategy.
      if (!too_large) too_large = std::current_exception();
    }
    failed += text(failed.empty() ? "" : ", ", name_of(strategy));
  }
  if (too_large) std::rethrow_exception(too_large);
  throw NoConvergence(
      text("the eigensolver did not converge on a problem of size ", matrix.size, "; it tried ", failed));
}

inline Eigenpairs with_signs(Eigenpairs pairs) {
  scale_columns(pairs.vectors, column_signs(pairs.vectors));
  return pairs;
}

}  // namespace detail

}  // namespace eigenweave
