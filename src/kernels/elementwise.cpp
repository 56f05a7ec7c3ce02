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
HWY_EXPORT(exponentiate);

void scale_squares(const double* in, double scale, double factor, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(square_doubles)(in, scale, factor, out);
}

void scale_squares(const float* in, double scale, double factor, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(square_floats)(in, scale, factor, out);
}

void exponentiate(std::span<double> values) { HWY_DYNAMIC_DISPATCH(exponentiate)(values); }

}  // namespace eigenweave::kernels
#endif
