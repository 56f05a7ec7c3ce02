#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/core/rows.hpp>
#include <eigenweave/input/columns.hpp>
#include <eigenweave/input/input.hpp>

// The refusals and notes that the families share.

namespace eigenweave::detail {

inline void check_dimensions(Index dimensions, Index rows, Index most) {
  if (rows < 2) refuse("the input has one row; an embedding needs at least two");
  if (dimensions < 1 || dimensions > most) {
    refuse("dimensions is ", dimensions, "; with ", rows, " rows it must be from 1 to ", most);
  }
}

[[noreturn]] inline void refuse_equal_rows(Index rows) {
  refuse("all ", rows, " rows are equal; an embedding needs at least two distinct rows");
}

inline void note_unused_labels(const Input& input, Job& job) {
  if (!input.labels.empty()) job.note(text(job.method(), " is unsupervised, and does not use the labels"));
}

inline void note_dominant_columns(const Input& input, const ColumnMoments& moments, Job& job) {
  std::string names;
  for (const Index column : dominant_columns(moments)) {
    names += (names.empty() ? "" : ", ") + input.describe_column(column);
  }
  if (names.empty()) return;
  job.note("nearly every distance is decided by " + names + "; if the columns are in unlike units, set standardize");
}

/// Notes the first axis on which a few rows hold nearly all the variance, and what they may be.
inline void note_concentration(ConstView vectors, std::string_view suspicion, Job& job) {
  const std::vector<double> rows = effective_rows(vectors, job.ranks());
  const auto all = static_cast<double>(job.ranks().sum(vectors.rows));
  for (Index axis = 0; axis < vectors.cols; ++axis) {
    if (rows[axis] == 0 || rows[axis] > 0.02 * all) continue;
    job.note(text("axis ", axis + 1, " mostly sets about ", std::lround(rows[axis]),
                  " rows apart from the rest; they may be ", suspicion));
    return;
  }
}

/// Many columns of one small deviation, to within sampling error, are a floor of noise in the loud columns' own unit.
/// Columns of exactly one deviation were standardised, and are not.
inline bool has_noise_floor(const ColumnMoments& moments, Index rows) {
  const Index cols = std::ssize(moments.deviations);
  const std::vector<Vertex> order = least_first(moments.deviations, cols);
  const auto quantile = [&](Index tenths) { return moments.deviations[order[(cols - 4) * tenths / 10]]; };
  if (cols < 20 || quantile(1) == 0 || moments.deviations[order.back()] > 300 * quantile(5)) return false;
  const double spread = quantile(9) / quantile(1) - 1;
  return spread > 1e-3 && spread < 0.05 + 4 / std::sqrt(static_cast<double>(rows));
}

/// Whether to standardise: as asked, or else when the columns are in unlike units, which adds a note.
inline bool should_standardize(const Input& input, const ColumnMoments& moments, std::optional<bool> asked,
                               std::string_view whose, Job& job) {
  if (asked) return *asked;
  const std::vector<Index> dominant = dominant_columns(moments);
  if (dominant.empty() || has_noise_floor(moments, job.ranks().sum(input.rows()))) return false;
  job.note(text("the columns of ", whose, " seem to be in unlike units, since ",
                input.describe_column(dominant.front()),
                " swamps the others, so they were standardised; set standardize to override this"));
  return true;
}

}  // namespace eigenweave::detail
