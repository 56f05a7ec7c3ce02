#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

#include <eigenweave/input/data.hpp>
#include <eigenweave/input/labels.hpp>
#include <eigenweave/input/steps.hpp>

namespace eigenweave {

/// What the rows of an input stand for.
enum class InputKind {
  features,    ///< A row holds one sample's measurements.
  distances,   ///< Entry (i, j) is the distance between samples i and j, not squared.
  affinities,  ///< Entry (i, j) is the similarity of samples i and j, or the weight of their edge.
  objects      ///< The samples are the user's own objects, under the user's distance.
};

/// A distance between rows of features. Model files fix the order.
enum class Metric {
  euclidean,    ///< The root of the summed squared differences.
  cosine,       ///< 1 - cos(angle).
  manhattan,    ///< The summed absolute differences.
  custom,       ///< The user's own function.
  bray_curtis,  ///< The Manhattan distance over the two rows' totals, for amounts.
  jaccard,      ///< Of the columns in which either row is not zero, the share in which only one is.
  correlation,  ///< 1 - Pearson's correlation of the two rows.
};

/// The word that messages use for a kind of input or a metric.
/// @{
std::string_view name_of(InputKind kind);
std::string_view name_of(Metric metric);
/// @}

/// A user's distance, or kernel, between two rows of features.
using RowDistance = std::function<double(std::span<const double>, std::span<const double>)>;

/// Objects of any one type, and the distance between two of them.
struct Objects {
  std::vector<const void*> items = {};  ///< The address of each object.
  /// Measures between two such addresses. New samples need none.
  std::function<double(const void*, const void*)> distance = {};
  const std::type_info* type = nullptr;    ///< The objects' type, which new samples must share.
  std::shared_ptr<const void> owner = {};  ///< Keeps the objects alive.
};

/// Samples of any kind, one a row. adapters.hpp makes these from Eigen matrices and containers.
struct Input {
  Data data = {};                              ///< The features, distances or affinities.
  InputKind kind = InputKind::features;        ///< How to read `data`.
  Metric metric = Metric::euclidean;           ///< The distance between rows of features.
  RowDistance row_distance = {};               ///< The user's function, for Metric::custom.
  Objects objects = {};                        ///< The samples of InputKind::objects, in place of `data`.
  Labels labels = {};                          ///< A class for each row; may be empty.
  std::vector<std::string> column_names = {};  ///< One for each column, for messages and weights; may be empty.
  std::vector<PreparationStep> steps = {};     ///< What is done to the features before the fit, in order.
  RowDistance kernel = {};                     ///< A view's own kernel, for the cross-view methods.
  bool names_its_metric = false;  ///< Whether a Euclidean metric was asked for, and is not just the default.
  bool is_vector = false;         ///< One column that came as a vector, which a wider model takes for one sample.

  /// How many samples there are, of any kind.
  Index rows() const { return kind == InputKind::objects ? std::ssize(objects.items) : data.rows(); }
  /// A column as messages name it: "column 3", counting from 1, or "column 'height'".
  std::string describe_column(Index column) const;
};

/// Turns an input that came as a vector into one row, unless a sample's `width` is 1. Others stay as they are.
inline Input as_rows_of(Index width, Input input) {
  if (input.is_vector && width != 1) input.data = input.data.transposed();
  return input;
}

/// Refuses an input with no rows or columns, too many of them, or another number of labels than rows.
void check_shape(const Input& input);

/// Refuses the first NaN or infinity by its row and column.
void check_finite(const Input& input, const Job& job);

/// Refuses new samples unless they have as many columns as the training ones.
void check_width(const Input& samples, Index columns);

}  // namespace eigenweave
