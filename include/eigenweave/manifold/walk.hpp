#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <eigenweave/manifold/piece.hpp>
#include <eigenweave/manifold/saved_rules.hpp>
#include <eigenweave/neighbors/space.hpp>
#include <eigenweave/solve/leading_pairs.hpp>
#include <eigenweave/solve/sparse_problems.hpp>

// From a kernel on a piece's edges to the modes of its random walk.

namespace eigenweave {

/// A symmetric kernel on a piece's edges.
template <WeightRule Weights = HeatKernel>
struct Affinities {
  Graph edges;                   ///< The weights between different vertices.
  std::vector<double> diagonal;  ///< Each vertex's affinity to itself: 1, unless the input gave the affinities.
  std::vector<double> reaches;   ///< Each vertex's distance to its farthest neighbour.
  Weights rule;                  ///< What weighed the edges, and will weigh those of new samples.
};

namespace detail {

[[noreturn]] inline void refuse_vanishing_weights() {
  refuse(
      "some edges' weights vanish beside the rest, so the graph falls apart; use a larger width or the default kernel");
}

/// The slowest modes, or the slowest independent ones among four times as many, and failing that twelve times.
inline Eigenpairs chosen_modes(const Piece& piece, SparsePencil pencil) {
  const Index wanted = piece.dimensions;
  const double tolerance = piece.is_rough ? 1e-6 : 1e-8;
  if (piece.border != nullptr) {
    return without_spare_vectors(
        piece.border->solve(std::move(pencil), {.count = piece.job.with_spares(wanted), .tolerance = tolerance},
                            piece.job),
        wanted);
  }
  if (piece.axes == Axes::leading || wanted == 1 || piece.size() < 100) {
    Eigenpairs pairs = without_spare_vectors(
        solve(std::move(pencil), {.count = piece.job.with_spares(wanted), .tolerance = tolerance}, piece.job), wanted);
    note_harmonics(pairs.vectors, piece.job);
    return pairs;
  }
  Eigenpairs all;
  std::vector<Vertex> kept;
  for (Index count = 4 * wanted; std::ssize(kept) < wanted && count <= 12 * wanted; count *= 3) {
    all = solve(pencil, {.count = piece.job.with_spares(count), .tolerance = tolerance}, piece.job);
    kept = independent_modes(all, wanted, piece.job);
  }
  if (std::ssize(kept) < wanted) {
    piece.job.note(text("only ", kept.size(), " of the first ", all.values.size(),
                        " modes are independent, so the later axes are harmonics"));
  }
  for (Vertex mode = 1; std::ssize(kept) < wanted; ++mode) {
    if (std::find(kept.begin(), kept.end(), mode) == kept.end()) kept.push_back(mode);
  }
  std::vector<double> numbers;
  for (const Vertex mode : kept) numbers.push_back(mode + 1);
  piece.job.measured("modes", numbers);
  for (Vertex mode = *std::max_element(kept.begin(), kept.end()) + 1; mode < all.vectors.cols(); ++mode)
    kept.push_back(mode);
  return leading_pairs(all, kept, wanted, piece.job.with_spares(0));
}

/// Nystrom's formula: one step of the walk from a new sample, and then that step undone.
template <WeightRule Weights>
class Nystrom final : public Extension {
 public:
  Nystrom(Weights rule, std::vector<double> reaches, std::vector<double> attraction, std::vector<double> stretches)
      : rule_(std::move(rule)),
        reaches_(std::move(reaches)),
        attraction_(std::move(attraction)),
        stretches_(std::move(stretches)) {}

  Array<double> extend(const Arrivals& arrivals, ConstView vectors) const override {
    const Job& job = arrivals.find.job();
    const bool given = arrivals.find.candidates().kind() == InputKind::affinities;
    Lists steps = Neighbors(arrivals.to_vertices).known_to_be<Order::any>();
    job.parallel_for(steps.rows(), 256, [&](Range range) {
      for (Index i = range.begin; i < range.end; ++i) {
        const std::span<double> weights = steps.values_of(i);
        const double reach = weights.back();
        const Vertex* to = steps.columns_of(i).data();
        for (double& weight : weights) {
          const Edge edge{weight, reach, reaches_[*to]};
          weight = (given ? GivenAffinity{}(edge) : rule_(edge)) * attraction_[*to++];
        }
        const double sum = sum_of(weights);
        for (double& weight : weights) weight = sum > 0 ? weight / sum : 0;
        if (!(sum > 0)) weights.front() = 1;  // The limit for a sample far beyond the kernel's width.
      }
    });
    Array<double> entries(steps.rows(), vectors.cols);
    multiply(steps, vectors, entries, job);
    scale_columns(entries, stretches_);
    return entries;
  }

