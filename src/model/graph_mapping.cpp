#include "model/graph_mapping.hpp"

#include <map>

#include "model/extensions.hpp"
#include "model/mappings.hpp"

namespace eigenweave::detail {
namespace {

std::string piece_name(Index number) { return "pieces/" + std::to_string(number); }

void save_piece(Archive& archive, const PieceEmbedding& piece) {
  archive.put("vectors", share(piece.vectors));
  archive.put_list("eigenvalues", piece.eigenvalues);
  archive.put_list("scales", piece.scales);
  if (piece.extension) piece.extension->save(archive);
}

PieceEmbedding restore_piece(const Archive& archive, Index axes) {
  const ConstView vectors = archive.matrix<double>("vectors").view;
  Archive::expect(vectors.rows > 0 && vectors.cols <= axes, "vectors");
  PieceEmbedding piece{Array<double>(vectors), archive.list<double>("eigenvalues", vectors.cols),
                       archive.list<double>("scales", vectors.cols)};
  if (vectors.cols == 0) return piece;
  const std::string& kind = archive.text("extension");
  if (kind == "reconstruction") piece.extension = restore_reconstruction(archive);
  if (kind == "nystrom") piece.extension = restore_nystrom(archive, vectors);
  if (kind == "paths") piece.extension = restore_paths(archive, vectors);
  Archive::expect(piece.extension != nullptr, "extension");
  return piece;
}

}  // namespace

GraphMapping::GraphMapping(Samples training, AnyEdgeRule edges, Addresses addresses, std::vector<PieceEmbedding> pieces,
                           Index axes, bool keeps_units)
    : training_(std::move(training)),
      edges_(std::move(edges)),
      addresses_(std::move(addresses)),
      pieces_(std::move(pieces)),
      keeps_units_(keeps_units),
      layout_(pieces_, axes, keeps_units) {}

void GraphMapping::place_distinct(Vertex distinct, std::span<double> coordinates) const {
  const Vertex piece = addresses_.piece_of_distinct[distinct];
  layout_.place(piece, pieces_[piece].vectors.row(addresses_.vertex_of_distinct[distinct]), coordinates);
}

Array<double> GraphMapping::embedding() const {
  Array<double> coordinates(std::ssize(addresses_.distinct_of_row), axes());
  for (Index row = 0; row < coordinates.rows(); ++row)
    place_distinct(addresses_.distinct_of_row[row], coordinates.row(row));
  return coordinates;
}

std::shared_ptr<const GraphMapping> GraphMapping::rescaled(FunctionRef<double(double)> scale_of_eigenvalue) const {
  std::vector<PieceEmbedding> pieces = pieces_;
  for (PieceEmbedding& piece : pieces)
    std::ranges::transform(piece.eigenvalues, piece.scales.begin(), scale_of_eigenvalue);
  return std::make_shared<GraphMapping>(training_, edges_, addresses_, std::move(pieces), axes(), keeps_units_);
}

// Each query's edges into the piece of its nearest row. One that the rule leaves alone, as a radius may, gets that row.
Neighbors GraphMapping::attach(const Samples& queries, Job& job) const {
  const Finder find(queries, training_, job);
  const Neighbors chosen = edges_(find);
  const bool some_alone = std::ranges::adjacent_find(chosen.starts) != chosen.starts.end();
  const Neighbors nearest = some_alone ? find.nearest(1) : Neighbors();
  return build_rows<Order::nearest_first>(
      queries.rows(), training_.rows(), job, [&](Index query, std::vector<Entry>& entries, int /*worker*/) {
        const Neighbors& edges = chosen.length_of(query) > 0 ? chosen : nearest;
        if (edges.length_of(query) == 0) {
          refuse("new row ", query + 1, " (counting from 1) has no edge to a training row, so it cannot be placed");
        }
        const Vertex piece = addresses_.piece_of_distinct[edges.columns_of(query).front()];
        for (Index at = edges.starts[query]; at < edges.starts[query + 1]; ++at) {
          if (addresses_.piece_of_distinct[edges.columns[at]] == piece)
            entries.push_back({edges.columns[at], edges.values[at]});
        }
      });
}

void GraphMapping::extend_into(Vertex piece, const Samples& queries, const Neighbors& edges,
                               std::span<const Vertex> arriving, View<double> coordinates, Job& job) const {
  const Samples selected = std::ssize(arriving) == queries.rows() ? queries : queries.select(arriving, job);
  const Neighbors to_rows = select_rows(edges, arriving, job);
  Neighbors to_vertices = to_rows;
  to_vertices.cols = pieces_[piece].vectors.rows();
  for (Vertex& column : to_vertices.columns) column = addresses_.vertex_of_distinct[column];
  const Array<double> entries = pieces_[piece].extension->extend(
      {Finder(selected, training_, job), to_rows, to_vertices}, pieces_[piece].vectors);
  for (Index i = 0; i < entries.rows(); ++i) layout_.place(piece, entries.row(i), coordinates.row(arriving[i]));
}

Array<double> GraphMapping::transform(const Input& samples, Job& job) const {
  job.stage("neighbors");
  const Samples queries = training_.admit(samples, job);
  const Neighbors edges = attach(queries, job);
  job.stage("transform");
  Array<double> coordinates(queries.rows(), axes());
  std::map<Vertex, std::vector<Vertex>> arriving_in;
  for (Vertex query = 0; query < queries.rows(); ++query) {
    const Vertex nearest = edges.columns_of(query).front();
    const Vertex piece = addresses_.piece_of_distinct[nearest];
    if (edges.values_of(query).front() == 0 || !pieces_[piece].extension) {
      place_distinct(nearest, coordinates.row(query));
    } else {
      arriving_in[piece].push_back(query);
    }
  }
  for (const auto& [piece, arriving] : arriving_in) extend_into(piece, queries, edges, arriving, coordinates, job);
  return coordinates;
}

std::vector<double> GraphMapping::distance_to_training(const Input& samples, Job& job) const {
  const Samples queries = training_.admit(samples, job);
  const Neighbors nearest = Finder(queries, training_, job).nearest(1);
  std::vector<double> distances(nearest.rows(), std::numeric_limits<double>::infinity());
  for (Index i = 0; i < nearest.rows(); ++i) {
    if (nearest.length_of(i) > 0) distances[i] = nearest.values_of(i).front();
  }
  return distances;
}

void GraphMapping::save(Archive& archive) const {
  const auto* neighborhood = edges_.target<Neighborhood>();
  if (neighborhood == nullptr)
    refuse("a model fitted with your own edge rule cannot be saved; fit on its graph instead");
  archive.put("kind", "graph");
  if (neighborhood->neighbors) archive.put_number("neighbors", static_cast<double>(*neighborhood->neighbors));
  if (neighborhood->radius) archive.put_number("radius", *neighborhood->radius);
  archive.put_number("keeps_units", keeps_units_ ? 1 : 0);
  archive.put_list("distinct_of_row", addresses_.distinct_of_row);
  archive.put_list("piece_of_distinct", addresses_.piece_of_distinct);
  archive.put_list("vertex_of_distinct", addresses_.vertex_of_distinct);
  Archive training;
  training_.save(training);
  archive.put_part("training", training);
  archive.put_number("piece_count", static_cast<double>(pieces_.size()));
  for (Index number = 0; number < std::ssize(pieces_); ++number) {
    Archive part;
    save_piece(part, pieces_[number]);
    archive.put_part(piece_name(number), part);
  }
}

std::shared_ptr<const Mapping> restore_graph_mapping(const Archive& archive, Index axes) {
  const Samples training = Samples::restore(archive.part("training"));
  const Index rows = training.rows();
  Neighborhood neighborhood;
  if (archive.has("neighbors")) neighborhood.neighbors = archive.count("neighbors", std::numeric_limits<Vertex>::max());
  if (archive.has("radius")) neighborhood.radius = archive.number("radius");
  std::vector<PieceEmbedding> pieces(archive.count("piece_count", rows));
  Archive::expect(!pieces.empty() && axes > 0, "piece_count");
  for (Index number = 0; number < std::ssize(pieces); ++number)
    pieces[number] = restore_piece(archive.part(piece_name(number)), axes);
  Addresses addresses{archive.vertices("distinct_of_row", rows),
                      archive.vertices("piece_of_distinct", std::ssize(pieces), rows),
                      archive.vertices("vertex_of_distinct", rows, rows)};
  bool inside = true;
  for (Index row = 0; row < rows; ++row) {
    inside = inside && addresses.vertex_of_distinct[row] < pieces[addresses.piece_of_distinct[row]].vectors.rows();
  }
  Archive::expect(inside, "vertex_of_distinct");
  return std::make_shared<GraphMapping>(training, neighborhood, std::move(addresses), std::move(pieces), axes,
                                        archive.count("keeps_units", 1) == 1);
}

}  // namespace eigenweave::detail
