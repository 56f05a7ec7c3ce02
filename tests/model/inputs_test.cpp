#include <array>
#include <span>

#include <eigenweave/methods/linear/lda.hpp>
#include <eigenweave/methods/linear/pca.hpp>
#include <eigenweave/methods/manifold/isomap.hpp>
#include <eigenweave/model/saving.hpp>

#include "support/catch.hpp"
#include "support/classes.hpp"

namespace {

ew::Matrix matrix_in(const ew::Input& input) { return ew::to_eigen(input.data.to_array()); }

// Of a gradient, in rows of very different depths.
ew::Matrix raw_counts(ew::Index rows) {
  const ew::Matrix rates = (0.3 * sheet(rows, 12, 1).samples).array().exp();
  return ((3 + noise(rows, 1, 2).array()).exp().matrix().asDiagonal() * rates).array().floor();
}

ew::Matrix correlations(const ew::Matrix& left, const ew::Matrix& right) {
  return times(centered(left).colwise().normalized().transpose(), centered(right).colwise().normalized());
}

}  // namespace

TEST_CASE("a wrapper owns a temporary, and borrows a variable or a map") {
  ew::Matrix variable = noise(6, 6, 1);
  const ew::Matrix before = variable;
  const auto address_in = [](const ew::Input& input) { return input.data.dense<double>()->view.data; };
  CHECK(address_in(ew::distances(variable)) == variable.data());
  CHECK(address_in(ew::distances(Eigen::Map<ew::Matrix>(variable.data(), 6, 6))) == variable.data());

  // These name the variable as a temporary, so that a borrower would see it change.
  const auto temporary = [&]() -> ew::Matrix&& { return std::move(variable); };
  const std::vector<ew::Input> owners{ew::labelled(temporary(), classes_in_turn(6, 2)),
                                      ew::distances(temporary()),
                                      ew::affinities(temporary()),
                                      ew::measured(temporary(), ew::Metric::cosine),
                                      ew::prepared(temporary(), {}),
                                      ew::named(temporary(), std::vector<std::string>(6)),
                                      ew::distances(temporary().topRows(6))};
  variable.setZero();
  for (const ew::Input& input : owners) CHECK(matrix_in(input) == before);
}

TEST_CASE("samples may be a pointer or a span with a shape, a vector of rows, or one vector") {
  const std::vector<std::vector<float>> rows{{1, 2, 0}, {4, 5, 1}, {0, 8, 3}, {2, 2, 7}};
  const std::vector<float> flat{1, 2, 0, 4, 5, 1, 0, 8, 3, 2, 2, 7};
  const ew::Model<float> model = ew::fit(ew::Pca{}, rows);
  CHECK(model.embedding() == ew::fit(ew::Pca{}, ew::shaped(flat.data(), 4, 3)).embedding());
  CHECK(model.embedding() == ew::fit(ew::Pca{}, ew::shaped(std::span(flat), 4, 3)).embedding());
  CHECK(model.transform(rows[2]) == model.embedding().row(2));
  CHECK(model.transform(Eigen::Vector3d(0, 8, 3)) == model.embedding().row(2));
  CHECK(ew::fit(ew::Pca{.dimensions = 1}, flat).transform(rows[0]).rows() == 3);
  CHECK_THROWS_WITH(ew::shaped(flat, 5, 3), mentions("12 values"));
  CHECK_THROWS_WITH(ew::fit(ew::Pca{}, std::vector<std::vector<int>>{{1, 2}, {3}}), mentions("row 2"));
}

TEST_CASE("the steps follow their definitions, for dense and sparse rows, and new samples repeat them") {
  const ew::Matrix counts = (raw_counts(41).array() - 8).max(0).matrix() +
                            ew::Matrix::Identity(41, 12).rowwise().reverse() +
                            ew::Vector::Ones(41) * ew::Vector::Unit(12, 0).transpose();
  const ew::Matrix training = counts.topRows(30);
  ew::Vector totals = training.rowwise().sum();
  std::sort(totals.begin(), totals.end());
  const ew::Matrix even = (totals[14] + totals[15]) / 2 * counts.rowwise().sum().cwiseInverse().asDiagonal() * counts;
  const ew::Matrix logs = counts.array().log1p();
  const auto check = [&](const char* steps, const ew::Matrix& wanted) {
    INFO(steps);
    const ew::Matrix axes = ew::fit(ew::Pca{}, wanted.topRows(30)).transform(wanted);
    const auto model = ew::fit(ew::Pca{}, ew::prepared(training, ew::parse_steps(steps)));
    CHECK(relative_gap(ew::Model<>(ew::restore(ew::to_archive(model.fitted()))).transform(counts), axes) < 1e-9);
    CHECK(
        relative_gap(
            ew::fit(ew::Pca{}, ew::prepared(as_sparse(training), ew::parse_steps(steps))).transform(as_sparse(counts)),
            axes) < 1e-9);
  };
  check("total,sqrt", even.cwiseSqrt());
  check("total,log1p,pca:4", even.array().log1p());
  check("clr", logs.colwise() - logs.rowwise().mean());

  ew::Input sparse = ew::prepared(as_sparse(counts), {ew::steps::total, ew::steps::log1p});
  ew::Job job;
  ew::Preparation::learn(sparse, job);
  CHECK(sparse.data.sparse() != nullptr);
}

