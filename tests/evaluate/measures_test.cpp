#include <eigenweave/evaluate/measures.hpp>

#include "support/catch.hpp"
#include "support/classes.hpp"

namespace {

// Columns by falling score, with ties in order.
std::vector<ew::Vertex> ranking(const ew::Matrix& scores, ew::Index row) {
  std::vector<ew::Vertex> order = ew::all_rows(scores.cols());
  const ew::ConstView view = ew::view_of(scores);
  std::stable_sort(order.begin(), order.end(), [&](ew::Vertex a, ew::Vertex b) { return view(row, a) > view(row, b); });
  return order;
}

double plain_trustworthiness(const ew::Matrix& samples, const ew::Matrix& embedding, ew::Index k) {
  const ew::Matrix before = -distances_between(samples, samples);
  const ew::Matrix after = -distances_between(embedding, embedding);
  const ew::Index n = samples.rows();
  ew::Index excess = 0;
  for (ew::Index i = 0; i < n; ++i) {
    const auto truth = ranking(before, i);
    const auto seeming = ranking(after, i);
    for (ew::Index j = 1; j <= k; ++j) {
      excess += std::max<ew::Index>(0, std::find(truth.begin(), truth.end(), seeming[j]) - truth.begin() - k);
    }
  }
  return 1 - 2.0 * static_cast<double>(excess) / static_cast<double>(n * k * (2 * n - 3 * k - 1));
}

}  // namespace

TEST_CASE("matches and recognition rates equal those of the full score matrix") {
  const bool ties = GENERATE(false, true);
  const bool paired = GENERATE(false, true);
  const auto labels = classes_in_turn(120, 9);
  const ew::Index gallery = paired ? 120 : 70;
  const auto gallery_labels = std::span(labels).first(gallery);
  ew::Matrix query = blobs(labels, 3, 0.8, 1);
  ew::Matrix reference = (blobs(labels, 3, 0, 1) + 0.8 * noise(120, 3, 2)).topRows(gallery);
  if (ties) {
    query = query.array().round();
    reference = reference.array().round();
  }
  const ew::Matrix scores = ties ? ew::Matrix(-distances_between(query, reference).array().square().round())
                                 : times(query.rowwise().normalized(), reference.rowwise().normalized().transpose());
  const ew::Score score = ties ? ew::Score::euclidean : ew::Score::cosine;
  const ew::Matches matches = ew::match(query, reference, {.count = 3, .score = score});
  const ew::Recognition found = ew::recognition(ew::labelled(query, labels), ew::labelled(reference, gallery_labels),
                                                {.score = score, .ranks = 5, .false_accept_rates = {0, 0.001, 0.1, 1}});

  std::vector<double> curve(5, 0);
  std::vector<double> genuine;
  std::vector<double> impostors;
  double precision = 0;
  for (ew::Index i = 0; i < 120; ++i) {
    const auto order = ranking(scores, i);
    const auto akin = [&](ew::Vertex j) { return labels[j] == labels[i]; };
    CHECK(std::equal(order.begin(), order.begin() + 3, matches.rows.row(i).begin()));
    CHECK_THAT(matches.scores(i, 2), WithinAbs(scores(i, order[2]), 1e-12));
    for (auto k = std::find_if(order.begin(), order.end(), akin) - order.begin(); k < 5; ++k) curve[k] += 1.0 / 120;
    for (ew::Vertex j = 0; j < gallery; ++j) {
      if (!paired || j != i) (akin(j) ? genuine : impostors).push_back(scores(i, j));
      if (!akin(j)) continue;
      const auto end = std::partition_point(order.begin(), order.end(),
                                            [&](ew::Vertex row) { return scores(i, row) >= scores(i, j); });
      precision += static_cast<double>(std::count_if(order.begin(), end, akin)) /
                   static_cast<double>((end - order.begin()) * std::count_if(order.begin(), order.end(), akin) * 120);
    }
  }
  CHECK(largest_difference(found.cumulative_match, curve) < 1e-12);
  CHECK_THAT(found.mean_average_precision, WithinAbs(precision, 1e-12));
  std::sort(impostors.rbegin(), impostors.rend());
  impostors.push_back(-HUGE_VAL);
  const auto rate_at = [&](double false_accepts) {
    const double threshold =
        impostors[static_cast<std::size_t>(false_accepts * static_cast<double>(impostors.size() - 1) + 1e-9)];
    return static_cast<double>(std::count_if(genuine.begin(), genuine.end(), [&](double s) { return s > threshold; })) /
           static_cast<double>(genuine.size());
  };
  REQUIRE(found.verification_rate.size() == 4);
  for (const auto& [false_accepts, rate] : found.verification_rate)
    CHECK_THAT(rate, WithinAbs(rate_at(false_accepts), 1e-12));
  const ew::RocPoint middle = found.roc[found.roc.size() / 2];
  CHECK_THAT(middle.verification_rate, WithinAbs(rate_at(middle.false_accept_rate), 0.01));
  CHECK(found.roc.back().verification_rate == 1);
}

