#include <eigenweave/model/graph_fit.hpp>

#include <numeric>

#include <eigenweave/graph/pieces.hpp>

#include "model/diagnosis.hpp"
#include "model/graph_mapping.hpp"

namespace eigenweave {
namespace {

constexpr int most_retries = 3;

void check_meaning(const GraphPlan& plan, const Samples& samples, std::string_view method) {
  if (samples.has_all_distances()) return;
  if (plan.geometry == Geometry::patches) {
    refuse(method, " needs the distances among each sample's neighbors, which a graph of ", name_of(samples.kind()),
           " lacks; give features or all distances");
  }
  if (plan.geometry == Geometry::path_lengths && samples.kind() == InputKind::affinities) {
    refuse(method, " needs distances, and the input is affinities; use diffusion or laplacian");
  }
  if (plan.pieces == Pieces::bridge)
    refuse("a given graph has no distances between its pieces, so they cannot be bridged");
}

AnyEdgeRule checked_edges(const GraphPlan& plan, Index rows, Job& job) {
  const auto* given = plan.edges.target<Neighborhood>();
  if (given == nullptr) return plan.edges;
  given->check(rows);
  if (given->neighbors.value_or(plan.fewest_neighbors) < plan.fewest_neighbors) {
    refuse("neighbors is ", *given->neighbors, "; ", job.report().method, " needs at least ", plan.fewest_neighbors,
           " for ", plan.dimensions, " dimensions");
  }
  Neighborhood rule = *given;
  if (!rule.neighbors && !rule.radius && plan.fewest_neighbors > Neighborhood::default_neighbors) {
    rule.neighbors = plan.fewest_neighbors;
    job.chose("neighbors", std::to_string(plan.fewest_neighbors));
  }
  return rule;
}

// New samples are always searched for as by default, so that a saved model behaves as the one that was fitted.
AnyEdgeRule for_new_samples(AnyEdgeRule edges) {
  if (auto* neighborhood = edges.target<Neighborhood>()) neighborhood->search = Search::automatic;
  return edges;
}

// Copies would fill each other's neighbourhoods.
Samples distinct_rows(const Samples& all, std::vector<Vertex>& distinct_of_row, Job& job) {
  distinct_of_row = all.first_copies(job);
  std::vector<Vertex> firsts;
  for (Vertex row = 0; row < all.rows(); ++row) {
    const Vertex first = distinct_of_row[row];
    distinct_of_row[row] = first == row ? static_cast<Vertex>(firsts.size()) : distinct_of_row[first];
    if (first == row) firsts.push_back(row);
  }
  if (firsts.size() == 1) detail::refuse_equal_rows(all.rows());
  if (std::ssize(firsts) == all.rows()) return all;
  job.note(text(all.rows() - std::ssize(firsts), " of the rows repeat earlier ones, and get their coordinates"));
  return all.select(firsts, job);
}

void check_edges(const Neighbors& neighbors, Index rows) {
  bool sound = neighbors.rows() == rows && neighbors.cols == rows;
  for (Vertex row = 0; sound && row < rows; ++row) {
    const auto is_other_row = [&](Vertex column) { return column >= 0 && column < rows && column != row; };
    sound = std::ranges::all_of(neighbors.columns_of(row), is_other_row) &&
            std::ranges::is_sorted(neighbors.values_of(row));
  }
  if (!sound) refuse("the edge rule must list, for each of the ", rows, " rows, other rows, nearest first");
  if (neighbors.entries() == 0) refuse("the graph has no edges; use a larger radius");
  if (std::isinf(std::ranges::max(neighbors.values))) refuse("some distances overflow; rescale the input");
}

// Reports the pieces as found, and returns those to embed.
Partition settle_pieces(const GraphPlan& plan, const Samples& samples, std::span<const Vertex> distinct_of_row,
                        Neighbors& neighbors, Job& job) {
  Partition pieces = connected_pieces(neighbors);
  job.report().pieces = pieces.parts();
  job.report().piece_of_row.clear();
  if (pieces.parts() == 1) return pieces;
  for (const Vertex distinct : distinct_of_row) job.report().piece_of_row.push_back(pieces.part_of_row[distinct]);
  const std::string found = text("the graph has ", pieces.parts(), " pieces, the largest with ", pieces.sizes[0],
                                 " of ", samples.rows(), " distinct rows");
  if (plan.pieces == Pieces::error) refuse(found, "; use more neighbors, or let pieces be bridge or separate");
  const bool bridges_by_default = plan.geometry == Geometry::path_lengths && samples.has_all_distances();
  if (plan.pieces == Pieces::separate || (plan.pieces == Pieces::automatic && !bridges_by_default)) {
    job.note(found + "; each is embedded alone, and the distances between them mean nothing");
    return pieces;
  }
  job.note(found + "; the shortest edges that span them were added");
  neighbors = bridge_pieces(samples, neighbors, job);
  return {std::vector<Vertex>(samples.rows(), 0), {samples.rows()}};
}

std::vector<PieceEmbedding> embed_pieces(const GraphPlan& plan, const Samples& samples, Neighbors neighbors,
                                         const Partition& partition, std::vector<Vertex>& vertex_of_distinct,
                                         Job& job) {
  std::vector<std::vector<Vertex>> rows_of_piece(partition.parts());
  vertex_of_distinct.resize(samples.rows());
  for (const Vertex row : breadth_first_order(neighbors)) {
    std::vector<Vertex>& rows = rows_of_piece[partition.part_of_row[row]];
    vertex_of_distinct[row] = static_cast<Vertex>(rows.size());
    rows.push_back(row);
  }
  std::vector<Neighbors> edges_of_piece;
  for (const auto& rows : rows_of_piece)
    edges_of_piece.push_back(renumbered(neighbors, rows, vertex_of_distinct, job).known_to_be<Order::nearest_first>());
  neighbors = {};

  std::vector<PieceEmbedding> pieces(partition.parts());
  std::vector<Index> opened(partition.parts(), 0);
  const auto embed = [&](Index number, Job& own) {
    const std::vector<Vertex>& rows = rows_of_piece[number];
    Neighbors edges = std::move(edges_of_piece[number]);
    if (rows.size() == 1) {
      pieces[number].vectors = Array<double>(1, 0);
      return;
    }
    if (plan.geometry == Geometry::patches) opened[number] = open_closed_groups(samples, rows, edges, own);
    pieces[number] = plan.embed({samples, rows, edges, std::min(plan.dimensions, std::ssize(rows) - 1), own});
  };
  // The largest piece speaks for the fit. Small ones are not worth several threads each, so they run side by side.
  embed(0, job);
  if (partition.parts() > 1) job.stage("other pieces");
  const Index large =
      std::max<Index>(1, std::ranges::count_if(partition.sizes, [](Index size) { return size > 2000; }));
  const auto embed_aside = [&](Index number) {
    Job aside = job.aside();
    embed(number, aside);
  };
  for (Index number = 1; number < large; ++number) embed_aside(number);
  job.tracked_for(partition.parts() - large, 1, [&](Range range) { embed_aside(large + range.begin); });

  if (const Index groups = std::reduce(opened.begin(), opened.end()); groups > 0) {
    job.note(text(groups, " groups of rows had no neighbors outside themselves, and were given some"));
  }
  return pieces;
}

std::vector<PieceEmbedding> embed_graph(const GraphPlan& plan, const Samples& samples, const AnyEdgeRule& edges,
                                        detail::Addresses& addresses, Job& job) {
  job.stage("neighbors");
  Neighbors neighbors = edges(Finder(samples, job));
  job.stage("graph");
  check_edges(neighbors, samples.rows());
  const Partition partition = settle_pieces(plan, samples, addresses.distinct_of_row, neighbors, job);
  addresses.piece_of_distinct = partition.part_of_row;
  return embed_pieces(plan, samples, std::move(neighbors), partition, addresses.vertex_of_distinct, job);
}

bool has_default_count(const GraphPlan& plan) {
  const auto* rule = plan.edges.target<Neighborhood>();
  return rule != nullptr && !rule->neighbors && !rule->radius;
}

bool is_underdetermined(std::span<const PieceEmbedding> pieces) {
  return std::ranges::any_of(pieces, &PieceEmbedding::underdetermined);
}

void diagnose_pieces(std::span<const PieceEmbedding> pieces, Job& job) {
  if (is_underdetermined(pieces))
    job.note("the patches overlap too little to fix the embedding, so parts of it are arbitrary; use more neighbors");
  const Index collapsed = std::ranges::count_if(pieces.subspan(1), [](const PieceEmbedding& piece) {
    return !piece.scales.empty() && piece.scales.front() == 0;
  });
  if (collapsed > 0) job.note(text(collapsed, " small pieces have no positive eigenvalue, and are one point each"));
  detail::diagnose_concentration(pieces[0].vectors, "outliers, or need more neighbors", job);
}

}  // namespace

Fitted fit_on_graph(const GraphPlan& plan, const Input& input, Job& job) {
  job.stage("input");
  const Samples all = plan.standardize ? Samples::standardized(input, job) : Samples(input, job);
  detail::check_dimensions(plan.dimensions, all.rows());
  check_meaning(plan, all, job.report().method);
  AnyEdgeRule edges = checked_edges(plan, all.rows(), job);
  detail::Addresses addresses;
  const Samples samples = distinct_rows(all, addresses.distinct_of_row, job);
  plan.check(samples);
  detail::diagnose_input(input, plan.standardize, job);

  const std::vector<std::string> notes_on_input = job.report().notes;
  std::vector<PieceEmbedding> pieces = embed_graph(plan, samples, edges, addresses, job);
  for (int retry = 0; retry < most_retries && is_underdetermined(pieces) && has_default_count(plan); ++retry) {
    std::optional<Index>& count = edges.target<Neighborhood>()->neighbors;
    count = count.value_or(Neighborhood::default_neighbors) * 3 / 2;
    job.report().notes = notes_on_input;
    job.note(text("the default neighbors did not fix the embedding, so ", *count, " were used"));
    pieces = embed_graph(plan, samples, edges, addresses, job);
  }

  job.stage("model");
  job.report().eigenvalues = pieces[0].eigenvalues;
  diagnose_pieces(pieces, job);
  const auto mapping = std::make_shared<detail::GraphMapping>(
      samples.kept(plan.geometry == Geometry::patches, job), for_new_samples(edges), std::move(addresses),
      std::move(pieces), plan.dimensions, plan.geometry == Geometry::path_lengths);
  Array<double> embedding = mapping->embedding();
  detail::diagnose_axes(embedding, job);
  return {std::move(embedding), mapping, job.finish()};
}

Fitted rescale_axes(const Fitted& fitted, FunctionRef<double(double)> scale_of_eigenvalue) {
  const auto* mapping = dynamic_cast<const detail::GraphMapping*>(fitted.mapping.get());
  if (mapping == nullptr) refuse("only a graph method's axes can be rescaled; this is ", fitted.report.method);
  const auto rescaled = mapping->rescaled(scale_of_eigenvalue);
  return {rescaled->embedding(), rescaled, fitted.report};
}

}  // namespace eigenweave
