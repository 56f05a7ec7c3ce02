#include <eigenweave/model/saving.hpp>

#include "methods/cross_view/two_views.hpp"
#include "support/reference.hpp"

namespace {

// Two views whose first three columns share one factor.
Scene sharing_a_factor(ew::Index rows, ew::Index query_cols, ew::Index reference_cols, double strength) {
  Scene data{noise(rows, query_cols, 1), noise(rows, reference_cols, 2), {}};
  data.query.leftCols(3).colwise() += strength * noise(rows, 1, 3).col(0);
  data.reference.leftCols(3).colwise() += strength * noise(rows, 1, 3).col(0);
  return data;
}

ew::Matrix fitted_by_least_squares(const ew::Matrix& from, const ew::Matrix& target) {
  const ew::Matrix basis = reference_svd(centered(from)).left.leftCols(from.cols());
  return times(basis, times(basis.transpose(), target)).rowwise() + target.colwise().mean();
}

struct Unsupervised {
  static constexpr std::string_view name = "unsupervised";
  static ew::Directions directions(const ew::Views& data) { return ew::correlate(data, data.pairs(), 0); }
};

}  // namespace

TEST_CASE("Wilks's test has the closed forms of its special cases") {
  // With two columns against one, it is the F test of a regression: p = (1 - r^2)^((n - 3) / 2).
  const auto model = ew::fit(ew::Cca{}, noise(25, 2, 1), noise(25, 1, 2));
  CHECK_THAT(model.report().figures.at("p_value")[0],
             WithinRel(std::pow(1 - std::pow(model.eigenvalues()[0], 2), 11), 1e-10));
  // With two against two, the root of Wilks's lambda is beta-distributed with n - 4 and 2.
  const auto pair = ew::fit(ew::Cca{}, noise(400, 2, 3), noise(400, 2, 4));
  const double root = std::sqrt((1 - pair.eigenvalues().array().square()).prod());
  CHECK_THAT(pair.report().figures.at("p_value")[0], WithinRel(std::pow(root, 396) * (1 + 396 * (1 - root)), 1e-9));
}

TEST_CASE("Wilks's test counts rows that tie, and not copies") {
  const auto p_value = [](const ew::Matrix& one, const ew::Matrix& other) {
    return ew::fit(ew::Cca{}, one, other).report().figures.at("p_value")[0];
  };
  const ew::Matrix one = noise(300, 1, 1);
  const ew::Matrix other = 0.5 * one + noise(300, 1, 2);
  CHECK(p_value(one.array().round(), other.array().round()) < 1e-6);
  CHECK_THAT(p_value(one.topRows(20).replicate(5, 1), other.topRows(20).replicate(5, 1)),
             WithinRel(p_value(one.topRows(20), other.topRows(20)), 1e-9));
}

TEST_CASE("choosing ridges does not flatter unrelated views") {
  const ew::Cca method{.dimensions = 1, .views = {.choose_ridges = true}};
  double mean = 0;
  for (int seed = 0; seed < 150; ++seed) {
    mean += ew::fit(method, noise(30, 8, 2 * seed), noise(30, 6, 2 * seed + 1))
                .report()
                .figures.at("held_out_correlation")[0] /
            150;
  }
  CHECK(std::abs(mean) < 0.06);
}

TEST_CASE("permutations and held-out rows tell a shared factor from noise, with more columns than rows") {
  const ew::Cca method{.dimensions = 2, .views = {.choose_ridges = true, .permutations = 39}};
  const Scene related = sharing_a_factor(48, 60, 8, 2.5);
  const ew::Report report = ew::fit(method, related.query, related.reference).report();
  CHECK(report.figures.at("p_value")[0] == 1.0 / 40);
  CHECK(report.figures.at("p_value")[1] > 0.1);
  CHECK(report.figures.at("held_out_correlation")[0] > 0.6);
  CHECK(report.eigenvalues == ew::fit(ew::Cca{.dimensions = 2, .views = {.ridges = report.figures.at("ridge")}},
                                      related.query, related.reference)
                                  .report()
                                  .eigenvalues);

  const ew::Report unrelated = ew::fit(method, related.query, noise(48, 8, 9)).report();
  CHECK(unrelated.figures.at("p_value")[0] > 0.05);
  CHECK(unrelated.figures.at("held_out_correlation")[0] < 0.35);
}

TEST_CASE("a method that minimises is tested from its own end, with unpaired rows") {
  const Scene data = scene(60, 4, 5, 4, 1);
  const std::vector<ew::Vertex> fewer(data.labels.begin(), data.labels.begin() + 40);
  const auto p_value = [&](const ew::Matrix& reference) {
    return ew::fit(ew::Cvlda{.views = {.permutations = 19}}, ew::labelled(data.query, data.labels),
                   ew::labelled(reference, fewer))
        .report()
        .figures.at("p_value")[0];
  };
  CHECK(p_value(data.reference.topRows(40)) == 0.05);
  CHECK(p_value(noise(40, 4, 7)) > 0.05);
}

