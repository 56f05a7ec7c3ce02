#include <eigenweave/model/features.hpp>

#include <cmath>
#include <numeric>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/solve/strategies.hpp>

#include "kernels/products.hpp"

namespace eigenweave {

Features::Features(const Input& input, const ColumnMoments& moments, bool standardize, std::optional<double> energy,
                   Job& job)
    : centered_(input.data, Centering::of(moments, standardize), job), labels_(input.labels), job_(&job) {
  if (energy && !(*energy > 0 && *energy <= 1)) refuse("energy is ", *energy, "; give a share above 0 and at most 1");
  const auto sum = [](const std::vector<double>& values) { return std::accumulate(values.begin(), values.end(), 0.0); };
  double scale = 1 / std::sqrt(sum(centered_.centering().variances(moments)));
  if (energy) {
    auto [axes, sums] = axes_holding(centered_, *energy, job);
    scale = std::sqrt(static_cast<double>(rows()) / sum(sums));
    basis_ = std::move(axes);
    scatter_ = scale * scale * Form::diagonal(sums);
  } else {
    job.require_memory(8.0 * std::pow(centered_.cols(), 2), "keeping every column",
                       "reduce the columns first, with pca");
    basis_ = Form::identity(centered_.cols()).matrix;
  }
  for (double& entry : basis_.values()) entry *= scale;
  unit_ = 1 / scale / (standardize ? 1 : centered_.centering().factors.front());
}

Features::Features(const Data& data, const Features& basis, Labels labels)
    : centered_(data, {column_moments(data, basis.job()).means, basis.centered_.centering().factors}, basis.job()),
      basis_(basis.basis_),
      unit_(basis.unit_),
      labels_(std::move(labels)),
      job_(basis.job_) {}

ConstView Features::scores() const {
  if (!scores_) scores_ = centered_.times(basis_, *job_);
  return *scores_;
}

const Form& Features::scatter() const {
  if (!scatter_) scatter_ = Form{gram(scores(), *job_)};
  return *scatter_;
}

Form Features::scatter_with(const Features& other) const {
  const auto projecting = [](const Features& view) { return view.scores_ ? 0 : view.centered_.cols() * view.cols(); };
  const Index cost_of_scores = projecting(*this) + projecting(other) + cols() * other.cols();
  if (centered_.cols() * other.centered_.cols() >= cost_of_scores || rows() < centered_.cols() + other.cols()) {
    return {product(scores().transposed(), other.scores(), *job_)};
  }
  const Array<double> raw = centered_.column_products(other.centered_, *job_);
  return {product(basis_.view().transposed(), product(raw, other.basis_, *job_), *job_)};
}

Form Features::edge_form(const Graph& graph) const {
  return eigenweave::edge_form(scores(), graph, scores(), *job_).tied();
}

Form Features::misfit_form(SparseView weights) const {
  Array<double> misfit(rows(), cols());
  multiply(weights, scores(), misfit, *job_);
  kernels::add_scaled(-1, scores().data, misfit.values().data(), rows() * cols());
  return {gram(misfit, *job_)};
}

std::vector<double> Features::class_sizes() const {
  if (labels_.empty()) refuse(job_->report().method, " needs labels; give a class for each row");
  std::vector<double> sizes(labels_.classes(), 0);
  for (const Vertex label : labels_.class_of_row()) ++sizes[label];
  return sizes;
}

Array<double> Features::group_sums(std::span<const Vertex> group_of_row, Index groups) const {
  return product(centered_.group_sums(group_of_row, groups, *job_), basis_, *job_);
}

ConstView Features::class_sums() const {
  if (!class_sums_) class_sums_ = group_sums(labels_.class_of_row(), std::ssize(class_sizes()));
  return *class_sums_;
}

Form Features::between_class_scatter() const {
  std::vector<double> weights = class_sizes();
  for (double& weight : weights) weight = weight > 0 ? 1 / weight : 0;
  return weighted_scatter(class_sums(), weights, *job_);
}

std::vector<double> Features::deviations(ConstView directions) const {
  std::vector<double> values;
  if (scatter_ || 4 * directions.cols > cols()) {
    values = scatter().values_at(directions, directions, *job_);
  } else {
    const Array<double> coordinates = centered_.times(product(basis_, directions, *job_), *job_);
    values = column_dots(coordinates, coordinates, *job_);
  }
  for (double& value : values) value = std::sqrt(std::max(0.0, value) / static_cast<double>(rows()));
  return values;
}

void Features::normalize(View<double> directions, Scaling scaling) const {
  std::vector<double> sizes;
  if (scaling == Scaling::unit_norm) {
    sizes = column_dots(directions, directions, *job_);
    for (double& size : sizes) size = std::sqrt(size) / unit_;
  } else {
    sizes = deviations(directions);
  }
  for (double& size : sizes) size = 1 / size;
  scale_columns(directions, sizes);
}

AffineMap Features::map(ConstView directions) const {
  return {centered_.centering(), product(basis_, directions, *job_)};
}

bool should_standardize(const Input& input, const ColumnMoments& moments, std::optional<bool> asked,
                        std::string_view whose, Job& job) {
  if (asked) return *asked;
  const std::vector<Index> dominant = dominant_columns(moments);
  if (dominant.empty()) return false;
  job.note(text("the columns of ", whose, " seem to be in unlike units, since ",
                input.describe_column(dominant.front()),
                " swamps the others, so they were standardised; set standardize to override this"));
  return true;
}

}  // namespace eigenweave
