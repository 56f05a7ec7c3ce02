#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <eigenweave/manifold/annotations.hpp>
#include <eigenweave/manifold/graph_mapping.hpp>
#include <eigenweave/manifold/noise.hpp>
#include <eigenweave/manifold/split.hpp>
#include <eigenweave/prepare/checked_samples.hpp>

// The manifold family: methods on a neighbourhood graph.

namespace eigenweave {

/// A method on a neighbourhood graph. `embed` sees one connected piece of distinct rows at a time, and leaves the rest
/// to `fit`. Two members are optional: `fewest_neighbors()`, and `check(samples, job)`, which may refuse the job early.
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

/// The stages of the methods on a neighbourhood graph.
///
/// Doxygen cannot tell constrained specialisations apart, so its page for this one lists the other families' stages
/// too.
template <GraphMethod Method>
struct Stages<Method> {
  using Edges = decltype(Method::graph);  ///< The method's edge rule.

  /// Checked samples, ready for the search.
  struct Prepared {
    detail::DistinctRows distinct;  ///< The samples without their exact copies.
    bool is_rough;                  ///< Whether the input had only a float's digits.
  };

  /// The embedded pieces, before they are laid out.
  struct Solved {
    detail::DistinctRows distinct;        ///< The rows that were embedded, with any near copies merged too.
    std::optional<Index> neighbors = {};  ///< The count that was chosen for the rule, if one was.
    detail::EmbeddedGraph graph = {};     ///< Each piece's embedding, and the repairs that were made.
  };

  /// The least count of neighbours that the method can work with: 1 unless it says otherwise.
  static Index fewest_neighbors([[maybe_unused]] const Method& method) {
    if constexpr (requires { method.fewest_neighbors(); }) return method.fewest_neighbors();
    return 1;
  }

  /// The method's edge rule, with `neighbors` if there is such a count and the rule leaves its own open.
  static Edges edges_with(const Method& method, std::optional<Index> neighbors) {
    return neighbors ? with_default_neighbors(method.graph, *neighbors) : method.graph;
  }

  /// Checks the samples and the options, and sets copies of rows aside.
  static Prepared prepare(const Method& method, std::span<const Input> views, Job& job) {
    const Samples all = detail::checked_samples(method, views.front(), job);
    detail::check_meaning(Method::geometry, method.pieces, all, job.method());
    if constexpr (requires { method.graph.check_rows(all.rows()); }) method.graph.check_rows(all.rows());
    if constexpr (requires { method.graph.fixed_neighbors(); }) {
      if (const Index fewest = fewest_neighbors(method); method.graph.fixed_neighbors().value_or(fewest) < fewest) {
        refuse("neighbors is ", method.graph.fixed_neighbors().value_or(0), "; ", job.method(), " needs at least ",
               fewest, " for ", method.dimensions, " dimensions");
      }
    }
    detail::DistinctRows distinct = detail::without_exact_copies(all, job);
    detail::Questions::of(method).check(all.rows(), distinct.samples.rows());
    if constexpr (requires { method.check(all, job); }) method.check(distinct.samples, job);
    return {std::move(distinct), views.front().data.came_as_floats()};
  }

  /// The count of neighbours to start from, or nothing if the default serves. Methods that fit tangent planes, and so
  /// need several neighbours, also need patches that outgrow the noise.
  static std::optional<Index> first_count(const Method& method, const Samples& samples, const Job& job) {
    Index count = std::max(fewest_neighbors(method), Neighborhood::default_neighbors);
    if (Method::geometry == Geometry::patches && fewest_neighbors(method) > 1) {
      count = detail::neighbors_above_noise(samples, count, method.dimensions, job);
    }
    return count > Neighborhood::default_neighbors ? std::optional(count) : std::nullopt;
  }

  /// Builds and repairs the graph, and embeds each piece. An open count of neighbours is raised if it is too low.
  static Solved solve(const Method& method, const Prepared& prepared, Job& job) {
    const bool open = leaves_count_open(method.graph) && prepared.distinct.samples.has_all_distances();
    const auto embed = [&](const Piece& piece) { return method.embed(piece); };
    detail::SplitPlan plan{method.dimensions, Method::geometry,  method.pieces, embed,
                           Axes::leading,     prepared.is_rough, open,          open};
    if constexpr (requires { plan.axes = method.axes; }) plan.axes = method.axes;
    if constexpr (requires { method.graph.search; }) {
      if (method.graph.search == Search::exact) plan.repair_search = Search::exact;
    }
    if constexpr (requires { method.graph.fixed_neighbors(); })
      plan.tests_folds = open || method.graph.fixed_neighbors().value_or(100) < 100;

    Solved solved{prepared.distinct};
    job.stage("neighbors");
    if (open) solved.neighbors = first_count(method, solved.distinct.samples, job);
    for (int retries = 0, merges = 0;;) {
      job.stage("neighbors");
      Neighbors neighbors = edges_with(method, solved.neighbors)(Finder(solved.distinct.samples, job));
      job.stage("graph");
      check_neighbors(neighbors, solved.distinct.samples.rows());
      plan.is_rough = prepared.is_rough || solved.distinct.samples.space().has_approximated();
      Partition found = connected_pieces(neighbors);
      if (auto fewer =
              open && merges++ == 0 ? without_near_copies(solved.distinct, neighbors, found, job) : std::nullopt) {
        solved.distinct = std::move(*fewer);
        solved.neighbors = first_count(method, solved.distinct.samples, job);
        continue;
      }
      job.report().annotations = answer(detail::Questions::of(method), plan, solved.distinct, neighbors, found, job);
      job.stage("graph");
      solved.graph = embed_graph(plan, solved.distinct, std::move(neighbors), std::move(found), job);
      if (open && solved.graph.is_underdetermined() && retries++ < 3) {
        solved.neighbors = solved.graph.neighbors * 3 / 2;
        continue;
      }
      if (solved.neighbors) job.chose("neighbors", text(*solved.neighbors));
      if (retries > 0)
        job.note(text("the default neighbors did not fix the embedding, so ", solved.graph.neighbors, " were used"));
      report_graph(solved.graph, open, job);
      return solved;
    }
  }

  /// Lays the pieces out together, and keeps what new samples need.
  static Placement place(const Method& method, const Prepared& /*prepared*/, Solved solved, Job& job) {
    constexpr bool keeps_units = Method::geometry == Geometry::path_lengths;
    detail::EmbeddedGraph& graph = solved.graph;
    std::vector<double> eigenvalues = graph.pieces.front().eigenvalues;
    graph.pieces.front().eigenvalues.resize(graph.pieces.front().scales.size());
    const auto pieces = std::make_shared<const std::vector<PieceEmbedding>>(std::move(graph.pieces));
    const detail::Atlas atlas{std::make_shared<const detail::Addresses>(std::move(graph.addresses)), pieces,
                              keeps_units, lay_out(*pieces, method.dimensions, keeps_units, graph.bearings, job),
                              solved.distinct.same_within};
    // A new sample's edges cannot be tested, so it gets only as many as crossed no fold.
    const std::optional<Index> count = graph.crossing_edges > 0 ? graph.safe_neighbors : solved.neighbors;
    const auto mapping = std::make_shared<detail::GraphMapping<Edges>>(
        solved.distinct.samples.kept(Method::geometry == Geometry::patches, job),
        for_new_samples(edges_with(method, count)), atlas);
    return {atlas.embedding(job), {mapping}, std::move(eigenvalues), pieces->front().diagnostics};
  }
};

}  // namespace eigenweave
