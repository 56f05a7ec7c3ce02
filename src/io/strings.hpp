#pragma once

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <eigenweave/core/index.hpp>

namespace eigenweave::io {

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; }

constexpr std::string_view trimmed(std::string_view words) {
  while (!words.empty() && is_blank(words.front())) words.remove_prefix(1);
  while (!words.empty() && is_blank(words.back())) words.remove_suffix(1);
  return words;
}

/// Removes the next run of letters that are not blank, and gives it.
constexpr std::string_view take_word(std::string_view& rest) {
  while (!rest.empty() && is_blank(rest.front())) rest.remove_prefix(1);
  const std::string_view word(rest.begin(), std::find_if(rest.begin(), rest.end(), is_blank));
  rest.remove_prefix(word.size());
  return word;
}

constexpr Index count_words(std::string_view line) {
  Index count = 0;
  while (!take_word(line).empty()) ++count;
  return count;
}

std::string lower_case(std::string_view words);
/// In lower case, and without blanks and punctuation.
std::string plain_word(std::string_view words);
std::string extension_of(const std::filesystem::path& path);
std::string joined(std::span<const std::string> parts, std::string_view separator = ", ");

/// A file's own words for a message: quoted, short, and free of control characters.
std::string shown(std::string_view words);

/// The first few, as `shown` gives them.
std::string listed(const std::vector<std::string>& names);

/// Text in an encoding that iconv knows by that name, as UTF-8. Refuses what is not in that encoding.
std::string to_utf8(std::string_view bytes, const char* encoding);

/// The same text with U+FFFD for whatever is not UTF-8.
std::string valid_utf8(std::string_view bytes);

/// Such as "1 row" and "2 rows".
std::string counted(Index count, std::string_view noun);

/// Whether a number that is out of a double's range is too small, like 1e-400, rather than too large.
bool underflows(std::string_view digits);

/// Reads a leading number as C writes it, and returns its length, or 0 if there is none.
template <class T>
std::size_t read_number(std::string_view words, T& value) {
  const bool has_plus = std::is_floating_point_v<T> && words.starts_with('+') && !words.starts_with("+-");
  const auto [end, error] = std::from_chars(words.data() + (has_plus ? 1 : 0), words.data() + words.size(), value);
  if (error == std::errc()) return end - words.data();
  if (error != std::errc::result_out_of_range || !underflows({words.data(), end})) return 0;
  value = 0;
  return end - words.data();
}

/// Nothing unless all of `digits` is a whole number that is not negative.
std::optional<Index> parse_count(std::string_view digits);

/// Nothing unless all of `digits` is a number as C writes it.
std::optional<double> parse_plain_number(std::string_view digits);

/// Puts "face 9" before "face 10".
bool naturally_before(std::string_view a, std::string_view b);

}  // namespace eigenweave::io
