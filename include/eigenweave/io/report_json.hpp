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

/// Recognition rates and any notes as one JSON object.
std::string to_json(const Recognition& rates, const std::vector<std::string>& notes = {});

/// Measures of an embedding by name, in the order to show them.
struct Scores {
  std::vector<std::pair<std::string, Estimate>> measures = {};  ///< Each measure's name, value and standard error.
  /// Whole numbers by name, such as how many rows were scored.
  std::vector<std::pair<std::string, Index>> counts = {};
};

/// Measures of an embedding, their standard errors and any notes as one JSON object.
std::string to_json(const Scores& scores, const std::vector<std::string>& notes = {});

}  // namespace eigenweave::io
