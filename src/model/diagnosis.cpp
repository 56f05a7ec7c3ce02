#include "model/diagnosis.hpp"

#include <cmath>

#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/core/error.hpp>
#include <eigenweave/input/columns.hpp>

namespace eigenweave::detail {

void check_dimensions(Index dimensions, Index rows) {
  if (rows < 2) refuse("the input has one row; an embedding needs at least two");
  if (dimensions < 1 || dimensions >= rows) {
    refuse("dimensions is ", dimensions, "; with ", rows, " rows it must be from 1 to ", rows - 1);
  }
}

void refuse_equal_rows(Index rows) {
  refuse("all ", rows, " rows are equal; an embedding needs at least two distinct rows");
}

void note_unused_labels(const Input& input, Job& job) {
  if (!input.labels.empty()) job.note(text(job.report().method, " is unsupervised, and does not use the labels"));
}

void note_dominant_columns(const Input& input, std::span<const Index> dominant, Job& job) {
  std::string names;
  for (const Index column : dominant) {
    names += (names.empty() ? "" : ", ") + input.describe_column(column);
  }
  if (!names.empty())
    job.note("nearly every distance is decided by " + names + "; if the columns are in unlike units, set standardize");
}

void diagnose_input(const Input& input, bool standardized, Job& job) {
  note_unused_labels(input, job);
  if (standardized || input.kind != InputKind::features || input.metric == Metric::custom) return;
  note_dominant_columns(input, dominant_columns(input.data, job), job);
}

void diagnose_axes(ConstView embedding, Job& job) {
  job.report().eigenvalues.resize(embedding.cols, 0);
  Index filled = embedding.cols;
  while (filled > 0 && largest_magnitude(embedding.middle_cols(filled - 1, 1)) == 0) --filled;
  if (filled < embedding.cols) {
    job.note(
        text("the data has rank enough for only ", filled, " of the ", embedding.cols, " axes; the others are zero"));
  } else if (job.report().solver.eigengap.value_or(1) < 1e-6) {
    job.note(text("eigenvalue ", filled,
                  " is repeated beyond the last axis, so that axis is one of many that are equally "
                  "good; ask for more dimensions to keep them all"));
  }
}

void diagnose_concentration(ConstView vectors, std::string_view suspicion, Job& job) {
  for (Index axis = 0; axis < vectors.cols; ++axis) {
    const double factor = normalizing_factor(largest_magnitude(vectors.middle_cols(axis, 1)));
    double squares = 0;
    double fourths = 0;
    for (Index i = 0; i < vectors.rows; ++i) {
      const double square = (vectors(i, axis) * factor) * (vectors(i, axis) * factor);
      squares += square;
      fourths += square * square;
    }
    if (squares == 0 || squares * squares / fourths > 0.02 * static_cast<double>(vectors.rows)) continue;
    job.note(text("axis ", axis + 1, " mostly sets about ", std::lround(squares * squares / fourths),
                  " rows apart from the rest; they may be ", suspicion));
    return;
  }
}

}  // namespace eigenweave::detail
