#include "catalog/method_options.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <eigenweave/core/error.hpp>

#include "io/strings.hpp"

namespace eigenweave::catalog {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + static_cast<std::size_t>(letter != b[j - 1]);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

void MethodOptions::refuse_unknown(std::string_view what, std::string_view word, std::span<const std::string> known) {
  const std::string lowered = io::lower_case(word);
  const auto distance = [&](const std::string& name) {
    const bool shares_start = lowered.size() > 2 && (lowered.starts_with(name) || name.starts_with(lowered));
    return std::min(edit_distance(lowered, name), shares_start ? 2 : std::string::npos);
  };
  const auto closest = std::min_element(known.begin(), known.end(),
                                        [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
  const bool close = closest != known.end() && distance(*closest) <= 2;
  refuse(what, " cannot be ", io::shown(word), close ? "; did you mean '" + *closest + "'?" : ".", " The choices are ",
         io::joined(known));
}

void MethodOptions::refuse_rest(std::string_view user) const {
  if (given_.empty()) return;
  refuse(given_.begin()->first, " does not apply to ", user, ", which takes ", io::joined(offered_));
}

std::optional<std::string> MethodOptions::pop(const std::string& flag) {
  offered_.push_back(flag);
  const auto entry = given_.extract(flag);
  return entry ? std::optional(entry.mapped()) : std::nullopt;
}

double MethodOptions::real_number(const std::string& flag, const std::string& word) {
  const auto number = io::parse_plain_number(word);
  if (!number) refuse(flag, " is ", io::shown(word), "; it must be a number, such as 0.5");
  return *number;
}

Index MethodOptions::whole_number(const std::string& flag, const std::string& word) {
  const auto number = io::parse_count(word);
  if (!number) refuse(flag, " is ", io::shown(word), "; it must be a whole number that is not negative");
  return *number;
}

}  // namespace eigenweave::catalog
