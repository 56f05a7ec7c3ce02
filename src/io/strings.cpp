#include "io/strings.hpp"

#include <iconv.h>

#include <cstdint>

#include <nlohmann/json.hpp>

#include <eigenweave/core/error.hpp>

namespace eigenweave::io {
namespace {

char lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

template <class T>
std::optional<T> parse_all(std::string_view digits) {
  T value = 0;
  return !digits.empty() && read_number(digits, value) == digits.size() ? std::optional(value) : std::nullopt;
}

// Removes a leading run of digits, and gives it without its leading zeros.
std::string_view take_digits(std::string_view& words) {
  std::string_view digits = words.substr(0, words.find_first_not_of("0123456789"));
  words.remove_prefix(digits.size());
  while (digits.starts_with('0')) digits.remove_prefix(1);
  return digits;
}

}  // namespace

std::string lower_case(std::string_view words) {
  std::string lowered(words);
  std::transform(lowered.begin(), lowered.end(), lowered.begin(), lower);
  return lowered;
}

std::string plain_word(std::string_view words) {
  std::string word = lower_case(words);
  std::erase_if(word, [](unsigned char letter) {
    return letter < 0x80 && !is_digit(static_cast<char>(letter)) && (letter < 'a' || letter > 'z');
  });
  return word;
}

std::string extension_of(const std::filesystem::path& path) { return lower_case(path.extension().string()); }

std::string joined(std::span<const std::string> parts, std::string_view separator) {
  std::string all;
  for (const std::string& part : parts) all.append(&part == parts.data() ? "" : separator).append(part);
  return all;
}

std::string shown(std::string_view words) {
  constexpr std::size_t longest = 60;
  std::string safe(words.substr(0, longest));
  std::replace_if(
      safe.begin(), safe.end(), [](unsigned char letter) { return letter < ' ' || letter == '\x7f'; }, '?');
  return text('\'', safe, words.size() > longest ? "...'" : "'");
}

std::string listed(const std::vector<std::string>& names) {
  constexpr std::size_t most = 30;
  std::vector<std::string> first;
  for (std::size_t i = 0; i < std::min(names.size(), most); ++i) first.push_back(shown(names[i]));
  return joined(first) + (names.size() > most ? text(" and ", names.size() - most, " more") : "");
}

std::string to_utf8(std::string_view bytes, const char* encoding) {
  std::string plain(bytes.size() * 3 / 2, '\0');  // Enough for UTF-16 and UTF-32.
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) throw Error(text("this system cannot decode ", encoding));
  char* from = const_cast<char*>(bytes.data());
  char* to = plain.data();
  std::size_t unread = bytes.size();
  std::size_t room = plain.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  if (unread > 0) refuse("has ", encoding, " text that is damaged at byte ", bytes.size() - unread + 1);
  plain.resize(plain.size() - room);
  return plain;
}

bool underflows(std::string_view digits) {
  const std::size_t exponent = digits.find_first_of("eE");
  return exponent < 300 && digits.substr(exponent + 1).starts_with('-');
}

std::string valid_utf8(std::string_view bytes) {
  using nlohmann::json;
  return json::parse(json(bytes).dump(-1, ' ', false, json::error_handler_t::replace)).get<std::string>();
}

std::string counted(Index count, std::string_view noun) { return text(count, ' ', noun, count == 1 ? "" : "s"); }

std::optional<Index> parse_count(std::string_view digits) {
  return digits.starts_with('-') ? std::nullopt : parse_all<Index>(digits);
}

std::optional<double> parse_plain_number(std::string_view digits) { return parse_all<double>(digits); }

bool naturally_before(std::string_view a, std::string_view b) {
  const bool by_bytes = a < b;
  while (!a.empty() && !b.empty()) {
    if (is_digit(a.front()) && is_digit(b.front())) {
      const std::string_view left = take_digits(a);
      const std::string_view right = take_digits(b);
      if (left != right) return left.size() != right.size() ? left.size() < right.size() : left < right;
    } else if (lower(a.front()) != lower(b.front())) {
      return static_cast<unsigned char>(lower(a.front())) < static_cast<unsigned char>(lower(b.front()));
    } else {
      a.remove_prefix(1);
      b.remove_prefix(1);
    }
  }
  return a.empty() && b.empty() ? by_bytes : a.empty();
}

}  // namespace eigenweave::io
