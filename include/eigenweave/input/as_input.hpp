#pragma once

#include <Eigen/SparseCore>
#include <concepts>
#include <iterator>
#include <type_traits>
#include <utility>

#include <eigenweave/algebra/eigen.hpp>
#include <eigenweave/core/error.hpp>
#include <eigenweave/input/input.hpp>

// From the types in which programs hold samples. Floats and doubles in one block of memory are borrowed.

namespace eigenweave {

/// An input that remembers the scalar of its embedding.
template <class Scalar>
struct InputOf : Input {
  /// Float for float samples, and otherwise double.
  using Result = std::conditional_t<std::is_same_v<Scalar, float>, float, double>;
};

namespace detail {

template <class Values>
using ElementOf = std::remove_cvref_t<decltype(*std::data(std::declval<const Values&>()))>;

/// A standard container or span of numbers.
template <class Values>
concept NumberRange = std::is_arithmetic_v<ElementOf<Values>> && !requires(const Values& values) {
  values.derived();
};

template <class T>
InputOf<T> input_from(View<const T> view) {
  if constexpr (std::is_same_v<T, Storage<T>>) {
    return {{.data = Dense<T>{view}}};
  } else {
    return {{.data = Array<Storage<T>>(view)}};
  }
}

}  // namespace detail

/// A dense Eigen matrix, map, block or expression, with one sample a row.
template <class Derived>
InputOf<typename Derived::Scalar> as_input(const Eigen::DenseBase<Derived>& matrix) {
  using Scalar = typename Derived::Scalar;
  static_assert(std::is_arithmetic_v<Scalar>, "samples must be real numbers");
  constexpr bool is_vector = Derived::ColsAtCompileTime == 1;
  if constexpr (std::is_same_v<Scalar, Storage<Scalar>> && (Derived::Flags & Eigen::DirectAccessBit) != 0) {
    return {{.data = Dense<Scalar>{view_of(matrix)}, .is_vector = is_vector}};
  } else {
    Array<Storage<Scalar>> converted(matrix.rows(), matrix.cols());
    as_eigen(converted.view()) = matrix.derived().matrix().template cast<Storage<Scalar>>();
    return {{.data = std::move(converted), .is_vector = is_vector}};
  }
}

/// A sparse Eigen matrix, which is copied.
template <class Derived>
InputOf<typename Derived::Scalar> as_input(const Eigen::SparseMatrixBase<Derived>& matrix) {
  const Eigen::SparseMatrix<double, Eigen::RowMajor, Index> by_row = matrix.derived().template cast<double>();
  Sparse sparse{.cols = by_row.cols()};
  for (Index row = 0; row < by_row.rows(); ++row) {
    for (typename decltype(by_row)::InnerIterator entry(by_row, row); entry; ++entry) {
      sparse.append(static_cast<Vertex>(entry.col()), entry.value());
    }
    sparse.end_row();
  }
  if (std::is_same_v<typename Derived::Scalar, float>) return {{.data = Data::from_floats(std::move(sparse))}};
  return {{.data = std::move(sparse)}};
}

/// A vector or span of floats or doubles: one sample, or one column where a model or a fit has only one.
template <detail::NumberRange Values>
requires std::floating_point<detail::ElementOf<Values>> InputOf<detail::ElementOf<Values>> as_input(
    const Values& values) {
  auto input = detail::input_from<detail::ElementOf<Values>>({std::data(values), std::ssize(values), 1});
  input.is_vector = true;
  return input;
}

/// A vector of rows, such as a `std::vector<std::vector<float>>`. It is copied.
template <class Rows, class Scalar = detail::ElementOf<detail::ElementOf<Rows>>>
requires std::is_arithmetic_v<Scalar> &&(!std::is_same_v<Scalar, char>)InputOf<Scalar> as_input(const Rows& rows) {
  Array<Storage<Scalar>> matrix(std::ssize(rows), std::empty(rows) ? 0 : std::ssize(*std::data(rows)));
  for (Index i = 0; i < matrix.rows(); ++i) {
    const auto& row = std::data(rows)[i];
    if (std::ssize(row) != matrix.cols()) {
      refuse("row ", i + 1, " (counting from 1) has ", std::size(row), " values, and row 1 has ", matrix.cols());
    }
    copy(View<const Scalar>{std::data(row), 1, matrix.cols()}, matrix.view().middle_rows(i, 1));
  }
  return {{.data = std::move(matrix)}};
}

/// Passes on the result of a wrapper such as labelled() or distances(), with its scalar.
template <class Scalar>
InputOf<Scalar> as_input(const InputOf<Scalar>& input) {
  return input;
}
/// Samples of any kind, such as those of a file.
inline InputOf<double> as_input(const Input& input) { return {input}; }
/// The features of a file.
inline InputOf<double> as_input(const Data& data) { return {{.data = data}}; }

/// Anything that as_input() takes: an Eigen matrix, a vector of rows, one vector, or a wrapper such as labelled().
template <class T>
concept SampleSet = requires(const T& samples) {
  as_input(samples);
};

/// The scalar of the embedding of such samples: float for float samples, and otherwise double.
template <SampleSet T>
using ResultScalar = typename decltype(as_input(std::declval<const T&>()))::Result;

}  // namespace eigenweave
