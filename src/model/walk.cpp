#include <cmath>
#include <numeric>

#include <eigenweave/algebra/dense.hpp>

#include "model/extensions.hpp"
#include "neighbors/space.hpp"

namespace eigenweave {
namespace {

constexpr double rounding_level = 1e-13;

// Samples present an affinity as the reciprocal of a distance.
struct GivenAffinity {
  double operator()(const Edge& edge) const { return 1 / edge.distance; }
};

struct Nystrom final : Extension {
  std::function<double(const Edge&)> rule;
  std::vector<double> reaches;
  std::vector<double> attraction;
  std::vector<double> stretches;  // Of each vector, undoing one step of the walk.

  Array<double> extend(const Arrivals& arrivals, ConstView vectors) const override {
    Lists steps = Neighbors(arrivals.to_vertices).known_to_be<Order::any>();
    const std::vector<double> own_reaches = reaches_of(arrivals.to_vertices);
    arrivals.find.job().parallel_for(steps.rows(), 256, [&](Range range) {
      for (Index i = range.begin; i < range.end; ++i) {
        for (Index at = steps.starts[i]; at < steps.starts[i + 1]; ++at) {
          const Vertex to = steps.columns[at];
          steps.values[at] = rule(Edge{steps.values[at], own_reaches[i], reaches[to]}) * attraction[to];
        }
        const std::span<double> weights = steps.values_of(i);
        const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
        for (double& weight : weights) weight = sum > 0 ? weight / sum : 0;
        if (!(sum > 0)) weights.front() = 1;  // The limit for a sample far beyond the kernel's width.
      }
    });
    Array<double> entries(steps.rows(), vectors.cols);
    multiply(steps, vectors, entries, arrivals.find.job());
    scale_columns(entries, stretches);
    return entries;
  }

  void save(Archive& archive) const override {
    archive.put("extension", "nystrom");
    if (const auto* heat = rule.target<HeatKernel>()) {
      archive.put("weights", "heat");
      if (heat->width) archive.put_number("width", *heat->width);
    } else if (rule.target<BinaryWeight>() != nullptr) {
      archive.put("weights", "binary");
    } else if (rule.target<GivenAffinity>() != nullptr) {
      archive.put("weights", "given");
    } else {
      refuse("a model fitted with your own weight rule cannot be saved; fit on the affinities instead");
    }
    archive.put_list("reaches", reaches);
    archive.put_list("attraction", attraction);
    archive.put_list("stretches", stretches);
  }
};

[[noreturn]] void refuse_vanishing_weights() {
  refuse(
      "some edges' weights vanish beside the rest, so the graph falls apart; use a larger width or the default kernel");
}

}  // namespace

std::shared_ptr<const Extension> detail::restore_nystrom(const Archive& archive, ConstView vectors) {
  auto nystrom = std::make_shared<Nystrom>();
  const std::string& weights = archive.text("weights");
  if (weights == "heat")
    nystrom->rule = HeatKernel{archive.has("width") ? std::optional(archive.number("width")) : std::nullopt};
  if (weights == "binary") nystrom->rule = BinaryWeight{};
  if (weights == "given") nystrom->rule = GivenAffinity{};
  Archive::expect(nystrom->rule != nullptr, "weights");
  nystrom->reaches = archive.list<double>("reaches", vectors.rows);
  nystrom->attraction = archive.list<double>("attraction", vectors.rows);
  nystrom->stretches = archive.list<double>("stretches", vectors.cols);
  return nystrom;
}

Affinities detail::given_affinities(const Piece& piece) {
  Affinities kernel =
      checked_affinities(piece, weigh(piece.neighbors, piece.neighbors, GivenAffinity{}, piece.job), GivenAffinity{});
  std::ranges::transform(piece.rows, kernel.diagonal.begin(),
                         [&](Vertex row) { return piece.samples.space().self_affinity(row); });
  return kernel;
}

Affinities detail::checked_affinities(const Piece& piece, Graph edges, std::function<double(const Edge&)> rule) {
  for (Index i = 0; i < edges.rows(); ++i) {
    if (std::ranges::all_of(edges.values_of(i), [](double weight) { return !std::isnormal(weight); }))
      refuse_vanishing_weights();
  }
  return {std::move(edges), std::vector<double>(piece.size(), 1), reaches_of(piece.neighbors), std::move(rule)};
}

PieceEmbedding walk_modes(const Piece& piece, Affinities kernel, std::vector<double> degrees,
                          std::vector<double> attraction) {
  SparsePencil pencil{laplacian(kernel.edges, piece.job), std::move(degrees)};
  kernel.edges = {};
  piece.job.stage("solve");
  Eigenpairs pairs = solve(std::move(pencil), {piece.dimensions}, piece.job);
  piece.job.report().solver = pairs.diagnostics;
  if (pairs.values.front() < rounding_level) {
    if (piece.samples.kind() != InputKind::affinities) refuse_vanishing_weights();
    piece.job.note("the affinities barely join some parts of the graph, so the first axes only tell those parts apart");
  }

  auto nystrom = std::make_shared<Nystrom>();
  nystrom->rule = std::move(kernel.rule);
  nystrom->reaches = std::move(kernel.reaches);
  nystrom->attraction = std::move(attraction);
  // Undoing a step that nearly wipes a mode out would blow it up, so such a mode is only interpolated.
  for (const double value : pairs.values) nystrom->stretches.push_back(std::abs(1 - value) > 0.2 ? 1 / (1 - value) : 1);
  const std::vector<double> scales(pairs.values.size(), 1);
  return {std::move(pairs.vectors), std::move(pairs.values), scales, std::move(nystrom)};
}

}  // namespace eigenweave
