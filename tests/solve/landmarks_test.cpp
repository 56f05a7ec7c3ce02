#include <eigenweave/manifold/patch_landmarks.hpp>

#include "solve/laplacians.hpp"
#include "support/catch.hpp"
#include "support/shapes.hpp"

TEST_CASE("a factor is affordable if its true size fits, whatever the widest level suggests") {
  const ew::Job job({.memory_limit = 5'000'000});
  Edges star{.size = 4000};
  star.add_hub(1);
  CHECK(ew::detail::has_affordable_factor(star.laplacian(), job));
  CHECK_FALSE(ew::detail::has_affordable_factor(cube(std::vector<double>(12, 1)).laplacian(), job));
}

TEST_CASE("locally linear landmarks order a helix") {
  const Shape curve = helix(3000, 1);
  ew::Job job;
  const ew::Samples samples({.data = ew::to_array(curve.samples)}, job);
  const ew::Finder find(samples, job);
  const ew::Neighbors neighbors = find.nearest(8);
  const ew::Lists weights = reconstruction_weights(find, neighbors);
  const ew::Sparse misfits = ew::build_rows(3000, 3000, job, [&](ew::Index row, auto& entries, int /*worker*/) {
    entries.push_back({static_cast<ew::Vertex>(row), -1});
    for (int k = 0; k < 8; ++k) entries.push_back({weights.columns_of(row)[k], weights.values_of(row)[k]});
    ew::sort_by_column(entries);
  });
  const std::vector<ew::Vertex> rows = ew::all_rows(3000);
  const ew::Eigenpairs pairs = ew::detail::solve_on_landmarks(
      {samples, rows, neighbors, 1, job}, product(transposed(misfits), misfits, job), 200, ew::default_patch_ridge);
  const ew::Matrix axis = ew::to_eigen(pairs.vectors);
  CHECK(order_agreement(axis, curve.truth) > 0.999);
  CHECK_THAT(axis.norm(), WithinAbs(1, 1e-9));
  CHECK_THAT(axis.sum(), WithinAbs(0, 1e-6));
  CHECK(job.report().choices.at("landmarks") == "200");
}
