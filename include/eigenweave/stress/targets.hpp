#pragma once

#include <eigenweave/algebra/pull.hpp>
#include <eigenweave/neighbors/samples.hpp>

namespace eigenweave::detail {

/// The lengths that the distances from some rows to the training rows should have, in some unit, and their weights.
struct Targets {
  Array<float> lengths;
  Array<float> weights = {};  ///< Empty if all are 1. A pair that is missing has 0.

  bool is_weighted() const { return weights.rows() > 0; }
  Springs of(Index row) const { return {&lengths(row, 0), is_weighted() ? &weights(row, 0) : nullptr}; }
  /// The sum of a row's weights.
  double weight_of(Index row) const;
};

/// An input whose distances may be missing: NaN, or absent from a sparse matrix.
struct WithGaps {
  Input filled;             ///< With zeros in their place.
  Array<float> known = {};  ///< 1 or 0 for each entry. Empty if none is missing.

  /// Among the training rows, an entry also stands for its opposite.
  static WithGaps of(const Input& input, bool among_training_rows, const Job& job);
};

/// The distances from `queries` to `samples`, over `unit`.
Array<float> lengths_between(const Samples& queries, const Samples& samples, double unit, const Job& job);
/// The user's weights for the pairs that are `known`, checked, with the largest near 1 and a zero diagonal.
Array<float> checked_weights(const Data& given, const Array<float>& known, Index rows);
/// The pairs of positive weight, as a graph of their lengths.
Sparse known_pairs(const Targets& targets, const Job& job);

}  // namespace eigenweave::detail
