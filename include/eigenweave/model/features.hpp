#pragma once

#include <optional>
#include <span>
#include <vector>

#include <eigenweave/graph/near.hpp>
#include <eigenweave/model/affine_map.hpp>
#include <eigenweave/model/pencils.hpp>
#include <eigenweave/model/principal_axes.hpp>

namespace eigenweave {

/// One view as a linear method sees it: a matrix X of centred principal components, scaled so that the mean squared
/// row norm is 1. X itself is computed only if something asks for it. It borrows the job, and is for one thread.
class Features {
 public:
  /// Centres, perhaps standardises, and keeps the principal components that hold the share `energy` of the variance.
  /// Without one it keeps the columns as they are.
  Features(const Input& input, const ColumnMoments& moments, bool standardize, std::optional<double> energy, Job& job);
  /// Other rows, with their own mean, on the axes and scale of `basis`.
  Features(const Data& data, const Features& basis, Labels labels);

  Index rows() const { return centered_.rows(); }
  Index cols() const { return basis_.cols(); }
  const Labels& labels() const { return labels_; }
  Job& job() const { return *job_; }
  /// The length of one unit of X, in the input's units or, if it was standardised, in standard deviations.
  double unit() const { return unit_; }

  /// X
  ConstView scores() const;
  /// X for the graph builders.
  Samples samples() const { return {scores(), *job_}; }
  LabelledPoints labelled_points() const { return {scores(), scores(), labels_.class_of_row()}; }

  /// X' X
  const Form& scatter() const;
  /// X' Y, for a view with as many rows.
  Form scatter_with(const Features& other) const;
  /// The sum of V_ij (X_i a - X_j a)^2 over ordered pairs, for a graph V within this view.
  Form edge_form(const Graph& graph) const;
  /// X' (I - W)' (I - W) X, for weights W that rebuild each row from others.
  Form misfit_form(SparseView weights) const;
  /// `near_graph` of X.
  Graph near(Index neighbors) const { return near_graph(scores(), neighbors, *job_); }

  /// How many rows each class has, which may be none.
  std::vector<double> class_sizes() const;
  /// The sum of each group's rows.
  Array<double> group_sums(std::span<const Vertex> group_of_row, Index groups) const;
  /// The sum of each class's rows.
  ConstView class_sums() const;
  /// The sum of n_c z_c z_c' over the class means z_c.
  Form between_class_scatter() const;

  /// The standard deviation of X a, for each column a.
  std::vector<double> deviations(ConstView directions) const;
  /// Scales each direction to weights of length 1 on the input's columns for `unit_norm`, and otherwise to variance 1.
  void normalize(View<double> directions, Scaling scaling) const;
  /// The map from the input to X * directions.
  AffineMap map(ConstView directions) const;

 private:
  Centered centered_;
  Array<double> basis_;
  double unit_ = 1;
  Labels labels_;
  Job* job_;
  mutable std::optional<Array<double>> scores_;
  mutable std::optional<Form> scatter_;
  mutable std::optional<Array<double>> class_sums_;
};

/// Whether to standardise: as asked, or else when the columns are in unlike units, which adds a note.
bool should_standardize(const Input& input, const ColumnMoments& moments, std::optional<bool> asked,
                        std::string_view whose, Job& job);

}  // namespace eigenweave
