#include <eigenweave/input/steps.hpp>

#include <algorithm>
#include <array>
#include <charconv>

#include <eigenweave/core/error.hpp>

namespace eigenweave {
namespace {

constexpr std::array<std::string_view, 5> names{"total", "log1p", "sqrt", "clr", "pca:"};

PreparationStep parse_step(std::string_view word) {
  for (const PreparationStep step : {steps::total, steps::log1p, steps::sqrt, steps::clr}) {
    if (word == name_of(step)) return step;
  }
  if (word.starts_with(names.back())) {
    Index components = 0;
    const char* end = word.data() + word.size();
    const bool is_number = std::from_chars(word.data() + names.back().size(), end, components).ptr == end;
    if (is_number && components > 0) return steps::pca(components);
  }
  refuse("a step of the preparation cannot be '", word, "'. The choices are total, log1p, sqrt, clr and pca:COUNT");
}

}  // namespace

std::string name_of(PreparationStep step) {
  const std::string name(names.at(static_cast<std::size_t>(step.kind)));
  return step.kind == PreparationStep::Kind::pca ? text(name, step.components) : name;
}

std::vector<PreparationStep> parse_steps(std::string_view list) {
  std::vector<PreparationStep> parsed;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    parsed.push_back(parse_step(list.substr(start, end - start)));
    start = end + 1;
  }
  return parsed;
}

}  // namespace eigenweave
