// Puts shuffled images of a turning head in order by four methods, scores each order, and draws order_faces.svg.
//
//   order_faces                   renders a head of its own
//   order_faces IMAGES [POSES]    takes a folder, .npy or .mat file of images, and perhaps a true pose for each

#include <algorithm>
#include <iomanip>
#include <iostream>

#include <eigenweave/core/rows.hpp>
#include <eigenweave/eigenweave.hpp>
#include <eigenweave/io/io.hpp>

#include "turning_head.hpp"

namespace ew = eigenweave;

namespace {

Eigen::MatrixXd as_matrix(const ew::Data& data) {
  Eigen::MatrixXd matrix(data.rows(), data.cols());
  data.read_rows(0, ew::writable_view_of(matrix));
  return matrix;
}

// Kendall's tau without its sign: 1 if every pair is in the true order, or every pair in the reverse one.
double order_score(const Eigen::VectorXd& axis, const Eigen::VectorXd& poses) {
  double agreement = 0;
  for (ew::Index i = 0; i < axis.size(); ++i)
    agreement += ((axis.array() - axis(i)) * (poses.array() - poses(i))).sign().sum();
  return std::abs(agreement) / static_cast<double>(axis.size() * (axis.size() - 1));
}

// How much the picture changes when the images are played in order. It needs no true poses; shorter is smoother.
double path_length(const Eigen::VectorXd& axis, const Eigen::MatrixXd& pixels) {
  std::vector<ew::Vertex> order = ew::all_rows(axis.size());
  std::sort(order.begin(), order.end(), [&](ew::Vertex a, ew::Vertex b) { return axis(a) < axis(b); });
  double length = 0;
  for (std::size_t i = 1; i < order.size(); ++i) length += (pixels.row(order[i]) - pixels.row(order[i - 1])).norm();
  return length;
}

// Returns the best score.
double compare_methods(const ew::io::Dataset& faces, const Eigen::VectorXd& poses) {
  const Eigen::MatrixXd pixels = as_matrix(faces.data);
  if (poses.size() > 0 && poses.size() != pixels.rows())
    ew::refuse(poses.size(), " poses for ", pixels.rows(), " images");
  const ew::Neighborhood graph{.neighbors = 5};
  std::vector<ew::io::Panel> strips;
  std::vector<ew::io::Panel> maps;
  double best = 0;
  for (const auto& model :
       {ew::fit(ew::ClassicalMds{}, pixels), ew::fit(ew::Isomap{.graph = graph}, pixels),
        ew::fit(ew::Lle{.graph = graph}, pixels), ew::fit(ew::DiffusionMap{.graph = graph}, pixels)}) {
    const std::string& name = model.report().method;
    const Eigen::VectorXd axis = model.embedding().col(0);
    std::cout << std::left << std::setw(11) << name << "path length " << std::setw(10) << path_length(axis, pixels);
    if (poses.size() > 0) {
      std::cout << "Kendall's tau " << order_score(axis, poses);
      best = std::max(best, order_score(axis, poses));
    }
    std::cout << '\n';
    const ew::ConstView embedding = ew::view_of(model.embedding());
    if (faces.image) strips.push_back(ew::io::strip_panel(embedding, faces, "In order by " + name));
    maps.push_back(faces.image ? ew::io::thumbnail_panel(embedding, faces, name)
                               : ew::io::scatter_panel(embedding, {name}));
  }
  strips.insert(strips.end(), maps.begin(), maps.end());
  ew::io::save_picture("order_faces.svg", strips);
  std::cout << "Open order_faces.svg in a browser.\n";
  return best;
}

}  // namespace

int main(int count, char** words) try {
  if (count > 1) {
    compare_methods(ew::io::read(words[1]),
                    count > 2 ? as_matrix(ew::io::read(words[2]).data).reshaped().eval() : Eigen::VectorXd());
    return 0;
  }
  constexpr int images = 33;
  std::vector<double> angles;
  for (int image = 0; image < images; ++image) angles.push_back(-1.5 + 3.0 * (image * 13 % images) / (images - 1));
  return compare_methods(turning_head(angles), ew::as_eigen(angles)) > 0.98 ? 0 : 1;
} catch (const ew::InvalidInput& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
