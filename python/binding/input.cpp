#include <algorithm>
#include <functional>
#include <tuple>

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
bool is_in_order(SparseView rows) {
  for (Index row = 0; row < rows.rows(); ++row) {
    const std::span<const Vertex> columns = rows.columns_of(row);
    if (std::ranges::adjacent_find(columns, std::greater_equal()) != columns.end()) return false;
  }
  return true;
}

Sparse put_in_order(SparseView rows) {
  std::vector<Triplet> entries;
  for (Vertex row = 0; row < rows.rows(); ++row) {
    for (Index at = rows.starts[row]; at < rows.starts[row + 1]; ++at)
      entries.push_back({row, rows.columns[at], rows.values[at]});
  }
  return from_triplets(rows.rows(), rows.cols, entries);
}

// An array of another type arrives as a converted copy, which the holder keeps alive.
void make_sparse(Input* place, const NumpyList<const Index>& starts, const NumpyList<const Vertex>& columns,
                 const NumpyList<const double>& values, Vertex cols, bool were_floats) {
  const std::span<const Index> ends = borrow(starts);
  const Index entries = ends.empty() ? -1 : ends.back();
  const auto is_column = [&](Vertex column) { return column >= 0 && column < cols; };
  if (entries < 0 || ends.front() != 0 || !std::ranges::is_sorted(ends) ||
      entries > static_cast<Index>(std::min(columns.size(), values.size())) ||
      !std::ranges::all_of(borrow(columns).first(entries), is_column)) {
    refuse("the sparse matrix is damaged: its indices do not fit its shape");
  }
  const SparseView rows{cols, ends, borrow(columns).first(entries), borrow(values).first(entries)};
  if (is_in_order(rows)) {
    const auto holder =
        std::make_shared<std::tuple<NumpyList<const Index>, NumpyList<const Vertex>, NumpyList<const double>>>(
            starts, columns, values);
    new (place) Input{.data = Data::borrowing(rows, holder, were_floats)};
  } else {
    new (place) Input{.data = were_floats ? Data::from_floats(put_in_order(rows)) : Data(put_in_order(rows))};
  }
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

}  // namespace

void bind_input(nb::module_& module) {
  bind_names(module, "InputKind", InputKind::affinities);
  bind_names(module, "Metric", Metric::correlation);
  nb::class_<Input> input(module, "Input", "Samples, one a row. The matrix is borrowed.");
  input.def("__init__", make_dense<double>, "matrix"_a.noconvert(), nb::keep_alive<1, 2>())
      .def("__init__", make_dense<float>, "matrix"_a.noconvert(), nb::keep_alive<1, 2>())
      .def("__init__", make_sparse, "starts"_a, "columns"_a, "values"_a.noconvert(), "cols"_a, "were_floats"_a);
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
