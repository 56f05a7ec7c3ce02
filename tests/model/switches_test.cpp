#include <span>
#include <string_view>
#include <vector>

#include <eigenweave/eigenweave.hpp>

#include "support/catch.hpp"
#include "support/classes.hpp"

// The defaults that change with the size of the input.

TEMPLATE_TEST_CASE("landmarks take over above 20,000 rows", "", ew::Isomap, ew::KernelPca) {
  const Shape shape = sheet(20'001, 3, 1);
  const ew::Context too_small_for_all_pairs{.memory_limit = 300'000'000};
  CHECK_THROWS_WITH(ew::fit(TestType{}, shape.samples.topRows(20'000), too_small_for_all_pairs),
                    mentions("all distances between 20000 rows"));
  const auto model = ew::fit(TestType{.dimensions = 3}, shape.samples, too_small_for_all_pairs);
  CHECK(model.report().choices.at("landmarks") == "512");
  CHECK(unexplained(model.embedding(), shape.truth) < 0.1);
}

TEST_CASE("CLODA samples its edges above 20,000 rows, and still tells the classes apart") {
  const std::vector<ew::Vertex> labels = classes_in_turn(20'001, 4);
  const ew::Matrix query = blobs(labels, 3, 0.1, 1);
  const ew::Matrix reference = blobs(labels, 4, 0.1, 2);
  const auto first = [&](const ew::Matrix& view, ew::Index rows) {
    return ew::labelled(view.topRows(rows), std::span(labels).first(rows));
  };
  ew::Job job;
  CHECK(ew::detail::partners_for({}, 10'000, 20'000, job) == 20'000);

  const auto model = ew::fit(ew::Cloda{}, first(query, 20'001), first(reference, 20'001));
  CHECK_THAT(model.report().choices.at("edges"), mentions("estimated"));
  const ew::Matrix probes = model.project_query(query.topRows(200));
  const ew::Matrix gallery = model.project_reference(reference.topRows(200));
  CHECK(ew::single_shot_rank1(first(probes, 200), first(gallery, 200)) > 0.95);
}
