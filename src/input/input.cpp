#include <eigenweave/input/input.hpp>

#include <array>
#include <atomic>
#include <cmath>
#include <limits>

#include <eigenweave/core/error.hpp>

namespace eigenweave {
namespace {

template <class T>
bool all_finite(View<const T> matrix, const Job& job) {
  if (!matrix.has_contiguous_rows()) matrix = matrix.transposed();
  std::atomic<bool> finite = true;
  job.parallel_for(matrix.rows, grain_for(matrix.cols), [&](Range range) {
    T bad = 0;  // A selection rather than a branch, so that the loop vectorises.
    for (Index i = range.begin; i < range.end; ++i) {
      for (Index j = 0; j < matrix.cols; ++j) bad = std::abs(matrix(i, j)) <= std::numeric_limits<T>::max() ? bad : 1;
    }
    if (bad != 0) finite = false;
  });
  return finite;
}

void check_entry(const Input& input, Index row, Index column, double value) {
  if (std::isfinite(value)) return;
  refuse_row(row, ", ", input.describe_column(column), " (counting from 1) is ", std::isnan(value) ? "NaN" : "infinite",
             "; remove the row or fill the value in");
}

}  // namespace

std::string_view name_of(InputKind kind) {
  return std::array{"features", "distances", "affinities", "objects"}.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(Metric metric) {
  return std::array{"euclidean", "cosine", "manhattan", "custom", "bray-curtis", "jaccard", "correlation"}.at(
      static_cast<std::size_t>(metric));
}

std::string Input::describe_column(Index column) const {
  const bool named = column < std::ssize(column_names) && !column_names[column].empty();
  return named ? text("column '", column_names[column], '\'') : text("column ", column + 1);
}

void check_shape(const Input& input) {
  constexpr Index most = std::numeric_limits<Vertex>::max();
  if (input.rows() == 0) refuse("the input has no rows");
  if (input.kind != InputKind::objects && input.data.cols() == 0) refuse("the input has no columns");
  if (input.rows() > most || input.data.cols() > most) {
    refuse("the input is ", input.rows(), " x ", input.data.cols(), "; the limit is ", most, " rows and columns");
  }
  if (!input.labels.empty() && input.labels.rows() != input.rows()) {
    refuse("there are ", input.labels.rows(), " labels for ", input.rows(), " rows; give one label a row");
  }
}

void check_width(const Input& samples, Index columns) {
  if (samples.data.cols() == columns) return;
  refuse("the new samples have ", samples.data.cols(), " columns, and the model was fitted on ", columns,
         "; give the same columns in the same order");
}

void check_finite(const Input& input, const Job& job) {
  if (const SparseView* matrix = input.data.sparse()) {
    for (Index i = 0; i < matrix->rows(); ++i) {
      for (Index at = matrix->starts[i]; at < matrix->starts[i + 1]; ++at) {
        check_entry(input, i, matrix->columns[at], matrix->values[at]);
      }
    }
    return;
  }
  input.data.visit_dense([&](auto matrix) {
    if (all_finite(matrix, job)) return;
    for (Index i = 0; i < matrix.rows; ++i) {
      for (Index j = 0; j < matrix.cols; ++j) check_entry(input, i, j, matrix(i, j));
    }
  });
}

}  // namespace eigenweave
