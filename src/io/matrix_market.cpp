#include <limits>

#include "io/formats.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

// The words of a file, line by line, without comments and empty lines.
class Words {
 public:
  explicit Words(std::string_view content) : rest_(content) {}

  bool next_line() {
    if (!trimmed(line_).empty()) fail("has more than is expected: ", shown(trimmed(line_)));
    while (!rest_.empty()) {
      const std::size_t end = std::min(rest_.find('\n'), rest_.size());
      line_ = trimmed(rest_.substr(0, end));
      rest_.remove_prefix(std::min(end + 1, rest_.size()));
      if (++number_ == 1 || (!line_.empty() && line_.front() != '%')) return true;
    }
    line_ = {};
    return false;
  }

  std::string_view word() {
    line_ = trimmed(line_);
    const std::string_view first(line_.begin(), std::find_if(line_.begin(), line_.end(), is_blank));
    line_.remove_prefix(first.size());
    return first;
  }

  Index count(std::string_view what, Index least, Index most) {
    const std::string_view digits = word();
    const auto value = parse_count(digits);
    if (!value || *value < least || *value > most) {
      fail("has ", shown(digits), " as ", what, "; it must be from ", least, " to ", most);
    }
    return *value;
  }

  double number() {
    const std::string_view digits = word();
    const auto value = parse_plain_number(digits);
    if (!value) fail("has ", shown(digits), " where a number belongs");
    return *value;
  }

  void start_entry(Index entry, Index entries) {
    if (!next_line()) refuse("is cut short: it promises ", entries, " entries and holds ", entry);
  }

  /// Refuses a count that the rest of the file is too short for.
  void expect_room_for(Index entries) const {
    if (entries > std::ssize(rest_) / 2 + 1) refuse("is cut short: it promises ", entries, " entries");
  }

  template <class... Parts>
  [[noreturn]] void fail(const Parts&... parts) const {
    refuse("line ", number_, ' ', parts...);
  }

 private:
  std::string_view rest_;
  std::string_view line_;
  Index number_ = 0;
};

struct Banner {
  bool sparse;
  bool has_values;
  int mirror;  // The factor from an entry to its image across the diagonal, or 0.
};

Banner read_banner(Words& words) {
  words.next_line();
  words.word();
  const auto one_of = [&](std::initializer_list<std::string_view> known) {
    std::string word = lower_case(words.word());
    if (word == "complex") refuse("holds complex numbers; save a real matrix");
    if (std::find(known.begin(), known.end(), word) == known.end()) words.fail("has the unknown word ", shown(word));
    return word;
  };
  one_of({"matrix"});
  const bool sparse = one_of({"coordinate", "array"}) == "coordinate";
  const bool has_values = one_of({"real", "double", "integer", "unsigned-integer", "pattern"}) != "pattern";
  const std::string symmetry = one_of({"general", "symmetric", "hermitian", "skew-symmetric"});
  if (symmetry == "general") return {sparse, has_values, 0};
  return {sparse, has_values, symmetry == "skew-symmetric" ? -1 : 1};
}

Sparse read_coordinates(Words& words, const Banner& banner, Index rows, Index cols, const Job& job) {
  const Index entries = words.count("the number of entries", 0, std::numeric_limits<Index>::max());
  words.expect_room_for(entries);
  const Index most_stored = banner.mirror != 0 ? 2 * entries : entries;
  require_sparse_memory(rows, cols, static_cast<double>(most_stored), job);
  Buffer<Triplet> triplets;
  triplets.reserve(most_stored);
  bool has_upper = false;
  bool has_lower = false;
  for (Index entry = 0; entry < entries; ++entry) {
    words.start_entry(entry, entries);
    const auto row = static_cast<Vertex>(words.count("a row", 1, rows) - 1);
    const auto column = static_cast<Vertex>(words.count("a column", 1, cols) - 1);
    const double value = banner.has_values ? words.number() : 1;
    triplets.push_back({row, column, value});
    if (banner.mirror == 0 || row == column) continue;
    triplets.push_back({column, row, banner.mirror * value});
    (row < column ? has_upper : has_lower) = true;
    if (has_upper && has_lower)
      words.fail("starts a second triangle of a symmetric matrix; call it 'general' on line 1");
  }
  return from_triplets(rows, cols, triplets);
}

// Column by column; a symmetric matrix gives its lower triangle, and a skew one leaves out the diagonal too.
Array<double> read_full(Words& words, const Banner& banner, Index rows, Index cols, const Job& job) {
  const Index entries = banner.mirror == 0 ? rows * cols : rows * (rows + banner.mirror) / 2;
  words.expect_room_for(entries);
  job.require_memory(static_cast<double>(rows * cols) * sizeof(double), "the matrix", "use fewer rows or columns");
  Array<double> matrix(rows, cols, 0);
  Index entry = 0;
  for (Index j = 0; j < cols; ++j) {
    const Index top = banner.mirror == 0 ? 0 : j + static_cast<Index>(banner.mirror < 0);
    for (Index i = top; i < rows; ++i) {
      words.start_entry(entry++, entries);
      matrix(i, j) = words.number();
      if (banner.mirror != 0) matrix(j, i) = banner.mirror * matrix(i, j);
    }
  }
  return matrix;
}

}  // namespace

Dataset read_matrix_market(std::string_view content, const Job& job) {
  Words words(content);
  const Banner banner = read_banner(words);
  words.next_line();
  const Index rows = words.count("the number of rows", 1, std::numeric_limits<Vertex>::max());
  const Index cols = words.count("the number of columns", 1, std::numeric_limits<Vertex>::max());
  if (banner.mirror != 0 && rows != cols) words.fail("gives a symmetric matrix that is ", rows, " x ", cols);
  Data data = banner.sparse ? Data(read_coordinates(words, banner, rows, cols, job))
                            : Data(read_full(words, banner, rows, cols, job));
  if (words.next_line()) words.fail("is an entry beyond the number promised");
  return {.data = std::move(data), .format = banner.sparse ? "sparse Matrix Market" : "Matrix Market"};
}

}  // namespace eigenweave::io
