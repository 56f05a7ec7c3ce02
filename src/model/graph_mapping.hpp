#pragma once

#include <eigenweave/model/graph_fit.hpp>

#include "model/layout.hpp"

namespace eigenweave::detail {

/// Which vertex of which piece each row is.
struct Addresses {
  std::vector<Vertex> distinct_of_row;
  std::vector<Vertex> piece_of_distinct;
  std::vector<Vertex> vertex_of_distinct;
};

/// A new sample belongs to the piece of its nearest training row, and is placed by that piece's extension.
class GraphMapping final : public Mapping {
 public:
  /// `training` holds the distinct rows.
  GraphMapping(Samples training, AnyEdgeRule edges, Addresses addresses, std::vector<PieceEmbedding> pieces, Index axes,
               bool keeps_units);

  Array<double> embedding() const;
  std::shared_ptr<const GraphMapping> rescaled(FunctionRef<double(double)> scale_of_eigenvalue) const;

  Array<double> transform(const Input& samples, Job& job) const override;
  std::vector<double> distance_to_training(const Input& samples, Job& job) const override;
  void save(Archive& archive) const override;

 private:
  Index axes() const { return layout_.factors.cols(); }
  void place_distinct(Vertex distinct, std::span<double> coordinates) const;
  Neighbors attach(const Samples& queries, Job& job) const;
  void extend_into(Vertex piece, const Samples& queries, const Neighbors& edges, std::span<const Vertex> arriving,
                   View<double> coordinates, Job& job) const;

  Samples training_;
  AnyEdgeRule edges_;
  Addresses addresses_;
  std::vector<PieceEmbedding> pieces_;
  bool keeps_units_;
  Layout layout_;
};

}  // namespace eigenweave::detail
