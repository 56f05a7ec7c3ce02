// Helpers for the SIMD kernels. Highway includes this once for each target, hence the toggle in place of a guard.
#if defined(EIGENWEAVE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef EIGENWEAVE_LANES_INL
#undef EIGENWEAVE_LANES_INL
#else
#define EIGENWEAVE_LANES_INL
#endif

#include <hwy/highway.h>

#include <type_traits>

HWY_BEFORE_NAMESPACE();
namespace eigenweave::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

static_assert(!HWY_HAVE_SCALABLE, "the kernels step by MaxLanes: add this target to HWY_DISABLED_TARGETS");

/// A vector of doubles from floats or doubles.
template <class Tag, class T>
HWY_INLINE auto load_as_double(Tag tag, const T* values) {
  if constexpr (std::is_same_v<T, double>) {
    return hn::LoadU(tag, values);
  } else {
    return hn::PromoteTo(tag, hn::LoadU(hn::Rebind<float, Tag>(), values));
  }
}

template <class Tag, class Vector>
HWY_INLINE auto sum_of(Tag tag, Vector vector) {
  return hn::GetLane(hn::SumOfLanes(tag, vector));
}

}  // namespace eigenweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
