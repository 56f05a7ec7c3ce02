#include <cmath>

#include <eigenweave/mpi/fit.hpp>

namespace ew = eigenweave;

// Each rank has one radian of an arc, which Isomap must unroll to a length of 1.
int main(int count, char** words) {
  MPI_Init(&count, &words);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const Eigen::ArrayXd angle = rank + Eigen::ArrayXd::LinSpaced(1000, 0, 0.999);
  Eigen::MatrixXd my_rows(angle.size(), 2);
  my_rows << angle.cos(), angle.sin();

  const auto model = ew::fit(ew::Isomap{.dimensions = 1, .graph = {.neighbors = 8}}, my_rows, MPI_COMM_WORLD);
  const double length = model.embedding().maxCoeff() - model.embedding().minCoeff();
  MPI_Finalize();
  return std::abs(length - 1) < 0.01 ? 0 : 1;
}
