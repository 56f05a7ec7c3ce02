#include "neighbors/dense_rows.hpp"

#include <eigenweave/core/dense_algebra.hpp>

#include "kernels/products.hpp"

namespace eigenweave::detail {
namespace {

constexpr Index narrowest_for_products = 9;
constexpr Index column_step = 128;  // Keeps both sides' offsets in cache.

// Some rows of dense features, seen from an origin and in a unit that keep their squares in range.
struct Offsets {
  const Data& features;
  std::span<const double> origin;
  double factor;

  void read(Index row, Index first_column, std::span<double> out) const {
    features.visit_dense([&, scale = factor](auto view) {
      const auto* values = &view(row, first_column);
      const double* from = &origin[first_column];
      for (std::size_t j = 0; j < out.size(); ++j) out[j] = (values[j] - from[j]) * scale;
    });
  }

  // Adds the rows' squared lengths to `squares`.
  void read(Index first_row, Index first_column, View<double> out, std::vector<double>& squares) const {
    for (Index i = 0; i < out.rows; ++i) {
      read(first_row + i, first_column, out.row(i));
      squares[i] += kernels::dot(&out(i, 0), &out(i, 0), out.cols);
    }
  }
};

std::vector<double> row_of(const Data& features, Index row) {
  std::vector<double> values(features.cols());
  features.read_rows(row, {values.data(), 1, features.cols()});
  return values;
}

}  // namespace

void measure_dense_block(Metric metric, const Data& left, Index first_left, const Data& right, Index first_right,
                         View<double> out, const Job& job) {
  const auto directly = [&](Index i, Index j) {
    return dense_distance(metric, left, first_left + i, right, first_right + j);
  };
  const Index width = right.cols();
  if (width >= narrowest_for_products && out.rows < 4) {
    for (Index j = 0; j < out.cols; ++j) {
      for (Index i = 0; i < out.rows; ++i) out(i, j) = directly(i, j);
    }
    return;
  }
  const double factor = normalizing_factor(std::max(directly(0, out.cols - 1), directly(out.rows - 1, 0)));
  std::vector<double> left_squares(out.rows, 0);
  std::vector<double> right_squares(out.cols, 0);
  for (Index i = 0; i < out.rows; ++i) std::ranges::fill(out.row(i), 0);
  Array<double> a(out.rows, std::min(width, column_step));
  if (width < narrowest_for_products || metric == Metric::manhattan) {
    Array<double> columns(a.cols(), out.cols + 8);  // Padded against cache aliasing.
    for (Index first = 0; first < width; first += column_step) {
      const Index step = std::min(column_step, width - first);
      const View<double> b = columns.view().block(0, 0, step, out.cols);
      left.visit_dense(
          [&](auto view) { copy(view.block(first_left, first, out.rows, step), a.view().middle_cols(0, step)); });
      right.visit_dense([&](auto view) { copy(view.block(first_right, first, out.cols, step), b.transposed()); });
      kernels::add_differences(metric == Metric::euclidean ? std::optional(factor) : std::nullopt,
                               a.view().middle_cols(0, step), b, out);
    }
    if (metric == Metric::manhattan) return;
  } else {
    const std::vector<double> origin = row_of(right, first_right);
    Array<double> b(out.cols, a.cols());
    for (Index first = 0; first < width; first += column_step) {
      const Index step = std::min(column_step, width - first);
      Offsets{left, origin, factor}.read(first_left, first, a.view().middle_cols(0, step), left_squares);
      Offsets{right, origin, factor}.read(first_right, first, b.view().middle_cols(0, step), right_squares);
      multiply_add(-2.0, a.view().middle_cols(0, step), b.view().middle_cols(0, step).transposed(), out, job);
    }
  }
  // A square that cancelled, vanished or overflowed is measured again.
  for (Index i = 0; i < out.rows; ++i) {
    double* row = out.row(i).data();
    for (Index j = 0; j < out.cols; ++j) {
      const double lengths = left_squares[i] + right_squares[j];
      const double squared = row[j] + lengths;
      row[j] =
          squared > 1e-4 * lengths + 1e-280 && squared < 1e280 ? std::sqrt(squared) * (1 / factor) : directly(i, j);
    }
  }
}

void dense_offset_gram(const Data& queries, Index query, const Data& rows, std::span<const Vertex> near,
                       View<double> out) {
  const std::vector<double> origin = row_of(queries, query);
  // The last neighbour is the farthest.
  const Offsets from_query{rows, origin,
                           normalizing_factor(dense_distance(Metric::manhattan, queries, query, rows, near.back()))};
  Array<double> offsets(out.rows, rows.cols());
  for (Index i = 0; i < out.rows; ++i) {
    from_query.read(near[i], 0, offsets.row(i));
    for (Index j = 0; j <= i; ++j) out(i, j) = out(j, i) = kernels::dot(&offsets(i, 0), &offsets(j, 0), offsets.cols());
  }
}

}  // namespace eigenweave::detail
