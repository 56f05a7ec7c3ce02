#include "neighbors/sparse_rows.hpp"

#include <eigenweave/algebra/magnitude.hpp>

namespace eigenweave::detail {

SparseRuler SparseRuler::suited_to(const SparseView& rows, Metric metric) {
  return {metric, normalizing_factor(largest_magnitude(as_column(rows.values)))};
}

double SparseRuler::distance(const SparseView& left, Index left_row, const SparseView& right, Index right_row) const {
  double sum = 0;
  Index i = left.starts[left_row];
  Index j = right.starts[right_row];
  while (i < left.starts[left_row + 1] && j < right.starts[right_row + 1]) {
    const bool from_left = left.columns[i] <= right.columns[j];
    const bool from_right = right.columns[j] <= left.columns[i];
    sum += cost_of((from_left ? left.values[i] : 0) - (from_right ? right.values[j] : 0));
    i += from_left ? 1 : 0;
    j += from_right ? 1 : 0;
  }
  for (; i < left.starts[left_row + 1]; ++i) sum += cost_of(left.values[i]);
  for (; j < right.starts[right_row + 1]; ++j) sum += cost_of(right.values[j]);
  return distance_of(sum);
}

Postings::Postings(const SparseView& rows, Index first, Index count, SparseRuler scale)
    : ruler(scale),
      costs(count),
      used(rows.columns.begin() + rows.starts[first], rows.columns.begin() + rows.starts[first + count]) {
  std::ranges::sort(used);
  used.erase(std::unique(used.begin(), used.end()), used.end());
  used.shrink_to_fit();
  Sparse scaled{.cols = std::ssize(used)};
  for (Index i = 0; i < count; ++i) {
    for (Index at = rows.starts[first + i]; at < rows.starts[first + i + 1]; ++at) {
      scaled.append(static_cast<Vertex>(std::ranges::lower_bound(used, rows.columns[at]) - used.begin()),
                    rows.values[at] * ruler.factor);
      costs[i] += ruler.cost_of(rows.values[at]);
    }
    scaled.end_row();
  }
  by_column = transposed(scaled);
}

double Postings::costs_from(const SparseView& queries, Index query, std::span<double> out) const {
  double own = 0;
  for (const double value : queries.values_of(query)) own += ruler.cost_of(value);
  std::ranges::transform(costs, out.begin(), [own](double alone) { return alone + own; });
  // A query so far away that its cost overflows is equally far from all.
  for (Index at = queries.starts[query]; at < queries.starts[query + 1] && std::isfinite(own); ++at) {
    const auto place = std::ranges::lower_bound(used, queries.columns[at]);
    if (place == used.end() || *place != queries.columns[at]) continue;
    const double a = queries.values[at] * ruler.factor;
    const std::span<const Vertex> sharing = by_column.columns_of(place - used.begin());
    const double* b = by_column.values_of(place - used.begin()).data();
    if (ruler.metric == Metric::euclidean) {
      for (const Vertex row : sharing) out[row] -= 2 * a * *b++;
    } else {
      for (std::size_t i = 0; i < sharing.size(); ++i)
        out[sharing[i]] += std::abs(a - b[i]) - std::abs(a) - std::abs(b[i]);
    }
  }
  return own;
}

}  // namespace eigenweave::detail
