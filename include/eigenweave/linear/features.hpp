#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <eigenweave/graph/ends.hpp>
#include <eigenweave/graph/joint_form.hpp>
#include <eigenweave/prepare/affine_map.hpp>
#include <eigenweave/prepare/principal_axes.hpp>

namespace eigenweave {

/// The share of the variance that principal components keep, for the methods that do not keep it all.
constexpr double default_energy = 0.95;

/// What sets the length of each axis.
enum class Scaling {
  correlation,    ///< Each axis is as long as it does its job well, so that weak axes count for little in a match.
  constraint,     ///< Each axis keeps the length that the eigenproblem gives it.
  unit_variance,  ///< The training rows' coordinates have variance 1.
  unit_norm,      ///< The weights on the input's columns have length 1.
  ridged,  ///< As `correlation`, with a ridge on both variances, so that an overfitted axis counts for little too.
};

/// One view as a linear method sees it: a matrix X of centred principal components, scaled so that the mean squared
/// row norm is 1. X itself is computed only if something asks for it. It borrows the job, and is for one thread.
class Features {
 public:
  /// Centres, perhaps standardises, and keeps the principal components that hold the share `energy` of the variance.
  /// A share of 1 takes at `most` so many. Without a share it keeps the columns as they are.
  Features(const Input& input, const ColumnMoments& moments, bool standardize, std::optional<double> energy, Job& job,
           Index most = std::numeric_limits<Index>::max())
      : centered_(input.data, Centering::of(moments, standardize), job),
        column_variances_(centered_.centering().variances(moments)),
        factor_(1 / std::sqrt(sum_of(column_variances_))),
        standardized_(standardize),
        labels_(input.labels),
        job_(&job),
        rows_(job.ranks().sum(input.rows())) {
    if (energy && !(*energy > 0 && *energy <= 1)) refuse("energy is ", *energy, "; give a share above 0 and at most 1");
    if (energy) {
      Eigenpairs axes = axes_holding(centered_, column_variances_, *energy, most, job);
      factor_ = std::sqrt(static_cast<double>(rows()) / sum_of(axes.values));
      basis_ = std::move(axes.vectors);
      scatter_ = factor_ * factor_ * Form::diagonal(axes.values);
      is_principal_ = true;
    }
    unit_ = 1 / factor_ / (standardize ? 1 : centered_.centering().factors.front());
  }

  /// Other rows, with their own mean, on the axes and scale of `like`.
  Features(const Data& data, const Features& like, Labels labels)
      : Features(data, column_moments(data, like.job()), like.centered_.centering().factors, like, std::move(labels)) {
    basis_ = like.basis_;
    factor_ = like.factor_;
  }

  /// Some rows of X about their own mean, for a trial under another job. Its directions are those of X.
  Features select(std::span<const Vertex> chosen, Labels labels, Job& trial) const {
    const Data some = select_rows(scores(), chosen);
    Features selected(some, column_moments(some, trial), std::vector<double>(cols(), 1), *this, std::move(labels));
    selected.job_ = &trial;
    if (selected.rows() == rows()) selected.scatter_ = scatter_;
    return selected;
  }

  /// The height of X: one row a sample, on whichever rank it lies.
  Index rows() const { return rows_; }
  /// The width of X: how many components were kept.
  Index cols() const { return basis_ ? basis_->cols() : centered_.cols(); }
  /// Each row's class; empty if the input had none.
  const Labels& labels() const { return labels_; }
  /// The job under which the products run.
  Job& job() const { return *job_; }

  /// The length of one unit of X, in the input's units or, if it was standardised, in standard deviations.
  double unit() const { return unit_; }
  /// Whether the input's columns were divided by their deviations.
  bool is_standardized() const { return standardized_; }

  /// One number for each row, which is the same for equal rows.
  Array<double> random_projection() const {
    Array<double> direction(centered_.cols(), 1);
    fill_at_random(direction, 0, *job_);
    return centered_.times(direction, *job_);
  }

  /// This rank's rows of X, computed on first use and kept. Throws TooLarge if it does not fit in memory.
  ConstView scores() const {
    if (scores_) return *scores_;
    job_->require_memory(8.0 * static_cast<double>(centered_.rows() * cols()), "the prepared rows",
                         "use fewer columns");
    scores_ = basis_ ? centered_.times(*basis_, *job_) : Array<double>(centered_.rows(), cols());
    if (!basis_) centered_.read(0, 0, *scores_);
    scale(*scores_, factor_);
    return *scores_;
  }

