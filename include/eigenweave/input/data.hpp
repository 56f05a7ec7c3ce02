#pragma once

#include <memory>
#include <span>
#include <variant>

#include <eigenweave/algebra/sparse.hpp>
#include <eigenweave/core/array.hpp>
#include <eigenweave/core/job.hpp>

namespace eigenweave {

/// An immutable dense matrix that is cheap to copy. Without an owner it is borrowed from the caller.
template <class T>
struct Dense {
  View<const T> view = {};
  std::shared_ptr<const void> owner = {};
};

template <class T>
Dense<T> share(Array<T> array) {
  const auto owner = std::make_shared<const Array<T>>(std::move(array));
  return {owner->view(), owner};
}

/// The narrowest of float and double that holds every T.
template <class T>
using Storage = std::conditional_t<std::is_same_v<T, float> || sizeof(T) <= 2, float, double>;

/// A user's matrix as it came: dense in either precision and any layout, or sparse. Immutable and cheap to copy.
class Data {
 public:
  Data() = default;
  Data(Dense<float> dense) : matrix_(std::move(dense)) {}
  Data(Dense<double> dense) : matrix_(std::move(dense)) {}
  Data(Array<float> array) : Data(share(std::move(array))) {}
  Data(Array<double> array) : Data(share(std::move(array))) {}
  Data(Sparse sparse) : matrix_(std::make_shared<const Sparse>(std::move(sparse))) {}

  /// Sparse values are always held as doubles. This remembers that they have only a float's digits.
  static Data from_floats(Sparse sparse) {
    Data data(std::move(sparse));
    data.were_floats_ = true;
    return data;
  }
  bool came_as_floats() const { return were_floats_ || dense<float>() != nullptr; }

  Index rows() const;
  Index cols() const;

  double bytes() const {
    if (sparse() != nullptr) return 12.0 * static_cast<double>(sparse()->entries());
    return (dense<float>() != nullptr ? 4.0 : 8.0) * static_cast<double>(rows() * cols());
  }

  /// Null unless the matrix is stored that way.
  template <class T>
  const Dense<T>* dense() const {
    return std::get_if<Dense<T>>(&matrix_);
  }
  const Sparse* sparse() const {
    const auto* shared = std::get_if<std::shared_ptr<const Sparse>>(&matrix_);
    return shared != nullptr ? shared->get() : nullptr;
  }
  /// Calls `use` with a View<const float> or a View<const double>. The matrix must be dense.
  template <class Use>
  decltype(auto) visit_dense(const Use& use) const {
    if (const auto* single = dense<float>()) return use(single->view);
    return use(std::get<Dense<double>>(matrix_).view);
  }

  /// Writes out.rows whole rows, from `first` on, as dense doubles.
  void read_rows(Index first, View<double> out) const;

  Array<double> to_array() const {
    Array<double> all(rows(), cols());
    read_rows(0, all);
    return all;
  }

  /// These rows and then those, sparse if either are.
  Data followed_by(const Data& other, const Job& job) const;

  Data select(std::span<const Vertex> rows, const Job& job) const;
  Data transposed() const;
  /// A copy with each column multiplied by its factor.
  Data scaled(std::span<const double> factors, const Job& job) const;
  /// The same matrix with contiguous rows, copied only if it lacks them.
  Data with_contiguous_rows(const Job& job) const;
  /// The same matrix, copied only if it is borrowed.
  Data owned(const Job& job) const;

 private:
  std::variant<Dense<double>, Dense<float>, std::shared_ptr<const Sparse>> matrix_;
  bool were_floats_ = false;
};

}  // namespace eigenweave
