#include "kernels/reach.hpp"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/reach.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace eigenweave::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class Vector>
HWY_INLINE auto at_most(Vector distance, Vector row, Vector reach, Vector farthest) {
  return hn::Or(hn::Lt(distance, reach), hn::And(hn::Eq(distance, reach), hn::Le(row, farthest)));
}

template <class Tag>
HWY_INLINE Index reach_from(Tag tag, Index i, std::span<double> values, ConstView ends, ReachingEnd partner) {
  const auto lanes = static_cast<Index>(hn::Lanes(tag));
  for (; i + lanes <= std::ssize(values); i += lanes) {
    const auto distance = hn::LoadU(tag, &values[i]);
    const auto reached = hn::Or(
        at_most(distance, hn::Set(tag, partner.row), hn::LoadU(tag, &ends(1, i)), hn::LoadU(tag, &ends(2, i))),
        at_most(distance, hn::LoadU(tag, &ends(0, i)), hn::Set(tag, partner.reach), hn::Set(tag, partner.farthest)));
    hn::StoreU(hn::IfThenElse(reached, distance, hn::Set(tag, std::numeric_limits<double>::infinity())), tag,
               &values[i]);
  }
  return i;
}

void drop_unreached(std::span<double> values, ConstView ends, ReachingEnd partner) {
  const Index done = reach_from(hn::ScalableTag<double>(), 0, values, ends, partner);
  reach_from(hn::CappedTag<double, 1>(), done, values, ends, partner);
}

}  // namespace eigenweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace eigenweave::kernels {

HWY_EXPORT(drop_unreached);

void drop_unreached(std::span<double> squared_distances, ConstView ends, ReachingEnd partner) {
  HWY_DYNAMIC_DISPATCH(drop_unreached)(squared_distances, ends, partner);
}

}  // namespace eigenweave::kernels
#endif