TEST_CASE("a step names what it cannot take") {
  ew::Matrix counts = raw_counts(20);
  const auto fit = [&](const char* steps) { ew::fit(ew::Pca{}, ew::prepared(counts, ew::parse_steps(steps))); };
  CHECK_THROWS_WITH(fit("pca:3,sqrt"), mentions("must come last"));
  CHECK_THROWS_WITH(fit("pca:13"), mentions("1 to 12"));
  CHECK_THROWS_WITH(fit("total,log"), mentions("'log'"));
  counts.row(4).setZero();
  CHECK_THROWS_WITH(fit("total"), mentions("row 5") && mentions("empty"));
  counts(2, 1) = -1;
  CHECK_THROWS_WITH(fit("log1p"), mentions("row 3, column 2"));
}

TEST_CASE("raw counts whose first axis is their depth get a note") {
  const ew::Matrix counts = raw_counts(200).array() + 1;
  CHECK_THAT(ew::fit(ew::Pca{}, counts).report().summary(), mentions("total,log1p"));
  CHECK_THAT(ew::fit(ew::Pca{}, counts / 3).report().summary(), !mentions("total,log1p"));
  CHECK_THAT(ew::fit(ew::Pca{}, ew::prepared(counts, {ew::steps::total})).report().summary(), !mentions("raw counts"));
}

TEST_CASE("weights give a linear model's axes, and loadings are their correlations with the columns") {
  const std::vector<ew::Vertex> labels = classes_in_turn(80, 4);
  const ew::Matrix samples = blobs(labels, 7, 1, 1) * ew::Vector::LinSpaced(7, 1, 4).asDiagonal();
  for (const auto& model :
       {ew::fit(ew::Pca{.standardize = true}, samples), ew::fit(ew::Lda{}, ew::labelled(samples, labels)),
        ew::fit(ew::Lda{}, ew::prepared(ew::labelled(samples, labels), {ew::steps::pca(4)}))}) {
    const ew::Model<> loaded(ew::restore(ew::to_archive(model.fitted())));
    CHECK(relative_gap(times(centered(samples), loaded.weights()), model.embedding()) < 1e-10);
    CHECK(relative_gap(loaded.loadings(), correlations(samples, model.embedding())) < 1e-10);
  }
  const std::vector<std::string> names{"a", "b", "c", "d", "e", "f", ""};
  const auto model = ew::fit(ew::Isomap{}, ew::named(samples, names));
  CHECK(ew::Model<>(ew::restore(ew::to_archive(model.fitted()))).column_names() == names);
  CHECK_THROWS_WITH(model.weights(), mentions("not linear"));
}

TEST_CASE("a model with the user's metric or objects is loaded by giving them again") {
  const ew::Matrix samples = stacked(helix(40, 1).samples, helix(40, 1).samples.topRows(2));
  const auto largest = [](std::span<const double> a, std::span<const double> b) {
    return (ew::as_eigen(a) - ew::as_eigen(b)).cwiseAbs().maxCoeff();
  };
  const auto first = [](std::span<const double> a, std::span<const double> b) { return std::abs(a[0] - b[0]); };
  const auto model = ew::fit(ew::Isomap{}, ew::measured(samples, largest));
  const ew::Archive saved = ew::to_archive(model.fitted());
  CHECK(ew::Model<>(ew::restore(saved, {.metric = largest})).transform(1.01 * samples) ==
        model.transform(1.01 * samples));
  CHECK_THROWS_WITH(ew::restore(saved), mentions("your own metric"));
  CHECK_THROWS_WITH(ew::restore(saved, {.metric = first}), mentions("the same function"));

  const std::vector<int> years{1, 5, 5, 9, 20, 22};
  const auto apart = [](int a, int b) { return std::abs(a - b); };
  const auto of_years = ew::fit(ew::Isomap{.dimensions = 1}, ew::objects(years, apart));
  const ew::Model<> loaded(ew::restore(ew::to_archive(of_years.fitted()), {.objects = ew::objects(years, apart)}));
  CHECK(loaded.transform(ew::objects(std::array{7})) == of_years.transform(ew::objects(std::array{7})));
}
