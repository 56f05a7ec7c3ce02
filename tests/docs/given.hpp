#pragma once

#include <cmath>
#include <iostream>
#include <string>
#include <vector>

#include <eigenweave/core/random.hpp>
#include <eigenweave/eigenweave.hpp>
#include <eigenweave/io/io.hpp>

#include "support/catch.hpp"
#include "support/scratch.hpp"

// What the manual's blocks may use without defining it.

namespace ew = eigenweave;

/// Points of a bent sheet, turned into `cols` columns, with a little noise.
inline Eigen::MatrixXd sheet(ew::Index rows, ew::Index cols, std::uint64_t seed) {
  ew::Random place(seed);
  ew::Random noise(seed, cols);
  Eigen::MatrixXd points(rows, cols);
  for (ew::Index i = 0; i < rows; ++i) {
    const double along = 3 * (static_cast<double>(i) + place.uniform()) / static_cast<double>(rows);
    const double across = place.uniform();
    for (ew::Index j = 0; j < cols; ++j) {
      const auto turn = static_cast<double>(j);
      points(i, j) = std::sin(along + turn) + across * std::cos(2 * turn) + 0.01 * noise.normal();
    }
  }
  return points;
}

inline const Eigen::MatrixXd samples = sheet(300, 6, 1);
inline const Eigen::MatrixXd new_samples = sheet(20, 6, 2);
inline const Eigen::MatrixXd matrix = Eigen::MatrixXd::NullaryExpr(
    300, 300, [](ew::Index i, ew::Index j) { return (samples.row(i) - samples.row(j)).norm(); });
inline const Eigen::MatrixXd photos = sheet(300, 40, 1);
inline const Eigen::MatrixXd sketches = sheet(300, 30, 1);
inline const std::vector<int> labels = [] {
  std::vector<int> classes(300);
  for (int row = 0; row < 300; ++row) classes[row] = row / 10;
  return classes;
}();

/// Some blocks write files.
inline void run_in_scratch_folder(void (*page)()) {
  const Scratch scratch;
  std::filesystem::current_path(scratch.folder());
  page();
}

template <class Result>
void run_program(Result (*program)()) {
  if constexpr (std::is_void_v<Result>) {
    program();
  } else {
    CHECK(program() == 0);
  }
}
