#pragma once

#include <span>

#include <eigenweave/core/function_ref.hpp>
#include <eigenweave/core/index.hpp>

namespace eigenweave::kernels {

/// A panel holds this many points as lines of one float a point: first half their squared norms; then, for each stage,
/// a line for each of its coordinates and a line with the norm of all later coordinates.
constexpr Index panel_points = 16;

struct Panels {
  const float* lines;
  const float* slack;  ///< For each point, half the squared distance within which it wants neighbours.
  Index count;
};

/// Calls found(i, j) for each pair of points that may lie within the slack of either. After each stage, the norms of
/// the remainders bound the rest of the inner product, and a tile of pairs is dropped once none can qualify. `found`
/// may lower the slacks. With `triangular`, both sides are the same panels, and only the pairs i < j count.
void filter_pairs(Panels left, Panels right, std::span<const Index> stage_widths, bool triangular,
                  FunctionRef<void(Index, Index)> found);

constexpr Index lines_of_panel(std::span<const Index> stage_widths) {
  Index lines = 1;
  for (const Index width : stage_widths) lines += width + 1;
  return lines;
}

}  // namespace eigenweave::kernels
