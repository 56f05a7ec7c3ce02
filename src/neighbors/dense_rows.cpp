#include "neighbors/dense_rows.hpp"

#include <eigenweave/algebra/magnitude.hpp>
#include "kernels/elementwise.hpp"
#include "kernels/offsets.hpp"
#include "kernels/packed_factor.hpp"

namespace eigenweave::detail {
namespace {

constexpr Index narrowest_for_products = 9;
// Of columns at a time, so that both sides stay in cache.
constexpr Index difference_step = 128;
constexpr Index product_step = 1024;

// Some rows of dense features, seen from an origin and in a unit that keep their squares in range.
struct Offsets {
  const Data& features;
  const std::vector<double>& origin;
  std::vector<double> factors;

  Offsets(const Data& rows, const std::vector<double>& from, double factor)
      : features(rows), origin(from), factors(from.size(), factor) {}

  // Adds the rows' squared lengths to `squares`.
  void read(Index first_row, Index first_column, View<double> out, double* squares) const {
    features.visit_dense([&](auto view) {
      kernels::write_offsets(view.block(first_row, first_column, out.rows, out.cols), &origin[first_column],
                             factors.data(), out);
    });
    for (Index i = 0; i < out.rows; ++i) squares[i] += kernels::dot(&out(i, 0), &out(i, 0), out.cols);
  }
};

std::vector<double> row_of(const Data& features, Index row) {
  std::vector<double> values(features.cols());
  features.read_rows(row, {values.data(), 1, features.cols()});
  return values;
}

// Rows of dense features from `first` on.
struct Stretch {
  const Data& features;
  Index first;

  void read(Index first_column, View<double> out) const {
    features.visit_dense([&](auto view) { copy(view.block(first, first_column, out.rows, out.cols), out); });
  }
};

void add_differences(Stretch left, Stretch right, std::optional<double> scale, View<double> out) {
  const Index width = right.features.cols();
  Array<double> rows(out.rows, std::min(width, difference_step));
  Array<double> columns(rows.cols(), out.cols + 8);  // Padded against cache aliasing.
  for (Index first = 0; first < width; first += difference_step) {
    const View<double> a = rows.view().middle_cols(0, std::min(difference_step, width - first));
    const View<double> b = columns.view().block(0, 0, a.cols, out.cols);
    left.read(first, a);
    right.read(first, b.transposed());
    kernels::add_differences(scale, a, b, out);
  }
}

// Adds -2 times the inner products of the offsets from the first right row, and their squared lengths.
void add_products(Stretch left, Stretch right, double factor, View<double> out, double* left_squares,
                  double* right_squares) {
  const Index width = right.features.cols();
  const std::vector<double> origin = row_of(right.features, right.first);
  const Offsets left_offsets(left.features, origin, factor);
  const Offsets right_offsets(right.features, origin, factor);
  kernels::PackedFactor<double> packed;
  constexpr Index height = kernels::PackedFactor<double>::cached_rows;
  Array<double> space(std::max(height, out.cols), std::min(width, product_step) + 8);
  for (Index first = 0; first < width; first += product_step) {
    const View<double> b = space.view().block(0, 0, out.cols, std::min(product_step, width - first));
    right_offsets.read(right.first, first, b, right_squares);
    packed.assign(b.transposed());
    for (Index top = 0; top < out.rows; top += height) {
      const View<double> a = space.view().block(0, 0, std::min(height, out.rows - top), b.cols);
      left_offsets.read(left.first + top, first, a, left_squares + top);
      packed.multiply_add(-2, a, out.middle_rows(top, a.rows));
    }
  }
}

}  // namespace

void measure_dense_block(Metric metric, const Data& left, Index first_left, const Data& right, Index first_right,
                         View<double> out) {
  const auto directly = [&](Index i, Index j) {
    return dense_distance(metric, left, first_left + i, right, first_right + j);
  };
  const bool is_wide = right.cols() >= narrowest_for_products;
  if (is_wide && out.rows < 4) {
    for (Index j = 0; j < out.cols; ++j) {
      for (Index i = 0; i < out.rows; ++i) out(i, j) = directly(i, j);
    }
    return;
  }
  for (Index i = 0; i < out.rows; ++i) std::ranges::fill(out.row(i), 0);
  if (metric == Metric::manhattan) return add_differences({left, first_left}, {right, first_right}, {}, out);
  const double factor = normalizing_factor(std::max(directly(0, out.cols - 1), directly(out.rows - 1, 0)));
  std::vector<double> left_squares(out.rows, 0);
  std::vector<double> right_squares(out.cols, 0);
  if (is_wide) {
    add_products({left, first_left}, {right, first_right}, factor, out, left_squares.data(), right_squares.data());
  } else {
    add_differences({left, first_left}, {right, first_right}, factor, out);
  }
  for (Index i = 0; i < out.rows; ++i) {
    if (!kernels::take_reliable_roots(out.row(i), left_squares[i], right_squares.data(), 1 / factor)) continue;
    for (Index j = 0; j < out.cols; ++j) {
      if (out(i, j) < 0) out(i, j) = directly(i, j);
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
    out(i, i) = 0;
    from_query.read(near[i], 0, offsets.view().middle_rows(i, 1), &out(i, i));
    for (Index j = 0; j < i; ++j) out(i, j) = out(j, i) = kernels::dot(&offsets(i, 0), &offsets(j, 0), offsets.cols());
  }
}

}  // namespace eigenweave::detail
