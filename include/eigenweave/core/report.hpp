#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <eigenweave/core/index.hpp>

namespace eigenweave {

struct SolverReport {
  std::string strategy = {};
  Index iterations = 0;                 ///< Applications of the operator.
  std::vector<double> residuals = {};   ///< |A v - lambda B v| / (|A| |v|) of each pair, recomputed from the result.
  std::optional<double> eigengap = {};  ///< From the last eigenvalue kept to the next, relative to the larger.
};

struct StageTime {
  std::string stage = {};
  double seconds = 0;
};

/// What a fit chose, repaired and measured.
struct Report {
  std::string method = {};
  std::vector<double> eigenvalues = {};  ///< The ones behind the axes, in axis order.
  SolverReport solver = {};
  Index pieces = 1;                                         ///< Connected pieces of the graph before any repair.
  std::vector<Vertex> piece_of_row = {};                    ///< Largest piece first. Empty if there is one piece.
  std::map<std::string, std::string> choices = {};          ///< How each automatic choice fell.
  std::map<std::string, std::vector<double>> figures = {};  ///< Such as "variance_share" and "residual_variance".
  std::vector<std::string> notes = {};                      ///< Repairs and warnings.
  std::vector<StageTime> stages = {};

  /// A few lines for a person.
  std::string summary() const;
};

}  // namespace eigenweave
