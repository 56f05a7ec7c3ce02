#include <cmath>
#include <numeric>
#include <unordered_map>

#include <eigenweave/core/error.hpp>

#include "io/pairwise/pair_layout.hpp"
#include "io/pairwise/pairwise.hpp"
#include "io/pairwise/rounding.hpp"
#include "io/sparse_rows.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

// The lines of a list. Line i has the names 2 i and 2 i + 1.
struct Pairs {
  std::vector<Cell> names;
  Buffer<double> values;
};

double weight_in_attributes(const Record& record) {
  constexpr std::string_view key = "'weight':";
  const std::size_t at = record.text.find(key);
  if (at == std::string_view::npos) return 1;
  const std::string_view rest = record.text.substr(at + key.size());
  // NumPy 2 writes its numbers as np.float64(2.5).
  std::string_view digits = rest.substr(0, rest.find_first_of(",})"));
  digits = trimmed(digits.substr(digits.find('(') + 1));
  const auto weight = parse_plain_number(digits);
  if (!weight) refuse("line ", record.line, " has the weight ", shown(digits), "; mend it");
  return *weight;
}

// NaN for a value that is missing, or for a line that may be dropped.
double value_in(const Record& record, std::span<const Cell> cells, const PairLayout& layout, bool drop_incomplete) {
  const bool has_names =
      std::ssize(cells) > layout.ends[1] && !cells[layout.ends[0]].text.empty() && !cells[layout.ends[1]].text.empty();
  if (has_names && layout.has_attributes) return weight_in_attributes(record);
  const bool is_long = std::ssize(cells) > layout.width && !cells[layout.width].text.empty();
  if (has_names && !is_long && std::ssize(cells) > layout.value.value_or(0)) {
    if (!layout.value) return 1;
    if (const auto value = layout.dialect.number(cells[*layout.value])) return *value;
    if (layout.dialect.kind_of(cells[*layout.value]) == CellKind::missing) return NAN;
  }
  if (drop_incomplete) return NAN;
  refuse("line ", record.line, " is ", shown(record.text), " where a list of pairs has two names",
         layout.value ? " and a number" : "", "; mend it, or give --drop-incomplete");
}

Pairs parse_pairs(std::span<const Record> records, const PairLayout& layout, bool drop_incomplete, const Job& job) {
  job.require_memory(static_cast<double>(records.size()) * 2 * (sizeof(Cell) + 3 * sizeof(Triplet)),
                     "the list of pairs", "save it as a sparse .npz");
  Pairs pairs{std::vector<Cell>(2 * records.size()), Buffer<double>(records.size())};
  job.tracked_for(std::ssize(records), 4096, [&](Range range) {
    std::vector<Cell> cells;
    for (Index i = range.begin; i < range.end; ++i) {
      split_cells(records[i], layout.dialect.separator, cells);
      pairs.values[i] = value_in(records[i], cells, layout, drop_incomplete);
      if (std::ssize(cells) <= layout.ends[1]) continue;
      for (std::size_t side = 0; side < 2; ++side) pairs.names[2 * i + side] = cells[layout.ends[side]];
    }
  });
  // Only a line that lacks a name is dropped whole. One that lacks its value still tells of two samples.
  std::size_t kept = 0;
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (pairs.names[2 * i].text.empty() || pairs.names[2 * i + 1].text.empty()) continue;
    for (std::size_t side = 0; side < 2; ++side) pairs.names[2 * kept + side] = pairs.names[2 * i + side];
    pairs.values[kept++] = pairs.values[i];
  }
  pairs.names.resize(2 * kept);
  pairs.values.resize(kept);
  return pairs;
}

// 7, or 7.0 as an array of floats has it, but not 007.
Index id_in(std::string_view name) {
  if (name.size() > 1 && name[0] == '0' && is_digit(name[1])) return -1;
  if (const auto id = parse_count(name)) return *id;
  const double number = name.find('.') != std::string_view::npos ? parse_plain_number(name).value_or(-1) : -1;
  return number >= 0 && number < 0x1p53 && number == std::trunc(number) ? static_cast<Index>(number) : -1;
}

// Gives each name a row: in ascending order if all are whole numbers, and otherwise as they first appear.
Buffer<Vertex> rows_of(std::span<const Cell> names, std::vector<std::string>& row_names, const Job& job) {
  Buffer<Vertex> rows(names.size());
  Buffer<Index> ids(names.size());
  job.parallel_for(std::ssize(names), 8192, [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) ids[i] = id_in(names[i].text);
  });
  if (std::ranges::count(ids, -1) > 0) {
    std::unordered_map<std::string_view, Vertex> row_of;
    for (std::size_t i = 0; i < names.size(); ++i) {
      const auto [place, is_new] = row_of.try_emplace(names[i].text, static_cast<Vertex>(row_of.size()));
      if (is_new) row_names.push_back(names[i].unescaped());
      rows[i] = place->second;
    }
    return rows;
  }
  std::unordered_map<Index, Vertex> row_of;
  std::vector<Index> distinct;
  for (const Index id : ids) {
    if (row_of.try_emplace(id).second) distinct.push_back(id);
  }
  std::ranges::sort(distinct);
  for (const Index id : distinct) {
    row_of[id] = static_cast<Vertex>(row_names.size());
    row_names.push_back(std::to_string(id));
  }
  job.parallel_for(std::ssize(names), 8192, [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) rows[i] = row_of.at(ids[i]);
  });
  return rows;
}

