#pragma once

#include <memory>
#include <string>
#include <vector>

#include <eigenweave/input/as_input.hpp>

// Wrappers that say what samples mean. Each borrows a variable, which must then outlive it, and owns a temporary.

namespace eigenweave {
namespace detail {

/// Whether a temporary of this type only points to memory that lives on. Of an Eigen block that cannot be told.
template <class T>
inline constexpr bool only_points = std::is_base_of_v<Input, T> || std::is_same_v<T, Data>;
template <class T, std::size_t Size>
inline constexpr bool only_points<std::span<T, Size>> = true;
template <class Plain, int Alignment, class Strides>
inline constexpr bool only_points<Eigen::Map<Plain, Alignment, Strides>> = true;

/// The input that was made from a `T&&`, safe to keep.
template <class T, class Scalar>
InputOf<Scalar> outliving(InputOf<Scalar> input) {
  if constexpr (!std::is_lvalue_reference_v<T> && !only_points<std::remove_cv_t<T>>) {
    input.data = input.data.owned(Job({.threads = 1}));
  }
  return input;
}

template <class T>
auto held(T&& samples) {
  return outliving<T>(as_input(samples));
}

}  // namespace detail

/// `rows` samples of `columns` numbers each, one after another in memory, which is borrowed.
template <class T>
requires std::is_arithmetic_v<T> InputOf<T> shaped(const T* values, Index rows, Index columns) {
  if (rows < 0 || columns < 0) refuse("the shape is ", rows, " x ", columns, "; it cannot be negative");
  return detail::input_from<T>({values, rows, columns});
}

/// `rows` samples of `columns` numbers each, from a span or a vector. Throws InvalidInput if its size differs.
template <detail::NumberRange Values>
auto shaped(Values&& values, Index rows, Index columns) {
  if (std::ssize(values) != rows * columns) {
    refuse("there are ", std::size(values), " values for a shape of ", rows, " x ", columns);
  }
  return detail::outliving<Values>(shaped(std::data(values), rows, columns));
}

/// A square matrix of distances, not squared. A sparse one is a graph: its stored entries are the edges.
template <SampleSet T>
auto distances(T&& matrix) {
  auto input = detail::held(std::forward<T>(matrix));
  input.kind = InputKind::distances;
  return input;
}

/// A square matrix of edge weights, dense or sparse. Zero means no edge.
template <SampleSet T>
auto affinities(T&& matrix) {
  auto input = detail::held(std::forward<T>(matrix));
  input.kind = InputKind::affinities;
  return input;
}

/// Samples with a class for each row, from any range of integers or strings.
template <SampleSet T, class Values>
auto labelled(T&& samples, const Values& labels) {
  auto input = detail::held(std::forward<T>(samples));
  input.labels = Labels::from(labels);
  return input;
}

/// Features with a name for each column, which messages use and the model keeps.
template <SampleSet T>
auto named(T&& features, const std::vector<std::string>& column_names) {
  auto input = detail::held(std::forward<T>(features));
  if (std::ssize(column_names) != input.data.cols()) {
    refuse("there are ", column_names.size(), " names for ", input.data.cols(), " columns");
  }
  input.column_names = column_names;
  return input;
}

/// Features that go through some `steps` first, as the model's new samples then do too.
template <SampleSet T>
auto prepared(T&& features, const std::vector<PreparationStep>& steps) {
  auto input = detail::held(std::forward<T>(features));
  input.steps = steps;
  return input;
}

/// Features under a built-in metric.
template <SampleSet T>
auto measured(T&& features, Metric metric) {
  auto input = detail::held(std::forward<T>(features));
  input.metric = metric;
  input.names_its_metric = true;
  return input;
}

/// A distance between two objects. It must be symmetric, finite, not negative, zero from an object to itself, and safe
/// to call from several threads.
template <class Distance, class Object>
concept MetricOn = std::copy_constructible<Distance> && std::is_invocable_r_v<double, const Distance&, Object, Object>;

/// Features under the user's metric, which takes two rows as spans.
template <SampleSet T, MetricOn<std::span<const double>> Distance>
auto measured(T&& features, Distance distance) {
  auto input = measured(std::forward<T>(features), Metric::custom);
  input.row_distance = std::move(distance);
  return input;
}

/// A view that a cross-view method sees through the user's kernel, which takes two rows as spans. It must be symmetric,
/// positive semi-definite, and safe to call from several threads.
template <SampleSet T, std::invocable<std::span<const double>, std::span<const double>> Kernel>
auto under_kernel(T&& features, Kernel kernel) {
  auto input = detail::held(std::forward<T>(features));
  input.kernel = std::move(kernel);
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
