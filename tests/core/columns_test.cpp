#include <eigenweave/input/columns.hpp>

#include "core/targets.hpp"
#include "support/matrices.hpp"

TEST_CASE("column moments are right in every layout, at any offset and in any units") {
  constexpr ew::Index rows = 1101;
  constexpr ew::Index cols = 19;
  const ew::Array<double> plain = normal_matrix(rows, cols, 1);
  std::vector<double> means(cols, 0);
  std::vector<double> deviations(cols, 0);
  for (ew::Index j = 0; j < cols; ++j) {
    for (ew::Index i = 0; i < rows; ++i) means[j] += plain(i, j) / rows;
    for (ew::Index i = 0; i < rows; ++i) deviations[j] += std::pow(plain(i, j) - means[j], 2) / rows;
    deviations[j] = std::sqrt(deviations[j]);
  }

  const double unit = GENERATE(1.0, 1e-200, 1e200);
  constexpr double offset = 1e6;
  ew::Array<double> by_row = plain;
  for (double& entry : by_row.values()) entry = (entry + offset) * unit;
  const ew::Array<double> by_column(by_row.view().transposed());
  on_every_target([&] {
    for (const ew::ConstView view : {ew::ConstView(by_row), by_column.view().transposed()}) {
      ew::ColumnMoments found = ew::column_moments(ew::Dense<double>{view}, ew::Job());
      for (double& mean : found.means) mean = mean / unit - offset;
      for (double& deviation : found.deviations) deviation /= unit;
      CHECK(largest_difference(found.means, means) < 1e-8);
      CHECK(largest_difference(found.deviations, deviations) < 1e-8);
    }
  });
}

TEST_CASE("a constant column has no deviation at all") {
  const ew::ColumnMoments moments = ew::column_moments(ew::Array<float>(2000, 9, 0.1F), ew::Job());
  CHECK(moments.deviations == std::vector<double>(9, 0));
  CHECK(moments.means == std::vector<double>(9, 0.1F));
}
