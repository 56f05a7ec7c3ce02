#include <eigenweave/input/data.hpp>

#include <eigenweave/algebra/dense.hpp>

namespace eigenweave {
namespace {

template <class T>
Array<T> allocate_copy(Index rows, Index cols, const Job& job) {
  job.require_memory(static_cast<double>(rows * cols) * sizeof(T), "a copy of the samples",
                     "use fewer rows or columns");
  return {rows, cols};
}

template <class T>
Data copy_of(View<const T> from, const Job& job) {
  Array<T> to = allocate_copy<T>(from.rows, from.cols, job);
  job.parallel_for(from.rows, 16 * grain_for(from.cols), [&](Range range) {
    copy(from.middle_rows(range.begin, range.size()), to.view().middle_rows(range.begin, range.size()));
  });
  return to;
}

template <class T>
Data gather(View<const T> from, std::span<const Vertex> rows, const Job& job) {
  Array<T> to = allocate_copy<T>(std::ssize(rows), from.cols, job);
  job.parallel_for(to.rows(), 16 * grain_for(from.cols), [&](Range range) {
    gather_rows(from, rows.subspan(range.begin), to.view().middle_rows(range.begin, range.size()));
  });
  return to;
}

}  // namespace

Data::Data(Sparse sparse) {
  const auto held = std::make_shared<const Sparse>(std::move(sparse));
  matrix_ = Compressed{held->view(), held, false};
}

Index Data::rows() const {
  return sparse() != nullptr ? sparse()->rows() : visit_dense([](auto view) { return view.rows; });
}

Index Data::cols() const {
  return sparse() != nullptr ? sparse()->cols : visit_dense([](auto view) { return view.cols; });
}

void Data::read_rows(Index first, View<double> out) const {
  const SparseView* matrix = sparse();
  if (matrix == nullptr) {
    visit_dense([&](auto view) { copy(view.middle_rows(first, out.rows), out); });
    return;
  }
  for (Index i = 0; i < out.rows; ++i) {
    for (Index j = 0; j < out.cols; ++j) out(i, j) = 0;
    for (Index at = matrix->starts[first + i]; at < matrix->starts[first + i + 1]; ++at) {
      out(i, matrix->columns[at]) = matrix->values[at];
    }
  }
}

Data Data::select(std::span<const Vertex> rows, const Job& job) const {
  if (sparse() != nullptr) return detail::select_lists(*sparse(), rows, job).known_to_be<Order::by_column>();
  return visit_dense([&](auto view) { return gather(view, rows, job); });
}

Data Data::followed_by(const Data& other, const Job& job) const {
  if (dense<float>() != nullptr && other.dense<float>() != nullptr) {
    Array<float> both = allocate_copy<float>(rows() + other.rows(), cols(), job);
    copy(dense<float>()->view, both.view().middle_rows(0, rows()));
    copy(other.dense<float>()->view, both.view().middle_rows(rows(), other.rows()));
    return both;
  }
  if (sparse() == nullptr && other.sparse() == nullptr) {
    Array<double> both = allocate_copy<double>(rows() + other.rows(), cols(), job);
    read_rows(0, both.view().middle_rows(0, rows()));
    other.read_rows(0, both.view().middle_rows(rows(), other.rows()));
    return both;
  }
  return build_rows(rows() + other.rows(), cols(), job, [&](Index row, std::vector<Entry>& entries, int /*worker*/) {
    const Data& part = row < rows() ? *this : other;
    const Index i = row < rows() ? row : row - rows();
    if (const SparseView* from = part.sparse()) {
      for (Index at = from->starts[i]; at < from->starts[i + 1]; ++at)
        entries.push_back({from->columns[at], from->values[at]});
      return;
    }
    part.visit_dense([&](auto view) {
      for (Vertex j = 0; j < view.cols; ++j) entries.push_back({j, view(i, j)});
    });
  });
}

Data Data::transposed() const {
  if (sparse() != nullptr) return eigenweave::transposed(*sparse());
  if (const auto* single = dense<float>()) return Dense<float>{single->view.transposed(), single->owner};
  return Dense<double>{dense<double>()->view.transposed(), dense<double>()->owner};
}

Data Data::scaled(std::span<const double> factors, const Job& job) const {
  if (sparse() != nullptr) {
    Sparse matrix = copy_of(*sparse());
    for (Index at = 0; at < matrix.entries(); ++at) matrix.values[at] *= factors[matrix.columns[at]];
    return matrix;
  }
  Array<double> matrix = allocate_copy<double>(rows(), cols(), job);
  job.parallel_for(rows(), 16 * grain_for(cols()), [&](Range range) {
    const View<double> part = matrix.view().middle_rows(range.begin, range.size());
    read_rows(range.begin, part);
    scale_columns(part, factors);
  });
  return matrix;
}

Data Data::with_contiguous_rows(const Job& job) const {
  if (sparse() != nullptr) return *this;
  return visit_dense([&](auto view) { return view.has_contiguous_rows() ? *this : copy_of(view, job); });
}

Data Data::owned(const Job& job) const {
  if (const auto* compressed = std::get_if<Compressed>(&matrix_)) {
    if (!compressed->is_borrowed) return *this;
    return were_floats_ ? from_floats(copy_of(compressed->rows)) : copy_of(compressed->rows);
  }
  if (dense<float>() != nullptr ? dense<float>()->owner : dense<double>()->owner) return *this;
  return visit_dense([&](auto view) { return copy_of(view, job); });
}

}  // namespace eigenweave
