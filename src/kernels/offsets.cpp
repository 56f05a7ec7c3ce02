#include "kernels/offsets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/offsets.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace eigenweave::kernels::HWY_NAMESPACE {

using Lanes = hn::ScalableTag<double>;
using Lane = hn::CappedTag<double, 1>;
constexpr Index lanes = hn::MaxLanes(Lanes());

// Adds `count` vectors, `stride` apart. Their lanes are of one column if `Down`, and otherwise of neighbouring ones.
template <bool Down, class Tag, class T>
HWY_INLINE void add_run(Tag tag, const T* values, Index count, Index stride, Index j, const double* origin,
                        double factor, OffsetSums sums) {
  const auto from = Down ? hn::Set(tag, origin[j]) : hn::LoadU(tag, origin + j);
  auto plain = hn::Zero(tag);
  auto squares = hn::Zero(tag);
  auto largest = hn::Zero(tag);
  for (Index i = 0; i < count; ++i) {
    const auto offset = hn::Mul(hn::Sub(load_as_double(tag, values + i * stride), from), hn::Set(tag, factor));
    plain = hn::Add(plain, offset);
    squares = hn::MulAdd(offset, offset, squares);
    largest = hn::Max(largest, hn::Abs(offset));
  }
  if constexpr (Down) {
    sums.plain[j] += sum_of(tag, plain);
    sums.squares[j] += sum_of(tag, squares);
    sums.largest[j] = std::max(sums.largest[j], hn::GetLane(hn::MaxOfLanes(tag, largest)));
  } else {
    hn::StoreU(hn::Add(plain, hn::LoadU(tag, sums.plain + j)), tag, sums.plain + j);
    hn::StoreU(hn::Add(squares, hn::LoadU(tag, sums.squares + j)), tag, sums.squares + j);
    hn::StoreU(hn::Max(largest, hn::LoadU(tag, sums.largest + j)), tag, sums.largest + j);
  }
}

template <class T>
void add_block(View<const T> block, const double* origin, double factor, OffsetSums sums) {
  if (block.row_stride == 1) {
    const Index whole = block.rows / lanes * lanes;
    for (Index j = 0; j < block.cols; ++j) {
      const T* column = &block(0, j);
      add_run<true>(Lanes(), column, whole / lanes, lanes, j, origin, factor, sums);
      add_run<true>(Lane(), column + whole, block.rows - whole, 1, j, origin, factor, sums);
    }
    return;
  }
  constexpr Index streams = 8;  // Rows that the processor can fetch ahead at once.
  for (Index top = 0; top < block.rows; top += streams) {
    const Index height = std::min(streams, block.rows - top);
    Index j = 0;
    for (; block.col_stride == 1 && j + lanes <= block.cols; j += lanes) {
      add_run<false>(Lanes(), &block(top, j), height, block.row_stride, j, origin, factor, sums);
    }
    for (; j < block.cols; ++j)
      add_run<false>(Lane(), &block(top, j), height, block.row_stride, j, origin, factor, sums);
  }
}

// Plain loops, which the compiler vectorises for each target.
template <class T>
void write_block(View<const T> block, const double* origin, const double* factors, View<double> out) {
  if (out.has_contiguous_rows()) {
    for (Index i = 0; i < out.rows; ++i) {
      const T* raw = block.row(i).data();
      double* row = out.row(i).data();
      for (Index j = 0; j < out.cols; ++j) row[j] = (raw[j] - origin[j]) * factors[j];
    }
    return;
  }
  constexpr Index ahead = 4;  // A column's stretch is too short for the processor to fetch ahead by itself.
  for (Index j = 0; j < out.cols; ++j) {
    for (Index i = 0; j + ahead < out.cols && i < out.rows; i += 64 / sizeof(T)) hwy::Prefetch(&block(i, j + ahead));
    const T* raw = &block(0, j);
    double* column = &out(0, j);
    const double from = origin[j];
    const double factor = factors[j];
    for (Index i = 0; i < out.rows; ++i) column[i] = (raw[i] - from) * factor;
  }
}

void add_floats(View<const float> block, const double* origin, double factor, OffsetSums sums) {
  add_block(block, origin, factor, sums);
}
void add_doubles(ConstView block, const double* origin, double factor, OffsetSums sums) {
  add_block(block, origin, factor, sums);
}
void write_floats(View<const float> block, const double* origin, const double* factors, View<double> out) {
  write_block(block, origin, factors, out);
}
void write_doubles(ConstView block, const double* origin, const double* factors, View<double> out) {
  write_block(block, origin, factors, out);
}

}  // namespace eigenweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace eigenweave::kernels {

HWY_EXPORT(add_floats);
HWY_EXPORT(add_doubles);
HWY_EXPORT(write_floats);
HWY_EXPORT(write_doubles);

void add_offsets(View<const float> block, const double* origin, double factor, OffsetSums sums) {
  HWY_DYNAMIC_DISPATCH(add_floats)(block, origin, factor, sums);
}

void add_offsets(ConstView block, const double* origin, double factor, OffsetSums sums) {
  HWY_DYNAMIC_DISPATCH(add_doubles)(block, origin, factor, sums);
}

void write_offsets(View<const float> block, const double* origin, const double* factors, View<double> out) {
  HWY_DYNAMIC_DISPATCH(write_floats)(block, origin, factors, out);
}

void write_offsets(ConstView block, const double* origin, const double* factors, View<double> out) {
  HWY_DYNAMIC_DISPATCH(write_doubles)(block, origin, factors, out);
}

}  // namespace eigenweave::kernels
#endif
