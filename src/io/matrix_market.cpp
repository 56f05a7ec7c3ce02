#include <limits>
#include <utility>

#include "io/formats.hpp"
#include "io/sparse_rows.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

// The words of a stretch of a file, line by line, without comments and empty lines.
class Words {
 public:
  Words(std::string_view stretch, Index lines_before) : rest_(stretch), number_(lines_before) {}

  Index line_number() const { return number_; }
  std::string_view rest() const { return rest_; }

  void end_line() const {
    if (!line_.empty()) fail("has more than is expected: ", shown(trimmed(line_)));
  }

  bool next_line() {
    while (!rest_.empty()) {
      const std::size_t end = std::min(rest_.find('\n'), rest_.size());
      line_ = trimmed(rest_.substr(0, end));
      rest_.remove_prefix(std::min(end + 1, rest_.size()));
      if (++number_ == 1 || (!line_.empty() && line_.front() != '%')) return true;
    }
    line_ = {};
    return false;
  }

  std::string_view word() { return take_word(line_); }

  Index count(std::string_view what, Index least, Index most) {
    Index value = 0;
    const std::size_t length = peek(value);
    if (length == 0 || value < least || value > most)
      fail("has ", shown(word()), " as ", what, "; it must be from ", least, " to ", most);
    line_.remove_prefix(length);
    return value;
  }

  double number() {
    double value = 0;
    const std::size_t length = peek(value);
    if (length == 0) fail("has ", shown(word()), " where a number belongs");
    line_.remove_prefix(length);
    return value;
  }

  template <class... Parts>
  [[noreturn]] void fail(const Parts&... parts) const {
    refuse("line ", number_, ' ', parts...);
  }

 private:
  // The length of the next word, or 0 unless all of it is a number.
  std::size_t peek(auto& value) {
    while (!line_.empty() && is_blank(line_.front())) line_.remove_prefix(1);
    const std::size_t length = read_number(line_, value);
    return length == line_.size() || is_blank(line_[length]) ? length : 0;
  }

  std::string_view rest_;
  std::string_view line_;
  Index number_;
};

// The lines below the header, one entry each, in stretches that are read side by side.
class Body {
 public:
  /// Refuses any other number of entries than was promised.
  Body(const Words& header, Index promised, const Job& job) : job_(job) {
    header.end_line();
    constexpr std::size_t stretch_bytes = 1 << 18U;
    for (std::string_view rest = header.rest(); !rest.empty(); rest.remove_prefix(stretches_.back().text.size())) {
      stretches_.push_back({rest.substr(0, std::min(rest.find('\n', stretch_bytes), rest.size() - 1) + 1)});
    }
    job.parallel_for(std::ssize(stretches_), 1, [&](Range range) {
      Words words(stretches_[range.begin].text, 1);
      Index entries = 0;
      while (words.next_line()) ++entries;
      stretches_[range.begin].entries = entries;
      stretches_[range.begin].lines = words.line_number() - 1;
    });
    Index lines = header.line_number();
    Index entries = 0;
    for (Stretch& stretch : stretches_) {
      stretch.lines_before = std::exchange(lines, lines + stretch.lines);
      stretch.first_entry = std::exchange(entries, entries + stretch.entries);
    }
    if (entries == promised) return;
    refuse(entries < promised ? "is cut short" : "is too long", ": it promises ", promised, " entries and holds ",
           entries);
  }

  /// Calls read(words, entry) for each entry's line, from several threads.
  void for_each_entry(const auto& read) const {
    job_.tracked_for(std::ssize(stretches_), 1, [&](Range range) {
      const Stretch& stretch = stretches_[range.begin];
      Words words(stretch.text, stretch.lines_before);
      for (Index entry = stretch.first_entry; words.next_line(); words.end_line()) read(words, entry++);
    });
  }

 private:
  struct Stretch {
    std::string_view text;
    Index lines = 0;
    Index entries = 0;
    Index lines_before = 0;
    Index first_entry = 0;
  };

  const Job& job_;
  std::vector<Stretch> stretches_;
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
  words.end_line();
  if (symmetry == "general") return {sparse, has_values, 0};
  return {sparse, has_values, symmetry == "skew-symmetric" ? -1 : 1};
}

void add_mirror_images(Buffer<Triplet>& triplets, int mirror) {
  bool has_upper = false;
  bool has_lower = false;
  for (std::size_t entry = 0, given = triplets.size(); entry < given; ++entry) {
    const auto [row, column, value] = triplets[entry];
    if (row == column) continue;
    triplets.push_back({column, row, mirror * value});
    (row < column ? has_upper : has_lower) = true;
    if (has_upper && has_lower) {
      refuse("entry (", row + 1, ", ", column + 1,
             ") starts a second triangle of a symmetric matrix; call it 'general' on line 1");
    }
  }
}

Sparse read_coordinates(Words& header, const Banner& banner, Index rows, Index cols, const Job& job) {
  const Index entries = header.count("the number of entries", 0, std::numeric_limits<Index>::max());
  const Body body(header, entries, job);
  const Index most_stored = banner.mirror != 0 ? 2 * entries : entries;
  require_sparse_memory(rows, cols, static_cast<double>(most_stored), job);
  Buffer<Triplet> triplets;
  triplets.reserve(most_stored);
  triplets.resize(entries);
  body.for_each_entry([&](Words& words, Index entry) {
    const auto row = static_cast<Vertex>(words.count("a row", 1, rows) - 1);
    const auto column = static_cast<Vertex>(words.count("a column", 1, cols) - 1);
    triplets[entry] = {row, column, banner.has_values ? words.number() : 1};
  });
  if (banner.mirror != 0) add_mirror_images(triplets, banner.mirror);
  return from_triplets(rows, cols, triplets);
}

// Column by column; a symmetric matrix gives its lower triangle, and a skew one leaves out the diagonal too.
Data read_full(const Words& header, const Banner& banner, Index rows, Index cols, const Job& job) {
  const Index entries = banner.mirror == 0 ? rows * cols : rows * (rows + banner.mirror) / 2;
  const Body body(header, entries, job);
  job.require_memory(static_cast<double>(rows * cols + entries) * sizeof(double), "the matrix",
                     "use fewer rows or columns");
  Buffer<double> values(entries);
  body.for_each_entry([&](Words& words, Index entry) { values[entry] = words.number(); });
  if (banner.mirror == 0) return Array<double>(ConstView{values.data(), cols, rows}.transposed());
  Array<double> matrix(rows, cols, 0);
  auto value = values.begin();
  for (Index j = 0; j < cols; ++j) {
    for (Index i = j + static_cast<Index>(banner.mirror < 0); i < rows; ++i)
      matrix(j, i) = banner.mirror * (matrix(i, j) = *value++);
  }
  return matrix;
}

}  // namespace

Dataset read_matrix_market(std::string_view content, const Job& job) {
  Words words(content, 0);
  const Banner banner = read_banner(words);
  words.next_line();
  const Index rows = words.count("the number of rows", 1, std::numeric_limits<Vertex>::max());
  const Index cols = words.count("the number of columns", 1, std::numeric_limits<Vertex>::max());
  if (banner.mirror != 0 && rows != cols) words.fail("gives a symmetric matrix that is ", rows, " x ", cols);
  Data data = banner.sparse ? Data(read_coordinates(words, banner, rows, cols, job))
                            : read_full(words, banner, rows, cols, job);
  return {.data = std::move(data), .format = banner.sparse ? "sparse Matrix Market" : "Matrix Market"};
}

}  // namespace eigenweave::io
