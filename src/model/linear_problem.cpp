#include <eigenweave/model/linear_problem.hpp>

#include <set>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/core/rows.hpp>
#include <eigenweave/model/projection.hpp>

#include "model/diagnosis.hpp"

namespace eigenweave {
namespace {

void check_classes(const Input& input, const std::string& method) {
  if (input.labels.empty()) refuse(method, " needs labels; give a class for each row");
  const auto classes = input.labels.class_of_row();
  if (std::count(classes.begin(), classes.end(), classes.front()) == input.rows()) {
    refuse("every row is of class '", input.labels.names()[classes.front()], "'; ", method, " needs two classes");
  }
}

// Equal rows of different classes both stay.
Input without_copies(const Input& input, bool by_class, Job& job) {
  const std::vector<Vertex> first = Samples(input, job).first_copies(job);
  std::set<std::pair<Vertex, Vertex>> other_classes;
  std::vector<Vertex> kept;
  for (Vertex i = 0; i < input.rows(); ++i) {
    const auto classes = input.labels.class_of_row();
    const bool differs = by_class && classes[i] != classes[first[i]];
    if (first[i] == i || (differs && other_classes.emplace(first[i], classes[i]).second)) kept.push_back(i);
  }
  if (std::ssize(kept) == input.rows()) return input;
  job.note(
      text(input.rows() - std::ssize(kept), " repeated rows were left out of the fit; copies get equal coordinates"));
  return {.data = input.data.select(kept, job), .labels = input.labels.select(kept)};
}

}  // namespace

Array<double> solve_quotient(const Features& features, const Quotient& quotient, Index dimensions) {
  Job& job = features.job();
  const auto [values, vectors, diagnostics] =
      solve_forms(quotient.objective, quotient.constraint, std::min(quotient.most, dimensions + 1), quotient.end, job);
  std::vector<Vertex> kept = all_rows(std::ssize(values));
  if (quotient.end == End::largest) {
    // The quotient has no units, so a largest value of the size of rounding is no value at all.
    const double floor = std::max(1e-20, 1e-10 * values.front());
    std::erase_if(kept, [&, all = std::span(values)](Vertex k) { return all[k] <= floor; });
  }
  if (kept.empty())
    refuse(job.report().method, " finds no direction with a positive eigenvalue; give more distinct rows, or try pca");
  keep_leading(kept, values, dimensions, job);
  Array<double> directions = select_columns(vectors, kept);
  if (quotient.scaling == Scaling::correlation) scale_columns(directions, job.report().eigenvalues);
  if (quotient.scaling == Scaling::unit_variance || quotient.scaling == Scaling::unit_norm) {
    features.normalize(directions, quotient.scaling);
  }
  return directions;
}

Fitted fit_linear(const Input& input, const LinearSettings& settings, FunctionRef<Quotient(const Features&)> problem,
                  Job& job) {
  job.stage("principal axes");
  const std::string method = job.report().method;
  ColumnMoments moments = checked_moments(input, method, job);
  check_linear_dimensions(input, settings.dimensions);
  if (settings.traits.labels) check_classes(input, method);
  if (!settings.traits.labels) detail::note_unused_labels(input, job);
  const bool standardize = should_standardize(input, moments, settings.standardize, "the input", job);
  const Input training = settings.traits.distinct_rows ? without_copies(input, settings.traits.labels, job) : input;
  if (training.rows() < input.rows()) moments = column_moments(training.data, job);
  const Features features(training, moments, standardize, settings.energy, job);
  job.chose("principal components", text(features.cols()));
  if (features.cols() < std::min(settings.dimensions, input.data.cols()) && settings.energy < 1) {
    job.note(
        text("energy ", settings.energy, " keeps ", features.cols(), " principal components; raise it for more axes"));
  }
  job.stage("graphs");
  const Array<double> directions = solve_quotient(features, problem(features), settings.dimensions);
  return finish_projection(input.data, features.map(directions), settings.dimensions, job);
}

Neighborhood neighborhood_in(const Features& features, Neighborhood graph, Index neighbors) {
  graph.check(features.rows());
  if (graph.radius) {
    *graph.radius /= features.unit();
  } else if (!graph.neighbors) {
    graph.neighbors = std::min(neighbors, features.rows() - 1);
  }
  return graph;
}

}  // namespace eigenweave
