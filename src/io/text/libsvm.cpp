#include <cmath>
#include <numeric>

#include <eigenweave/core/error.hpp>

#include "io/sparse_rows.hpp"
#include "io/text/forms.hpp"
#include "io/text/lines.hpp"

namespace eigenweave::io {
namespace {

struct Line {
  std::string_view label;
  std::string_view features;
};

// Without a comment at its end, and without the query id of SVMlight's ranking files.
Line parts_of(const Record& record) {
  Line line{{}, record.text.substr(0, record.text.find('#'))};
  std::string_view rest = line.features;
  std::string_view word = take_word(rest);
  if (word.find(':') == std::string_view::npos) {
    line = {word, rest};
    word = take_word(rest);
  }
  if (word.starts_with("qid:")) line.features = rest;
  return line;
}

std::optional<Entry> entry_in(std::string_view word) {
  Vertex feature = 0;
  const std::size_t length = read_number(word, feature);
  if (length == 0 || feature < 0 || !word.substr(length).starts_with(':')) return {};
  const auto value = parse_plain_number(word.substr(length + 1));
  return value && std::isfinite(*value) ? std::optional(Entry{feature, *value}) : std::nullopt;
}

// scikit-learn numbers the features from 0, and libsvm from 1.
FeatureNumbers numbers_shown(const Sparse& matrix) {
  if (matrix.entries() == 0) return {};
  const auto [least, most] = std::ranges::minmax(matrix.columns);
  const Index first = std::min<Index>(least, 1);
  return {first, Index{most} + 1 - first};
}

// Numbers the columns from 0, and returns how many entries are of other features, and so left out.
Index renumber(Sparse& matrix, const FeatureNumbers& numbers) {
  const Index given = matrix.entries();
  Index kept = 0;
  for (Index row = 0, at = 0; row < matrix.rows(); matrix.starts[++row] = kept) {
    for (; at < matrix.starts[row + 1]; ++at) {
      const Index column = matrix.columns[at] - numbers.first;
      if (column < 0 || column >= numbers.count) continue;
      matrix.columns[kept] = static_cast<Vertex>(column);
      matrix.values[kept++] = matrix.values[at];
    }
  }
  matrix.cols = numbers.count;
  return given - kept;
}

}  // namespace

// The first line with features decides. Its label must be a number, or a table of names and times would pass.
bool is_libsvm(std::string_view content) {
  for (const Record& record : lines_of(content, "#", 100)) {
    auto [label, features] = parts_of(record);
    if (label.find_first_not_of("0123456789+-.,e") != std::string_view::npos) return false;
    if (trimmed(features).empty()) continue;
    while (!trimmed(features).empty()) {
      if (!entry_in(take_word(features))) return false;
    }
    return true;
  }
  return false;
}

Dataset read_libsvm(std::string_view content, std::optional<FeatureNumbers> trained, const Job& job) {
  const std::vector<Record> lines = lines_of(content, "#");
  const Index rows = std::ssize(lines);
  const Index grain = grain_for(std::ssize(content) / (rows + 1));
  Sparse matrix{.starts = Buffer<Index>(rows + 1, 0)};
  job.parallel_for(rows, grain, [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i)
      matrix.starts[i + 1] = std::ranges::count(parts_of(lines[i]).features, ':');
  });
  std::partial_sum(matrix.starts.begin(), matrix.starts.end(), matrix.starts.begin());
  job.require_memory(static_cast<double>(matrix.entries()) * sizeof(Entry), "the sparse matrix", "use fewer rows");
  matrix.columns.resize(matrix.entries());
  matrix.values.resize(matrix.entries());
  std::vector<std::string> labels(rows);
  job.tracked_for(rows, grain, [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) {
      auto [label, features] = parts_of(lines[i]);
      labels[i] = label.substr(label.starts_with('+') ? 1 : 0);
      for (Index at = matrix.starts[i]; !trimmed(features).empty(); ++at) {
        const std::string_view word = take_word(features);
        const auto entry = entry_in(word);
        if (!entry) refuse("line ", lines[i].line, " has ", shown(word), " where libsvm has feature:value; mend it");
        matrix.columns[at] = entry->column;
        matrix.values[at] = entry->value;
      }
    }
  });
  Dataset samples{.format = "libsvm", .recipe = {.libsvm = trained.value_or(numbers_shown(matrix))}};
  if (const Index unknown = renumber(matrix, *samples.recipe.libsvm); unknown > 0) {
    samples.notes.push_back(text("left out ", counted(unknown, "value"), " of features that the model has not seen"));
  }
  samples.data = checked_rows(rows, std::move(matrix), job);
  if (std::ranges::count(labels, "") == rows) return samples;
  std::ranges::replace(labels, "", no_label);
  samples.labels = Labels(labels);
  return samples;
}

}  // namespace eigenweave::io
