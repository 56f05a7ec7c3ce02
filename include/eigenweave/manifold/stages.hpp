#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <eigenweave/manifold/graph_mapping.hpp>
#include <eigenweave/manifold/split.hpp>
#include <eigenweave/stages/checked_samples.hpp>

// The manifold family: methods on a neighbourhood graph.

namespace eigenweave {

/// `embed` sees one connected piece of distinct rows at a time, and leaves the rest to `fit`. Two members are optional:
/// `fewest_neighbors()`, and `check(samples, job)`, which may refuse the job early.
template <class Method>
concept GraphMethod = requires(const Method& method, const Piece& piece) {
  { Method::name } -> std::convertible_to<std::string_view>;
  { Method::geometry } -> std::convertible_to<Geometry>;
  { method.dimensions } -> std::convertible_to<Index>;
  { method.pieces } -> std::convertible_to<Pieces>;
  requires EdgeRule<decltype(method.graph)>;
  { method.embed(piece) } -> std::same_as<PieceEmbedding>;
};

namespace detail {

inline void check_meaning(Geometry geometry, Pieces pieces, const Samples& samples, std::string_view method) {
  if (samples.has_all_distances()) return;
  if (geometry == Geometry::patches) {
    refuse(method, " needs the distances among each sample's neighbors, which a graph of ", name_of(samples.kind()),
           " lacks; give features or all distances");
  }
  if (geometry == Geometry::path_lengths && samples.kind() == InputKind::affinities) {
    refuse(method, " needs distances, and the input is affinities; use diffusion or laplacian");
  }
  if (pieces == Pieces::bridge) refuse("a given graph has no distances between its pieces, so they cannot be bridged");
}

}  // namespace detail

template <GraphMethod Method>
struct Stages<Method> {
  using Edges = decltype(Method::graph);

  struct Solved {
    detail::EmbeddedGraph graph;
    std::optional<Index> neighbors;  ///< The count that was chosen for the rule, if one was.
  };

  static Index fewest_neighbors([[maybe_unused]] const Method& method) {
    if constexpr (requires { method.fewest_neighbors(); }) return method.fewest_neighbors();
    return 1;
  }

  static Edges edges_with(const Method& method, std::optional<Index> neighbors) {
    return neighbors ? with_default_neighbors(method.graph, *neighbors) : method.graph;
  }

  static detail::DistinctRows prepare(const Method& method, std::span<const Input> views, Job& job) {
    const Samples all = detail::checked_samples(method, views.front(), job);
    detail::check_meaning(Method::geometry, method.pieces, all, job.method());
    if constexpr (requires { method.graph.check_rows(all.rows()); }) method.graph.check_rows(all.rows());
    if constexpr (requires { method.graph.fixed_neighbors(); }) {
      if (const Index fewest = fewest_neighbors(method); method.graph.fixed_neighbors().value_or(fewest) < fewest) {
        refuse("neighbors is ", method.graph.fixed_neighbors().value_or(0), "; ", job.method(), " needs at least ",
               fewest, " for ", method.dimensions, " dimensions");
      }
    }
    detail::DistinctRows distinct = detail::distinct_rows(all, views.front(), job);
    if constexpr (requires { method.check(all, job); }) method.check(distinct.samples, job);
    return distinct;
  }

  static Solved solve(const Method& method, const detail::DistinctRows& distinct, Job& job) {
    const auto embed = [&](const Piece& piece) { return method.embed(piece); };
    const auto attempt = [&](std::optional<Index> count) {
      job.stage("neighbors");
      Neighbors neighbors = edges_with(method, count)(Finder(distinct.samples, job));
      const detail::SplitPlan plan{method.dimensions, Method::geometry, method.pieces, embed};
      return Solved{detail::embed_graph(plan, distinct, std::move(neighbors), job), count};
    };
    if (!leaves_count_open(method.graph)) return attempt({});

    const Index fewest = fewest_neighbors(method);
    Solved solved = attempt(fewest > Neighborhood::default_neighbors ? std::optional(fewest) : std::nullopt);
    int retries = 0;
    for (; retries < 3 && solved.graph.is_underdetermined(); ++retries)
      solved = attempt(solved.graph.neighbors * 3 / 2);
    if (solved.neighbors) job.chose("neighbors", text(*solved.neighbors));
    if (retries > 0) {
      job.note(text("the default neighbors did not fix the embedding, so ", solved.graph.neighbors, " were used"));
    }
    return solved;
  }

  static Placement place(const Method& method, const detail::DistinctRows& distinct, Solved solved, Job& job) {
    detail::report_graph(solved.graph, job);
    constexpr bool keeps_units = Method::geometry == Geometry::path_lengths;
    const auto pieces = std::make_shared<const std::vector<PieceEmbedding>>(std::move(solved.graph.pieces));
    const detail::Atlas atlas{std::make_shared<const detail::Addresses>(std::move(solved.graph.addresses)), pieces,
                              keeps_units, detail::lay_out(*pieces, method.dimensions, keeps_units, job)};
    const auto mapping =
        std::make_shared<detail::GraphMapping<Edges>>(distinct.samples.kept(Method::geometry == Geometry::patches, job),
                                                      for_new_samples(edges_with(method, solved.neighbors)), atlas);
    return {atlas.embedding(job), {mapping}, pieces->front().eigenvalues, pieces->front().diagnostics};
  }
};

}  // namespace eigenweave
