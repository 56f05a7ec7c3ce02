#pragma once

#include <cmath>
#include <limits>
#include <vector>

#include <Eigen/Geometry>

#include <eigenweave/io/dataset.hpp>

/// The brightness at (x, y) of a head made of balls, which is turned by `angle` and lit from the front.
inline double head_brightness(double x, double y, double angle) {
  struct Ball {
    Eigen::Vector3d center;
    double radius;
    double shade;
  };
  static const std::vector<Ball> balls = {
      {{0, 0.05, 0}, 0.62, 0.9},        {{0, -0.22, 0.1}, 0.5, 0.9},     {{0, 0.2, -0.14}, 0.63, 0.3},
      {{0, -0.08, 0.62}, 0.13, 1},      {{0, -0.38, 0.44}, 0.17, 0.45},  {{0.22, 0.14, 0.51}, 0.09, 0.1},
      {{-0.22, 0.14, 0.51}, 0.09, 0.1}, {{0.61, -0.05, -0.03}, 0.13, 1}, {{-0.61, -0.05, -0.03}, 0.13, 1}};
  const Eigen::AngleAxisd turn(angle, Eigen::Vector3d::UnitY());
  double nearest = -std::numeric_limits<double>::infinity();
  double brightness = 0;
  for (const Ball& ball : balls) {
    const Eigen::Vector3d center = turn * ball.center;
    const double rise = std::sqrt(std::pow(ball.radius, 2) - std::pow(x - center.x(), 2) - std::pow(y - center.y(), 2));
    if (center.z() + rise > nearest) {  // False for the NaN of a ray that misses.
      nearest = center.z() + rise;
      brightness = ball.shade * (0.3 + 0.7 * rise / ball.radius);
    }
  }
  return brightness;
}

/// One grey image of the head for each angle.
inline eigenweave::io::Dataset turning_head(const std::vector<double>& angles) {
  constexpr int side = 96;
  eigenweave::Array<double> pixels(std::ssize(angles), side * side);
  for (int image = 0; image < pixels.rows(); ++image) {
    for (int line = 0; line < side; ++line) {
      for (int column = 0; column < side; ++column) {
        pixels(image, line * side + column) =
            head_brightness(2.0 * column / side - 1, 1 - 2.0 * line / side, angles[image]);
      }
    }
  }
  return {.data = std::move(pixels), .image = eigenweave::io::ImageShape{side, side}};
}
