#include <eigenweave/core/rows.hpp>

#include <numeric>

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
