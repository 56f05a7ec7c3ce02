#include "kernels/sparse_products.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sparse_products.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace eigenweave::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr Index entries_ahead = 256;
constexpr Index entries_in_a_sum = 256;  // A hub's row is summed in parts, or floats would lose a digit.
constexpr Index cached_bytes = 1'500'000;

template <class T>
using HalfLine = hn::CappedTag<T, panel_row_bytes / 2 / sizeof(T)>;

// Asking early for rows that lie far apart halves a product's time. For rows that are in cache it only costs.
template <class T>
bool looks_ahead(const SparseView& matrix, Index first, Index rows, View<const T> dense) {
  if (matrix.starts[first + rows] + entries_ahead > matrix.entries()) return false;
  Index widest = 0;
  for (Index row = first; row < first + rows; row += 1 + rows / 8) {
    const std::span<const Vertex> columns = matrix.columns_of(row);
    if (!columns.empty()) widest = std::max<Index>(widest, std::abs(columns.back() - columns.front()));
  }
  return widest * dense.row_stride * Index{sizeof(T)} > cached_bytes;
}

// One row times two vectors' worth of columns, which start at `source`. It asks ahead for that many cache lines.
template <int Lines, class Tag, class T>
HWY_INLINE void multiply_pair(Tag tag, const SparseView& matrix, Index row, const T* source, Index stride,
                              hn::Vec<Tag>& low, hn::Vec<Tag>& high) {
  const Index lanes = hn::Lanes(tag);
  const Vertex* columns = matrix.columns.data();
  const double* values = matrix.values.data();
  const auto add = [&](Index at, hn::Vec<Tag>& low_sum, hn::Vec<Tag>& high_sum) HWY_ATTR {
    if constexpr (Lines > 0) hwy::Prefetch(source + columns[at + entries_ahead] * stride);
    if constexpr (Lines > 1) hwy::Prefetch(source + columns[at + entries_ahead] * stride + 2 * lanes - 1);
    const auto value = hn::Set(tag, static_cast<T>(values[at]));
    low_sum = hn::MulAdd(value, hn::LoadU(tag, source + columns[at] * stride), low_sum);
    high_sum = hn::MulAdd(value, hn::LoadU(tag, source + columns[at] * stride + lanes), high_sum);
  };
  low = high = hn::Zero(tag);
  const Index row_end = matrix.starts[row + 1];
  for (Index at = matrix.starts[row]; at < row_end;) {
    auto even_low = hn::Zero(tag);
    auto even_high = hn::Zero(tag);
    auto odd_low = hn::Zero(tag);
    auto odd_high = hn::Zero(tag);
    const Index end = std::min(at + entries_in_a_sum, row_end);
    for (; at + 1 < end; at += 2) {
      add(at, even_low, even_high);
      add(at + 1, odd_low, odd_high);
    }
    if (at < end) add(at++, even_low, even_high);
    low = hn::Add(low, hn::Add(even_low, odd_low));
    high = hn::Add(high, hn::Add(even_high, odd_high));
  }
}

template <int Lines, class T>
HWY_NOINLINE void blend_rows(const SparseView& matrix, Index first, Blend blend, const T* panel, View<T> out) {
  const HalfLine<T> tag;
  constexpr Index width = panel_row_bytes / sizeof(T);
  const Index lanes = hn::Lanes(tag);
  const auto of_product = hn::Set(tag, static_cast<T>(blend.of_product));
  const auto of_panel = hn::Set(tag, static_cast<T>(blend.of_panel));
  const auto of_out = hn::Set(tag, static_cast<T>(blend.of_out));
  for (Index i = 0; i < out.rows; ++i) {
    const auto store = [&](auto sum, Index j) HWY_ATTR {
      T* place = out.data + i * width + j;
      const auto own = hn::Mul(of_panel, hn::LoadU(tag, panel + (first + i) * width + j));
      hn::StoreU(hn::MulAdd(of_product, sum, hn::MulAdd(of_out, hn::LoadU(tag, place), own)), tag, place);
    };
    for (Index j = 0; j < width; j += 2 * lanes) {
      auto low = hn::Zero(tag);
      auto high = hn::Zero(tag);
      multiply_pair<Lines>(tag, matrix, first + i, panel + j, width, low, high);
      store(low, j);
      store(high, j + lanes);
    }
  }
}

template <class T>
void blend_product(const SparseView& matrix, Index first, Blend blend, View<const T> panel, View<T> out) {
  if (looks_ahead(matrix, first, out.rows, panel)) return blend_rows<1>(matrix, first, blend, panel.data, out);
  blend_rows<0>(matrix, first, blend, panel.data, out);
}

void blend_floats(const SparseView& matrix, Index first, Blend blend, View<const float> panel, View<float> out) {
  blend_product<float>(matrix, first, blend, panel, out);
}

void blend_doubles(const SparseView& matrix, Index first, Blend blend, ConstView panel, View<double> out) {
  blend_product<double>(matrix, first, blend, panel, out);
}

// The last pair of vectors overlaps the one before, rather than leave a remainder.
template <int Lines>
HWY_NOINLINE void multiply_wide(const SparseView& matrix, Index first, ConstView dense, View<double> out) {
  const HalfLine<double> tag;
  const Index lanes = hn::Lanes(tag);
  for (Index i = 0; i < out.rows; ++i) {
    for (Index next = 0; next < out.cols; next += 2 * lanes) {
      const Index j = std::min(next, out.cols - 2 * lanes);
      auto low = hn::Zero(tag);
      auto high = hn::Zero(tag);
      multiply_pair<Lines>(tag, matrix, first + i, dense.data + j, dense.row_stride, low, high);
      hn::StoreU(low, tag, out.row(i).data() + j);
      hn::StoreU(high, tag, out.row(i).data() + j + lanes);
    }
  }
}

