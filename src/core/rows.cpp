#include <eigenweave/core/rows.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace eigenweave {

std::vector<Vertex> all_rows(Index rows) {
  std::vector<Vertex> all(rows);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::vector<Vertex> inverse_of(const std::vector<Vertex>& order) {
  std::vector<Vertex> places(order.size());
  for (Vertex place = 0; place < std::ssize(order); ++place) places[order[place]] = place;
  return places;
}

template void gather_rows(View<double>, std::span<const Vertex>, View<double>);
template void gather_rows(View<const double>, std::span<const Vertex>, View<double>);

std::vector<Vertex> least_first(std::span<const double> keys, Index count) {
  std::vector<std::pair<double, Vertex>> ranked(keys.size());
  for (Vertex row = 0; row < std::ssize(keys); ++row) ranked[row] = {keys[row], row};
  std::nth_element(ranked.begin(), ranked.begin() + count, ranked.end());
  std::sort(ranked.begin(), ranked.begin() + count);
  std::vector<Vertex> rows(count);
  for (Index i = 0; i < count; ++i) rows[i] = ranked[i].second;
  return rows;
}

Array<double> select_columns(ConstView matrix, std::span<const Vertex> columns) {
  return Array<double>(select_rows(matrix.transposed(), columns).view().transposed());
}

Array<double> stack_rows(ConstView top, ConstView bottom) {
  Array<double> both(top.rows + bottom.rows, top.cols);
  copy(top, both.view().middle_rows(0, top.rows));
  copy(bottom, both.view().middle_rows(top.rows, bottom.rows));
  return both;
}

}  // namespace eigenweave