TEST_CASE("a prediction is the regression on the variates, in the other view's units") {
  Scene data = sharing_a_factor(90, 9, 4, 1);
  data.reference = (1000 * data.reference).array() + 77;
  const ew::CrossViewModel<> whole(
      ew::restore_cross_view(ew::to_archive(ew::fit(ew::Cca{}, data.query, data.reference).fitted())));
  CHECK(relative_gap(whole.predict(0, data.query, 1), fitted_by_least_squares(data.query, data.reference)) < 1e-9);
  CHECK(relative_gap(whole.predict(1, data.reference, 0), fitted_by_least_squares(data.reference, data.query)) < 1e-9);
  for (const auto& model : {ew::fit(ew::Pls{.dimensions = 2}, data.query, data.reference),
                            ew::fit(ew::Cca{.dimensions = 3, .views = {.kernel = true}}, data.query, data.reference)}) {
    CHECK(relative_gap(model.predict(0, data.query, 1),
                       fitted_by_least_squares(model.project_query(data.query), data.reference)) < 1e-6);
  }
  CHECK_THROWS_WITH(whole.predict(0, data.query, 0), mentions("another"));
}

TEST_CASE("each view has weights and loadings") {
  const Scene data = sharing_a_factor(50, 9, 9, 1);
  for (const auto& model :
       {ew::fit(ew::Cca{}, data.query, data.reference), ew::fit(ew::Pls{.dimensions = 2}, data.query, data.reference),
        ew::fit(ew::Cca{.views = {.coupling = 1}}, data.query, data.reference)}) {
    const ew::Matrix variates = model.project_reference(data.reference);
    CHECK(relative_gap(times(centered(data.reference), model.weights(1)), variates) < 1e-10);
    CHECK(relative_gap(model.loadings(1), times(centered(data.reference).colwise().normalized().transpose(),
                                                variates.colwise().normalized())) < 1e-10);
  }
}

TEST_CASE("the sparse methods choose the columns that matter, and with all columns are the plain ones") {
  const Scene wide = sharing_a_factor(70, 400, 30, 1.5);
  for (const auto& model : {ew::fit(ew::SparsePls{.keep = {3}}, wide.query, wide.reference),
                            ew::fit(ew::SparseCca{.keep = {3, 3}}, wide.query, wide.reference)}) {
    for (const ew::Index view : {0, 1}) {
      const ew::Vector weights = model.weights(view).col(0);
      CHECK(((weights.array() != 0).count() == 3 && (weights.head(3).array() != 0).all()));
    }
  }
  const Scene data = sharing_a_factor(70, 6, 5, 1);
  CHECK(relative_gap(ew::fit(ew::SparsePls{.keep = {9}}, data.query, data.reference).eigenvalues(),
                     ew::fit(ew::Pls{.dimensions = 2, .standardize = true}, data.query, data.reference).eigenvalues()) <
        1e-6);
  CHECK(relative_gap(ew::fit(ew::SparseCca{.keep = {9}}, data.query, data.reference).eigenvalues(),
                     ew::fit(ew::Cca{.dimensions = 2, .ridge = 0.1}, data.query, data.reference).eigenvalues()) < 1e-6);
}

TEST_CASE("a view's own linear kernel gives plain CCA, and is needed to load the model") {
  const Scene data = sharing_a_factor(60, 5, 4, 1);
  const auto linear = [](std::span<const double> a, std::span<const double> b) { return ew::dot(a, b); };
  const auto model = ew::fit(ew::Cca{.ridge = 0}, ew::under_kernel(data.query, linear), data.reference);
  CHECK(relative_gap(model.eigenvalues(), ew::fit(ew::Cca{}, data.query, data.reference).eigenvalues()) < 1e-6);
  const ew::Archive saved = ew::to_archive(model.fitted());
  CHECK(ew::CrossViewModel<>(ew::restore_cross_view(saved, {.kernels = {linear}})).project_query(data.query) ==
        model.project_query(data.query));
  CHECK_THROWS_WITH(ew::restore_cross_view(saved), mentions("your own kernel"));
  const auto negative = [](std::span<const double> a, std::span<const double> b) { return -ew::dot(a, b); };
  CHECK_THROWS_WITH(ew::fit(ew::Cca{}, ew::under_kernel(data.query, negative), data.reference),
                    mentions("positive semi-definite"));
}

TEST_CASE("a user's method without traits needs no labels") {
  const Scene data = sharing_a_factor(60, 5, 4, 1);
  CHECK(relative_gap(ew::fit(Unsupervised{}, data.query, data.reference).eigenvalues(),
                     ew::fit(ew::Cca{}, data.query, data.reference).eigenvalues()) < 1e-10);
}

TEST_CASE("whitening by the pairs' differences finds partners through a loud nuisance") {
  const ew::Matrix things = noise(300, 12, 1);
  const auto shot = [&](std::uint64_t seed) -> ew::Matrix {
    return things + 0.1 * noise(300, 12, seed) + times(noise(300, 2, seed + 1), 3 * noise(2, 12, 9));
  };
  const ew::Matrix query = shot(2);
  const ew::Matrix reference = shot(4);
  const auto hits = [](const ew::Matrix& probes, const ew::Matrix& gallery) {
    return (ew::match(probes, gallery).rows.col(0).array() == Eigen::ArrayXi::LinSpaced(100, 0, 99)).count();
  };
  CHECK(hits(query.bottomRows(100), reference.bottomRows(100)) < 30);
  for (const auto& model :
       {ew::fit(ew::Wccn{.ridge = 0.01, .views = {.coupling = 1000}}, query.topRows(200), reference.topRows(200)),
        ew::fit(ew::Auto{}, query.topRows(200), reference.topRows(200))}) {
    CHECK(hits(model.project_query(query.bottomRows(100)), model.project_reference(reference.bottomRows(100))) > 90);
    CHECK_THAT(model.report().summary(), !mentions("chance"));
  }
  CHECK_THAT(ew::fit(ew::Auto{}, things.topRows(90), noise(90, 5, 7)).report().summary(),
             mentions("better than chance"));
}
