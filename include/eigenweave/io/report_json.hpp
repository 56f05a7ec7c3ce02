#pragma once

#include <string>
#include <utility>
#include <vector>

#include <eigenweave/core/report.hpp>
#include <eigenweave/evaluate/quality.hpp>
#include <eigenweave/evaluate/recognition.hpp>

namespace eigenweave::io {

/// A fit's report as one JSON object.
std::string to_json(const Report& report);

std::string to_json(const Recognition& rates, const std::vector<std::string>& notes = {});

/// Measures of an embedding by name, in the order to show them.
struct Scores {
  std::vector<std::pair<std::string, Estimate>> measures = {};
  std::vector<std::pair<std::string, Index>> counts = {};
};

std::string to_json(const Scores& scores, const std::vector<std::string>& notes = {});

}  // namespace eigenweave::io
