#pragma once

#include <charconv>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <eigenweave/core/index.hpp>

namespace eigenweave::io {

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; }

constexpr std::string_view trimmed(std::string_view words) {
  while (!words.empty() && is_blank(words.front())) words.remove_prefix(1);
  while (!words.empty() && is_blank(words.back())) words.remove_suffix(1);
  return words;
}

std::string lower_case(std::string_view words);
std::string extension_of(const std::filesystem::path& path);
std::string joined(std::span<const std::string> parts, std::string_view separator = ", ");

/// A file's own words for a message: quoted, short, and free of control characters.
std::string shown(std::string_view words);

/// The same text with U+FFFD for whatever is not UTF-8.
std::string valid_utf8(std::string_view bytes);

/// Such as "1 row" and "2 rows".
std::string counted(Index count, std::string_view noun);

/// Reads a leading number as C writes it, and returns its length, or 0 if there is none.
template <class T>
std::size_t read_number(std::string_view words, T& value) {
  const bool has_plus = std::is_floating_point_v<T> && words.starts_with('+') && !words.starts_with("+-");
  const auto [end, error] = std::from_chars(words.data() + (has_plus ? 1 : 0), words.data() + words.size(), value);
  return error == std::errc() ? end - words.data() : 0;
}

/// Nothing unless all of `digits` is a whole number that is not negative.
std::optional<Index> parse_count(std::string_view digits);

/// Nothing unless all of `digits` is a number as C writes it.
std::optional<double> parse_plain_number(std::string_view digits);

/// Puts "face 9" before "face 10".
bool naturally_before(std::string_view a, std::string_view b);

}  // namespace eigenweave::io
