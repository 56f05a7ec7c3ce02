#include <array>
#include <future>

#include <eigenweave/model/saving.hpp>

#include "methods/cross_view/two_views.hpp"
#include "support/reference.hpp"

namespace {

Scene sines() {
  Scene data{ew::Matrix(24, 4), ew::Matrix(24, 5), classes_in_turn(24, 4)};
  for (int i = 0; i < 24; ++i) {
    const int c = i % 4 + 1;
    const int square = (i + 1) * (i + 1);
    for (int j = 0; j < 4; ++j) data.query(i, j) = std::sin(c * (j + 1)) + 0.5 * std::sin(square * (j + 1));
    for (int j = 0; j < 5; ++j) data.reference(i, j) = std::cos(c * (j + 2)) + 0.5 * std::sin(square * (j + 3));
  }
  return data;
}

double rank1(const ew::CrossViewModel<>& model, const Scene& data) {
  return ew::single_shot_rank1(ew::labelled(model.project_query(data.query), data.labels),
                               ew::labelled(model.project_reference(data.reference), data.labels));
}

Scene part(const Scene& data, ew::Index first, ew::Index count) {
  return {data.query.middleRows(first, count),
          data.reference.middleRows(first, count),
          {data.labels.begin() + first, data.labels.begin() + first + count}};
}

// Classes are rings in the query view, which no linear map can tell apart.
Scene rings(ew::Index rows) {
  Scene data = scene(rows, 3, 2, 4, 7);
  data.query = noise(rows, 2, 8);
  for (ew::Index i = 0; i < rows; ++i) data.query.row(i) *= (1 + data.labels[i]) / data.query.row(i).norm();
  data.reference = blobs(data.labels, 4, 0.1, 9);
  return data;
}

// The reference view is a noisy copy of the query view, and there are more columns than training classes.
Scene people(ew::Index classes) {
  std::vector<ew::Vertex> labels = classes_in_turn(4 * classes, classes);
  std::sort(labels.begin(), labels.end());
  const ew::Matrix faces = blobs(labels, 40, 0, 3);
  return {faces + 0.6 * noise(4 * classes, 40, 4), faces + 0.6 * noise(4 * classes, 40, 5), labels};
}

bool notes_mention(const ew::Report& report, const std::string& words) {
  return std::any_of(report.notes.begin(), report.notes.end(),
                     [&](const std::string& note) { return note.find(words) != std::string::npos; });
}

}  // namespace

TEST_CASE("every method gives its known answer") {
  struct Answer {
    ew::Index dimensions;
    double first;
    double second;
    double cosine;
  };
  const std::array<Answer, 8> answers{{{4, 8.127798, 7.316253, -0.557557},
                                       {4, 0.920806, 0.861371, -0.477757},
                                       {3, 5.115300, 4.771252, -0.396527},
                                       {3, 0.038273, 0.053960, -0.396527},
                                       {4, 0.838650, 0.788540, -0.396762},
                                       {3, 0.986903, 1.014924, -0.381124},
                                       {3, -1.056792, -0.933828, -0.383469},
                                       {4, 0.478966, 0.641256, -0.432859}}};
  const Scene data = sines();
  const auto problems = cross_view_methods(1);
  for (std::size_t k = 0; k < answers.size(); ++k) {
    INFO(problems[k].name);
    const ew::CrossViewModel<> model(data.fit(problems[k]));
    CHECK(model.dimensions() == answers[k].dimensions);
    CHECK_THAT(model.eigenvalues()(0), WithinAbs(answers[k].first, 1e-6));
    CHECK_THAT(model.eigenvalues()(1), WithinAbs(answers[k].second, 1e-6));
    const ew::Matches match =
        ew::match(model.project_query(data.query.row(0)), model.project_reference(data.reference.row(1)));
    CHECK_THAT(match.scores(0, 0), WithinAbs(answers[k].cosine, 1e-6));
    CHECK(model.report().solver.residuals.at(0) < 1e-10);
  }
}

