// Times single samples in a running program, in microseconds.

#include <algorithm>
#include <chrono>
#include <iostream>
#include <vector>

#include <eigenweave/eigenweave.hpp>

namespace ew = eigenweave;

namespace {

Eigen::MatrixXf normal_rows(ew::Index rows, ew::Index cols, std::uint64_t seed) {
  ew::Random random(seed);
  return Eigen::MatrixXf::NullaryExpr(rows, cols, [&] { return static_cast<float>(random.normal()); });
}

// The median over one call for each row.
void print_time(std::string_view job, const Eigen::MatrixXf& rows, const auto& call) {
  std::vector<double> times;
  for (ew::Index i = 0; i < rows.rows(); ++i) {
    const Eigen::VectorXf row = rows.row(i);
    const auto start = std::chrono::steady_clock::now();
    call(row);
    times.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
  }
  std::sort(times.begin(), times.end());
  std::cout << job << ": " << times[times.size() / 2] << '\n';
}

}  // namespace

int main() {
  for (const ew::Index axes : {20, 128}) {
    const Eigen::MatrixXf rows = normal_rows(100'000, axes, 1);
    const Eigen::MatrixXf probes = normal_rows(200, axes, 2);
    ew::Gallery gallery;
    gallery.add(rows);
    Eigen::VectorXf scores(rows.rows());
    print_time(ew::text("gallery of 100,000 x ", axes), probes, [&](const auto& row) { gallery.match(row); });
    print_time("  Eigen's product with it, in float", probes, [&](const auto& row) { scores.noalias() = rows * row; });
  }

  const Eigen::MatrixXf images = normal_rows(1500, 400, 3);
  const auto kernel = ew::fit(ew::Pls{.dimensions = 20, .energy = 0.5, .views = {.kernel = true}}, images, images);
  print_time("kernel projection, 1,500 x 400", normal_rows(200, 400, 4),
             [&](const auto& row) { kernel.project_query(row); });

  const Eigen::MatrixXf mixing = normal_rows(8, 50, 5);
  const auto walk = ew::fit(ew::DiffusionMap{.dimensions = 15}, Eigen::MatrixXf(normal_rows(200'000, 8, 6) * mixing));
  print_time("diffusion map of 200,000 x 50", normal_rows(200, 8, 7) * mixing,
             [&](const auto& row) { walk.transform(row); });
}
