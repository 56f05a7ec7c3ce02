#include <eigenweave/graph/class_forms.hpp>

#include "support/catch.hpp"
#include "support/matrices.hpp"

namespace {

double value_of(const ew::Form& form, ew::ConstView direction) {
  return form.values_at(direction, direction, ew::Job()).front();
}

double gap(const ew::Form& found, const ew::Form& wanted) {
  return largest_difference(found.matrix, wanted.matrix) / wanted.mean_diagonal();
}

std::vector<ew::Vertex> random_classes(ew::Index rows, ew::Index classes, std::uint64_t seed) {
  ew::Random random(seed);
  std::vector<ew::Vertex> labels(rows);
  for (ew::Vertex& label : labels) label = static_cast<ew::Vertex>(random.below(classes));
  return labels;
}

// Small whole numbers, whose distances are exact and full of ties.
ew::Array<double> lattice_points(ew::Index rows, std::uint64_t seed) {
  ew::Array<double> points = normal_matrix(rows, 3, seed);
  for (double& entry : points.values()) entry = std::round(entry);
  return points;
}

}  // namespace

TEST_CASE("an edge form is the sum over the edges") {
  ew::Job job;
  const auto a = normal_matrix(30, 4, 1);
  const auto b = normal_matrix(20, 4, 2);
  const auto w = normal_matrix(8, 1, 3);
  const ew::Graph graph = ew::Ends{{a}, {b}}.graph(ew::Neighborhood{3}, ew::HeatKernel{}, job);
  const auto left = ew::product(a, w.view().middle_rows(0, 4), job);
  const auto right = ew::product(b, w.view().middle_rows(4, 4), job);
  const auto tied = ew::product(b, w.view().middle_rows(0, 4), job);
  double sum = 0;
  double tied_sum = 0;
  for (ew::Index i = 0; i < 30; ++i) {
    for (ew::Index at = graph.starts[i]; at < graph.starts[i + 1]; ++at) {
      sum += graph.values[at] * std::pow(left(i, 0) - right(graph.columns[at], 0), 2);
      tied_sum += graph.values[at] * std::pow(left(i, 0) - tied(graph.columns[at], 0), 2);
    }
  }
  const ew::JointForm form = ew::edge_form(a, graph, b, job);
  CHECK_THAT(value_of(form.stacked(), w), WithinRel(sum, 1e-12));
  CHECK_THAT(value_of(form.tied(), w.view().middle_rows(0, 4)), WithinRel(tied_sum, 1e-12));
}

TEST_CASE("streamed forms equal those of the stored graph, ties included") {
  ew::Job job;
  const bool ties = GENERATE(false, true);
  const ew::Index neighbors = GENERATE(1, 7, 120, 500);
  const auto here = ties ? lattice_points(301, 1) : normal_matrix(301, 3, 1);
  const auto there = ties ? lattice_points(150, 2) : normal_matrix(150, 3, 2);
  const auto a = normal_matrix(301, 5, 3);
  const auto b = normal_matrix(150, 9, 4);
  const auto classes_a = random_classes(301, 6, 5);
  const auto classes_b = random_classes(150, 5, 6);
  const ew::Neighborhood rule{neighbors};

  for (const ew::Ends& ends :
       {ew::Ends{{here, a, classes_a}, {there, b, classes_b}}, ew::Ends::of_one_view({here, a, classes_a})}) {
    const auto streamed = ew::class_forms(ends, rule, ew::HeatKernel{}, 1000, job);
    auto stored = ew::split_by_class(ends.graph(rule, ew::HeatKernel{}, job), classes_a, ends.right.classes, job);
    const std::vector<double> factors = ends.class_weights();
    for (ew::Index row = 0; row < 301; ++row) {
      for (ew::Index at = stored.same.starts[row]; at < stored.same.starts[row + 1]; ++at)
        stored.same.values[at] *= factors[classes_a[row]];
    }
    const auto matrix = [&](const ew::JointForm& form) { return ends.within ? form.tied() : form.stacked(); };
    CHECK(gap(matrix(streamed.same), matrix(ew::edge_form(a, stored.same, ends.right.features, job))) < 1e-12);
    CHECK(gap(matrix(streamed.other), matrix(ew::edge_form(a, stored.other, ends.right.features, job))) < 1e-12);
  }
}

TEST_CASE("sampled partners estimate the forms, whatever the thread count") {
  ew::Job job;
  ew::Job alone({.threads = 1});
  const auto points = normal_matrix(4000, 4, 1);
  const auto classes = random_classes(4000, GENERATE(3, 400), 2);
  const auto forms = [&](std::optional<ew::Index> partners, ew::Job& own) {
    const ew::Ends ends = ew::Ends::of_one_view({points, points, classes});
    const auto [same, other] = ew::class_forms(ends, ew::Neighborhood{2000}, ew::HeatKernel{}, partners, own);
    return ew::ClassSplit<ew::Form>{same.tied(), other.tied()};
  };
  const auto exact = forms({}, job);
  const auto sampled = forms(256, job);
  CHECK(gap(sampled.same, exact.same) < 0.03);
  CHECK(gap(sampled.other, exact.other) < 0.03);
  CHECK(gap(forms(256, alone).other, sampled.other) < 1e-13);
}
