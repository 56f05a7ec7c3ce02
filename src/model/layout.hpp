#pragma once

#include <span>
#include <vector>

#include <eigenweave/model/piece.hpp>

namespace eigenweave::detail {

/// Where separately embedded pieces go: a vertex of piece i lies at offsets(i, j) + factors(i, j) * its entry j.
struct Layout {
  Array<double> factors;
  Array<double> offsets;

  /// The first piece is the largest, and stays as it is. The others are packed beside it without overlap and, unless
  /// they keep their units, get its spread times the root of their share of its rows. Each axis is signed so that its
  /// entry of largest magnitude is positive.
  Layout(std::span<const PieceEmbedding> pieces, Index axes, bool keeps_units);

  void place(Index piece, std::span<const double> entries, std::span<double> coordinates) const;
};

}  // namespace eigenweave::detail
