#include "io/table/records.hpp"

#include <algorithm>
#include <array>

#include <eigenweave/core/error.hpp>

#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool separates(char letter, char separator) { return separator == ' ' ? is_blank(letter) : letter == separator; }

bool pads(char letter, char separator) { return (letter == ' ' || letter == '\t') && !separates(letter, separator); }

bool ends_cell(std::string_view content, std::size_t at, char separator) {
  while (at < content.size() && pads(content[at], separator)) ++at;
  return at == content.size() || separates(content[at], separator) || content[at] == '\n' || content[at] == '\r';
}

// A quote that no well-placed one closes is an ordinary letter, so a stray one cannot swallow the lines below.
std::size_t closing_quote(std::string_view content, std::size_t opening, char separator) {
  for (std::size_t at = content.find('"', opening + 1); at != nowhere; at = content.find('"', at + 1)) {
    if (ends_cell(content, at + 1, separator)) return at;
    if (content[at - 1] == '\\' && content.substr(at + 1, 1) != "\"") continue;  // As R's write.table escapes.
    if (content[++at] != '"') break;
  }
  return nowhere;
}

// The next place of one letter, remembered so that a letter which never comes is searched for once.
class NextPlace {
 public:
  NextPlace(std::string_view content, char letter) : content_(content), letter_(letter), place_(content.find(letter)) {}

  std::size_t from(std::size_t start) {
    if (place_ < start) place_ = content_.find(letter_, start);
    return std::min(place_, content_.size());
  }

 private:
  std::string_view content_;
  char letter_;
  std::size_t place_;
};

class RecordCursor {
 public:
  RecordCursor(std::string_view content, char separator, Index skip_lines)
      : content_(content), separator_(separator), skip_lines_(skip_lines) {}

  std::optional<Record> next() {
    const std::array empty_letters{' ', '\t', '"', separator_};
    while (start_ < content_.size()) {
      const Index line = line_;
      const std::size_t end = line <= skip_lines_ || content_[start_] == '#' ? line_end(start_) : record_end();
      const std::string_view words = content_.substr(start_, end - start_);
      start_ = end + (content_.substr(end, 2) == "\r\n" ? 2 : 1);
      ++line_;
      const bool empty = words.find_first_not_of(empty_letters.data(), 0, empty_letters.size()) == nowhere;
      if (line > skip_lines_ && !empty) return Record{words, line};
    }
    return {};
  }

 private:
  std::size_t line_end(std::size_t from) { return std::min(feed_.from(from), return_.from(from)); }

  bool starts_cell(std::size_t at) const {
    while (at > start_ && pads(content_[at - 1], separator_)) --at;
    return at == start_ || separates(content_[at - 1], separator_);
  }

  // Programs that write blanks between cells seldom quote, so there a lone quote before further cells is a letter.
  bool has_more_cells(std::size_t from) {
    const std::string_view rest = content_.substr(from, line_end(from) - from);
    return is_blank(separator_) &&
           std::ranges::any_of(rest, [&](char letter) { return separates(letter, separator_); });
  }

  std::size_t record_end() {
    std::size_t at = start_;
    while (quote_.from(at) < line_end(at)) {
      const std::size_t opening = quote_.from(at);
      std::size_t closing = starts_cell(opening) ? closing_quote(content_, opening, separator_) : nowhere;
      if (closing != nowhere && closing > line_end(opening) && has_more_cells(opening)) closing = nowhere;
      at = 1 + (closing == nowhere ? opening : closing);
      line_ += std::count(content_.begin() + opening, content_.begin() + at, '\n');
    }
    return line_end(at);
  }

  std::string_view content_;
  char separator_;
  Index skip_lines_;
  NextPlace feed_{content_, '\n'};
  NextPlace return_{content_, '\r'};
  NextPlace quote_{content_, '"'};
  std::size_t start_ = 0;
  Index line_ = 1;
};

}  // namespace

std::string Cell::unescaped() const {
  std::string words;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (quoted && text.substr(at, 2) == "\"\"") ++at;
    words.push_back(text[at]);
  }
  return words;
}

std::string_view plain_text(std::string_view content) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  while (content.starts_with(byte_order_mark)) content.remove_prefix(byte_order_mark.size());
  if (content.substr(0, 1024).find('\0') != nowhere) {
    refuse("is neither UTF-8 text nor a known binary format; save it as \"CSV UTF-8\", or as .npy");
  }
  if (content.ends_with('\x1a')) content.remove_suffix(1);  // The end-of-file mark of DOS.
  return content;
}

std::vector<Record> split_records(std::string_view content, char separator, Index skip_lines) {
  RecordCursor cursor(content, separator, skip_lines);
  std::vector<Record> records;
  while (const auto record = cursor.next()) records.push_back(*record);
  return records;
}

std::vector<Record> sample_records(std::string_view content, char separator, Index skip_lines) {
  constexpr Index least_records = 16;
  constexpr std::size_t least_bytes = 32'000;
  RecordCursor cursor(content, separator, skip_lines);
  std::vector<Record> records;
  Index counted_records = 0;
  std::size_t bytes = 0;
  while (counted_records < least_records || bytes < least_bytes) {
    const auto record = cursor.next();
    if (!record) break;
    records.push_back(*record);
    if (record->starts_like_comment()) continue;
    ++counted_records;
    bytes += record->text.size();
  }
  return records;
}

void split_cells(const Record& record, char separator, std::vector<Cell>& cells) {
  const std::string_view words = separator == ' ' ? trimmed(record.text) : record.text;
  cells.clear();
  for (std::size_t at = 0; at <= words.size(); ++at) {
    while (at < words.size() && pads(words[at], separator == ' ' ? no_separator : separator)) ++at;
    const std::size_t start = at;
    const std::size_t closing = at < words.size() && words[at] == '"' ? closing_quote(words, at, separator) : nowhere;
    if (closing != nowhere) at = closing;
    if (separator == ' ') {
      while (at < words.size() && !is_blank(words[at])) ++at;
    } else {
      at = std::min(words.find(separator, at), words.size());
    }
    cells.push_back(closing == nowhere ? Cell{trimmed(words.substr(start, at - start))}
                                       : Cell{words.substr(start + 1, closing - start - 1), true});
  }
}

std::vector<Cell> cells_of(const Record& record, char separator) {
  std::vector<Cell> cells;
  split_cells(record, separator, cells);
  return cells;
}

}  // namespace eigenweave::io
