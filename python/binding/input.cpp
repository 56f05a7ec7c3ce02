#include <algorithm>
#include <functional>

#include <eigenweave/core/error.hpp>
#include <eigenweave/input/input.hpp>

#include "binding/arrays.hpp"

namespace eigenweave::python {
namespace {

template <class T>
void make_dense(Input* place, const NumpyMatrix<const T>& matrix) {
  new (place) Input{.data = Dense<T>{borrow(matrix)}};
}

// SciPy lets a row's entries come in any order, and sums those at one place.
Sparse in_order(Lists lists) {
  bool is_ordered = true;
  for (Index row = 0; is_ordered && row < lists.rows(); ++row) {
    const std::span<const Vertex> columns = lists.columns_of(row);
    is_ordered = std::ranges::adjacent_find(columns, std::greater_equal()) == columns.end();
  }
  if (is_ordered) return std::move(lists).known_to_be<Order::by_column>();
  std::vector<Triplet> entries;
  for (Vertex row = 0; row < lists.rows(); ++row) {
    for (Index at = lists.starts[row]; at < lists.starts[row + 1]; ++at) {
      entries.push_back({row, lists.columns[at], lists.values[at]});
    }
  }
  return from_triplets(lists.rows(), lists.cols, entries);
}

// The library's sparse matrix owns its entries, so these are copied.
template <class T>
void make_sparse(Input* place, const NumpyList<const Index>& starts, const NumpyList<const Vertex>& columns,
                 const NumpyList<const T>& values, Vertex cols) {
  const std::span<const Index> ends = borrow(starts);
  const Index entries = ends.empty() ? -1 : ends.back();
  const auto is_column = [&](Vertex column) { return column >= 0 && column < cols; };
  if (entries < 0 || ends.front() != 0 || !std::ranges::is_sorted(ends) ||
      entries > static_cast<Index>(std::min(columns.size(), values.size())) ||
      !std::ranges::all_of(borrow(columns).first(entries), is_column)) {
    refuse("the sparse matrix is damaged: its indices do not fit its shape");
  }
  Sparse sparse = in_order({cols,
                            {ends.begin(), ends.end()},
                            {columns.data(), columns.data() + entries},
                            {values.data(), values.data() + entries}});
  new (place) Input{.data = std::is_same_v<T, float> ? Data::from_floats(std::move(sparse)) : Data(std::move(sparse))};
}

void set_labels(Input& input, const std::vector<std::string>& classes, const NumpyList<const Vertex>& class_of_row) {
  const auto is_class = [&](Vertex number) { return number >= 0 && number < std::ssize(classes); };
  if (!std::ranges::all_of(borrow(class_of_row), is_class)) refuse("a row's label is not among the classes");
  input.labels = Labels(classes).select(borrow(class_of_row));
}

// The values up to `last`, under the library's own names.
template <class Enum>
void bind_names(nb::module_& module, const char* type, Enum last) {
  nb::enum_<Enum> names(module, type);
  for (int number = 0; number <= static_cast<int>(last); ++number) {
    std::string name(name_of(static_cast<Enum>(number)));
    std::erase(name, '-');
    names.value(name.c_str(), static_cast<Enum>(number));
  }
}

template <class T>
void bind_constructors(nb::class_<Input>& input) {
  input.def("__init__", make_dense<T>, "matrix"_a.noconvert(), nb::keep_alive<1, 2>())
      .def("__init__", make_sparse<T>, "starts"_a, "columns"_a, "values"_a.noconvert(), "cols"_a);
}

}  // namespace

void bind_input(nb::module_& module) {
  bind_names(module, "InputKind", InputKind::affinities);
  bind_names(module, "Metric", Metric::correlation);
  nb::class_<Input> input(module, "Input", "Samples, one a row. A dense matrix is borrowed.");
  bind_constructors<double>(input);
  bind_constructors<float>(input);
  input.def_prop_ro("rows", &Input::rows)
      .def_prop_ro("cols", [](const Input& samples) { return samples.data.cols(); })
      .def_rw("kind", &Input::kind)
      .def_rw("metric", &Input::metric)
      .def_rw("column_names", &Input::column_names)
      .def(
          "set_steps", [](Input& samples, const std::string& list) { samples.steps = parse_steps(list); }, "list"_a)
      .def("set_labels", set_labels, "classes"_a, "class_of_row"_a);
}

}  // namespace eigenweave::python
