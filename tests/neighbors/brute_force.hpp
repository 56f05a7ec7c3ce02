#pragma once

#include <eigenweave/neighbors/finder.hpp>

#include "support/matrices.hpp"

// A reference that shares no code with the searches.

inline double plain_distance(std::span<const double> a, std::span<const double> b) {
  long double sum = 0;
  for (const double *x = a.data(), *y = b.data(), *end = x + a.size(); x != end; ++x, ++y) sum += (*x - *y) * (*x - *y);
  return std::sqrt(static_cast<double>(sum));
}

/// The share of the neighbours of every `step`th query that are no farther than its last true one. `admits(query, row)`
/// says who may be a neighbour.
template <class Admits>
double recall_of(const ew::Neighbors& found, const ew::Array<double>& queries, const ew::Array<double>& rows,
                 ew::Index step, const Admits& admits) {
  double hits = 0;
  double wanted = 0;
  std::vector<double> all;
  for (ew::Index i = 0; i < queries.rows(); i += step) {
    all.clear();
    const std::span<const double> query = queries.row(i);
    for (ew::Index j = 0; j < rows.rows(); ++j) {
      if (admits(i, j)) all.push_back(plain_distance(query, {&rows(j, 0), query.size()}));
    }
    const ew::Index count = found.length_of(i);
    std::partial_sort(all.data(), all.data() + count, all.data() + all.size());
    std::vector<ew::Vertex> listed(found.columns_of(i).begin(), found.columns_of(i).end());
    std::ranges::sort(listed);
    listed.erase(std::unique(listed.begin(), listed.end()), listed.end());
    for (const ew::Vertex j : listed)
      hits += admits(i, j) && plain_distance(query, rows.row(j)) <= all[count - 1] * (1 + 1e-6) ? 1 : 0;
    wanted += static_cast<double>(count);
  }
  return hits / wanted;
}

inline bool same(const ew::Neighbors& a, const ew::Neighbors& b) {
  return a.starts == b.starts && a.columns == b.columns && a.values == b.values;
}
