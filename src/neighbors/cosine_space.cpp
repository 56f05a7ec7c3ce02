#include <eigenweave/neighbors/cosine_space.hpp>

#include <atomic>

#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/input/row_steps.hpp>

#include "kernels/distances.hpp"

namespace eigenweave::detail {
namespace {

void normalize_row(std::span<double> row, Index number) {
  if (normalize(row) > 0) return;
  refuse_row(number, " (counting from 1) is all zeros, so it has no cosine distance; remove it or use another metric");
}

template <class T>
Data dense_unit_rows(const Data& features, const Job& job) {
  const Index width = features.cols();
  const std::vector<double> origin(width, 0);
  const auto is_unit = [&](const auto* row) {
    return std::abs(kernels::euclidean_distance(row, origin.data(), width) - 1) < 4 * std::numeric_limits<T>::epsilon();
  };
  const Dense<T>* given = features.dense<T>();
  std::atomic<bool> all_unit = given != nullptr && given->view.has_contiguous_rows();
  job.parallel_for(features.rows(), 16 * grain_for(width), [&](Range range) {
    for (Index i = range.begin; i < range.end && all_unit; ++i) {
      if (!is_unit(&given->view(i, 0))) all_unit = false;
    }
  });
  if (all_unit) return features;

  job.require_memory(sizeof(T) * static_cast<double>(features.rows() * width), "normalising the rows",
                     "use fewer rows or columns");
  Array<T> rows(features.rows(), width);
  job.parallel_for(rows.rows(), grain_for(width), [&](Range range) {
    Array<double> part(range.size(), width);
    features.read_rows(range.begin, part);
    for (Index i = 0; i < part.rows(); ++i) {
      if (!is_unit(&part(i, 0))) normalize_row(part.row(i), range.begin + i);
    }
    copy(part.view(), rows.view().middle_rows(range.begin, range.size()));
  });
  return rows;
}

}  // namespace

Data unit_rows(const Data& features, const Data& like, const Job& job) {
  if (features.sparse() == nullptr) {
    return like.dense<float>() != nullptr ? dense_unit_rows<float>(features, job)
                                          : dense_unit_rows<double>(features, job);
  }
  Sparse rows = copy_of(*features.sparse());
  for (Index i = 0; i < rows.rows(); ++i) normalize_row(rows.values_of(i), i);
  return rows;
}

void refuse_constant_row(Index row) {
  refuse_row(row, " (counting from 1) is empty or constant, so it has no correlation; remove it");
}

Data centered_rows(const Data& features, const Job& job) {
  std::vector<char> varies(features.rows());
  Data centered = with_changed_rows(features, true, job, [&](Index row, std::span<double> values) {
    varies[row] = std::ranges::adjacent_find(values, std::not_equal_to()) != values.end() ? 1 : 0;
    center_columns(as_column(values));
  });
  if (const auto constant = std::ranges::find(varies, 0); constant != varies.end()) {
    refuse_constant_row(constant - varies.begin());
  }
  return centered;
}

void CosineSpace::measure_block(const Space& queries, Index first_query, Index first_row, View<double> out,
                                const Job& job) const {
  sphere_->measure_block(sphere_of(queries), first_query, first_row, out, job);
  for (Index i = 0; i < out.rows; ++i) std::ranges::transform(out.row(i), out.row(i).begin(), from_chord);
}

Neighbors CosineSpace::from_chords(Neighbors chords) {
  std::ranges::transform(chords.values, chords.values.begin(), from_chord);
  return chords;
}

}  // namespace eigenweave::detail