TEST_CASE("with equal class sizes the class methods coincide") {
  const Scene data = scene(60, 5, 6, 7, 1);
  CHECK(relative_gap(data.scores(ew::Cvlda{}), data.scores(ew::Dcca{})) < 1e-9);
  CHECK(relative_gap(data.scores(ew::Cdfe{.dimensions = 4, .beta = 0, .ridge = 0}), data.scores(ew::Dcca{.ridge = 0})) <
        1e-9);
}

TEST_CASE("CDFE under the unit norm, with alpha 1 and beta 0, is PLS over the classes") {
  const Scene data = scene(60, 5, 6, 7, 1);
  const ew::Cdfe cdfe{.dimensions = 4,
                      .alpha = 1,
                      .beta = 0,
                      .constraint = ew::CdfeConstraint::unit_norm,
                      .scaling = ew::Scaling::correlation};
  const auto pls = ew::fit(ew::Pls{.scaling = ew::Scaling::correlation, .views = {.paired = false}},
                           ew::labelled(data.query, data.labels), ew::labelled(data.reference, data.labels));
  CHECK(relative_gap(data.scores(cdfe), data.scores(pls.fitted())) < 1e-9);
}

TEST_CASE("scores do not depend on units, offsets, row order, storage or threads") {
  const Scene data = scene(70, 5, 6, 6, GENERATE(3, 4));
  std::vector<ew::Vertex> order = ew::all_rows(70);
  std::reverse(order.begin(), order.end());
  const Scene reversed{
      rows_of(data.query, order), rows_of(data.reference, order), {data.labels.rbegin(), data.labels.rend()}};
  for (const ew::CrossViewProblem& problem : every_method()) {
    INFO(problem.name);
    const ew::Matrix wanted = data.scores(data.fit(problem));
    CHECK(data.scores(data.fit(problem)) == wanted);
    CHECK(relative_gap(data.scores(data.fit(problem, {.threads = 1})), wanted) < 1e-9);
    CHECK(relative_gap(data.scores(reversed.fit(problem)), wanted) < 1e-6);
    const double other_unit = problem.shares_axes() ? 0x1p600 : 0x1p-600;
    const Scene moved{0x1p600 * (data.query.array() + 1e6), other_unit * (data.reference.array() + 1e6), data.labels};
    CHECK(relative_gap(moved.scores(moved.fit(problem)), wanted) < 1e-6);
    const auto sparse = ew::labelled(as_sparse(data.query), data.labels);
    CHECK(relative_gap(data.scores(ew::fit(problem, sparse, ew::labelled(data.reference, data.labels)).fitted()),
                       wanted) < 1e-6);
    if (problem.name == "clpm") continue;
    const Scene swapped{data.reference, data.query, data.labels};
    CHECK(relative_gap(swapped.scores(swapped.fit(problem)).transpose(), wanted) < 1e-6);
  }
}

TEST_CASE("default CCA is the textbook one, whatever the columns") {
  const ew::Matrix basis = reference_svd(centered(noise(100, 4, 1))).left;
  ew::Matrix left(100, 4);
  left << 1e11 * basis.col(0), 1e-6 * basis.col(1), basis.col(0) + basis.col(1), ew::Vector::Constant(100, 0.1);
  ew::Matrix right(100, 2);
  right << 0.6 * basis.col(0) + 0.8 * basis.col(2), 0.8 * basis.col(1) + 0.6 * basis.col(3);
  const auto model = ew::fit(ew::Cca{}, left, right);
  const ew::Matrix a = model.project_query(left);
  CHECK(relative_gap(model.eigenvalues(), Eigen::Vector2d(0.8, 0.6)) < 1e-10);
  CHECK(relative_gap(inner_products(a, a), 100 * ew::Matrix::Identity(2, 2)) < 1e-10);
  CHECK(relative_gap(inner_products(a, model.project_reference(right)), 100 * model.eigenvalues().asDiagonal()) <
        1e-10);
}

