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
  View<const T> view = {};                 ///< The entries and their layout.
  std::shared_ptr<const void> owner = {};  ///< Keeps the entries alive; null if they are borrowed.
};

/// Takes over an array without copying it, as a matrix that its copies own together.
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
  /// A dense matrix of no rows.
  Data() = default;
  /// Takes over a matrix without copying its entries. A borrowed one stays borrowed.
  /// @{
  Data(Dense<float> dense) : matrix_(std::move(dense)) {}
  Data(Dense<double> dense) : matrix_(std::move(dense)) {}
  Data(Array<float> array) : Data(share(std::move(array))) {}
  Data(Array<double> array) : Data(share(std::move(array))) {}
  Data(Sparse sparse);
  /// @}

  /// Takes over a sparse matrix, which always holds doubles, and remembers that they have only a float's digits.
  static Data from_floats(Sparse sparse) {
    Data data(std::move(sparse));
    data.were_floats_ = true;
    return data;
  }
  /// Borrows sparse rows whose columns ascend. It keeps `holder` alive, and yet counts as borrowed, since the caller
  /// may change the entries later.
  static Data borrowing(SparseView rows, std::shared_ptr<const void> holder, bool were_floats) {
    Data data;
    data.matrix_ = Compressed{rows, std::move(holder), true};
    data.were_floats_ = were_floats;
    return data;
  }
  /// Whether the values have only a float's digits, however they are stored.
  bool came_as_floats() const { return were_floats_ || dense<float>() != nullptr; }

  /// The height of the matrix: one row a sample.
  Index rows() const;
  /// The width of the matrix.
  Index cols() const;

  /// About how much memory the entries take, owned or borrowed.
  double bytes() const {
    if (sparse() != nullptr) return 12.0 * static_cast<double>(sparse()->entries());
    return (dense<float>() != nullptr ? 4.0 : 8.0) * static_cast<double>(rows() * cols());
  }

  /// The matrix if it is dense with the scalar T, and otherwise null.
  template <class T>
  const Dense<T>* dense() const {
    return std::get_if<Dense<T>>(&matrix_);
  }
  /// The matrix if it is stored as compressed rows, each by ascending column, and otherwise null.
  const SparseView* sparse() const {
    const auto* compressed = std::get_if<Compressed>(&matrix_);
    return compressed != nullptr ? &compressed->rows : nullptr;
  }
  /// Calls `use` with a `View<const float>` or a `View<const double>`. The matrix must be dense.
  template <class Use>
  decltype(auto) visit_dense(const Use& use) const {
    if (const auto* single = dense<float>()) return use(single->view);
    return use(std::get<Dense<double>>(matrix_).view);
  }

  /// Writes out.rows whole rows, from `first` on, as dense doubles.
  void read_rows(Index first, View<double> out) const;

  /// A dense row-major copy in double.
  Array<double> to_array() const {
    Array<double> all(rows(), cols());
    read_rows(0, all);
    return all;
  }

  /// This matrix's rows and then those of `other`. The result is sparse if either is, and in float if both are.
  Data followed_by(const Data& other, const Job& job) const;

  /// A copy of the given rows, in the given order.
  Data select(std::span<const Vertex> rows, const Job& job) const;
  /// The matrix with rows and columns swapped. Only a sparse one is copied.
  Data transposed() const;
  /// A copy with each column multiplied by its factor.
  Data scaled(std::span<const double> factors, const Job& job) const;
  /// This matrix with each row's entries side by side, copied only if they are not.
  Data with_contiguous_rows(const Job& job) const;
  /// This matrix in memory that the result keeps alive, copied only if it is borrowed.
  Data owned(const Job& job) const;

 private:
  struct Compressed {
    SparseView rows;
    std::shared_ptr<const void> holder;
    bool is_borrowed;
  };

  std::variant<Dense<double>, Dense<float>, Compressed> matrix_;
  bool were_floats_ = false;
};

}  // namespace eigenweave
