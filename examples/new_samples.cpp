// Fits once, saves the model, and later places new samples, keeping apart those that lie far from the training data.

#include <cmath>
#include <filesystem>
#include <iostream>

#include <eigenweave/io/models.hpp>
#include <eigenweave/methods/manifold/isomap.hpp>

namespace ew = eigenweave;

Eigen::RowVector3d on_helix(double angle) { return {std::cos(angle), std::sin(angle), angle / 4}; }

int main() {
  Eigen::MatrixXd training(500, 3);
  for (int i = 0; i < training.rows(); ++i) training.row(i) = on_helix(i / 50.0);
  const std::filesystem::path file = "helix.model";
  ew::io::save_model(file, ew::fit(ew::Isomap{.dimensions = 1}, training));

  const ew::Model<> model = ew::io::load_model(file);
  std::filesystem::remove(file);
  Eigen::Matrix3d arrivals;
  arrivals << on_helix(2.01), on_helix(3.01), 5, 5, 5;
  const Eigen::MatrixXd coordinates = model.transform(arrivals);
  const Eigen::VectorXd distances = model.distance_to_training(arrivals);
  for (int i = 0; i < arrivals.rows(); ++i) {
    std::cout << "sample " << i << " lies at " << coordinates(i, 0) << ", and " << distances[i]
              << " from the training data" << (distances[i] > 0.1 ? ", which is too far to trust\n" : "\n");
  }

  const double arc_length = std::hypot(1, 0.25);  // Of one radian of the helix.
  return std::abs(std::abs(coordinates(1, 0) - coordinates(0, 0)) - arc_length) < 0.01 ? 0 : 1;
}
