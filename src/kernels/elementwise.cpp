#include "kernels/elementwise.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include <eigenweave/algebra/elementwise.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/elementwise.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace eigenweave::kernels::HWY_NAMESPACE {

template <class T>
HWY_INLINE void square_rows(View<const T> in, double scale, double factor, View<double> out) {
  const hn::ScalableTag<double> tag;
  const auto lanes = static_cast<Index>(hn::Lanes(tag));
  if (!out.has_contiguous_rows()) std::tie(in, out) = std::pair(in.transposed(), out.transposed());
  for (Index i = 0; i < out.rows; ++i) {
    const T* from = &in(i, 0);
    double* to = &out(i, 0);
    Index j = 0;
    for (; j + lanes <= out.cols; j += lanes) {
      const auto scaled = hn::Mul(hn::Set(tag, scale), load_as_double(tag, from + j));
      hn::StoreU(hn::Mul(hn::Set(tag, factor), hn::Mul(scaled, scaled)), tag, to + j);
    }
    for (; j < out.cols; ++j) to[j] = factor * ((scale * from[j]) * (scale * from[j]));
  }
}

void square_doubles(ConstView in, double scale, double factor, View<double> out) {
  square_rows(in, scale, factor, out);
}
void square_floats(View<const float> in, double scale, double factor, View<double> out) {
  square_rows(in, scale, factor, out);
}

template <class Tag>
HWY_INLINE bool take_roots(Tag tag, std::span<double> sums, double own, const double* others, double scale) {
  auto least = hn::Zero(tag);
  for (std::size_t i = 0; i < sums.size(); i += hn::Lanes(tag)) {
    const auto lengths = hn::Add(hn::Set(tag, own), hn::LoadU(tag, others + i));
    const auto squared = hn::Add(hn::LoadU(tag, &sums[i]), lengths);
    const auto floor = hn::MulAdd(hn::Set(tag, 1e-4), lengths, hn::Set(tag, 1e-280));
    const auto reliable = hn::And(hn::Gt(squared, floor), hn::Lt(squared, hn::Set(tag, 1e280)));
    const auto root = hn::IfThenElse(reliable, hn::Mul(hn::Sqrt(squared), hn::Set(tag, scale)), hn::Set(tag, -1));
    least = hn::Min(least, root);
    hn::StoreU(root, tag, &sums[i]);
  }
  return !hn::AllFalse(tag, hn::Lt(least, hn::Zero(tag)));
}

bool take_reliable_roots(std::span<double> sums, double own, const double* others, double scale) {
  const hn::ScalableTag<double> tag;
  const std::size_t whole = sums.size() - sums.size() % hn::Lanes(tag);
  const bool in_vectors = take_roots(tag, sums.first(whole), own, others, scale);
  return take_roots(hn::CappedTag<double, 1>(), sums.subspan(whole), own, others + whole, scale) || in_vectors;
}

// Values under e^-300 become zero, since their products would be subnormal, which is slow.
template <bool LessOne, class Tag>
HWY_INLINE void gaussians(Tag tag, std::span<double> squares, double rate) {
  const auto lowest = hn::Set(tag, -300.0);
  for (std::size_t i = 0; i < squares.size(); i += hn::Lanes(tag)) {
    const auto exponent = hn::Min(hn::Mul(hn::LoadU(tag, &squares[i]), hn::Set(tag, -rate)), hn::Zero(tag));
    if constexpr (LessOne) {
      hn::StoreU(hn::Expm1(tag, hn::Max(exponent, lowest)), tag, &squares[i]);
    } else {
      hn::StoreU(hn::IfThenElseZero(hn::Gt(exponent, lowest), hn::Exp(tag, hn::Max(exponent, lowest))), tag,
                 &squares[i]);
    }
  }
}

template <bool LessOne>
HWY_INLINE void all_gaussians(std::span<double> squares, double rate) {
  const hn::ScalableTag<double> tag;
  const std::size_t whole = squares.size() - squares.size() % hn::Lanes(tag);
  gaussians<LessOne>(tag, squares.first(whole), rate);
  gaussians<LessOne>(hn::CappedTag<double, 1>(), squares.subspan(whole), rate);
}

void either_gaussian(std::span<double> squares, double rate, bool less_one) {
  less_one ? all_gaussians<true>(squares, rate) : all_gaussians<false>(squares, rate);
}

}  // namespace eigenweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace eigenweave::kernels {

HWY_EXPORT(square_doubles);
HWY_EXPORT(square_floats);
HWY_EXPORT(take_reliable_roots);
HWY_EXPORT(either_gaussian);

bool take_reliable_roots(std::span<double> sums, double own, const double* others, double scale) {
  return HWY_DYNAMIC_DISPATCH(take_reliable_roots)(sums, own, others, scale);
}

}  // namespace eigenweave::kernels

void eigenweave::scale_squares(ConstView in, double scale, double factor, View<double> out) {
  using namespace kernels;
  HWY_DYNAMIC_DISPATCH(square_doubles)(in, scale, factor, out);
}

void eigenweave::scale_squares(View<const float> in, double scale, double factor, View<double> out) {
  using namespace kernels;
  HWY_DYNAMIC_DISPATCH(square_floats)(in, scale, factor, out);
}

void eigenweave::gaussian_of_squares(std::span<double> squares, double rate) {
  using namespace kernels;
  HWY_DYNAMIC_DISPATCH(either_gaussian)(squares, std::max(rate, std::numeric_limits<double>::min()), false);
}

void eigenweave::gaussian_less_one_of_squares(std::span<double> squares) {
  using namespace kernels;
  HWY_DYNAMIC_DISPATCH(either_gaussian)(squares, 1, true);
}
#endif