  /// The rows' coordinates X * directions, for one direction a column.
  Array<double> times(ConstView directions) const {
    return scores_ ? product(*scores_, directions, *job_) : centered_.times(on_columns(directions), *job_);
  }

  /// The product X' * right.
  Array<double> transposed_times(ConstView right) const {
    if (scores_) return job_->ranks().sum(product(scores().transposed(), right, *job_));
    return on_axes(centered_.transposed_times(right, *job_));
  }

  /// The product X' X * directions. A few directions do not need X' X itself.
  Array<double> scatter_times(ConstView directions) const {
    if (scatter_ || 4 * directions.cols > cols()) return product(scatter().matrix, directions, *job_);
    return on_axes(centered_.column_products_times(on_columns(directions), *job_));
  }

  /// The variance of each column of X, dividing by n.
  std::vector<double> variances() const {
    std::vector<double> values = column_variances_;
    values.resize(cols());
    if (basis_) copy(scatter().matrix.view().diagonal(), as_column(values));
    scale(as_column(values), basis_ ? 1 / static_cast<double>(rows()) : factor_ * factor_);
    return values;
  }

  /// The rows of X, borrowed, as the graph builders take them.
  Samples samples() const { return {scores(), *job_}; }
  /// The rows of X and their classes at both ends of a graph, as class_forms() takes them.
  Ends ends() const { return Ends::of_one_view({scores(), scores(), labels_.class_of_row()}); }

  /// The graph that the rules build on the rows of X. A weight rule's open width is the root mean square distance.
  Graph graph(const EdgeRule auto& edges, const WeightRule auto& weights) const {
    return ends().graph(edges, weights, *job_);
  }
  /// The heat-kernel graph that joins each row to so many of its nearest.
  Graph near(Index neighbors) const { return graph(Neighborhood{neighbors}, HeatKernel{}); }

  /// A form divided by the number of rows, which turns a sum into a mean.
  Form per_row(Form sum) const { return 1 / static_cast<double>(rows()) * std::move(sum); }

  /// X' X, computed on first use and kept.
  const Form& scatter() const {
    if (!scatter_) scatter_ = Form{job_->ranks().sum(gram(scores(), *job_))};
    return *scatter_;
  }

  /// X' Y, where Y is the matrix of another view with as many rows.
  Form scatter_with(const Features& other) const {
    const auto projecting = [](const Features& view) { return view.scores_ ? 0 : view.centered_.cols() * view.cols(); };
    const Index cost_of_scores = projecting(*this) + projecting(other) + cols() * other.cols();
    if (centered_.cols() * other.centered_.cols() >= cost_of_scores || rows() < centered_.cols() + other.cols()) {
      return {job_->ranks().sum(product(scores().transposed(), other.scores(), *job_))};
    }
    const Array<double> raw = centered_.column_products(other.centered_, *job_);
    return {on_axes(other.on_axes(raw.view().transposed()).view().transposed())};
  }

  /// The sum of V_ij (X_i a - X_j a)^2 over ordered pairs, for a graph V within this view.
  Form edge_form(const Graph& graph) const { return eigenweave::edge_form(scores(), graph, scores(), *job_).tied(); }

  /// X' (I - W)' (I - W) X, for weights W that rebuild each row from others.
  Form misfit_form(SparseView weights) const {
    Array<double> misfit(rows(), cols());
    multiply(weights, scores(), misfit, *job_);
    add_scaled(-1, scores(), misfit);
    return {gram(misfit, *job_)};
  }

  /// How many rows each class has, which may be none.
  std::vector<double> class_sizes() const {
    if (labels_.empty()) refuse(job_->method(), " needs labels; give a class for each row");
    return labels_.class_sizes();
  }

  /// The sum of each group's rows.
  Array<double> group_sums(std::span<const Vertex> group_of_row, Index groups) const {
    return Array<double>(
        on_axes(centered_.group_sums(group_of_row, groups, *job_).view().transposed()).view().transposed());
  }

  /// The sum of each class's rows.
  ConstView class_sums() const {
    if (!class_sums_) class_sums_ = group_sums(labels_.class_of_row(), std::ssize(class_sizes()));
    return *class_sums_;
  }

