#include <eigenweave/model/two_views.hpp>

#include <cmath>
#include <numeric>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/model/pencils.hpp>

#include "kernels/products.hpp"

namespace eigenweave {
namespace {

constexpr Index most_guide_axes = 40;

// The scatter of a view whose rows each have an edge to every row of their class in the other view.
Form scatter_by_partners(const Features& view, const std::vector<double>& partners_of_class) {
  std::vector<double> degrees;
  for (const Vertex label : view.labels().class_of_row()) degrees.push_back(partners_of_class[label]);
  if (std::count(degrees.begin(), degrees.end(), degrees.front()) == view.rows())
    return degrees.front() * view.scatter();
  return weighted_scatter(view.scores(), degrees, view.job());
}

Array<double> unit_coordinates(const Features& view, ConstView directions) {
  Form coordinates{product(view.scores(), directions, view.job())};
  const std::span<const double> all = coordinates.matrix.values();
  const double sum_of_squares = kernels::dot(all.data(), all.data(), std::ssize(all));
  return (std::sqrt(static_cast<double>(view.rows()) / sum_of_squares) * std::move(coordinates)).matrix;
}

}  // namespace

TwoViews::TwoViews(Features query, Features reference, std::optional<Features> pooled, bool paired)
    : query_(std::move(query)), reference_(std::move(reference)), pooled_(std::move(pooled)), paired_(paired) {}

const Features& TwoViews::pooled() const {
  if (!pooled_) refuse(job().report().method, " uses the pooled views, so its traits must ask for a shared basis");
  return *pooled_;
}

double TwoViews::same_class_edges() const {
  const std::vector<double> sizes = query_.class_sizes();
  return std::inner_product(sizes.begin(), sizes.end(), reference_.class_sizes().begin(), 0.0);
}

double TwoViews::other_class_edges() const {
  return static_cast<double>(query_.rows() * reference_.rows()) - same_class_edges();
}

const JointForm& TwoViews::pairs() const {
  if (!paired_) refuse(job().report().method, " uses pairs, and the views are not paired");
  if (!pairs_) pairs_ = {query_.scatter(), reference_.scatter(), cross_of_matches()};
  return *pairs_;
}

const Form& TwoViews::cross_of_matches() const {
  if (!paired_) return same_class().cross;
  if (!cross_of_pairs_) cross_of_pairs_ = query_.scatter_with(reference_);
  return *cross_of_pairs_;
}

const JointForm& TwoViews::same_class() const {
  if (!same_class_) {
    same_class_ = {scatter_by_partners(query_, reference_.class_sizes()),
                   scatter_by_partners(reference_, query_.class_sizes()),
                   {product(query_.class_sums().transposed(), reference_.class_sums(), job())}};
  }
  return *same_class_;
}

// The views are centred, so the complete graph has no cross term.
JointForm TwoViews::other_class() const {
  return JointForm::separate(static_cast<double>(reference_.rows()) * query_.scatter(),
                             static_cast<double>(query_.rows()) * reference_.scatter()) -
         same_class();
}

JointForm TwoViews::norms() const {
  return JointForm::separate(Form::identity(query_.cols()), Form::identity(reference_.cols()));
}

JointForm TwoViews::assemble(const ViewGraphs& graphs) const {
  const auto within = [](const Features& view, const Graph& graph, double beta) {
    check_not_negative("beta", beta);
    return graph.rows() > 0 ? beta * view.edge_form(graph) : Form::zero(view.cols(), view.cols());
  };
  const JointForm form = JointForm::separate(within(query_, graphs.within_query, graphs.query_beta),
                                             within(reference_, graphs.within_reference, graphs.reference_beta));
  if (graphs.between.rows() == 0) return form;
  return form + edge_form(query_.scores(), graphs.between, reference_.scores(), job());
}

const Guide& TwoViews::guide() const {
  if (guide_) return *guide_;
  // The scores are needed below in any case, and make the cross term cheaper.
  query_.scores();
  reference_.scores();
  const SingularTriplets pls = decompose_singular(matches().cross.matrix);
  const double floor = std::max(1e-7 * pls.values.front(), 1e-13 * matches().query.mean_diagonal());
  const Index axes = std::min(most_guide_axes, std::count_if(pls.values.begin(), pls.values.end(),
                                                             [&](double value) { return value > floor; }));
  if (axes == 0) refuse("the views are uncorrelated, so they share no direction; check their rows and labels");
  return guide_.emplace(Guide{unit_coordinates(query_, pls.left.view().middle_cols(0, axes)),
                              unit_coordinates(reference_, pls.right.view().middle_cols(0, axes))});
}

}  // namespace eigenweave