template <class Tag>
HWY_INLINE void multiply_narrow(Tag tag, const SparseView& matrix, Index first_row, ConstView dense, View<double> out,
                                Index first) {
  constexpr Index width = hn::MaxLanes(Tag());
  const Index last = first + (out.cols - first) / width * width;
  const Vertex* columns = matrix.columns.data();
  const double* values = matrix.values.data();
  for (Index i = 0; i < out.rows && first < last; ++i) {
    const Index begin = matrix.starts[first_row + i];
    const Index end = matrix.starts[first_row + i + 1];
    for (Index j = first; j < last; j += width) {
      const auto add = [&, source = dense.data + j, stride = dense.row_stride](Index at, auto sum) HWY_ATTR {
        return hn::MulAdd(hn::Set(tag, values[at]), hn::LoadU(tag, source + columns[at] * stride), sum);
      };
      // Two sums overlap their latencies. An odd row's first entry is weighed in without a branch.
      auto even = hn::Zero(tag);
      auto odd = hn::Zero(tag);
      const Index spare = (end - begin) % 2;
      if (begin < end) odd = hn::Mul(hn::Set(tag, static_cast<double>(spare)), add(begin, odd));
      for (Index at = begin + spare; at < end; at += 2) {
        even = add(at, even);
        odd = add(at + 1, odd);
      }
      hn::StoreU(hn::Add(even, odd), tag, out.data + i * out.row_stride + j);
    }
  }
  if constexpr (width > 1) {
    multiply_narrow(hn::CappedTag<double, width / 2>(), matrix, first_row, dense, out, last);
  }
}

// One column has no lanes to fill, so four sums overlap their latencies instead.
HWY_INLINE double row_times(const SparseView& matrix, Index row, const double* vector) {
  const Vertex* columns = matrix.columns.data();
  const double* values = matrix.values.data();
  const Index end = matrix.starts[row + 1];
  Index at = matrix.starts[row];
  double sums[4] = {};
  for (; at + 4 <= end; at += 4) {
    for (Index k = 0; k < 4; ++k) sums[k] += values[at + k] * vector[columns[at + k]];
  }
  for (; at < end; ++at) sums[0] += values[at] * vector[columns[at]];
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

void multiply_sparse_rows(const SparseView& matrix, Index first, ConstView dense, View<double> out) {
  if (out.cols == 1 && dense.row_stride == 1) {
    for (Index i = 0; i < out.rows; ++i) out(i, 0) = row_times(matrix, first + i, dense.data);
  } else if (out.cols * Index{sizeof(double)} < panel_row_bytes) {
    multiply_narrow(HalfLine<double>(), matrix, first, dense, out, 0);
  } else if (looks_ahead(matrix, first, out.rows, dense)) {
    multiply_wide<2>(matrix, first, dense, out);
  } else {
    multiply_wide<0>(matrix, first, dense, out);
  }
}

// Covers the columns from `j` on with pairs of vectors, and the rest with ever narrower ones.
template <bool Pairs, class Tag>
HWY_INLINE void scatter_row(Tag tag, const SparseView& matrix, Index row, const double* from, View<double> out,
                            Index j) {
  const Index lanes = hn::Lanes(tag);
  const Index width = Pairs ? 2 * lanes : lanes;
  const Vertex* columns = matrix.columns.data();
  const double* values = matrix.values.data();
  const Index end = matrix.starts[row + 1];
  for (; j + width <= out.cols; j += width) {
    const auto low = hn::LoadU(tag, from + j);
    const auto high = hn::LoadU(tag, from + j + width - lanes);
    for (Index at = matrix.starts[row]; at < end; ++at) {
      const auto value = hn::Set(tag, values[at]);
      double* to = out.data + columns[at] * out.row_stride + j;
      hn::StoreU(hn::MulAdd(value, low, hn::LoadU(tag, to)), tag, to);
      if constexpr (Pairs) hn::StoreU(hn::MulAdd(value, high, hn::LoadU(tag, to + lanes)), tag, to + lanes);
    }
  }
  if constexpr (Pairs) {
    scatter_row<false>(tag, matrix, row, from, out, j);
  } else if constexpr (hn::MaxLanes(Tag()) > 1) {
    scatter_row<false>(hn::Half<Tag>(), matrix, row, from, out, j);
  }
}

void add_transposed_rows(const SparseView& matrix, Index first, ConstView dense, View<double> out) {
  for (Index i = 0; i < dense.rows; ++i) {
    scatter_row<true>(HalfLine<double>(), matrix, first + i, dense.row(i).data(), out, 0);
  }
}

}  // namespace eigenweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace eigenweave::kernels {

HWY_EXPORT(multiply_sparse_rows);
HWY_EXPORT(add_transposed_rows);
HWY_EXPORT(blend_floats);
HWY_EXPORT(blend_doubles);

void multiply_sparse_rows(const SparseView& matrix, Index first, ConstView dense, View<double> out) {
  HWY_DYNAMIC_DISPATCH(multiply_sparse_rows)(matrix, first, dense, out);
}

void add_transposed_rows(const SparseView& matrix, Index first, ConstView dense, View<double> out) {
  HWY_DYNAMIC_DISPATCH(add_transposed_rows)(matrix, first, dense, out);
}

void blend_product(const SparseView& matrix, Index first, Blend blend, View<const float> panel, View<float> out) {
  HWY_DYNAMIC_DISPATCH(blend_floats)(matrix, first, blend, panel, out);
}

void blend_product(const SparseView& matrix, Index first, Blend blend, ConstView panel, View<double> out) {
  HWY_DYNAMIC_DISPATCH(blend_doubles)(matrix, first, blend, panel, out);
}

}  // namespace eigenweave::kernels
#endif