TEST_CASE("CCA with more columns than rows is ridged, and says so") {
  const auto model = ew::fit(ew::Cca{}, noise(20, 50, 1), noise(20, 6, 2));
  CHECK(notes_mention(model.report(), "ridge is 0.1"));
  CHECK(model.eigenvalues()(0) < 0.999);
}

TEST_CASE("default PLS is the SVD of the covariance") {
  const Scene data = scene(40, 4, 5, 3, 5);
  const ReferenceSvd svd = reference_svd(inner_products(centered(data.query), data.reference) / 39);
  const auto model = ew::fit(ew::Cvpca{}, data.query, data.reference);
  CHECK(relative_gap(model.eigenvalues(), svd.values) < 1e-12);
  CHECK(relative_gap(model.project_query(data.query).cwiseAbs(), times(centered(data.query), svd.left).cwiseAbs()) <
        1e-10);
}

TEST_CASE("the baselines solve their stated problems") {
  const Scene data = scene(45, 4, 5, 5, 6);
  const ew::Matrix rows = stacked(data.query, data.reference);
  std::vector<ew::Vertex> labels = data.labels;
  labels.insert(labels.end(), data.labels.begin(), data.labels.end());
  const auto embed = [&](const auto& method) {
    return ew::CrossViewModel<>(data.fit(ew::problem_of(method))).project_query(rows);
  };
  CHECK(unexplained(embed(ew::StackedPca{.dimensions = 2}), ew::fit(ew::Pca{}, rows).embedding()) < 1e-12);
  CHECK(unexplained(embed(ew::StackedLpp{.dimensions = 2}), ew::fit(ew::Lpp{}, rows).embedding()) < 1e-12);
  CHECK(unexplained(embed(ew::StackedLda{.dimensions = 2, .energy = 1, .ridge = 0}),
                    ew::fit(ew::Lda{}, ew::labelled(rows, labels)).embedding()) < 1e-12);

  const ew::Sda sda{.dimensions = 1, .ridge = 0, .scaling = ew::Scaling::constraint};
  const ew::Matrix y = embed(sda);
  std::array<double, 8> sums{};
  std::array<double, 8> sizes{};
  for (int i = 0; i < 90; ++i) {
    sums.at(labels[i] + 4 * (i / 45)) += y(i);
    sizes.at(labels[i] + 4 * (i / 45)) += 1;
  }
  double apart = 0;
  for (int g = 0; g < 8; ++g) {
    for (int h = 0; h < g; ++h) {
      if (g % 4 != h % 4)
        apart += sizes.at(g) * sizes.at(h) / 90 * std::pow(sums.at(g) / sizes.at(g) - sums.at(h) / sizes.at(h), 2);
    }
  }
  CHECK_THAT(data.fit(ew::problem_of(sda)).report.eigenvalues.at(0), WithinRel(apart, 1e-10));

  // Without its penalties CSR is least squares, whose fitted values are the projection of the indicators.
  ew::Matrix indicators = ew::Matrix::Zero(45, 4);
  for (int i = 0; i < 45; ++i) indicators(i, data.labels[i]) = 1;
  const auto fitted = [&](const ew::Matrix& view) {
    const ew::Matrix span = reference_svd(centered(view)).left;
    return times(span, inner_products(span, indicators));
  };
  CHECK(relative_gap(data.scores(ew::Csr{.energy = 1, .ridge = 0, .views = {.coupling = 0}}),
                     times(fitted(data.query), fitted(data.reference).transpose())) < 1e-9);
}

TEST_CASE("kernel features separate what a linear map cannot, and auto finds that") {
  const Scene data = rings(240);
  const Scene training = part(data, 0, 150);
  const Scene test = part(data, 150, 90);
  const auto query = ew::labelled(training.query, training.labels);
  const auto reference = ew::labelled(training.reference, training.labels);
  CHECK(rank1(ew::fit(ew::Cvlda{}, query, reference), test) < 0.6);
  CHECK(rank1(ew::fit(ew::Cvlda{.views = {.kernel = true, .landmarks = 40}}, query, reference), test) > 0.95);
  const auto chosen = ew::fit(ew::Auto{}, query, reference);
  CHECK_THAT(chosen.report().choices.at("method"), mentions("kernel"));
  CHECK(chosen.report().choices.at("held out") == "rows");
  CHECK(rank1(chosen, test) > 0.9);
}

