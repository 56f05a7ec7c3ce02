#pragma once

#include <span>

#include <eigenweave/model/cross_view_problem.hpp>

namespace eigenweave {

/// What a fold holds out, which should mirror how the model will be used.
enum class HoldOut {
  automatic,  ///< Classes if they are many and small, and otherwise rows.
  classes,    ///< The model will meet new classes, such as new people.
  rows,       ///< The model will meet new rows of the training classes.
};

struct Validation {
  HoldOut hold_out = HoldOut::automatic;
  Index folds = 3;
  Index most_rows = 2000;  ///< Of each view. Larger input is validated on a seeded part, and then fitted whole.
};

/// Scores each candidate by its rank-1 rate on folds of the training rows, and fits the winner to all of them. Without
/// labels a row must find its own partner. Candidates that do not apply to the views are skipped. List them simplest
/// first: the first one within a standard error of the best wins. The report's choices give every score.
FittedViews fit_best(const Input& query, const Input& reference, std::span<const CrossViewProblem> candidates,
                     const Validation& validation, Job& job);

}  // namespace eigenweave
