#include <eigenweave/core/random.hpp>
#include <eigenweave/io/models.hpp>
#include <eigenweave/io/read.hpp>
#include <eigenweave/methods/cross_view/cca.hpp>
#include <eigenweave/methods/manifold/isomap.hpp>

#include "support/catch.hpp"
#include "support/scratch.hpp"

using namespace eigenweave;

TEST_CASE("a loaded model places new samples exactly as the fitted one does") {
  Random random(1);
  const Matrix samples = Matrix::NullaryExpr(80, 3, [&] { return random.uniform(); });
  const Matrix moved = samples.array() + 0.01;
  const Scratch scratch;

  const auto one_view = fit(Isomap{}, samples);
  io::save_model(scratch / "one", one_view);
  CHECK(io::load_model(scratch / "one").transform(moved) == one_view.transform(moved));
  CHECK(io::load_model(scratch / "one").eigenvalues() == one_view.eigenvalues());

  const auto two_views = fit(Cca{}, samples, Matrix(samples.array().square()));
  io::save_model(scratch / "two", two_views);
  CHECK(io::load_cross_view_model(scratch / "two").project_reference(moved) == two_views.project_reference(moved));

  CHECK_THROWS_AS(io::load_model(scratch / "two"), InvalidInput);
  CHECK_THROWS_AS(io::load_cross_view_model(scratch / "one"), InvalidInput);
}

// Each NAME.csv is what `eigenweave transform NAME.model new_samples.csv` gave when the model was made. These files
// must never be made again: a change that breaks them needs a new format version, and a folder of its own.
TEST_CASE("models of format version 1 still place new samples as they did") {
  const std::filesystem::path folder = EIGENWEAVE_TESTS_FOLDER "/io/models/1";
  const Input samples = io::read(folder / "new_samples.csv").input();
  const std::string name =
      GENERATE(as<std::string>(), "pca", "kernel-pca", "isomap", "lle", "diffusion", "cca", "standardized");
  CAPTURE(name);
  const std::filesystem::path file = folder / (name + ".model");
  const Matrix found =
      name == "cca" ? io::load_cross_view_model(file).project_query(samples) : io::load_model(file).transform(samples);
  const io::Dataset wanted = io::read(folder / (name + ".csv"));
  CHECK(found.isApprox(as_eigen(wanted.data.dense<double>()->view), 1e-9));
}
