#include <eigenweave/solve/eigensolver.hpp>

#include "support/catch.hpp"
#include "support/matrices.hpp"

namespace {

// The largest pair of diag(1, ..., 200), whose tenth product, which Spectra asks for, goes through `mishap`.
ew::Eigenpairs solve_with(const std::function<void(ew::View<double>)>& mishap, ew::Strategy strategy) {
  int products = 0;
  const auto apply = [&](ew::ConstView in, ew::View<double> out) {
    for (ew::Index i = 0; i < in.rows; ++i) {
      for (ew::Index j = 0; j < in.cols; ++j) out(i, j) = static_cast<double>(i + 1) * in(i, j);
    }
    if (++products == 10) mishap(out);
  };
  return ew::solve(ew::Operator{200, apply}, {1, ew::End::largest, strategy}, ew::Job());
}

}  // namespace

TEST_CASE("a breakdown inside Spectra leads to the next strategy, or to our own error") {
  const auto spoil = [](ew::View<double> image) { image(0, 0) = NAN; };
  const ew::Eigenpairs pairs = solve_with(spoil, ew::Strategy::automatic);
  CHECK(pairs.diagnostics.strategy == "block Lanczos after Lanczos");
  CHECK_THAT(pairs.values[0], WithinRel(200.0, 1e-9));
  CHECK_THROWS_AS(solve_with(spoil, ew::Strategy::lanczos), ew::NoConvergence);
}

TEST_CASE("the operator's own exception passes through Spectra") {
  const auto fail = [](ew::View<double> /*image*/) { throw std::runtime_error("the disk is gone"); };
  CHECK_THROWS_WITH(solve_with(fail, ew::Strategy::automatic), "the disk is gone");
}
