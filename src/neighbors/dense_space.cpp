#include <eigenweave/neighbors/dense_space.hpp>

#include "neighbors/dense_rows.hpp"

namespace eigenweave::detail {

std::vector<Vertex> DenseSpace::first_copies(const Job& job) const {
  return data().visit_dense([&](auto view) {
    return first_alike(
        view.rows, [&](Index i) { return hash_of(view.row(i)); },
        [&](Index i, Index j) { return std::ranges::equal(view.row(i), view.row(j)); }, job);
  });
}

double DenseSpace::distance(const Space& queries, Index query, Index row) const {
  return dense_distance(metric(), same_class(*this, queries).data(), query, data(), row);
}

void DenseSpace::measure_block(const Space& queries, Index first_query, Index first_row, View<double> out,
                               const Job& /*job*/) const {
  measure_dense_block(metric(), same_class(*this, queries).data(), first_query, data(), first_row, out);
}

void DenseSpace::offset_gram(const Space& queries, Index query, std::span<const Vertex> near, View<double> out) const {
  if (metric() != Metric::euclidean) return Space::offset_gram(queries, query, near, out);
  dense_offset_gram(same_class(*this, queries).data(), query, data(), near, out);
}

}  // namespace eigenweave::detail
