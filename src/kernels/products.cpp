#include "kernels/products.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/products.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace eigenweave::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A tile of Rows x Vectors accumulators, which stay in registers for the whole depth.
template <int Rows, int Vectors, class Tag, class T>
HWY_INLINE void multiply_tile(Tag tag, T factor, View<const T> left, const T* right, Index right_stride, T* out,
                              Index out_stride) {
  constexpr Index lanes = hn::MaxLanes(Tag());
  hn::Vec<Tag> sums[Rows][Vectors];
  for (auto& row : sums) {
    for (auto& sum : row) sum = hn::Zero(tag);
  }
  const T* column = left.data;
  for (Index k = 0; k < left.cols; ++k, column += left.col_stride, right += right_stride) {
    hn::Vec<Tag> across[Vectors];
    for (int v = 0; v < Vectors; ++v) across[v] = hn::LoadU(tag, right + v * lanes);
    for (int i = 0; i < Rows; ++i) {
      const auto down = hn::Set(tag, column[i * left.row_stride]);
      for (int v = 0; v < Vectors; ++v) sums[i][v] = hn::MulAdd(down, across[v], sums[i][v]);
    }
  }
  for (int i = 0; i < Rows; ++i) {
    for (int v = 0; v < Vectors; ++v) {
      T* place = out + i * out_stride + v * lanes;
      hn::StoreU(hn::MulAdd(hn::Set(tag, factor), sums[i][v], hn::LoadU(tag, place)), tag, place);
    }
  }
}

// Covers the columns from `first` on with the widest tiles that fit, and the rest with ever narrower ones.
template <int Rows, int Vectors, class Tag, class T>
HWY_INLINE void multiply_strip(Tag tag, T factor, View<const T> left, View<const T> right, View<T> out, Index first) {
  constexpr Index width = Vectors * hn::MaxLanes(Tag());
  for (; first + width <= out.cols; first += width) {
    multiply_tile<Rows, Vectors>(tag, factor, left, right.data + first, right.row_stride, out.data + first,
                                 out.row_stride);
  }
  if constexpr (Vectors > 1) {
    multiply_strip<Rows, 1>(tag, factor, left, right, out, first);
  } else if constexpr (width > 1) {
    multiply_strip<Rows, 1>(hn::CappedTag<T, width / 2>(), factor, left, right, out, first);
  }
}

template <int Rows, class T>
HWY_NOINLINE Index multiply_strips(T factor, View<const T> left, View<const T> right, View<T> out, Index top) {
  for (; top + Rows <= out.rows; top += Rows) {
    multiply_strip<Rows, 2>(hn::ScalableTag<T>(), factor, left.middle_rows(top, Rows), right,
                            out.middle_rows(top, Rows), 0);
  }
  return top;
}

template <class T>
void multiply_add(T factor, View<const T> left, View<const T> right, View<T> out) {
  // Six rows of two vectors fill sixteen registers. Four and eight rows are common, and go better as fours.
  Index top = out.rows == 8 ? 0 : multiply_strips<6>(factor, left, right, out, 0);
  top = multiply_strips<4>(factor, left, right, out, top);
  multiply_strips<1>(factor, left, right, out, top);
}

Index tile_bytes() { return 2 * sizeof(double) * hn::MaxLanes(hn::ScalableTag<double>()); }

void multiply_add_double(double factor, ConstView left, ConstView right, View<double> out) {
  multiply_add(factor, left, right, out);
}

void multiply_add_float(float factor, View<const float> left, View<const float> right, View<float> out) {
  multiply_add(factor, left, right, out);
}

double dot(const double* a, const double* b, Index count) {
  const hn::ScalableTag<double> tag;
  constexpr Index lanes = hn::MaxLanes(tag);
  auto even = hn::Zero(tag);
  auto odd = hn::Zero(tag);
  Index i = 0;
  for (; i + 2 * lanes <= count; i += 2 * lanes) {
    even = hn::MulAdd(hn::LoadU(tag, a + i), hn::LoadU(tag, b + i), even);
    odd = hn::MulAdd(hn::LoadU(tag, a + i + lanes), hn::LoadU(tag, b + i + lanes), odd);
  }
  double sum = hn::GetLane(hn::SumOfLanes(tag, hn::Add(even, odd)));
  for (; i < count; ++i) sum += a[i] * b[i];
  return sum;
}

void add_scaled(double factor, const double* from, double* to, Index count) {
  const hn::ScalableTag<double> tag;
  constexpr Index lanes = hn::MaxLanes(tag);
  Index i = 0;
  for (; i + lanes <= count; i += lanes) {
    hn::StoreU(hn::MulAdd(hn::Set(tag, factor), hn::LoadU(tag, from + i), hn::LoadU(tag, to + i)), tag, to + i);
  }
  for (; i < count; ++i) to[i] += factor * from[i];
}

}  // namespace eigenweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace eigenweave::kernels {

HWY_EXPORT(tile_bytes);
HWY_EXPORT(multiply_add_double);
HWY_EXPORT(multiply_add_float);
HWY_EXPORT(dot);
HWY_EXPORT(add_scaled);

Index tile_bytes() { return HWY_DYNAMIC_DISPATCH(tile_bytes)(); }

void multiply_add(double factor, ConstView left, ConstView right, View<double> out) {
  HWY_DYNAMIC_DISPATCH(multiply_add_double)(factor, left, right, out);
}

void multiply_add(float factor, View<const float> left, View<const float> right, View<float> out) {
  HWY_DYNAMIC_DISPATCH(multiply_add_float)(factor, left, right, out);
}

double dot(const double* a, const double* b, Index count) { return HWY_DYNAMIC_DISPATCH(dot)(a, b, count); }

void add_scaled(double factor, const double* from, double* to, Index count) {
  HWY_DYNAMIC_DISPATCH(add_scaled)(factor, from, to, count);
}

}  // namespace eigenweave::kernels
#endif
