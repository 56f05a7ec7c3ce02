#include "kernels/elementwise.hpp"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/elementwise.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace eigenweave::kernels::HWY_NAMESPACE {

template <class T>
HWY_INLINE void scale_squares(const T* in, double scale, double factor, std::span<double> out) {
  const hn::ScalableTag<double> tag;
  std::size_t i = 0;
  for (; i + hn::Lanes(tag) <= out.size(); i += hn::Lanes(tag)) {
    const auto scaled = hn::Mul(hn::Set(tag, scale), load_as_double(tag, in + i));
    hn::StoreU(hn::Mul(hn::Set(tag, factor), hn::Mul(scaled, scaled)), tag, &out[i]);
  }
  for (; i < out.size(); ++i) out[i] = factor * ((scale * in[i]) * (scale * in[i]));
}

void square_doubles(const double* in, double scale, double factor, std::span<double> out) {
  scale_squares(in, scale, factor, out);
}
void square_floats(const float* in, double scale, double factor, std::span<double> out) {
  scale_squares(in, scale, factor, out);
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

void exponentiate(std::span<double> values) {
  const hn::ScalableTag<double> tag;
  const auto lowest =
      hn::Set(tag, -1000);  // Its exponential is zero already, and Highway's range ends above -infinity.
  std::size_t i = 0;
  for (; i + hn::Lanes(tag) <= values.size(); i += hn::Lanes(tag)) {
    hn::StoreU(hn::Exp(tag, hn::Max(hn::LoadU(tag, &values[i]), lowest)), tag, &values[i]);
  }
  for (; i < values.size(); ++i) values[i] = std::exp(values[i]);
}

}  // namespace eigenweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace eigenweave::kernels {

HWY_EXPORT(square_doubles);
HWY_EXPORT(square_floats);
HWY_EXPORT(take_reliable_roots);
HWY_EXPORT(exponentiate);

void scale_squares(const double* in, double scale, double factor, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(square_doubles)(in, scale, factor, out);
}

void scale_squares(const float* in, double scale, double factor, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(square_floats)(in, scale, factor, out);
}

bool take_reliable_roots(std::span<double> sums, double own, const double* others, double scale) {
  return HWY_DYNAMIC_DISPATCH(take_reliable_roots)(sums, own, others, scale);
}

void exponentiate(std::span<double> values) { HWY_DYNAMIC_DISPATCH(exponentiate)(values); }

}  // namespace eigenweave::kernels
#endif
