#pragma once

#include <cmath>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/core/error.hpp>
#include <eigenweave/input/centered.hpp>
#include <eigenweave/input/input.hpp>

namespace eigenweave {

/// A copy of the data with its far outliers drawn in. A row such as a code for missing values can hold most of the
/// variance, and would then decide the components and the ridge. The few rows that do, from over ten times the usual
/// distance, are drawn in to the farthest of the others. Returns nothing if there are none.
inline std::optional<Data> with_wild_rows_tamed(const Data& data, const ColumnMoments& moments, std::string_view whose,
                                                Job& job) {
  const Ranks& ranks = job.ranks();
  const Index rows = data.rows();
  const Index all = ranks.sum(rows);
  const Centering centering = Centering::uniform(moments);
  const std::vector<double> squares = Centered(data, centering, job).squared_row_norms(job);
  const double usual = ranks.value_at(all / 2, squares);
  std::vector<Vertex> wild = all_rows(rows);
  std::erase_if(wild, [&](Vertex row) { return squares[row] <= 100 * usual; });
  const Index count = ranks.sum(std::ssize(wild));
  if (count == 0 || count > 1 + all / 100) return {};
  if (2 * ranks.sum(sum_of(select_rows(as_column(squares), wild).values())) < ranks.sum(sum_of(squares))) return {};

  std::vector<Vertex> tame = all_rows(rows);
  std::erase_if(tame, [&](Vertex row) { return squares[row] > 100 * usual; });
  const Data others = data.select(tame, job);
  const Centering about{column_moments(others, job).means, centering.factors};
  const double reach =
      ranks.largest(detail::largest_magnitude(as_column(Centered(others, about, job).squared_row_norms(job))));
  if (reach == 0) return {};
  const Index before = ranks.sum_before(rows);
  const auto first = static_cast<Index>(ranks.least(static_cast<double>(wild.empty() ? all : before + wild.front())));
  job.note(text("row ", first + 1, count > 1 ? text(" and ", count - 1, " more") : "", " of ", whose,
                " (counting from 1) held most of its variance, and was drawn in to the other rows for the fit"));
  if (wild.empty()) return data;

  const Data far = data.select(wild, job);
  Array<double> drawn = far.to_array();
  add_scaled(-1, repeated(about.means, drawn.rows()), drawn);
  scale_rows(drawn, powers(Centered(far, about, job).squared_row_norms(job), -0.5));
  scale(drawn, std::sqrt(reach));
  add_scaled(1, repeated(about.means, drawn.rows()), drawn);
  tame.insert(tame.end(), wild.begin(), wild.end());
  return others.followed_by(std::move(drawn), job).select(inverse_of(tame), job);
}

}  // namespace eigenweave
