#pragma once

#include <nanobind/ndarray.h>

#include <span>
#include <utility>

#include <eigenweave/input/data.hpp>

#include "binding/binding.hpp"

// NumPy's arrays as ours, and ours as NumPy's. Nothing here copies.

namespace eigenweave::python {

template <class T>
using NumpyMatrix = nb::ndarray<nb::numpy, T, nb::ndim<2>, nb::device::cpu>;
template <class T>
using NumpyList = nb::ndarray<nb::numpy, T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <class T>
View<T> borrow(const NumpyMatrix<T>& matrix) {
  return {matrix.data(), static_cast<Index>(matrix.shape(0)), static_cast<Index>(matrix.shape(1)), matrix.stride(0),
          matrix.stride(1)};
}

template <class T>
std::span<T> borrow(const NumpyList<T>& list) {
  return {list.data(), list.size()};
}

/// Moves a value to where it lives as long as the returned object.
template <class T>
std::pair<T*, nb::capsule> hand_over(T value) {
  auto* kept = new T(std::move(value));
  return {kept, nb::capsule(kept, [](void* pointer) noexcept { delete static_cast<T*>(pointer); })};
}

template <class T>
NumpyMatrix<T> to_numpy(View<T> view, nb::handle owner) {
  const auto shape = {static_cast<std::size_t>(view.rows), static_cast<std::size_t>(view.cols)};
  return NumpyMatrix<T>(view.data, shape, owner, {view.row_stride, view.col_stride});
}

template <class T>
NumpyMatrix<T> to_numpy(Array<T> array) {
  const auto [kept, owner] = hand_over(std::move(array));
  return to_numpy(kept->view(), owner);
}

template <class T, class Allocator>
NumpyList<T> to_numpy(std::vector<T, Allocator> values) {
  const auto [kept, owner] = hand_over(std::move(values));
  return NumpyList<T>(kept->data(), {kept->size()}, owner);
}

/// Runs `compute` while other Python threads run too.
auto without_gil(const auto& compute) {
  const nb::gil_scoped_release released;
  return compute();
}

}  // namespace eigenweave::python
