#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <eigenweave/core/index.hpp>

namespace eigenweave {

/// How the eigensolver reached its answer, and how good that is.
struct SolverReport {
  std::string strategy = {};            ///< The name of the strategy whose answer was accepted.
  Index iterations = 0;                 ///< How many times the operator was applied.
  std::vector<double> residuals = {};   ///< |A v - lambda B v| / (|A| |v|) of each pair, recomputed from the result.
  std::optional<double> eigengap = {};  ///< The gap from the last eigenvalue kept to the next, over the larger.
};

/// How long one stage of a call took.
struct StageTime {
  std::string stage = {};  ///< The name that Job::stage() was given.
  double seconds = 0;      ///< Wall-clock time, summed over the stages of this name.
};

/// What a walk says of each row besides its coordinates. A list that was not asked for is empty.
struct Annotations {
  std::vector<double> pseudotime = {};  ///< Distance from the root, from 0 to 1; infinite where it cannot reach.
  std::vector<Vertex> clusters = {};    ///< Each row's cluster, from 0 for the largest; -1 for a row of none.
};

/// One pair of rows, as a Shepard diagram shows it.
struct ShepardPoint {
  double given;     ///< The pair's distance in the input.
  double target;    ///< The length that the method aimed for.
  double embedded;  ///< The pair's distance in the embedding.
};

/// What a fit chose, repaired and measured.
struct Report {
  std::string method = {};                ///< The `name` of the method that was fitted.
  std::vector<double> eigenvalues = {};   ///< The eigenvalues behind the axes, in axis order.
  SolverReport solver = {};               ///< The eigensolver's strategy and residuals.
  Index pieces = 1;                       ///< Connected pieces of the graph before any repair.
  std::vector<Vertex> piece_of_row = {};  ///< Each row's piece, from 0 for the largest. Empty if there is one piece.
  std::map<std::string, std::string> choices = {};  ///< How each automatic option fell, by names such as "search".
  /// The method's own measures by name, such as "variance_share" and "residual_variance".
  std::map<std::string, std::vector<double>> figures = {};
  std::vector<std::string> notes = {};  ///< Repairs and warnings, as sentences for a person.
  std::vector<StageTime> stages = {};   ///< The time that each stage took. It is not saved.
  std::vector<double> spectrum = {};    ///< The eigenvalues and those after them, if the context asked for spare ones.
  Annotations annotations = {};         ///< The training rows' pseudotime and clusters, if they were asked for.
  std::vector<ShepardPoint> shepard = {};  ///< Seeded pairs, from the methods that lower a stress. They are not saved.

  /// The report as a few lines of text for a person.
  std::string summary() const;
};

}  // namespace eigenweave
