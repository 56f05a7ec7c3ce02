#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include <eigenweave/graph/pieces.hpp>
#include <eigenweave/manifold/layout.hpp>

namespace eigenweave::detail {

/// Which vertex of which piece each row is.
struct Addresses {
  std::vector<Vertex> distinct_of_row;
  std::vector<Vertex> piece_of_distinct;
  std::vector<Vertex> vertex_of_distinct;
};

/// The embedded pieces of a graph, put together. Cheap to copy.
struct Atlas {
  std::shared_ptr<const Addresses> addresses;
  std::shared_ptr<const std::vector<PieceEmbedding>> pieces;
  bool keeps_units;
  Layout layout;
  double same_within = 0;  ///< A new sample this close to a training row is that row.

  Index axes() const { return layout.factors.cols(); }

  Array<double> embedding(const Job& job) const {
    Array<double> coordinates(std::ssize(addresses->distinct_of_row), axes());
    job.parallel_for(coordinates.rows(), 4096, [&](Range range) {
      for (Index row = range.begin; row < range.end; ++row)
        place(addresses->distinct_of_row[row], coordinates.row(row));
    });
    return coordinates;
  }

  /// A new sample belongs to the piece of its nearest training row, and is placed by that piece's extension.
  Array<double> admit(const Finder& find, const Neighbors& chosen) const {
    Job& job = find.job();
    const Neighbors edges = into_one_piece(find, chosen);
    job.stage("transform");
    Array<double> coordinates(edges.rows(), axes());
    std::map<Vertex, std::vector<Vertex>> arriving_in;
    for (Vertex query = 0; query < edges.rows(); ++query) {
      const Vertex nearest = edges.columns_of(query).front();
      const Vertex piece = addresses->piece_of_distinct[nearest];
      if (is_training_row(edges, query) || !(*pieces)[piece].extension) {
        place(nearest, coordinates.row(query));
      } else {
        arriving_in[piece].push_back(query);
      }
    }
    for (const auto& [number, arriving] : arriving_in) {
      const PieceEmbedding& piece = (*pieces)[number];
      const Samples queries =
          std::ssize(arriving) == edges.rows() ? find.queries() : find.queries().select(arriving, job);
      const Neighbors to_rows = select_rows(edges, arriving, job);
      Neighbors to_vertices =
          renumbered(edges, arriving, addresses->vertex_of_distinct, job).known_to_be<Order::nearest_first>();
      to_vertices.cols = piece.vectors.rows();
      const Array<double> entries =
          piece.extension->extend({Finder(queries, find.candidates(), job), to_rows, to_vertices}, piece.vectors);
      for (Index i = 0; i < entries.rows(); ++i) layout.place(number, entries.row(i), coordinates.row(arriving[i]));
    }
    return coordinates;
  }

  /// A new sample gets the mean pseudotime of its neighbours, and the cluster that most of them are in.
  Annotations annotate(const Finder& find, const Neighbors& chosen, const Annotations& training) const {
    const std::vector<Vertex>& distinct_of_row = addresses->distinct_of_row;
    for (const std::size_t size : {training.pseudotime.size(), training.clusters.size()}) {
      Archive::expect(size == 0 || size == distinct_of_row.size(), "report");
    }
    std::vector<Vertex> row_of(addresses->piece_of_distinct.size(), 0);
    for (Vertex row = 0; row < std::ssize(distinct_of_row); ++row) row_of[distinct_of_row[row]] = row;
    const Neighbors edges = into_one_piece(find, chosen);
    Annotations found;
    for (Index query = 0; query < edges.rows(); ++query) {
      const std::span<const Vertex> near =
          edges.columns_of(query).first(is_training_row(edges, query) ? 1 : edges.length_of(query));
      double sum = 0;
      std::map<Vertex, Index> votes;
      std::pair<Index, Vertex> leader;  // Of equals, the cluster that got there first, by nearer rows.
      for (const Vertex neighbor : near) {
        if (!training.pseudotime.empty()) sum += training.pseudotime[row_of[neighbor]];
        if (training.clusters.empty()) continue;
        const Vertex cluster = training.clusters[row_of[neighbor]];
        if (++votes[cluster] > leader.first) leader = {votes[cluster], cluster};
      }
      if (!training.pseudotime.empty()) found.pseudotime.push_back(sum / static_cast<double>(near.size()));
      if (!training.clusters.empty()) found.clusters.push_back(leader.second);
    }
    return found;
  }

  void save(Archive& archive) const {
    archive.put_number("keeps_units", keeps_units ? 1 : 0);
    archive.put_list("distinct_of_row", addresses->distinct_of_row);
    archive.put_list("piece_of_distinct", addresses->piece_of_distinct);
    archive.put_list("vertex_of_distinct", addresses->vertex_of_distinct);
    archive.put("layout/factors", share(layout.factors));
    archive.put("layout/offsets", share(layout.offsets));
    archive.put("layout/directions", share(layout.bearings.directions));
    archive.put("layout/signs", share(layout.bearings.signs));
    archive.put_number("same_within", same_within);
    archive.put_number("piece_count", static_cast<double>(pieces->size()));
    for (std::size_t number = 0; number < pieces->size(); ++number) {
      const PieceEmbedding& piece = (*pieces)[number];
      Archive part;
      part.put("vectors", Dense<double>{piece.vectors.view(), pieces});
      part.put_list("eigenvalues", piece.eigenvalues);
      part.put_list("scales", piece.scales);
      if (piece.extension) piece.extension->save(part);
      archive.put_part(text("pieces/", number), part);
    }
  }

 private:
  // A row's preparation rounds a little differently in another batch.
  bool is_training_row(const Neighbors& edges, Index query) const {
    return edges.values_of(query).front() <= std::max(same_within, 1e-9 * edges.values_of(query).back());
  }

  void place(Vertex distinct, std::span<double> coordinates) const {
    const Vertex piece = addresses->piece_of_distinct[distinct];
    layout.place(piece, (*pieces)[piece].vectors.row(addresses->vertex_of_distinct[distinct]), coordinates);
  }

  // Each query's edges into the piece of its nearest row. One that the rule leaves alone, as a radius may, gets that
  // row.
  Neighbors into_one_piece(const Finder& find, const Neighbors& chosen) const {
    const Neighbors nearest = chosen.view().has_empty_row() ? find.nearest(1) : Neighbors();
    const auto fill = [&](Index query, std::vector<Entry>& entries, int /*worker*/) {
      const Neighbors& edges = chosen.length_of(query) > 0 ? chosen : nearest;
      if (edges.length_of(query) == 0) {
        refuse("new row ", query + 1, " (counting from 1) has no edge to a training row, so it cannot be placed");
      }
      const std::vector<Vertex>& piece_of = addresses->piece_of_distinct;
      const Vertex piece = piece_of[edges.columns_of(query).front()];
      for (Index at = edges.starts[query]; at < edges.starts[query + 1]; ++at) {
        if (piece_of[edges.columns[at]] == piece) entries.push_back({edges.columns[at], edges.values[at]});
      }
    };
    return build_rows<Order::nearest_first>(chosen.rows(), chosen.cols, find.job(), fill);
  }
};

}  // namespace eigenweave::detail