  void save(Archive& archive) const override {
    archive.put("extension", "nystrom");
    save_weights(archive, rule_);
    archive.put_list("reaches", reaches_);
    archive.put_list("attraction", attraction_);
    archive.put_list("stretches", stretches_);
  }

  static std::shared_ptr<const Extension> restore(Weights rule, const Archive& archive, ConstView vectors) {
    return std::make_shared<Nystrom>(std::move(rule), archive.list<double>("reaches", vectors.rows),
                                     archive.list<double>("attraction", vectors.rows),
                                     archive.list<double>("stretches", vectors.cols));
  }

 private:
  Weights rule_;
  std::vector<double> reaches_;
  std::vector<double> attraction_;
  std::vector<double> stretches_;
};

}  // namespace detail

/// The rule's weights on the piece's edges, or the input's own if it is a matrix of affinities.
template <WeightRule Weights>
Affinities<Weights> affinities_of(const Piece& piece, const Weights& weights) {
  piece.job.stage("graph");
  Affinities<Weights> kernel{
      {}, std::vector<double>(piece.size(), 1), piece.completed(reaches_of(piece.neighbors)), weights};
  const auto weighed = [&](const auto& rule) {
    return weigh(either_way(piece.neighbors, piece.neighbors, piece.job), kernel.reaches, kernel.reaches, rule,
                 piece.job);
  };
  if (piece.samples.kind() == InputKind::affinities) {
    bool is_default = false;
    if constexpr (std::is_same_v<Weights, HeatKernel>) is_default = !weights.width;
    if (!is_default) {
      refuse("the input gives the affinities, so a kernel's width or weight rule has no meaning; leave it out");
    }
    kernel.edges = weighed(GivenAffinity{});
    piece.job.parallel_for(piece.size(), 4096, [&](Range range) {
      for (Index i = range.begin; i < range.end; ++i)
        kernel.diagonal[i] = piece.samples.space().self_affinity(piece.rows[i]);
    });
  } else {
    kernel.edges = weighed(weights);
  }
  if (const double unit = 1 / detail::normalizing_factor(piece.largest(kernel.edges.values)); unit > 1e290) {
    piece.job.note(text("the weights were divided by ", unit, ", so that their sums do not overflow"));
    scale(as_column(kernel.edges.values), 1 / unit);
    scale(as_column(kernel.diagonal), 1 / unit);
  }
  if (least_of(piece.degrees(kernel.edges)) < std::numeric_limits<double>::min()) detail::refuse_vanishing_weights();
  return kernel;
}

/// The slowest modes of the random walk on the kernel: the smallest pairs of L v = lambda D v after the constant, with
/// v' D v = 1, where D holds `degrees`. New samples follow Nystrom's formula; their edge to vertex j is weighted by the
/// kernel's rule times attraction[j].
template <WeightRule Weights>
PieceEmbedding walk_modes(const Piece& piece, Affinities<Weights> kernel, std::vector<double> degrees,
                          std::vector<double> attraction) {
  SparsePencil pencil{laplacian(kernel.edges, piece.job), std::move(degrees)};
  kernel.edges = {};
  piece.job.stage("solve");
  Eigenpairs pairs = detail::chosen_modes(piece, std::move(pencil));
  if (pairs.values.front() < 1e-13) {
    if (piece.samples.kind() != InputKind::affinities) detail::refuse_vanishing_weights();
    piece.job.note("the affinities barely join some parts of the graph, so the first axes only tell those parts apart");
  }
  // Undoing a step that nearly wipes a mode out would blow it up, so such a mode is only interpolated.
  const std::vector<double> rates(pairs.values.begin(), pairs.values.begin() + pairs.vectors.cols());
  std::vector<double> stretches;
  for (const double value : rates) stretches.push_back(std::abs(1 - value) > 0.2 ? 1 / (1 - value) : 1);
  return {std::move(pairs.vectors),
          pairs.values,
          std::vector<double>(rates.size(), 1),
          std::make_shared<detail::Nystrom<Weights>>(std::move(kernel.rule), std::move(kernel.reaches),
                                                     std::move(attraction), std::move(stretches)),
          std::move(pairs.diagnostics),
          false,
          rates};
}

}  // namespace eigenweave