// Each pair once, from its earlier row. A zero beside a value is the unused half of a melted triangle.
Buffer<Triplet> distinct_pairs(std::span<const Vertex> rows, std::span<const double> values, const Dataset& samples) {
  Buffer<Triplet> pairs;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto [earlier, later] = std::minmax(rows[2 * i], rows[2 * i + 1]);
    if (!std::isnan(values[i])) pairs.push_back({earlier, later, values[i]});
  }
  const auto place_of = [](const Triplet& pair) { return (Index{pair.row} << 32U) + pair.column; };
  std::ranges::sort(pairs, {}, place_of);
  const Rounding rounding(values);
  std::size_t kept = 0;
  for (const Triplet pair : pairs) {
    if (kept == 0 || place_of(pairs[kept - 1]) != place_of(pair)) {
      pairs[kept++] = pair;
      continue;
    }
    double& value = pairs[kept - 1].value;
    if (value != pair.value && value != 0 && pair.value != 0 && !rounding.explains(value, pair.value)) {
      refuse("gives ", shown(samples.row_names[pair.row]), " and ", shown(samples.row_names[pair.column]), " both ",
             value, " and ", pair.value, "; pairs have no direction here, so keep one line for each");
    }
    value = value == 0 || pair.value == 0 ? value + pair.value : std::midpoint(value, pair.value);
  }
  pairs.resize(kept);
  return pairs;
}

// Dense if every pair is given, since only then can it be scaled without a graph.
Data matrix_of(Buffer<Triplet> pairs, Index size, const Job& job) {
  const std::size_t given = pairs.size();
  require_sparse_memory(size, size, static_cast<double>(given), job);
  pairs.reserve(2 * given);
  for (std::size_t i = 0; i < given; ++i) {
    if (pairs[i].row != pairs[i].column) pairs.push_back({pairs[i].column, pairs[i].row, pairs[i].value});
  }
  const bool complete = static_cast<Index>(pairs.size() - given) == size * (size - 1) / 2;
  // With the mirror images first, each row's columns already ascend.
  std::rotate(pairs.begin(), pairs.begin() + static_cast<Index>(given), pairs.end());
  Sparse matrix = from_triplets(size, size, pairs);
  return complete ? Data(to_dense(matrix)) : Data(std::move(matrix));
}

// A list of most distances was probably meant to hold all, and a misspelt name is the usual cause.
void note_absent_pair(Dataset& samples) {
  const SparseView& graph = *samples.data.sparse();
  const Index size = graph.rows();
  Index listed = 0;
  Index loneliest = 0;
  std::vector<Index> partners;
  for (Index row = 0; row < size; ++row) {
    listed += partners.emplace_back(graph.length_of(row) - std::ranges::count(graph.columns_of(row), row));
    if (partners[row] < partners[loneliest]) loneliest = row;
  }
  if (2 * listed <= size * (size - 1)) return;
  Vertex absent = 0;
  while (absent == loneliest || std::ranges::binary_search(graph.columns_of(loneliest), absent)) ++absent;
  samples.notes.push_back(text("lists ", listed / 2, " of the ", size * (size - 1) / 2,
                               " pairs, and so is a graph; it lacks ", shown(samples.row_names[loneliest]), " and ",
                               shown(samples.row_names[absent])));
}

}  // namespace

std::optional<Dataset> read_if_pair_list(std::string_view content, const ReadOptions& options, const Job& job) {
  const std::optional<PairLayout> layout = find_pair_layout(content, options.table);
  if (!layout) return {};
  std::vector<Record> records = split_records(content, layout->dialect.separator, options.table.skip_lines);
  std::erase_if(records, [&](const Record& record) {
    return layout->is_comment(record) || (record.line < layout->first_line && !record.starts_like_comment());
  });
  const Pairs pairs = parse_pairs(records, *layout, options.table.drop_incomplete, job);
  if (pairs.values.empty()) refuse("is a list of pairs without a whole one");
  Dataset samples{.format = layout->value ? "list of pairs and values" : "list of pairs", .kind = options.precomputed};
  const Buffer<Vertex> rows = rows_of(pairs.names, samples.row_names, job);
  if (layout->may_start_with_header && std::none_of(rows.begin() + 2, rows.end(), [](Vertex row) { return row < 2; })) {
    refuse("line ", records.front().line,
           " has two names that occur nowhere else, so it could be a header or a pair; "
           "give --header yes or no");
  }
  samples.data = matrix_of(distinct_pairs(rows, pairs.values, samples), std::ssize(samples.row_names), job);
  samples.column_names = samples.row_names;
  const Index unused =
      std::ssize(records) - std::ranges::count_if(pairs.values, [](double value) { return !std::isnan(value); });
  if (unused > 0 && samples.data.sparse() != nullptr) {
    samples.notes.push_back(text("left out ", counted(unused, "incomplete pair")));
  }
  if (samples.kind == InputKind::distances && samples.data.sparse() != nullptr) note_absent_pair(samples);
  return samples;
}

}  // namespace eigenweave::io
