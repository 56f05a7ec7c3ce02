#include <cmath>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/core/rows.hpp>

#include "model/diagnosis.hpp"
#include "model/prepared_views.hpp"

namespace eigenweave::detail {
namespace {

constexpr double negligible = 1e-6;

void check_shapes(const Directions& directions, const TwoViews& views) {
  const Index count = std::ssize(directions.values);
  const auto fits = [count](const Array<double>& matrix, const Features& view) {
    return matrix.rows() == view.cols() && matrix.cols() == count &&
           std::all_of(matrix.values().begin(), matrix.values().end(), [](double x) { return std::isfinite(x); });
  };
  if (!fits(directions.query, views.query()) || !fits(directions.reference, views.reference())) {
    refuse("the method gave ", count, " values, so its directions must be finite and ", views.query().cols(), " x ",
           count, " and ", views.reference().cols(), " x ", count);
  }
}

// The correlation of the two views' coordinates over the edges of a graph. It is zero for a direction that lives in one
// view only; such directions and the mirror images [a; -b] fill the rest of the spectrum.
std::vector<double> agreements(const Directions& directions, const TwoViews& views, bool by_class) {
  const Job& job = views.job();
  const auto& [values, a, b] = directions;
  const std::vector<double> query_spreads = views.query().deviations(a);
  const std::vector<double> reference_spreads = views.reference().deviations(b);
  std::vector<double> result = (by_class ? views.same_class().cross : views.cross_of_matches()).values_at(a, b, job);
  std::vector<double> query_squares;
  std::vector<double> reference_squares;
  if (by_class) {
    query_squares = views.same_class().query.values_at(a, a, job);
    reference_squares = views.same_class().reference.values_at(b, b, job);
  }
  for (std::size_t k = 0; k < result.size(); ++k) {
    const auto [less, more] = std::minmax(query_spreads[k], reference_spreads[k]);
    const double most = by_class ? std::sqrt(query_squares[k] * reference_squares[k])
                                 : static_cast<double>(views.query().rows()) * less * more;
    result[k] = less > negligible * more && most > 0 ? result[k] / most : 0;
  }
  return result;
}

void sign_together(Directions& directions) {
  const std::vector<double> signs = column_signs(stack_rows(directions.query, directions.reference));
  scale_columns(directions.query, signs);
  scale_columns(directions.reference, signs);
}

void rescale(Array<double>& directions, const Features& view, Scaling scaling, std::span<const double> agreement) {
  view.normalize(directions, scaling);
  if (scaling == Scaling::correlation) scale_columns(directions, agreement);
}

}  // namespace

void finish_directions(Directions& directions, const TwoViews& views, const CrossViewProblem& problem) {
  Job& job = views.job();
  check_shapes(directions, views);
  std::vector<Vertex> kept = all_rows(std::ssize(directions.values));
  std::vector<double> agreement;
  const bool judged = problem.traits.basis == Basis::own;
  if (judged) {
    agreement = agreements(directions, views, problem.traits.needs == Needs::labels || !views.paired());
    std::erase_if(kept, [&](Vertex k) { return !(agreement[k] > negligible); });
  }
  if (kept.empty()) refuse("the views share no direction; check that their rows or labels correspond");
  if (problem.dimensions > std::ssize(kept)) {
    job.note(text("only ", kept.size(), " of the ", problem.dimensions.value_or(0), " axes asked for exist"));
  }
  keep_leading(kept, directions.values, problem.dimensions.value_or(every_axis), job);
  directions = {job.report().eigenvalues, select_columns(directions.query, kept),
                select_columns(directions.reference, kept)};
  sign_together(directions);
  diagnose_axes(directions.query, job);
  if (!judged) return;
  std::vector<double>& figure = job.report().figures["agreement"] = {};
  for (const Vertex k : kept) figure.push_back(agreement[k]);
  if (problem.scaling == Scaling::constraint) return;
  rescale(directions.query, views.query(), problem.scaling, figure);
  rescale(directions.reference, views.reference(), problem.scaling, figure);
}

}  // namespace eigenweave::detail
