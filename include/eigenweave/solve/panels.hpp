#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <eigenweave/algebra/sparse.hpp>
#include <eigenweave/solve/polynomial.hpp>

namespace eigenweave::detail {

/// The block of vectors of a filtered iteration, at first random and in float. It is stored as panels of one cache line
/// a row, which are filtered one at a time, so that one spare panel is all the room that a recurrence needs.
class Panels {
 public:
  /// Borrows the matrix and its orthonormal null vectors. `width` is a multiple of 16.
  Panels(const Sparse& matrix, ConstView null_vectors, Index width, const Job& job);

  bool is_double() const { return is_double_; }
  void turn_to_double();
  Index panel_width() const { return is_double_ ? 8 : 16; }

  /// Takes one step of a panel's recurrence, which must end before another's begins.
  void advance(Index panel, Step step);

  /// Makes a panel nearly orthonormal, and orthogonal to the null vectors and the earlier panels, which must be so
  /// themselves. Its recurrence can go on afterwards.
  void separate(Index panel);

  struct Ritz {
    std::vector<double> values;  ///< Ascending, or none if the block overflowed.
    double independence = 0;     ///< How independent the columns were, from 0 to 1. It divided the rounding errors.
  };

  /// Turns the block into its Ritz vectors, in the complement of the null vectors.
  Ritz rotate();

  /// The norms of A v - value * v for the first columns.
  std::vector<double> residuals(std::span<const double> values);

  Array<double> first_columns(Index count) &&;

 private:
  template <class T>
  struct In;
  using Storage = Buffer<std::byte>;

  const Sparse& matrix_;
  ConstView null_vectors_;
  const Job& job_;
  bool is_double_ = false;
  Array<float> float_null_vectors_;
  std::vector<Storage> panels_;
  Storage spare_;  // During a recurrence, the step before.
};

}  // namespace eigenweave::detail
