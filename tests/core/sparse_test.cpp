#include <eigenweave/input/centered.hpp>

#include "core/targets.hpp"
#include "kernels/sparse_products.hpp"
#include "support/matrices.hpp"

namespace {

using ew::Index;

// The first row is full, and the second empty.
ew::Sparse random_sparse(Index rows, Index cols, double density) {
  return ew::build_rows(rows, cols, ew::Job(), [&](Index row, std::vector<ew::Entry>& entries, int /*worker*/) {
    ew::Random random(1, row);
    for (ew::Vertex j = 0; j < cols && row != 1; ++j) {
      if (row == 0 || random.uniform() < density) entries.push_back({j, 1 + random.normal()});
    }
  });
}

}  // namespace

TEST_CASE("rows are built in order, however unevenly their entries fall") {
  constexpr Index rows = 5000;
  const auto length_of = [](Index row) { return row < 4000 ? row % 2 : 40; };
  const ew::Sparse matrix = ew::build_rows(rows, 40, ew::Job(), [&](Index row, auto& entries, int /*worker*/) {
    for (ew::Vertex j = 0; j < length_of(row); ++j) entries.push_back({j, static_cast<double>(row)});
  });
  std::vector<double> sums;
  for (Index row = 0; row < rows; ++row) sums.push_back(static_cast<double>(row * length_of(row)));
  CHECK(ew::row_sums(matrix) == sums);
  CHECK(std::ssize(matrix.values) == matrix.entries());
}

TEST_CASE("sparse products agree with dense ones on every target") {
  const Index width = GENERATE(1, 7, 8, 19);
  const ew::Job job;
  const ew::Sparse matrix = random_sparse(300, 300, 0.03);
  const ew::Array<double> dense = to_dense(matrix);
  const ew::Array<double> right = normal_matrix(300, width, 2);
  const ew::Array<float> panel(normal_matrix(300, 16, 3).view());
  const ew::Array<double> exact_panel(panel.view());
  ew::Array<double> blended = ew::product(dense, exact_panel, job);
  ew::add_scaled(2 - 5, exact_panel, blended);
  on_every_target([&] {
    ew::Array<double> out(300, width, 0);
    ew::kernels::add_transposed_rows(matrix, 0, right, out);
    CHECK(largest_difference(out, ew::product(dense.view().transposed(), right, job)) < 1e-12);
    ew::kernels::multiply_sparse_rows(matrix, 0, right, out);
    CHECK(largest_difference(out, ew::product(dense, right, job)) < 1e-12);
    ew::Array<float> next = panel;
    ew::kernels::blend_product(matrix, 0, {1, 2, -5}, panel, next);
    CHECK(largest_difference(ew::Array<double>(next.view()), blended) < 1e-4);
  });
}

TEST_CASE("sparse data is centred as dense data is, whether it is borrowed or copied") {
  const ew::Job job;
  const ew::Sparse matrix = random_sparse(GENERATE(40, 20'000), 24, 0.4);
  const ew::ColumnMoments moments = ew::column_moments(to_dense(matrix), job);
  CHECK(largest_difference(ew::column_moments(matrix, job).means, moments.means) < 1e-13);
  CHECK(largest_difference(ew::column_moments(matrix, job).deviations, moments.deviations) < 1e-13);
  ew::Centering centering = ew::Centering::standardizing(moments);
  const ew::Centered dense(to_dense(matrix), centering, job);
  centering.is_mild = GENERATE(true, false);
  const ew::Centered sparse(matrix, centering, job);
  const ew::Array<double> right = normal_matrix(24, 9, 2);
  const ew::Array<double> tall = normal_matrix(matrix.rows(), 3, 3);
  const std::vector<ew::Vertex> one_group(matrix.rows(), 0);
  CHECK(largest_difference(sparse.times(right, job), dense.times(right, job)) < 1e-12);
  CHECK(largest_difference(sparse.transposed_times(tall, job), dense.transposed_times(tall, job)) < 1e-9);
  CHECK(largest_difference(sparse.column_products_times(right, job), dense.column_products_times(right, job)) < 1e-8);
  CHECK(largest_difference(sparse.column_products(job), dense.column_products(job)) < 1e-8);
  CHECK(largest_difference(sparse.squared_row_norms(job), dense.squared_row_norms(job)) < 1e-11);
  CHECK(largest_difference(sparse.group_sums(one_group, 1, job), ew::Array<double>(1, 24, 0)) < 1e-8);
  if (matrix.rows() < 100) CHECK(largest_difference(sparse.row_products(job), dense.row_products(job)) < 1e-11);
}
