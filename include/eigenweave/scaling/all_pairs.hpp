#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <eigenweave/neighbors/space.hpp>
#include <eigenweave/scaling/classical.hpp>

// The two ways to put every pair of samples before `scale_exactly`.

namespace eigenweave::detail {

/// Squaring costs little, so a given matrix of distances is read where it lies.
inline Scaled<InnerProductKernel> scale_given_matrix(const Data& distances, InnerProductKernel kernel, Index dimensions,
                                                     Job& job) {
  const Data matrix = symmetric_by_row(distances, job);
  const auto read = [&](Index top, Index left, Index height, Index width, double* buffer) -> ConstView {
    const View<double> by_row{buffer, width, height, height + strip_padding};
    matrix.visit_dense([&](auto view) { kernel.apply(view.block(left, top, width, height), by_row); });
    return by_row.transposed();
  };
  return scale_exactly(matrix.rows(), kernel, read, dimensions, job);
}

/// Fills the table with all distances, and returns their root mean square. `unit` is near the largest.
inline double measure_all_pairs(const Samples& samples, double unit, UpperStrips<double>& table, const Job& job) {
  // Several strips are measured together, which makes the products behind the distances efficient.
  constexpr Index side = 2 * strip_width;
  constexpr Index tile_height = 8 * side;
  const Index size = samples.rows();
  std::vector<double> squares(groups_of(side, size), 0);
  job.tracked_for(std::ssize(squares), 1, [&](Range range) {
    const Index left = (std::ssize(squares) - range.end) * side;
    const Index end = std::min(left + side, size);
    Array<double> block(std::min(tile_height, end), end - left);
    for (Index top = 0; top < end; top += tile_height) {
      job.poll();
      const View<double> tile = block.view().middle_rows(0, std::min(tile_height, end - top));
      samples.space().measure_block(samples.space(), top, left, tile, job);
      for (Index first = 0; first < tile.cols; first += strip_width) {
        const View<double> strip = table.strip((left + first) / strip_width);
        const Index height = std::min(tile.rows, strip.rows - top);
        copy(tile.block(0, first, height, strip.cols), strip.middle_rows(top, height));
      }
      scale(tile, 1 / unit);
      // A pair above the diagonal tile stands for its mirror image too.
      const std::span<const double> all = block.values().first(tile.rows * tile.cols);
      const std::span<const double> above = all.first(std::min(tile.rows, left - top) * tile.cols);
      squares[range.begin] += dot(all, all) + dot(above, above);
    }
  });
  return unit * std::sqrt(sum_of(squares) / static_cast<double>(size * (size - 1)));
}

template <DistanceKernel Kernel>
Scaled<Kernel> scale_all_pairs(const Samples& samples, const Kernel& wanted, double unit, Index dimensions, Job& job) {
  UpperStrips<double> table(samples.rows());
  const double root_mean_square = measure_all_pairs(samples, unit, table, job);
  const auto known = [&] { return root_mean_square; };
  const Kernel kernel = wanted.fitted(unit, known, job);
  job.parallel_for(table.strips(), 1, [&](Range range) { kernel.apply(table.strip(range.begin)); });
  const auto read = [&](Index top, Index left, Index height, Index /*width*/, double* /*buffer*/) -> ConstView {
    return table.strip(left / strip_width).middle_rows(top, height);
  };
  return scale_exactly(samples.rows(), kernel, read, dimensions, job);
}

}  // namespace eigenweave::detail
