#include <eigenweave/io/dataset.hpp>

#include <algorithm>
#include <iterator>

namespace eigenweave::io {

std::vector<Vertex> Dataset::rows_in_file() const {
  std::vector<Vertex> kept;
  std::ranges::set_difference(all_rows(data.rows() + std::ssize(dropped_rows)), dropped_rows, std::back_inserter(kept));
  return kept;
}

void Dataset::drop(std::span<const Vertex> unwanted, const Job& job) {
  const std::vector<Vertex> numbers = rows_in_file();
  std::vector<Vertex> kept;
  std::vector<std::string> names;
  for (Vertex row = 0; row < data.rows(); ++row) {
    if (std::ranges::binary_search(unwanted, numbers[row])) {
      dropped_rows.push_back(numbers[row]);
      continue;
    }
    kept.push_back(row);
    if (!row_names.empty()) names.push_back(std::move(row_names[row]));
  }
  std::ranges::sort(dropped_rows);
  row_names = std::move(names);
  labels = labels.select(kept);
  if (std::ssize(kept) == data.rows()) return;
  data = data.select(kept, job);
  if (kind == InputKind::features) return;
  data = data.transposed().select(kept, job).transposed();
  if (!column_names.empty()) column_names = row_names;
}

}  // namespace eigenweave::io
