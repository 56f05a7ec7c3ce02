#include <eigenweave/evaluate/measures.hpp>

#include "support/catch.hpp"
#include "support/classes.hpp"

TEST_CASE("a gallery that is filled in parts, or restored, finds exactly the best rows") {
  const ew::Score score = GENERATE(ew::Score::cosine, ew::Score::euclidean);
  // Neighbours that a float cannot tell apart.
  const double spread = GENERATE(1.0, 1e-5);
  const ew::Matrix rows = stacked(noise(100, 9, 1), (spread * noise(600, 9, 2)).array() + 3);
  const ew::Matrix probes = (spread * noise(60, 9, 3)).array() + 3;
  ew::Gallery gallery(score);
  gallery.add(rows.topRows(300));
  gallery.add(ew::Vector(rows.row(300)));
  gallery.add(rows.bottomRows(399));

  const bool by_cosine = score == ew::Score::cosine;
  const ew::Matrix distances = by_cosine ? distances_between(probes.rowwise().normalized(), rows.rowwise().normalized())
                                         : distances_between(probes, rows);
  const ew::Matches found = ew::Gallery(ew::GalleryRows::restore(gallery.rows().save())).match(probes, 3);
  for (ew::Index i = 0; i < probes.rows(); ++i) {
    const std::vector<ew::Vertex> best = ew::least_first(ew::to_list(distances.row(i)), 3);
    for (ew::Index rank = 0; rank < 3; ++rank) {
      const double wanted = std::pow(distances(i, best[rank]), 2);
      CHECK_THAT(found.scores(i, rank), WithinAbs(by_cosine ? 1 - wanted / 2 : -wanted, 1e-15 + 1e-12 * wanted));
    }
    if (!by_cosine) CHECK(found.rows(i, 0) == best[0]);
  }
  CHECK(gallery.match(ew::Vector(probes.row(7)), 3).rows == gallery.match(probes, 3).rows.row(7));
  CHECK_THROWS_WITH(gallery.add(noise(2, 4, 1)), mentions("4 columns"));
  CHECK_THROWS_WITH(ew::Gallery().match(probes), mentions("empty"));
}

TEST_CASE("matching obeys or refuses the metric of its rows") {
  const ew::Matrix query{{1, 0}};
  const ew::Matrix reference{{9, 0}, {1, 1}};
  CHECK(ew::match(query, reference).rows(0, 0) == 0);
  CHECK(ew::match(ew::measured(query, ew::Metric::euclidean), reference).rows(0, 0) == 1);
  CHECK(ew::match(query, ew::measured(reference, ew::Metric::euclidean)).rows(0, 0) == 1);
  CHECK_THROWS_WITH(ew::match(ew::measured(query, ew::Metric::manhattan), reference), mentions("manhattan"));
  CHECK_THROWS_WITH(ew::match(ew::measured(query, ew::Metric::cosine), reference, {.score = ew::Score::euclidean}),
                    mentions("the same"));
}