TEST_CASE("coupling carries over to new classes, and auto finds that") {
  const Scene data = people(60);
  const Scene training = part(data, 0, 72);
  const Scene test = part(data, 72, 168);
  const auto query = ew::labelled(training.query, training.labels);
  const auto reference = ew::labelled(training.reference, training.labels);
  const double plain =
      rank1(ew::fit(ew::Cca{.energy = 0.95, .scaling = ew::Scaling::correlation}, query, reference), test);
  CHECK(rank1(ew::fit(ew::Cca{.energy = 0.95, .scaling = ew::Scaling::correlation, .views = {.coupling = 1}}, query,
                      reference),
              test) > plain + 0.05);
  CHECK(ew::fit(ew::Auto{}, query, reference).report().choices.at("held out") == "classes");
  // Without labels, each pair is a class.
  CHECK(ew::fit(ew::Auto{}, training.query, training.reference).report().choices.contains("score of cvlda, ridge 0.1"));
}

TEST_CASE("a rare class is matched against one that holds nearly all rows") {
  const int seed = GENERATE(0, 1, 2, 3, 4, 5);
  std::vector<ew::Vertex> labels(440, 0);
  std::fill_n(labels.begin() + 396, 24, 1);
  const auto view = [&](int own) {
    ew::Matrix rows = noise(440, 10, 2 * seed + own);
    rows.middleRows(396, 24).leftCols(4).array() += 5;
    return rows;
  };
  const Scene data{view(0), view(1), labels};
  const Scene training = part(data, 0, 400);
  const auto model = ew::fit(ew::Cloda{}, ew::labelled(training.query, training.labels),
                             ew::labelled(training.reference, training.labels));
  CHECK(rank1(model, part(data, 400, 40)) > 0.95);
}

TEST_CASE("auto validates on the classes that both views have") {
  const ew::Matrix gallery = noise(3000, 4, 1);
  const ew::Matrix probes = gallery.topRows(18) + 0.01 * noise(18, 4, 2);
  const auto model = ew::fit(ew::Auto{.validation = {.most_rows = 60}}, ew::labelled(probes, ew::all_rows(18)),
                             ew::labelled(gallery, ew::all_rows(3000)));
  CHECK(model.report().choices.at("held out") == "classes");
}

TEST_CASE("unpaired views with awkward columns and classes are matched") {
  Scene data = scene(90, 3, 6, 7, 8);
  data.query.col(0).setConstant(0.1);
  data.query.col(1) = data.query.col(2) - data.query.col(3);
  for (ew::Index i = 0; i < 90; ++i) data.reference.row(i).head(3) = Eigen::RowVector3d::Unit(data.labels[i]);
  std::vector<std::string> names;
  for (const ew::Vertex label : data.labels) names.push_back(ew::text("class ", label));
  const std::vector<std::string> fewer(names.begin(), names.begin() + 60);
  names.back() = "alone in one view";
  for (ew::CrossViewProblem& problem : cross_view_methods(1)) {
    if (problem.traits.needs == ew::Needs::pairs) continue;
    INFO(problem.name);
    problem.dimensions = 30;
    const auto model =
        ew::fit(problem, ew::labelled(data.query, names), ew::labelled(data.reference.topRows(60), fewer));
    CHECK(notes_mention(model.report(), "of the 30 axes"));
    CHECK(rank1(model, data) > 0.65);  // Chance is a third.
  }
}

