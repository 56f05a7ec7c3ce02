#pragma once

#include <memory>
#include <utility>
#include <vector>

#include <eigenweave/graph/geodesics.hpp>
#include <eigenweave/graph/pieces.hpp>
#include <eigenweave/manifold/piece.hpp>
#include <eigenweave/scaling/classical.hpp>

// A new sample's shortest paths run through its neighbours, and are then triangulated.

namespace eigenweave::detail {

using PathTriangulation = Triangulation<InnerProductKernel>;

/// Keeps the graph and not the n x n table: finding a new sample's paths costs what a training row's did.
class AllPaths final : public Extension {
 public:
  /// Vertex i of the piece is places[i] in the graph and the triangulation, whose lengths are in `unit`.
  AllPaths(Geodesics geodesics, std::vector<Vertex> places, double unit, PathTriangulation triangulation)
      : geodesics_(std::move(geodesics)),
        places_(std::move(places)),
        unit_(unit),
        triangulation_(std::move(triangulation)) {}

  Array<double> extend(const Arrivals& arrivals, ConstView vectors) const override {
    const Job& job = arrivals.find.job();
    const Neighbors& edges = arrivals.to_vertices;
    std::vector<double> entrances(edges.rows());  // Sources that lie close together are quicker.
    for (Index i = 0; i < edges.rows(); ++i) entrances[i] = places_[edges.columns[edges.starts[i]]];
    const std::vector<Vertex> order = least_first(entrances, edges.rows());
    Lists entries = renumbered(edges, order, places_, job);
    scale(as_column(entries.values), 1 / unit_);

    Array<double> located(edges.rows(), vectors.cols);
    std::vector<Array<double>> tables(job.threads());
    job.tracked_for(edges.rows(), Geodesics::lanes, [&](Range range) {
      Array<double>& table = tables[range.worker];
      geodesics_.from_sources(entries, range.begin, table);
      triangulation_.locate(table.view().middle_cols(0, range.size()).transposed(),
                            located.view().middle_rows(range.begin, range.size()), job);
    });
    return select_rows(located.view(), inverse_of(order));
  }

  void save(Archive& archive) const override {
    archive.put("extension", "paths");
    archive.put_sparse("lengths", geodesics_.lengths());
    archive.put_list("places", places_);
    archive.put_number("length_unit", unit_);
    triangulation_.save(archive);
  }

  static std::shared_ptr<const Extension> restore(const Archive& archive, ConstView vectors) {
    const Index size = vectors.rows;
    Lists lengths = archive.sparse("lengths").known_to_be<Order::any>();
    const bool sound = lengths.entries() > 0 && all_finite(as_column(lengths.values)) && least_of(lengths.values) >= 0;
    Archive::expect(lengths.rows() == size && lengths.cols == size && sound, "lengths");
    return std::make_shared<AllPaths>(Geodesics(std::move(lengths)), archive.vertices("places", size, size),
                                      archive.number("length_unit"),
                                      PathTriangulation::restore(archive, size, vectors.cols));
  }

 private:
  Geodesics geodesics_;
  std::vector<Vertex> places_;
  double unit_;
  PathTriangulation triangulation_;
};

class LandmarkPaths final : public Extension {
 public:
  /// The table has each landmark's paths in a row, in `unit`.
  LandmarkPaths(Dense<float> table, double unit, PathTriangulation triangulation)
      : table_(std::move(table)), unit_(unit), triangulation_(std::move(triangulation)) {}

  Array<double> extend(const Arrivals& arrivals, ConstView vectors) const override {
    const Job& job = arrivals.find.job();
    Array<double> located(arrivals.to_vertices.rows(), vectors.cols);
    job.tracked_for(located.rows(), 96, [&](Range range) {
      Array<double> distances = paths_through(arrivals.to_vertices, range, table_.view, unit_);
      triangulation_.locate(distances, located.view().middle_rows(range.begin, range.size()), job);
    });
    return located;
  }

  void save(Archive& archive) const override {
    archive.put("extension", "paths");
    archive.put("table", table_);
    archive.put_number("length_unit", unit_);
    triangulation_.save(archive);
  }

  static std::shared_ptr<const Extension> restore(const Archive& archive, ConstView vectors) {
    const Dense<float>& table = archive.matrix<float>("table", Archive::any_size, vectors.rows);
    return std::make_shared<LandmarkPaths>(table, archive.number("length_unit"),
                                           PathTriangulation::restore(archive, table.view.rows, vectors.cols));
  }

 private:
  Dense<float> table_;
  double unit_;
  PathTriangulation triangulation_;
};

}  // namespace eigenweave::detail
