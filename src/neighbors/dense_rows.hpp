#pragma once

#include <eigenweave/input/input.hpp>

#include "kernels/distances.hpp"
#include "kernels/prefetch.hpp"

namespace eigenweave::detail {

/// The distance between two rows of dense features with contiguous rows, Euclidean or Manhattan.
inline double dense_distance(Metric metric, const Data& left, Index i, const Data& right, Index j) {
  return left.visit_dense([&](auto a) {
    return right.visit_dense([&](auto b) {
      return metric == Metric::manhattan ? kernels::manhattan_distance(&a(i, 0), &b(j, 0), a.cols)
                                         : kernels::euclidean_distance(&a(i, 0), &b(j, 0), a.cols);
    });
  });
}

inline void prefetch_row(const Data& features, Index row) {
  features.visit_dense([&](auto view) { kernels::prefetch(view.row(row)); });
}

/// out(i, j) is the distance from row first_left + i of `left` to row first_right + j of `right`, right to about 12
/// digits. `out` has contiguous rows.
void measure_dense_block(Metric metric, const Data& left, Index first_left, const Data& right, Index first_right,
                         View<double> out);

/// A positive multiple of the inner products of some rows' offsets from a query.
void dense_offset_gram(const Data& queries, Index query, const Data& rows, std::span<const Vertex> near,
                       View<double> out);

}  // namespace eigenweave::detail