TEST_CASE("columns in unlike units are standardised, with a note") {
  const Scene data = scene(60, 4, 8, 5, 9);
  Scene odd = data;
  odd.query.col(2) *= 1e5;
  const ew::Fitted fitted = odd.fit(ew::problem_of(ew::Cvlda{}));
  CHECK(notes_mention(fitted.report, "column 3"));
  CHECK(fitted.report.eigenvalues.size() == 3);
  CHECK(odd.fit(ew::problem_of(ew::Cvlda{.energy = 0.95, .standardize = false})).report.eigenvalues.size() == 1);
}

TEST_CASE("bad views and options are refused by name") {
  const Scene data = scene(30, 3, 4, 5, 1);
  const auto query = ew::labelled(data.query, data.labels);
  const auto reference = ew::labelled(data.reference, data.labels);
  const std::vector<int> same(30, 1);
  ew::Matrix broken = data.reference;
  broken(6, 1) = NAN;
  CHECK_THROWS_WITH(ew::fit(ew::Cca{}, data.query, broken), mentions("reference view, row 7, column 2"));
  CHECK_THROWS_WITH(ew::fit(ew::Cca{}, data.query, data.reference.topRows(17)), mentions("17"));
  CHECK_THROWS_WITH(ew::fit(ew::Cca{}, ew::Matrix::Ones(30, 2), data.reference), mentions("equal"));
  CHECK_THROWS_WITH(ew::fit(ew::Cca{}, ew::distances(data.query), data.reference), mentions("distances"));
  CHECK_THROWS_WITH(ew::fit(ew::Cloda{}, data.query, data.reference), mentions("needs labels"));
  CHECK_THROWS_WITH(ew::fit(ew::Cloda{}, query, data.reference), mentions("only the query"));
  CHECK_THROWS_WITH(ew::fit(ew::Cvlda{}, query, ew::labelled(data.reference, same)), mentions("2 classes"));
  CHECK_THROWS_WITH(ew::fit(ew::Csr{}, query, reference), mentions("same columns"));
  CHECK_THROWS_WITH(ew::fit(ew::Cvlda{.energy = 1.5}, query, reference), mentions("energy is 1.5"));
  CHECK_THROWS_WITH(ew::fit(ew::Cvlda{.ridge = -1}, query, reference), mentions("ridge is -1"));
  CHECK_THROWS_WITH(ew::fit(ew::Cvlda{.dimensions = 0}, query, reference), mentions("dimensions is 0"));
  CHECK_THROWS_WITH(ew::fit(ew::Cvlpp{.neighbors = 0}, query, reference), mentions("neighbors is 0"));
  CHECK_THROWS_WITH(ew::fit(ew::Cvlda{.views = {.landmarks = 9}}, query, reference), mentions("kernel"));
  CHECK_THROWS_WITH(ew::fit(ew::Cvlda{}, query, reference).project_query(data.reference), mentions("fitted on 4"));
  CHECK_THROWS_AS(ew::fit(ew::Cloda{}, query, reference, {.memory_limit = 100}), ew::TooLarge);
  std::stop_source stop;
  stop.request_stop();
  CHECK_THROWS_AS(ew::fit(ew::Auto{}, query, reference, {.stop = stop.get_token()}), ew::Cancelled);
}

TEST_CASE("a model survives its archive, and concurrent use") {
  const Scene data = scene(40, 4, 5, 6, 2);
  const ew::CrossViewProblem problem = ew::problem_of(ew::Cloda{.views = {.kernel = GENERATE(false, true)}});
  const ew::Fitted fitted = data.fit(problem);
  ew::Archive archive = ew::to_archive(fitted);
  CHECK(data.scores(ew::restore_cross_view(archive)) == data.scores(fitted));
  CHECK(ew::restore_cross_view(archive).report.eigenvalues == fitted.report.eigenvalues);
  archive.put_list("query/linear/means", std::vector<double>(2, 0));
  CHECK_THROWS_AS(ew::restore_cross_view(archive), ew::InvalidInput);

  const auto refit = [&] { return data.scores(data.fit(problem)); };
  auto elsewhere = std::async(std::launch::async, refit);
  CHECK(refit() == elsewhere.get());
}
