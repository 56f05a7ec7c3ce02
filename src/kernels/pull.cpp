#include <eigenweave/algebra/pull.hpp>

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/pull.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace eigenweave::kernels::HWY_NAMESPACE {

constexpr Index stretch = 512;  // Of others at a time, so that both passes find them in the nearest cache.

// The others from `first` to `end`, which are whole vectors.
template <class Tag>
HWY_INLINE double add_pulls(Tag tag, const double* point, ConstView others, detail::Springs springs, Index first,
                            Index end, double* pull) {
  const auto lanes = static_cast<Index>(hn::Lanes(tag));
  std::array<double, stretch> tensions;
  auto misfit = hn::Zero(tag);
  for (Index j = first; j < end; j += lanes) {
    auto square = hn::Zero(tag);
    for (Index k = 0; k < others.rows; ++k) {
      const auto offset = hn::Sub(hn::Set(tag, point[k]), hn::LoadU(tag, others.row(k).data() + j));
      square = hn::MulAdd(offset, offset, square);
    }
    const auto distance = hn::Sqrt(square);
    const auto gap = hn::Sub(load_as_double(tag, springs.lengths + j), distance);
    const auto force = springs.weights != nullptr ? hn::Mul(gap, load_as_double(tag, springs.weights + j)) : gap;
    misfit = hn::MulAdd(force, gap, misfit);
    hn::StoreU(hn::Div(force, hn::Max(distance, hn::Set(tag, 1e-100))), tag, &tensions[j - first]);
  }
  for (Index k = 0; k < others.rows; ++k) {
    auto sum = hn::Zero(tag);
    for (Index j = first; j < end; j += lanes) {
      const auto offset = hn::Sub(hn::Set(tag, point[k]), hn::LoadU(tag, others.row(k).data() + j));
      sum = hn::MulAdd(hn::LoadU(tag, &tensions[j - first]), offset, sum);
    }
    pull[k] += sum_of(tag, sum);
  }
  return sum_of(tag, misfit);
}

double add_all_pulls(const double* point, ConstView others, detail::Springs springs, double* pull) {
  const hn::ScalableTag<double> tag;
  const Index whole = others.cols - others.cols % static_cast<Index>(hn::Lanes(tag));
  double misfit = add_pulls(hn::CappedTag<double, 1>(), point, others, springs, whole, others.cols, pull);
  for (Index first = 0; first < whole; first += stretch) {
    misfit += add_pulls(tag, point, others, springs, first, std::min(first + stretch, whole), pull);
  }
  return misfit;
}

}  // namespace eigenweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace eigenweave::kernels {
HWY_EXPORT(add_all_pulls);
}  // namespace eigenweave::kernels

double eigenweave::detail::pull_on(std::span<const double> point, ConstView others, Springs springs,
                                   std::span<double> pull) {
  using namespace kernels;
  std::ranges::fill(pull, 0);
  return HWY_DYNAMIC_DISPATCH(add_all_pulls)(point.data(), others, springs, pull.data());
}
#endif