  /// The sum of n_c z_c z_c' over the class means z_c.
  Form between_class_scatter() const {
    std::vector<double> weights = class_sizes();
    for (double& weight : weights) weight = weight > 0 ? 1 / weight : 0;
    return weighted_scatter(class_sums(), weights, *job_);
  }

  /// The standard deviation of X a, for each column a.
  std::vector<double> deviations(ConstView directions) const {
    std::vector<double> values;
    if (scatter_ || 4 * directions.cols > cols()) {
      values = scatter().values_at(directions, directions, *job_);
    } else {
      const Array<double> coordinates = times(directions);
      values = column_dots(coordinates, coordinates, *job_);
      job_->ranks().add_up(values);
    }
    for (double& value : values) value = std::sqrt(std::max(0.0, value) / static_cast<double>(rows()));
    return values;
  }

  /// Scales each direction to weights of length 1 on the input's columns for `unit_norm`, and otherwise to variance 1.
  void normalize(View<double> directions, Scaling scaling) const {
    if (scaling != Scaling::unit_norm) return scale_columns(directions, powers(deviations(directions), -1));
    scale_columns(directions, powers(column_dots(directions, directions, *job_), -0.5));
    scale(directions, unit_);
  }

  /// The map from the input to X * directions.
  AffineMap map(ConstView directions) const { return {centered_.centering(), on_columns(directions)}; }

  /// The map from the input to X * directions, with each column's correlation with each axis.
  AffineMap map_with_loadings(ConstView directions) const {
    AffineMap whole = map(directions);
    Array<double> products =
        is_principal_ ? on_columns(scatter_times(directions)) : centered_.column_products_times(whole.matrix, *job_);
    if (is_principal_) scale(products, 1 / factor_ / factor_);
    whole.loadings = loadings_from(std::move(products), whole.matrix, column_variances_, rows(), *job_);
    return whole;
  }

  /// Turns products X' U into those of the input's centred columns with U, as far as X spans those columns.
  Array<double> for_input_columns(ConstView products) const {
    Array<double> for_columns = on_columns(products);
    std::vector<double> units = centered_.centering().factors;
    for (double& unit : units) unit = unit > 0 ? 1 / factor_ / factor_ / unit : 0;
    scale_rows(for_columns, units);
    return for_columns;
  }

 private:
  Features(const Data& data, const ColumnMoments& moments, std::vector<double> factors, const Features& like,
           Labels labels)
      : centered_(data, {moments.means, std::move(factors)}, like.job()),
        column_variances_(centered_.centering().variances(moments)),
        unit_(like.unit_),
        standardized_(like.standardized_),
        labels_(std::move(labels)),
        job_(like.job_),
        rows_(job_->ranks().sum(data.rows())) {}

  // X is Z M for the centred columns Z. These multiply by M and by M'.
  Array<double> on_columns(ConstView directions) const {
    Array<double> weights = basis_ ? product(*basis_, directions, *job_) : Array<double>(directions);
    scale(weights, factor_);
    return weights;
  }

  Array<double> on_axes(ConstView by_column) const {
    Array<double> by_axis = basis_ ? product(basis_->view().transposed(), by_column, *job_) : Array<double>(by_column);
    scale(by_axis, factor_);
    return by_axis;
  }

  Centered centered_;
  std::vector<double> column_variances_;  // Of Z.
  std::optional<Array<double>> basis_;    // Orthonormal. None stands for the identity.
  bool is_principal_ = false;             // Whether it holds eigenvectors of Z' Z.
  double factor_ = 1;                     // M is this times the basis.
  double unit_ = 1;
  bool standardized_;
  Labels labels_;
  Job* job_;
  Index rows_;
  mutable std::optional<Array<double>> scores_;
  mutable std::optional<Form> scatter_;
  mutable std::optional<Array<double>> class_sums_;
};

/// The neighbourhood in the units of the features, checked, with `neighbors` as its default count.
inline Neighborhood neighborhood_in(const Features& features, Neighborhood graph, Index neighbors) {
  graph.check_rows(features.rows());
  if (graph.radius) *graph.radius /= features.unit();
  return with_default_neighbors(graph, neighbors);
}

}  // namespace eigenweave
