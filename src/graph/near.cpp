#include <eigenweave/graph/near.hpp>

#include <cmath>
#include <limits>

#include "graph/streamed_forms.hpp"
#include "kernels/products.hpp"

namespace eigenweave {
namespace {

constexpr Index most_stored_neighbors = 128;
constexpr Index default_partners = 256;
constexpr Index partners_within_reach = 32;  // Enough of a sample to place a row's farthest neighbour.

struct Cloud {
  std::vector<double> mean;
  double variance = 0;

  explicit Cloud(ConstView points) : mean(points.cols, 0) {
    const double share = 1 / static_cast<double>(points.rows);
    for (Index i = 0; i < points.rows; ++i) kernels::add_scaled(share, &points(i, 0), mean.data(), points.cols);
    for (Index i = 0; i < points.rows; ++i) variance += share * squared_distance_to(points.row(i));
  }
  double squared_distance_to(std::span<const double> point) const {
    double sum = 0;
    for (std::size_t j = 0; j < point.size(); ++j) sum += (point[j] - mean[j]) * (point[j] - mean[j]);
    return sum;
  }
};

void check_neighbors(Index neighbors) {
  if (neighbors < 1) refuse("neighbors is ", neighbors, "; give at least 1");
}

// Two sets of points, or one set at both ends.
struct Ends {
  ConstView left;
  ConstView right;
  bool within;

  double width() const { return within ? root_mean_square_distance(left) : root_mean_square_distance(left, right); }

  Graph near_graph(Index neighbors, double width, Job& job) const {
    check_neighbors(neighbors);
    const auto nearest = [neighbors](const Finder& find) { return find.nearest(neighbors); };
    if (within) return build_graph(Samples(left, job), nearest, HeatKernel{width}, job);
    return build_graph(Samples(left, job), Samples(right, job), nearest, HeatKernel{width}, job);
  }
};

Index partners_for(const NearRule& rule, Index rows, Job& job) {
  if (rule.partners && *rule.partners < 1) refuse("partners is ", *rule.partners, "; give at least 1");
  const Index enough = std::max(default_partners, groups_of(rule.neighbors, partners_within_reach * rows));
  const Index partners = rule.partners.value_or(rows > NearRule::most_exact_rows ? enough : rows);
  if (partners < rows) job.chose("edges", text("estimated from ", partners, " partners of each kind a row"));
  return partners;
}

ClassSplit<JointForm> forms_of(const LabelledPoints& left, const LabelledPoints& right, bool within,
                               const NearRule& rule, Job& job) {
  check_neighbors(rule.neighbors);
  const Ends ends{left.positions, right.positions, within};
  const double width = rule.width ? std::min(*rule.width, std::numeric_limits<double>::max()) : ends.width();
  if (rule.neighbors > most_stored_neighbors || rule.partners) {
    const Index partners = partners_for(rule, std::max(ends.left.rows, ends.right.rows), job);
    return detail::streamed_forms(left, right, within, {rule.neighbors, partners, width}, job);
  }
  const auto [same, other] =
      split_by_class(ends.near_graph(rule.neighbors, width, job), left.classes, right.classes, job);
  return {edge_form(left.features, same, right.features, job), edge_form(left.features, other, right.features, job)};
}

}  // namespace

double root_mean_square_distance(ConstView points) {
  const auto rows = static_cast<double>(points.rows);
  return std::sqrt(2 * Cloud(points).variance * rows / (rows - 1));
}

double root_mean_square_distance(ConstView left, ConstView right) {
  const Cloud one(left);
  const Cloud other(right);
  return std::sqrt(one.variance + other.variance + one.squared_distance_to(other.mean));
}

Graph near_graph(ConstView points, Index neighbors, Job& job) {
  const Ends ends{points, points, true};
  return ends.near_graph(neighbors, ends.width(), job);
}

Graph near_graph(ConstView left, ConstView right, Index neighbors, Job& job) {
  const Ends ends{left, right, false};
  return ends.near_graph(neighbors, ends.width(), job);
}

ClassSplit<Graph> split_by_class(const Graph& graph, std::span<const Vertex> row_classes,
                                 std::span<const Vertex> column_classes, const Job& job) {
  if (std::ssize(row_classes) != graph.rows() || std::ssize(column_classes) != graph.cols) {
    refuse("a ", graph.rows(), " x ", graph.cols, " graph has ", row_classes.size(), " and ", column_classes.size(),
           " labels; give one label a row");
  }
  const auto edges = [&](bool same) {
    return build_rows(graph.rows(), graph.cols, job, [&](Index i, std::vector<Entry>& entries, int /*worker*/) {
      for (Index at = graph.starts[i]; at < graph.starts[i + 1]; ++at) {
        const Vertex j = graph.columns[at];
        if ((row_classes[i] == column_classes[j]) == same) entries.push_back({j, graph.values[at]});
      }
    });
  };
  return {edges(true), edges(false)};
}

ClassSplit<JointForm> near_forms(const LabelledPoints& left, const LabelledPoints& right, const NearRule& rule,
                                 Job& job) {
  return forms_of(left, right, false, rule, job);
}

ClassSplit<Form> near_forms(const LabelledPoints& points, const NearRule& rule, Job& job) {
  const auto [same, other] = forms_of(points, points, true, rule, job);
  return {same.tied(), other.tied()};
}

}  // namespace eigenweave
