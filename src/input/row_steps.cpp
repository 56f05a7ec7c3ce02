#include <eigenweave/input/row_steps.hpp>

#include <algorithm>
#include <cmath>

#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/core/error.hpp>

namespace eigenweave::detail {
namespace {

void for_each_block(const Data& features, const Job& job, FunctionRef<void(Index, View<double>)> use) {
  job.parallel_for(features.rows(), grain_for(features.cols()), [&](Range range) {
    Array<double> block(range.size(), features.cols());
    features.read_rows(range.begin, block);
    use(range.begin, block);
  });
}

template <class T>
Data changed_dense(const Data& features, const Job& job, FunctionRef<void(Index, std::span<double>)> change) {
  job.require_memory(sizeof(T) * static_cast<double>(features.rows() * features.cols()), "the transformed rows",
                     "use fewer rows or columns");
  Array<T> changed(features.rows(), features.cols());
  for_each_block(features, job, [&](Index first, View<double> block) {
    for (Index i = 0; i < block.rows; ++i) change(first + i, block.row(i));
    copy(ConstView(block), changed.view().middle_rows(first, block.rows));
  });
  return changed;
}

}  // namespace

void for_each_row(const Data& features, const Job& job, FunctionRef<void(Index, std::span<const double>)> use) {
  if (const SparseView* sparse = features.sparse()) {
    job.parallel_for(sparse->rows(), 256, [&](Range range) {
      for (Index i = range.begin; i < range.end; ++i) use(i, sparse->values_of(i));
    });
    return;
  }
  for_each_block(features, job, [&](Index first, View<double> block) {
    for (Index i = 0; i < block.rows; ++i) use(first + i, block.row(i));
  });
}

Data with_changed_rows(const Data& features, bool fills_zeros, const Job& job,
                       FunctionRef<void(Index, std::span<double>)> change) {
  if (features.sparse() == nullptr || fills_zeros) {
    return features.came_as_floats() ? changed_dense<float>(features, job, change)
                                     : changed_dense<double>(features, job, change);
  }
  Sparse changed = copy_of(*features.sparse());
  job.parallel_for(changed.rows(), 256, [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) change(i, changed.values_of(i));
  });
  return features.came_as_floats() ? Data::from_floats(std::move(changed)) : Data(std::move(changed));
}

std::vector<double> row_totals(const Data& features, const Job& job) {
  std::vector<double> totals(features.rows());
  for_each_row(features, job, [&](Index row, std::span<const double> values) { totals[row] = sum_of(values); });
  return totals;
}

void check_amounts(const Input& input, std::string_view user, const Job& job) {
  std::vector<double> least(input.rows(), 0);
  for_each_row(input.data, job, [&](Index row, std::span<const double> values) {
    if (!values.empty()) least[row] = least_of(values);
  });
  const Index row = std::ranges::find_if(least, [](double value) { return value < 0; }) - least.begin();
  if (row == input.rows()) return;
  std::vector<double> values(input.data.cols());
  input.data.read_rows(row, as_column(values).transposed());
  refuse_row(row, ", ", input.describe_column(std::ranges::min_element(values) - values.begin()),
             " (counting from 1) is ", least[row], "; ", user,
             " is for amounts, such as counts, which are not negative");
}

void check_no_empty_row(std::span<const double> totals, std::string_view user) {
  for (std::size_t row = 0; row < totals.size(); ++row) {
    if (std::isinf(totals[row])) refuse("the total of row ", row + 1, " (counting from 1) overflows; rescale it");
    if (totals[row] != 0) continue;
    refuse_row(row, " (counting from 1) is empty: it is all zeros, which ", user, " cannot take; remove it");
  }
}

}  // namespace eigenweave::detail
