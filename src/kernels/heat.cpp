#include "kernels/heat.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/heat.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace eigenweave::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// The clamp forgives a distance that rounding made negative, and keeps the result from being subnormal, which is slow.
template <class Tag>
HWY_INLINE hn::Vec<Tag> gaussian(Tag tag, hn::Vec<Tag> squared, double rate) {
  const auto exponent = hn::Mul(hn::Min(squared, hn::Set(tag, 1e300)), hn::Set(tag, -rate));
  return hn::Exp(tag, hn::Min(hn::Max(exponent, hn::Set(tag, -300.0)), hn::Zero(tag)));
}

template <class Vector>
HWY_INLINE auto at_most(Vector distance, Vector row, Vector reach, Vector farthest) {
  return hn::Or(hn::Lt(distance, reach), hn::And(hn::Eq(distance, reach), hn::Le(row, farthest)));
}

template <class Tag>
HWY_INLINE Index reach_from(Tag tag, Index i, std::span<double> values, ConstView ends, ReachingEnd partner,
                            double rate, double multiple) {
  constexpr Index lanes = hn::MaxLanes(Tag());
  for (; i + lanes <= std::ssize(values); i += lanes) {
    const auto distance = hn::LoadU(tag, &values[i]);
    const auto reached = hn::Or(
        at_most(distance, hn::Set(tag, partner.row), hn::LoadU(tag, &ends(1, i)), hn::LoadU(tag, &ends(2, i))),
        at_most(distance, hn::LoadU(tag, &ends(0, i)), hn::Set(tag, partner.reach), hn::Set(tag, partner.farthest)));
    const auto weight = hn::Mul(gaussian(tag, distance, rate), hn::Set(tag, multiple));
    hn::StoreU(hn::IfThenElseZero(reached, weight), tag, &values[i]);
  }
  return i;
}

void heat_within_reach(std::span<double> values, ConstView ends, ReachingEnd partner, double rate, double multiple) {
  const Index done = reach_from(hn::ScalableTag<double>(), 0, values, ends, partner, rate, multiple);
  reach_from(hn::CappedTag<double, 1>(), done, values, ends, partner, rate, multiple);
}

}  // namespace eigenweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace eigenweave::kernels {

HWY_EXPORT(heat_within_reach);

void heat_within_reach(std::span<double> squared_distances, ConstView ends, ReachingEnd partner, double width,
                       double multiple) {
  HWY_DYNAMIC_DISPATCH(heat_within_reach)(squared_distances, ends, partner, 1 / (width * width), multiple);
}

}  // namespace eigenweave::kernels
#endif
