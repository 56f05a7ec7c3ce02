#include "kernels/pair_filter.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/pair_filter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace eigenweave::kernels::HWY_NAMESPACE {

using Tag = hn::CappedTag<float, panel_points>;
constexpr Index lanes = hn::MaxLanes(Tag());
constexpr Index vectors = panel_points / lanes;
constexpr Index tile_rows = std::max<Index>(1, 8 / vectors);  // Eight sums keep both multipliers busy.

// Whether a pair of the tile survives every stage. If so, `closeness` gets minus half of each squared distance.
HWY_INLINE bool filter_tile(const float* left, const float* left_slack, const float* right, const float* right_slack,
                            std::span<const Index> stage_widths, float* closeness) {
  const Tag tag;
  hn::Vec<Tag> sums[tile_rows][vectors];
  for (Index i = 0; i < tile_rows; ++i) {
    for (Index v = 0; v < vectors; ++v) sums[i][v] = hn::Sub(hn::Set(tag, -left[i]), hn::LoadU(tag, right + v * lanes));
  }
  for (const Index width : stage_widths) {
    for (Index k = 0; k < width; ++k) {
      left += panel_points;
      right += panel_points;
      for (Index v = 0; v < vectors; ++v) {
        const auto across = hn::LoadU(tag, right + v * lanes);
        for (Index i = 0; i < tile_rows; ++i) sums[i][v] = hn::MulAdd(hn::Set(tag, left[i]), across, sums[i][v]);
      }
    }
    left += panel_points;
    right += panel_points;
    auto best = hn::Set(tag, -1);
    for (Index v = 0; v < vectors; ++v) {
      const auto remainder = hn::LoadU(tag, right + v * lanes);
      const auto slack = hn::LoadU(tag, right_slack + v * lanes);
      for (Index i = 0; i < tile_rows; ++i) {
        const auto bound = hn::MulAdd(hn::Set(tag, left[i]), remainder, sums[i][v]);
        best = hn::Max(best, hn::Add(bound, hn::Max(slack, hn::Set(tag, left_slack[i]))));
      }
    }
    if (hn::AllTrue(tag, hn::Lt(best, hn::Zero(tag)))) return false;
  }
  for (Index i = 0; i < tile_rows; ++i) {
    for (Index v = 0; v < vectors; ++v) hn::StoreU(sums[i][v], tag, closeness + i * panel_points + v * lanes);
  }
  return true;
}

HWY_NOINLINE void report_tile(const float* closeness, Index top, Index first, Panels left, Panels right,
                              bool triangular, FunctionRef<void(Index, Index)> found) {
  for (Index i = top; i < top + tile_rows; ++i) {
    for (Index j = first; j < first + panel_points; ++j, ++closeness) {
      if (*closeness + std::max(left.slack[i], right.slack[j]) >= 0 && (!triangular || i < j)) found(i, j);
    }
  }
}

void filter_pairs(Panels left, Panels right, std::span<const Index> stage_widths, bool triangular,
                  FunctionRef<void(Index, Index)> found) {
  const Index panel_size = lines_of_panel(stage_widths) * panel_points;
  float closeness[tile_rows * panel_points];
  for (Index a = 0; a < left.count; ++a) {
    for (Index b = triangular ? a : 0; b < right.count; ++b) {
      for (Index offset = 0; offset < panel_points; offset += tile_rows) {
        const Index top = a * panel_points + offset;
        if (filter_tile(left.lines + a * panel_size + offset, left.slack + top, right.lines + b * panel_size,
                        right.slack + b * panel_points, stage_widths, closeness)) {
          report_tile(closeness, top, b * panel_points, left, right, triangular, found);
        }
      }
    }
  }
}

}  // namespace eigenweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace eigenweave::kernels {

HWY_EXPORT(filter_pairs);

void filter_pairs(Panels left, Panels right, std::span<const Index> stage_widths, bool triangular,
                  FunctionRef<void(Index, Index)> found) {
  HWY_DYNAMIC_DISPATCH(filter_pairs)(left, right, stage_widths, triangular, found);
}

}  // namespace eigenweave::kernels
#endif
