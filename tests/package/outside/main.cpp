#include <cmath>
#include <iostream>

#include <eigenweave/eigenweave.hpp>
#ifdef WITH_IO
#include <eigenweave/io/io.hpp>
#endif

#ifdef _OPENMP
#error "the library's OpenMP flag reached the user's target"
#endif

namespace ew = eigenweave;

// Large enough for BLAS and LAPACK. With every axis kept, PCA only turns the centred samples.
bool pca_keeps_lengths() {
  const Eigen::MatrixXd samples = Eigen::MatrixXd::Random(2000, 150);
  const Eigen::MatrixXd centred = samples.rowwise() - samples.colwise().mean();
  const Eigen::MatrixXd turned = ew::fit(ew::Pca{.dimensions = 150}, samples).embedding();
  return turned.cols() == 150 && (turned.rowwise().norm() - centred.rowwise().norm()).norm() < 1e-9;
}

int main() {
  if (!pca_keeps_lengths()) return 1;
  const Eigen::ArrayXd angle = Eigen::ArrayXd::LinSpaced(600, 0, 4);
  Eigen::MatrixXd arc(angle.size(), 2);
  arc << angle.cos(), angle.sin();
  auto model = ew::fit(ew::Isomap{.dimensions = 1}, arc);
#ifdef WITH_IO
  ew::io::save_model("arc.model", model);
  model = ew::io::load_model("arc.model");
  ew::io::write("arc.npy", ew::io::Dataset{.data = ew::as_input(arc).data});
  if (ew::io::read("arc.npy").data.rows() != arc.rows()) return 1;
#endif
  const Eigen::MatrixXd axis = model.transform(arc);
  const double length = axis.maxCoeff() - axis.minCoeff();
  std::cout << "an arc of 4 radians unrolls to " << length << '\n';
  return std::abs(length - 4) < 0.01 ? 0 : 1;
}
