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

namespace eigenweave {

enum class InputKind { features, distances, affinities, objects };

/// Cosine distance is 1 - cos(angle).
enum class Metric { euclidean, cosine, manhattan, custom };

std::string_view name_of(InputKind kind);
std::string_view name_of(Metric metric);

/// A user's distance between two rows of features.
using RowDistance = std::function<double(std::span<const double>, std::span<const double>)>;

/// Objects of any one type, and the distance between two of them.
struct Objects {
  std::vector<const void*> items = {};
  std::function<double(const void*, const void*)> distance = {};
  const std::type_info* type = nullptr;
  std::shared_ptr<const void> owner = {};
};

/// Samples of any kind, one a row. adapters.hpp makes these from Eigen matrices and containers.
struct Input {
  Data data = {};
  InputKind kind = InputKind::features;
  Metric metric = Metric::euclidean;
  RowDistance row_distance = {};  ///< For Metric::custom.
  Objects objects = {};           ///< For InputKind::objects, in place of `data`.
  Labels labels = {};
  std::vector<std::string> column_names = {};  ///< For messages; may be empty.

  Index rows() const { return kind == InputKind::objects ? std::ssize(objects.items) : data.rows(); }
  /// "column 3", or "column 'height'".
  std::string describe_column(Index column) const;
};

/// Refuses an input with no rows or columns, too many of them, or another number of labels than rows.
void check_shape(const Input& input);

/// Refuses the first NaN or infinity by its row and column.
void check_finite(const Input& input, const Job& job);

/// Refuses new samples unless they have as many columns as the training ones.
void check_width(const Input& samples, Index columns);

}  // namespace eigenweave
