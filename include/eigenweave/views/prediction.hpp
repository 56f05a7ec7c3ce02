#pragma once

#include <optional>
#include <vector>

#include <eigenweave/views/prepared_views.hpp>

namespace eigenweave::detail {

/// Y' U, for the centred columns Y of the view `target` and the variates U of another.
inline Array<double> products_with_columns(const PreparedViews& prepared, Index view, ConstView directions,
                                           Index target) {
  const Views& views = prepared.views;
  if (!prepared.lifts[target]) return views[target].for_input_columns(views.products_times(target, view, directions));
  const Centering centering = Centering::uniform(prepared.moments[target]);
  Array<double> products = Centered(prepared.input[target].data, centering, views.job())
                               .transposed_times(views[view].times(directions), views.job());
  scale(products, 1 / centering.factors.front());
  return products;
}

/// Regresses the columns of every other view on this one's variates: (U' U)^-1 U' Y.
inline void add_regressions(ViewMap& mapping, const PreparedViews& prepared, Index view, ConstView scaled_directions) {
  const Features& features = prepared.views[view];
  const Job& job = features.job();
  Array<double> directions(scaled_directions);
  std::vector<double> factors = features.deviations(directions);
  for (double& factor : factors) factor = factor > 0 ? 1 / factor : 0;
  scale_columns(directions, factors);
  const Form scatter{product(directions.view().transposed(), features.scatter_times(directions), job)};
  std::optional<Array<double>> root;
  for (double ridge = 1e-12; !root && ridge < 1; ridge *= 1000)
    root = definite_factor(scatter.ridged(ridge).matrix, job);
  for (Index target = 0; root && target < prepared.views.count(); ++target) {
    if (target == view) continue;
    Array<double> coefficients(products_with_columns(prepared, view, directions, target).view().transposed());
    solve_triangular(*root, Triangle::upper_transposed, coefficients, job);
    solve_triangular(*root, Triangle::upper, coefficients, job);
    scale_rows(coefficients, factors);
    mapping.set_regression(target, stack_rows(coefficients, repeated(prepared.moments[target].means, 1)));
  }
}

}  // namespace eigenweave::detail
