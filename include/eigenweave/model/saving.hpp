#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <eigenweave/linear/projection.hpp>
#include <eigenweave/manifold/alignment.hpp>
#include <eigenweave/manifold/graph_mapping.hpp>
#include <eigenweave/manifold/path_extensions.hpp>
#include <eigenweave/manifold/walk.hpp>
#include <eigenweave/scaling/given_kernel.hpp>
#include <eigenweave/scaling/kernel_mapping.hpp>
#include <eigenweave/stress/stress_mapping.hpp>
#include <eigenweave/views/view_map.hpp>

// Fitted models to archives and back, for every version of the format.

namespace eigenweave {

namespace detail {

inline std::string view_entry(Index view) {
  return view == 0 ? "query" : view == 1 ? "reference" : text("view ", view + 1);
}

/// Where a model keeps how a view's samples were given.
inline std::string intake_entry(Index view, Index views) {
  return text("input/", views == 1 ? "samples" : view_entry(view));
}

inline void restore_intake(Mapping& mapping, const Archive& part) {
  mapping.set_intake({part.has("columns") ? part.names("columns") : std::vector<std::string>(),
                      Preparation::restore(part.part("preparation"))});
}

inline PieceEmbedding restore_piece(const Archive& archive, Index axes, const OwnRules& own) {
  const ConstView vectors = archive.matrix<double>("vectors").view;
  Archive::expect(vectors.rows > 0 && vectors.cols <= axes, "vectors");
  PieceEmbedding piece{Array<double>(vectors), archive.list<double>("eigenvalues", vectors.cols),
                       archive.list<double>("scales", vectors.cols)};
  if (vectors.cols == 0) return piece;
  const std::string& kind = archive.text("extension");
  if (kind == "reconstruction") {
    piece.extension = std::make_shared<Reconstruction>(archive.number("ridge"));
  } else if (kind == "paths") {
    piece.extension =
        archive.has("table") ? LandmarkPaths::restore(archive, vectors) : AllPaths::restore(archive, vectors);
  } else {
    Archive::expect(kind == "nystrom", "extension");
    piece.extension = with_saved_weights(archive, own, [&]<class Weights>(const Weights& rule) {
      return Nystrom<Weights>::restore(rule, archive, vectors);
    });
  }
  return piece;
}

inline Atlas restore_atlas(const Archive& archive, Index rows, Index axes, const OwnRules& own) {
  const Index count = archive.count("piece_count", rows);
  Archive::expect(count > 0, "piece_count");
  const auto pieces = std::make_shared<std::vector<PieceEmbedding>>();
  for (Index i = 0; i < count; ++i) pieces->push_back(restore_piece(archive.part(text("pieces/", i)), axes, own));
  Addresses addresses{archive.vertices("distinct_of_row", rows), archive.vertices("piece_of_distinct", count, rows),
                      archive.vertices("vertex_of_distinct", rows, rows)};
  bool inside = true;
  for (Index row = 0; row < rows; ++row) {
    inside = inside && addresses.vertex_of_distinct[row] < (*pieces)[addresses.piece_of_distinct[row]].vectors.rows();
  }
  Archive::expect(inside, "vertex_of_distinct");

  Atlas atlas{std::make_shared<Addresses>(std::move(addresses)), pieces, archive.count("keeps_units", 1) == 1, {}};
  if (archive.has("layout/factors")) {
    atlas.layout = {Array<double>(archive.matrix<double>("layout/factors", count, axes).view),
                    Array<double>(archive.matrix<double>("layout/offsets", count, axes).view)};
    const ConstView directions = archive.matrix<double>("layout/directions").view;
    const bool fits = directions.rows == count && directions.cols > 0 && directions.cols <= std::min<Index>(2, axes);
    Archive::expect((fits && all_finite(directions)) || directions.rows + directions.cols == 0, "layout/directions");
    atlas.layout.bearings = {
        Array<double>(directions),
        Array<double>(archive.matrix<double>("layout/signs", directions.rows, directions.cols).view)};
    atlas.same_within = archive.number("same_within");
  } else {  // Version 1 left the layout to be made again.
    const Job job;
    atlas.layout = lay_out(*pieces, axes, atlas.keeps_units, {}, job);
    const std::vector<double> signs = column_signs(atlas.embedding(job));
    scale_columns(atlas.layout.factors, signs);
    scale_columns(atlas.layout.offsets, signs);
  }
  return atlas;
}

inline std::shared_ptr<Mapping> restore_mapping(const Archive& archive, Index axes, const OwnRules& own) {
  const std::string& kind = archive.text("kind");
  if (kind == "projection") return Projection::restore(archive);
  if (kind == "similarities") return SimilarityMapping::restore(archive, axes);
  const Samples training = restore_samples(archive.part("training"), own);
  if (kind == "stress") return StressMapping::restore(archive, training, axes);
  if (kind == "kernel") {
    return archive.text("kernel") == "gaussian" ? KernelMapping<GaussianKernel>::restore(archive, training, axes)
                                                : KernelMapping<InnerProductKernel>::restore(archive, training, axes);
  }
  Archive::expect(kind == "graph", "kind");
  return with_saved_edges(archive, own, [&]<class Edges>(const Edges& edges) -> std::shared_ptr<Mapping> {
    return std::make_shared<GraphMapping<Edges>>(training, edges, restore_atlas(archive, training.rows(), axes, own));
  });
}

}  // namespace detail

/// The model as a model file stores it.
inline Archive to_archive(const Fitted& fitted) {
  Archive archive;
  put_report(archive, fitted.report);
  for (Index view = 0; view < std::ssize(fitted.mappings); ++view) {
    const Intake& intake = fitted.mappings[view]->intake();
    const std::string entry = detail::intake_entry(view, std::ssize(fitted.mappings));
    archive.put_names(entry + "/columns", intake.column_names);
    archive.put_part(entry + "/preparation", intake.preparation.save());
  }
  if (fitted.mappings.size() == 1) {
    fitted.mappings.front()->save(archive);
    if (!archive.has("embedding")) archive.put_data("embedding", fitted.embedding);
    return archive;
  }
  archive.put("kind", "cross-view");
  if (!fitted.match_weights.empty()) archive.put_list("match_weights", fitted.match_weights);
  for (Index view = 0; view < std::ssize(fitted.mappings); ++view) {
    Archive part;
    fitted.mappings[view]->save(part);
    archive.put_part(detail::view_entry(view), part);
  }
  return archive;
}

/// Whether an archive is for restore_cross_view(), and not restore().
inline bool holds_cross_view_model(const Archive& archive) { return archive.text("kind") == "cross-view"; }

/// The single-view model that to_archive() stored. Throws InvalidInput if the archive is damaged or holds a cross-view
/// model.
inline Fitted restore(const Archive& archive, const OwnRules& own = {}) {
  if (holds_cross_view_model(archive))
    refuse("the model is of the kind 'cross-view', which is not a single-view model");
  if (archive.text("kind") == "gallery") refuse("the file holds a gallery, and not a model");
  const Data embedding = archive.data("embedding");
  Archive::expect(embedding.sparse() == nullptr && (embedding.rows() > 0 || archive.text("kind") == "projection") &&
                      embedding.cols() > 0,
                  "embedding");
  const std::shared_ptr<Mapping> mapping = detail::restore_mapping(archive, embedding.cols(), own);
  Archive::expect(mapping->axes() == embedding.cols(), "embedding");
  detail::restore_intake(*mapping, archive.part(detail::intake_entry(0, 1)));
  return {embedding, {mapping}, report_from(archive)};
}

/// The cross-view model that to_archive() stored. Throws InvalidInput if the archive is damaged or holds a single-view
/// model.
inline Fitted restore_cross_view(const Archive& archive, const OwnRules& own = {}) {
  if (!holds_cross_view_model(archive)) refuse("the model is of one view; a cross-view model is needed");
  Fitted fitted{{}, {}, report_from(archive)};
  for (Index view = 0; view < 2 || archive.has(detail::view_entry(view) + "/linear/matrix"); ++view) {
    const std::shared_ptr<Mapping> mapping = ViewMap::restore(
        archive.part(detail::view_entry(view)), view < std::ssize(own.kernels) ? own.kernels[view] : RowDistance());
    detail::restore_intake(*mapping, archive.part(detail::intake_entry(view, 2)));
    fitted.mappings.push_back(mapping);
    Archive::expect(fitted.mappings.back()->axes() == fitted.mappings.front()->axes(), detail::view_entry(view));
  }
  if (archive.has("match_weights"))
    fitted.match_weights = archive.list<double>("match_weights", fitted.mappings[0]->axes());
  return fitted;
}

}  // namespace eigenweave
