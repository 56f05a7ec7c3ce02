#include <cmath>

#include "io/raw_array.hpp"
#include "io/text/forms.hpp"
#include "io/text/lines.hpp"

namespace eigenweave::io {
namespace {

// The number of words and of dimensions.
std::optional<std::pair<Index, Index>> promise_in(std::string_view line) {
  const auto words = parse_count(take_word(line));
  const auto dimensions = parse_count(trimmed(line));
  return words && dimensions ? std::optional(std::pair(*words, *dimensions)) : std::nullopt;
}

// The numbers are counted from the end, since a word may hold blanks, or be one.
std::string read_line(const Record& line, std::span<double> out) {
  std::string_view rest = line.text;
  const Index name_words = count_words(rest) - std::ssize(out);
  if (name_words < (is_blank(rest.front()) ? 0 : 1)) {
    refuse("line ", line.line, " has too few numbers; line 1 promises a word and ", out.size(), " on each");
  }
  for (Index word = 0; word < name_words; ++word) {
    const std::string_view part = take_word(rest);
    if (word > 0 && parse_plain_number(part)) refuse("line ", line.line, " has more than ", out.size(), " numbers");
  }
  const std::string_view name = trimmed(line.text.substr(0, line.text.size() - rest.size()));
  for (double& value : out) {
    const std::string_view digits = take_word(rest);
    value = parse_plain_number(digits).value_or(NAN);
    if (!std::isfinite(value)) refuse("line ", line.line, " has ", shown(digits), " where a number belongs; mend it");
  }
  return std::string(name);
}

}  // namespace

bool is_word_vectors(std::string_view content) {
  const std::vector<Record> lines = lines_of(content, "", 2);
  const auto promise = lines.size() == 2 ? promise_in(lines[0].text) : std::nullopt;
  return promise && promise->second > 1 && count_words(lines[1].text) - 1 == promise->second;
}

Dataset read_word_vectors(std::string_view content, const Job& job) {
  const std::vector<Record> lines = lines_of(content);
  const auto [promised, cols] = *promise_in(lines.front().text);
  const Index rows = std::ssize(lines) - 1;
  check_size(static_cast<double>(rows), static_cast<double>(cols));
  job.require_memory(static_cast<double>(rows * cols) * sizeof(double), "the vectors", "use fewer words");
  Dataset words{.row_names = std::vector<std::string>(rows), .format = "word vectors"};
  Array<double> vectors(rows, cols);
  job.tracked_for(rows, grain_for(16 * cols), [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) words.row_names[i] = read_line(lines[i + 1], vectors.row(i));
  });
  words.data = std::move(vectors);
  // People keep the commonest words with `head`.
  if (rows != promised) words.notes.push_back(text("line 1 promises ", promised, " words, and there are ", rows));
  return words;
}

}  // namespace eigenweave::io
