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

/// What a walk says of each row besides its coordinates. A list that was not asked for is empty.
struct Annotations {
  std::vector<double> pseudotime = {};  ///< From 0 at the root to 1. Infinite where the root cannot reach.
  std::vector<Vertex> clusters = {};    ///< From 0, the largest first. -1 for a row of none.
};

/// One pair of rows, as a Shepard diagram shows it.
struct ShepardPoint {
  double given;     ///< Their distance in the input.
  double target;    ///< What the method made of that.
  double embedded;  ///< Their distance in the embedding.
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
  std::vector<double> spectrum = {};  ///< The eigenvalues and those after them, if the context asked for spare ones.
  Annotations annotations = {};       ///< Of the training rows.
  std::vector<ShepardPoint> shepard = {};  ///< Seeded pairs, from the methods that lower a stress. They are not saved.

  /// A few lines for a person.
  std::string summary() const;
};

}  // namespace eigenweave
