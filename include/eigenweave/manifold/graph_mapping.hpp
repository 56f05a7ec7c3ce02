#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <eigenweave/manifold/atlas.hpp>
#include <eigenweave/manifold/saved_rules.hpp>
#include <eigenweave/stages/road.hpp>

namespace eigenweave::detail {

/// The mapping of a graph method, whatever its edge rule.
class AtlasMapping : public Mapping {
 public:
  Index axes() const override { return atlas_.axes(); }
  Index width() const override { return training_.width(); }

  std::vector<double> distances_of(const Input& samples, const Data& /*embedding*/, Job& job) const override {
    return distances_to_nearest(training_.admit(samples, job), training_, job);
  }

  void sign_axes(std::span<const double> signs) override {
    scale_columns(atlas_.layout.factors, signs);
    scale_columns(atlas_.layout.offsets, signs);
  }

  /// The same fit with each axis scaled by a new function of its eigenvalue.
  Placement rescaled(FunctionRef<double(double)> scale_of_eigenvalue) const {
    const Job job;
    const auto pieces = std::make_shared<std::vector<PieceEmbedding>>(*atlas_.pieces);
    for (PieceEmbedding& piece : *pieces) {
      std::transform(piece.eigenvalues.begin(), piece.eigenvalues.end(), piece.scales.begin(), scale_of_eigenvalue);
    }
    Atlas atlas = atlas_;
    atlas.pieces = pieces;
    atlas.layout = lay_out(*pieces, axes(), atlas.keeps_units, atlas_.layout.bearings, job);
    Placement placed{atlas.embedding(job), {with_atlas(atlas)}};
    placed.mappings.front()->set_intake(intake());
    detail::sign_axes(placed);
    return placed;
  }

 protected:
  /// `training` holds the distinct rows.
  AtlasMapping(Samples training, Atlas atlas) : training_(std::move(training)), atlas_(std::move(atlas)) {}

  const Samples& training() const { return training_; }
  const Atlas& atlas() const { return atlas_; }

 private:
  virtual std::shared_ptr<Mapping> with_atlas(Atlas atlas) const = 0;

  Samples training_;
  Atlas atlas_;
};

template <EdgeRule Edges>
class GraphMapping final : public AtlasMapping {
 public:
  GraphMapping(Samples training, Edges edges, Atlas atlas)
      : AtlasMapping(std::move(training), std::move(atlas)), edges_(std::move(edges)) {}

  Array<double> coordinates_of(const Input& samples, Job& job) const override {
    job.stage("neighbors");
    const Samples queries = training().admit(samples, job);
    const Finder find(queries, training(), job);
    return atlas().admit(find, edges_(find));
  }

  Annotations annotations_of(const Input& samples, const Annotations& known, Job& job) const override {
    const Samples queries = training().admit(samples, job);
    const Finder find(queries, training(), job);
    return atlas().annotate(find, edges_(find), known);
  }

  void save(Archive& archive) const override {
    Archive samples;
    training().save(samples);
    archive.put("kind", "graph");
    archive.put_part("training", samples);
    save_edges(archive, edges_);
    atlas().save(archive);
  }

 private:
  std::shared_ptr<Mapping> with_atlas(Atlas atlas) const override {
    return std::make_shared<GraphMapping>(training(), edges_, std::move(atlas));
  }

  Edges edges_;
};

}  // namespace eigenweave::detail
