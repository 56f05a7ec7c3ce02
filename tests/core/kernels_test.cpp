// Every SIMD target that this processor has, against a plain loop.

#include <eigenweave/graph/geodesics.hpp>

#include "core/targets.hpp"
#include "kernels/distances.hpp"
#include "kernels/elementwise.hpp"
#include "kernels/products.hpp"
#include "kernels/sparse_products.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"

namespace {

using ew::Index;
namespace kernels = ew::kernels;

ew::Array<double> plain_product(ew::ConstView left, ew::ConstView right) {
  ew::Array<double> out(left.rows, right.cols, 0);
  for (Index i = 0; i < out.rows(); ++i) {
    for (Index j = 0; j < out.cols(); ++j) {
      for (Index k = 0; k < left.cols; ++k) out(i, j) += left(i, k) * right(k, j);
    }
  }
  return out;
}

}  // namespace

TEST_CASE("products of every remainder of rows and columns") {
  const Index rows = GENERATE(1, 8, 17);
  const Index cols = GENERATE(1, 7, 63);
  const ew::Array<double> left = normal_matrix(13, rows, 1);
  const ew::Array<double> right = normal_matrix(13, cols, 2);
  const ew::Array<double> wanted = plain_product(left.view().transposed(), right);
  ew::Sparse sparse{.cols = 13};
  for (Index i = 0; i < rows; ++i) {
    for (ew::Vertex k = 0; k < (i + 5) % 14; ++k) sparse.append(k, left(k, i));
    sparse.end_row();
  }
  on_every_target([&] {
    ew::Array<double> out(rows, cols, 0);
    kernels::multiply_add(1.0, left.view().transposed(), right, out);
    CHECK(largest_difference(out, wanted) < 1e-13);
    ew::Array<float> single(wanted.view());
    kernels::multiply_add(-1.0F, ew::Array<float>(left.view().transposed()), ew::Array<float>(right.view()), single);
    CHECK(largest_difference<float>(single, ew::Array<float>(rows, cols, 0)) < 1e-5);
    ew::Array<double> squares(rows, cols, 0);
    ew::Array<double> lengths(rows, cols, 0);
    const ew::Array<double> by_row(left.view().transposed());
    kernels::add_differences(2.0, by_row, right, squares);
    kernels::add_differences({}, by_row, right, lengths);
    for (Index i = 0; i < rows * cols * 13; ++i) {
      const double difference = left(i % 13, i / 13 / cols) - right(i % 13, i / 13 % cols);
      squares.values()[i / 13] -= 4 * difference * difference;
      lengths.values()[i / 13] -= std::abs(difference);
    }
    CHECK(largest_difference(squares, ew::Array<double>(rows, cols, 0)) < 1e-12);
    CHECK(largest_difference(lengths, ew::Array<double>(rows, cols, 0)) < 1e-12);
    kernels::multiply_sparse_rows(sparse, 0, right, out);
    CHECK(largest_difference(out, plain_product(to_dense(sparse), right)) < 1e-13);
  });
}

TEST_CASE("sums and maps over vectors of every remainder") {
  const Index size = GENERATE(1, 3, 8, 45, 100);
  const ew::Array<float> single(normal_matrix(1, size, 3).view());
  const ew::Array<double> a(single.view());
  const ew::Array<double> b = normal_matrix(1, size, 4);
  double dot = 0;
  double squared = 0;
  double absolute = 0;
  std::vector<double> sums;
  std::vector<double> bells;
  for (Index i = 0; i < size; ++i) {
    dot += a(0, i) * b(0, i);
    squared += (a(0, i) - b(0, i)) * (a(0, i) - b(0, i));
    absolute += std::abs(a(0, i) - b(0, i));
    sums.push_back(b(0, i) + 3 * a(0, i));
    bells.push_back(std::exp(-0.5 * 400 * a(0, i) * a(0, i)));
  }
  on_every_target([&] {
    CHECK_THAT(kernels::dot(&a(0, 0), &b(0, 0), size), WithinAbs(dot, 1e-13));
    CHECK_THAT(kernels::euclidean_distance(&a(0, 0), &b(0, 0), size), WithinRel(std::sqrt(squared), 1e-14));
    CHECK(kernels::euclidean_distance(&b(0, 0), &single(0, 0), size) ==
          kernels::euclidean_distance(&a(0, 0), &b(0, 0), size));
    CHECK_THAT(kernels::manhattan_distance(&single(0, 0), &b(0, 0), size), WithinRel(absolute, 1e-14));
    std::vector<double> out(b.values().begin(), b.values().end());
    kernels::add_scaled(3, &a(0, 0), out.data(), size);
    CHECK(largest_difference(out, sums) < 1e-14);
    ew::scale_squares(ew::View<const float>{&single(0, 0), 1, std::ssize(out)}, 20, 1, ew::as_column(out).transposed());
    ew::gaussian_of_squares(out, 0.5);
    CHECK(largest_difference(out, bells) < 1e-14);
  });
}

