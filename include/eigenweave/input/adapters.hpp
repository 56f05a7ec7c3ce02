#pragma once

#include <concepts>
#include <iterator>
#include <type_traits>

#include <Eigen/SparseCore>

#include <eigenweave/algebra/eigen.hpp>
#include <eigenweave/core/error.hpp>
#include <eigenweave/input/input.hpp>

// The ways to hand samples to `fit`. A float or double matrix is borrowed, so it must outlive the call.

namespace eigenweave {

/// An input that remembers the scalar of its embedding.
template <class Scalar>
struct InputOf : Input {
  using Result = std::conditional_t<std::is_same_v<Scalar, float>, float, double>;
};

template <class Derived>
InputOf<typename Derived::Scalar> as_input(const Eigen::DenseBase<Derived>& matrix) {
  using Scalar = typename Derived::Scalar;
  static_assert(std::is_arithmetic_v<Scalar>, "samples must be real numbers");
  if constexpr (std::is_same_v<Scalar, Storage<Scalar>> && (Derived::Flags & Eigen::DirectAccessBit) != 0) {
    return {{.data = Dense<Scalar>{view_of(matrix)}}};
  } else {
    Array<Storage<Scalar>> converted(matrix.rows(), matrix.cols());
    as_eigen(converted.view()) = matrix.derived().matrix().template cast<Storage<Scalar>>();
    return {{.data = std::move(converted)}};
  }
}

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

template <class Scalar>
InputOf<Scalar> as_input(const InputOf<Scalar>& input) {
  return input;
}
inline InputOf<double> as_input(const Input& input) { return {input}; }
inline InputOf<double> as_input(const Data& data) { return {{.data = data}}; }

/// A dense or sparse Eigen matrix with one sample a row, or the result of a function below.
template <class T>
concept SampleSet = requires(const T& samples) {
  as_input(samples);
};

/// Float for float samples and double otherwise.
template <SampleSet T>
using ResultScalar = typename decltype(as_input(std::declval<const T&>()))::Result;

/// A square matrix of distances, not squared. A sparse one is a graph: its stored entries are the edges.
auto distances(const SampleSet auto& matrix) {
  auto input = as_input(matrix);
  input.kind = InputKind::distances;
  return input;
}

/// A square matrix of edge weights, dense or sparse. Zero means no edge.
auto affinities(const SampleSet auto& matrix) {
  auto input = as_input(matrix);
  input.kind = InputKind::affinities;
  return input;
}

/// Samples with a class for each row, from any range of integers or strings.
template <SampleSet T, class Values>
auto labelled(const T& samples, const Values& labels) {
  auto input = as_input(samples);
  input.labels = Labels::from(labels);
  return input;
}

/// Features under a built-in metric.
auto measured(const SampleSet auto& features, Metric metric) {
  auto input = as_input(features);
  input.metric = metric;
  return input;
}

/// A distance between two objects. It must be symmetric, finite, not negative, zero from an object to itself, and safe
/// to call from several threads.
template <class Distance, class Object>
concept MetricOn = std::copy_constructible<Distance> && std::is_invocable_r_v<double, const Distance&, Object, Object>;

/// Features under the user's metric, which takes two rows as spans.
template <SampleSet T, MetricOn<std::span<const double>> Distance>
auto measured(const T& features, Distance distance) {
  auto input = measured(features, Metric::custom);
  input.row_distance = std::move(distance);
  return input;
}

/// New objects for `transform`, which measures them as the fit did. They are copied.
template <class Items>
InputOf<double> objects(const Items& items) {
  using Object = std::iter_value_t<decltype(std::begin(items))>;
  const auto copies = std::make_shared<const std::vector<Object>>(std::begin(items), std::end(items));
  InputOf<double> input{{.kind = InputKind::objects, .objects = {.type = &typeid(Object), .owner = copies}}};
  for (const Object& object : *copies) input.objects.items.push_back(&object);
  return input;
}

/// Any objects under the user's distance, such as strings under edit distance.
template <class Items, class Distance>
InputOf<double> objects(const Items& items, Distance distance) {
  using Object = std::iter_value_t<decltype(std::begin(items))>;
  static_assert(MetricOn<Distance, const Object&>, "the distance must take two of the objects and return a number");
  InputOf<double> input = objects(items);
  input.objects.distance = [distance](const void* a, const void* b) {
    return static_cast<double>(distance(*static_cast<const Object*>(a), *static_cast<const Object*>(b)));
  };
  return input;
}

}  // namespace eigenweave
