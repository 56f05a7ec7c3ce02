#include "kernels/distances.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/distances.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace eigenweave::kernels::HWY_NAMESPACE {

template <bool Squared, class Tag, class A, class B, class Vector>
HWY_INLINE Vector add_difference(Tag tag, const A* a, const B* b, Vector sum) {
  const Vector difference = hn::Sub(load_as_double(tag, a), load_as_double(tag, b));
  return Squared ? hn::MulAdd(difference, difference, sum) : hn::Add(sum, hn::Abs(difference));
}

template <bool Squared, class A, class B>
HWY_INLINE double sum_differences(const A* a, const B* b, Index count) {
  const hn::ScalableTag<double> tag;
  constexpr Index lanes = hn::MaxLanes(tag);
  double total = 0;
  Index i = 0;
  if (count >= lanes) {
    decltype(hn::Zero(tag)) sums[4] = {hn::Zero(tag), hn::Zero(tag), hn::Zero(tag), hn::Zero(tag)};
    while (i + 4 * lanes <= count) {
      for (auto& sum : sums) {
        sum = add_difference<Squared>(tag, a + i, b + i, sum);
        i += lanes;
      }
    }
    for (; i + lanes <= count; i += lanes) sums[0] = add_difference<Squared>(tag, a + i, b + i, sums[0]);
    total = sum_of(tag, hn::Add(hn::Add(sums[0], sums[1]), hn::Add(sums[2], sums[3])));
  }
  const hn::CappedTag<double, 1> one;
  auto rest = hn::Set(one, total);
  for (; i < count; ++i) rest = add_difference<Squared>(one, a + i, b + i, rest);
  return hn::GetLane(rest);
}

template <class A, class B>
HWY_INLINE double sum_either(bool squared, const A* a, const B* b, Index count) {
  return squared ? sum_differences<true>(a, b, count) : sum_differences<false>(a, b, count);
}

double sum_floats(bool squared, const float* a, const float* b, Index count) {
  return sum_either(squared, a, b, count);
}
double sum_mixed(bool squared, const float* a, const double* b, Index count) {
  return sum_either(squared, a, b, count);
}
double sum_doubles(bool squared, const double* a, const double* b, Index count) {
  return sum_either(squared, a, b, count);
}

// Covers the columns from `first` on in steps of Vectors vectors, and returns where it stopped.
template <bool Squared, int Vectors, class Tag>
HWY_INLINE Index add_across(Tag tag, double scale, ConstView left, ConstView right, View<double> out, Index first) {
  constexpr Index lanes = hn::MaxLanes(Tag());
  for (; first + Vectors * lanes <= out.cols; first += Vectors * lanes) {
    for (Index i = 0; i < out.rows; ++i) {
      double* place = out.row(i).data() + first;
      hn::Vec<Tag> sums[Vectors];
      for (int v = 0; v < Vectors; ++v) sums[v] = hn::LoadU(tag, place + v * lanes);
      for (Index k = 0; k < left.cols; ++k) {
        const auto own = hn::Set(tag, left.row(i)[k]);
        for (int v = 0; v < Vectors; ++v) {
          const auto difference = hn::Sub(own, hn::LoadU(tag, right.row(k).data() + first + v * lanes));
          const auto scaled = hn::Mul(difference, hn::Set(tag, scale));
          sums[v] = Squared ? hn::MulAdd(scaled, scaled, sums[v]) : hn::Add(sums[v], hn::Abs(difference));
        }
      }
      for (int v = 0; v < Vectors; ++v) hn::StoreU(sums[v], tag, place + v * lanes);
    }
  }
  return first;
}

template <bool Squared>
HWY_INLINE void add_tile(double scale, ConstView left, ConstView right, View<double> out) {
  const Index done = add_across<Squared, 4>(hn::ScalableTag<double>(), scale, left, right, out, 0);
  add_across<Squared, 1>(hn::CappedTag<double, 1>(), scale, left, right, out, done);
}

void add_differences(std::optional<double> scale, ConstView left, ConstView right, View<double> out) {
  scale ? add_tile<true>(*scale, left, right, out) : add_tile<false>(1, left, right, out);
}

}  // namespace eigenweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace eigenweave::kernels {
namespace {

HWY_EXPORT(sum_floats);
HWY_EXPORT(sum_mixed);
HWY_EXPORT(sum_doubles);
HWY_EXPORT(add_differences);

template <class A, class B>
double sum_differences(bool squared, const A* a, const B* b, Index count) {
  if constexpr (sizeof(A) > sizeof(B)) {
    return sum_differences(squared, b, a, count);
  } else if constexpr (sizeof(A) < sizeof(B)) {
    return HWY_DYNAMIC_DISPATCH(sum_mixed)(squared, a, b, count);
  } else if constexpr (std::is_same_v<A, float>) {
    return HWY_DYNAMIC_DISPATCH(sum_floats)(squared, a, b, count);
  } else {
    return HWY_DYNAMIC_DISPATCH(sum_doubles)(squared, a, b, count);
  }
}

}  // namespace

template <class A, class B>
double euclidean_distance(const A* a, const B* b, Index count) {
  const double squared = sum_differences(true, a, b, count);
  if (squared > 1e-280 && squared < 1e280) return std::sqrt(squared);
  const auto difference = [&](Index i) { return static_cast<double>(a[i]) - static_cast<double>(b[i]); };
  double largest = 0;
  for (Index i = 0; i < count; ++i) largest = std::max(largest, std::abs(difference(i)));
  if (largest == 0) return 0;
  double scaled = 0;
  for (Index i = 0; i < count; ++i) scaled += (difference(i) / largest) * (difference(i) / largest);
  return largest * std::sqrt(scaled);
}

template <class A, class B>
double manhattan_distance(const A* a, const B* b, Index count) {
  return sum_differences(false, a, b, count);
}

void add_differences(std::optional<double> scale, ConstView left, ConstView right, View<double> out) {
  HWY_DYNAMIC_DISPATCH(add_differences)(scale, left, right, out);
}

template double euclidean_distance(const float*, const float*, Index);
template double euclidean_distance(const float*, const double*, Index);
template double euclidean_distance(const double*, const float*, Index);
template double euclidean_distance(const double*, const double*, Index);
template double manhattan_distance(const float*, const float*, Index);
template double manhattan_distance(const float*, const double*, Index);
template double manhattan_distance(const double*, const float*, Index);
template double manhattan_distance(const double*, const double*, Index);

}  // namespace eigenweave::kernels
#endif