TEST_CASE("the pair filter loses no neighbour, and lanes of paths equal one source at a time") {
  const ew::Array<double> points = normal_matrix(700, 3, 5);
  ew::Job job;
  const ew::Samples samples(points, job);
  const ew::Neighbors wanted = ew::Finder(samples, job).nearest(6, ew::Search::tree);
  const ew::Geodesics geodesics(either_way(wanted, wanted, job).known_to_be<ew::Order::any>());
  ew::Array<double> paths(700, 700);
  for (ew::Vertex source = 0; source < 700; ++source) geodesics.from_vertex(source, paths.row(source));
  on_every_target([&] {
    CHECK(ew::Finder(samples, job).nearest(6, ew::Search::blocked).columns == wanted.columns);
    auto doubles = geodesics.between_all<double>(job);
    auto floats = geodesics.between_all<float>(job);
    for (Index number = 0; number < doubles.strips(); ++number) {
      const ew::ConstView strip = doubles.strip(number);
      CHECK(largest_difference(strip, paths.view().block(0, number * ew::strip_width, strip.rows, strip.cols)) < 1e-13);
      CHECK(largest_difference(strip, ew::Array<double>(floats.strip(number))) < 1e-5);
    }
  });
}

TEST_CASE("every route of the dense product and the Gram matrix") {
  const auto [rows, depth, cols] =
      GENERATE(table<Index, Index, Index>({{5, 40'000, 4}, {3000, 30, 9}, {9, 30, 3000}, {300, 300, 270}}));
  const ew::Array<double> left = normal_matrix(rows, depth, 6);
  const ew::Array<double> right = normal_matrix(cols, depth, 7);
  const ew::Job job;
  const Index checked = std::min<Index>(rows, 12);
  const ew::Array<double> wanted =
      plain_product(left.view().middle_rows(rows - checked, checked), right.view().transposed());
  CHECK(largest_difference(
            ew::product(left, right.view().transposed(), job).view().middle_rows(rows - checked, checked), wanted) <
        1e-9);
  if (rows <= 300) {
    CHECK(largest_difference(ew::gram(left.view().transposed(), job),
                             ew::product(left, left.view().transposed(), job)) < 1e-8);
  }
}

TEST_CASE("decompositions give their matrices back") {
  const Index size = GENERATE(7, 130);
  const ew::Job job;
  const ew::Array<double> wide = normal_matrix(size, size + 20, 8);
  ew::SingularTriplets triplets = ew::decompose_singular(wide);
  ew::scale_columns(triplets.left, triplets.values);
  CHECK(largest_difference(ew::product(triplets.left, triplets.right.view().transposed(), job), wide) < 1e-11);

  const ew::Array<double> definite = ew::gram(wide.view().transposed(), job);
  CHECK_THAT(ew::decompose_symmetric(definite).values.back(),
             WithinRel(triplets.values[0] * triplets.values[0], 1e-12));
  ew::Array<double> factor = definite;
  REQUIRE(ew::factor_upper(factor, job));
  ew::Array<double> solved = definite;
  ew::solve_triangular(factor, ew::Triangle::upper_transposed, solved, job);
  ew::solve_triangular(factor, ew::Triangle::upper, solved, job);
  CHECK(largest_difference(solved, identity_matrix(size)) < 1e-10);
}