TEST_CASE("zero vectors, single axes and strangers are scored sensibly") {
  const ew::Matrix query{{0, 0}, {-1, 0}};
  const ew::Matrix reference{{2, 0}, {0, 0}};
  const ew::Matches matches = ew::match(query, reference);
  CHECK(largest_difference(ew::view_of(matches.scores), ew::view_of(ew::Matrix{{0, 0}, {0, -1}})) < 1e-15);
  CHECK(matches.rows(1, 0) == 1);
  CHECK(ew::match(Eigen::Vector2d(1, 5), Eigen::Vector2d(2, 4)).rows(1, 0) == 1);

  const std::vector<std::string> asked{"a", "stranger"};
  const std::vector<std::string> known{"a", "b"};
  const ew::Recognition rates = ew::recognition(ew::labelled(reference, asked), ew::labelled(reference, known));
  CHECK(rates.rank1() == 0.5);
  CHECK(rates.unmatched_queries == 1);
  CHECK(rates.mean_average_precision == 1);
  CHECK_THROWS_WITH(ew::recognition(query, reference), mentions("labels"));
  CHECK_THROWS_WITH(ew::match(query, noise(2, 3, 1)), mentions("columns"));
}

TEST_CASE("single-shot galleries leave out a row's own partner") {
  const Eigen::Vector4d points(0, 10, 9, 11);
  const auto view = ew::labelled(points, classes_in_turn(4, 2));
  // The galleries are {0, 10} and {9, 11}. Row 2 meets only the first, and row 1 only the second, where it ties.
  CHECK(ew::single_shot_rank1(view, view) == 0.5);
  CHECK(ew::single_shot_rank1(view, view, {.paired = false}) == 0.75);
}

TEST_CASE("quality scores equal their definitions, for any units and kind of input") {
  const ew::Matrix samples = noise(90, 5, 1);
  const ew::Matrix embedding = samples.leftCols(2);
  const ew::Quality found = ew::quality(samples, embedding, {.neighbors = 7});
  CHECK_THAT(found.trustworthiness.value, WithinAbs(plain_trustworthiness(samples, embedding, 7), 1e-12));
  CHECK_THAT(found.continuity.value, WithinAbs(plain_trustworthiness(embedding, samples, 7), 1e-12));
  CHECK(found.trustworthiness.standard_error == 0);

  const ew::Matrix before = distances_between(samples, samples);
  const ew::Matrix after = distances_between(embedding, embedding);
  ew::Matrix pairs(90 * 89 / 2, 2);
  double shared = 0;
  for (ew::Index i = 0, at = 0; i < 90; ++i) {
    for (ew::Index j = 0; j < i; ++j) pairs.row(at++) << before(i, j), after(i, j);
    const auto truth = ranking(-before, i);
    const auto seeming = ranking(-after, i);
    for (int j = 1; j <= 7; ++j)
      shared += static_cast<double>(std::count(truth.begin() + 1, truth.begin() + 8, seeming[j]));
  }
  CHECK_THAT(found.neighborhood_preservation.value, WithinAbs(shared / (90 * 7), 1e-12));
  CHECK_THAT(found.residual_variance.value, WithinAbs(unexplained(pairs.col(0), pairs.col(1)), 1e-10));

  const ew::Quality again = ew::quality(ew::distances(0x1p600 * before), 0x1p-600 * embedding, {.neighbors = 7});
  CHECK_THAT(again.trustworthiness.value, WithinAbs(found.trustworthiness.value, 1e-12));
  CHECK_THAT(again.residual_variance.value, WithinAbs(found.residual_variance.value, 1e-10));
  CHECK_THROWS_WITH(ew::quality(samples, embedding, {.neighbors = 45}), mentions("1 to 44"));
  CHECK_THROWS_WITH(ew::quality(samples, embedding.topRows(8)), mentions("8 rows"));
}

TEST_CASE("a sample of rows is within its standard error") {
  const ew::Matrix samples = noise(1500, 4, 1);
  const ew::Quality all = ew::quality(samples, samples.leftCols(2));
  const ew::Quality some = ew::quality(samples, samples.leftCols(2), {.rows = 200});
  for (const auto score : {&ew::Quality::trustworthiness, &ew::Quality::continuity, &ew::Quality::residual_variance}) {
    CHECK(std::abs((some.*score).value - (all.*score).value) < 4 * (some.*score).standard_error);
    CHECK((some.*score).standard_error < 0.03);
  }
}

TEST_CASE("the intrinsic dimension of a sheet is 2, even with copies") {
  const ew::Matrix samples = sheet(1500, 9, 1).samples;
  CHECK_THAT(ew::intrinsic_dimension(samples).value, WithinAbs(2, 0.1));
  CHECK_THAT(ew::intrinsic_dimension(stacked(samples, samples), {.rows = 500}).value, WithinAbs(2, 0.15));
  CHECK_THAT(ew::intrinsic_dimension(noise(1500, 4, 2)).value, WithinAbs(4, 0.3));
}

TEST_CASE("disparity ignores rotation, shift and size") {
  const ew::Matrix shape = noise(40, 3, 1);
  CHECK(ew::procrustes_disparity(shape, 0x1p700 * (times(shape, random_rotation(3, 2)).array() + 5)) < 1e-14);
  CHECK_THAT(ew::procrustes_disparity(ring(12), ring(12).col(0)), WithinAbs(0.5, 1e-12));
}
