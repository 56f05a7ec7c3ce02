#include "kernels/coded_rows.hpp"

#include <bit>
#include <cmath>
#include <limits>

#include "kernels/prefetch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/coded_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace eigenweave::kernels::HWY_NAMESPACE {

using Floats = hn::CappedTag<float, coded_padding / 2>;
using Words = hn::Rebind<std::int32_t, Floats>;
using WordVector = hn::Vec<Words>;

constexpr double code_length = 32000;  // Of every coded row, so that no inner product passes 31 bits.
constexpr float unbounded = std::numeric_limits<float>::infinity();

HWY_INLINE Index float_lanes() { return static_cast<Index>(hn::Lanes(Floats())); }
HWY_INLINE Index padded(Index count) { return groups_of(coded_padding, count) * coded_padding; }
HWY_INLINE Index words_for(Index width) { return groups_of(2, width); }

// Covers whole vectors from column `at` on, and returns where it stopped.
template <class Tag, class T>
HWY_INLINE Index write_offsets(Tag tag, std::span<const T> row, const double* origin, double factor, float* out,
                               Index at) {
  const hn::Rebind<float, Tag> narrow;
  const auto lanes = static_cast<Index>(hn::Lanes(tag));
  for (; at + lanes <= std::ssize(row); at += lanes) {
    const auto offset = hn::Sub(load_as_double(tag, &row[at]), hn::LoadU(tag, origin + at));
    hn::StoreU(hn::DemoteTo(narrow, hn::Mul(offset, hn::Set(tag, factor))), narrow, out + at);
  }
  return at;
}

// Clamping to a box never lengthens a distance, so the bounds hold for rows too far away for floats. Returns the sum of
// squares. Zeros pad the offsets.
HWY_INLINE float clamp_offsets(float* offsets, Index width) {
  constexpr float box = 1e10F;
  const Floats tag;
  const auto add = [&](float* place, hn::Vec<Floats> squares) HWY_ATTR {
    const auto boxed = hn::Min(hn::Max(hn::LoadU(tag, place), hn::Set(tag, -box)), hn::Set(tag, box));
    hn::StoreU(boxed, tag, place);
    return hn::MulAdd(boxed, boxed, squares);
  };
  auto even = hn::Zero(tag);
  auto odd = hn::Zero(tag);
  for (Index at = 0; at < width; at += 2 * float_lanes()) {
    even = add(offsets + at, even);
    odd = add(offsets + at + float_lanes(), odd);
  }
  return sum_of(tag, hn::Add(even, odd));
}

template <class T>
HWY_INLINE void encode_rows(View<const T> features, std::span<const Vertex> chosen, const double* origin, double factor,
                            CodedRows& out) {
  constexpr Index batch = 8;  // Whose roots and divisions overlap.
  const Index words = words_for(features.cols);
  const Index stride = 2 * words + coded_padding;
  const float rounding =
      static_cast<float>(16 + groups_of(2 * float_lanes(), features.cols)) * 0x1p-24F;  // Of a sum of squares.
  out.count = std::ssize(chosen);
  out.width = features.cols;
  out.words.resize(out.count * words + coded_padding);
  out.steps.resize(out.count);
  out.squares.resize(out.count);
  if (std::ssize(out.scratch) != batch * stride) out.scratch.assign(batch * stride, 0);
  for (Index first = 0; first < out.count; first += batch) {
    const Index end = std::min(first + batch, out.count);
    for (Index i = first; i < end; ++i) {
      if (i + batch < out.count) prefetch(features.row(chosen[i + batch]));
      float* const offsets = &out.scratch[(i - first) * stride];
      offsets[2 * words - 1] = 0;
      const std::span<const T> row = features.row(chosen[i]);
      const Index done = write_offsets(hn::ScalableTag<double>(), row, origin, factor, offsets, 0);
      write_offsets(hn::CappedTag<double, 1>(), row, origin, factor, offsets, done);
    }
    for (Index i = first; i < end; ++i) {
      const float square = clamp_offsets(&out.scratch[(i - first) * stride], features.cols);
      out.squares[i] = square * (1 - rounding);
      out.steps[i] = std::sqrt(square + 1e-36F) / static_cast<float>(code_length);
    }
    for (Index i = first; i < end; ++i) {
      const float* const offsets = &out.scratch[(i - first) * stride];
      const auto scale = hn::Set(Floats(), 1 / out.steps[i]);
      // The last vector runs into the next row, which is written later.
      for (Index at = 0; at < words; at += float_lanes()) {
        const auto low = hn::NearestInt(hn::Mul(hn::LoadU(Floats(), offsets + at), scale));
        const auto high = hn::NearestInt(hn::Mul(hn::LoadU(Floats(), offsets + words + at), scale));
        hn::StoreU(hn::Or(hn::ShiftLeft<16>(high), hn::And(low, hn::Set(Words(), 0xffff))), Words(),
                   &out.words[i * words + at]);
      }
    }
  }
}

void encode_floats(View<const float> features, std::span<const Vertex> chosen, const double* origin, double factor,
                   CodedRows& out) {
  encode_rows(features, chosen, origin, factor, out);
}

void encode_doubles(ConstView features, std::span<const Vertex> chosen, const double* origin, double factor,
                    CodedRows& out) {
  encode_rows(features, chosen, origin, factor, out);
}

// A panel starts on a cache line, so that no load spans two.
constexpr std::size_t line_words = 16;
template <class Word>
HWY_INLINE Word* from_a_line(Word* words) {
  return words + (line_words - reinterpret_cast<std::uintptr_t>(words) / sizeof(Word) % line_words);
}

void interleave(const CodedRows& rows, CodedRows& panel) {
  const Index words = words_for(rows.width);
  const Index strip = 2 * float_lanes();
  panel.count = rows.count;
  panel.width = rows.width;
  panel.steps = rows.steps;
  panel.squares = rows.squares;
  panel.steps.resize(padded(rows.count), 0);
  panel.squares.resize(padded(rows.count), unbounded);
  panel.words.resize(padded(rows.count) * words + line_words);
  std::int32_t* const strips = from_a_line(panel.words.data());
  for (Index first = 0; first < padded(rows.count); first += strip) {
    for (Index i = first; i < first + strip; ++i) {
      const std::int32_t* from = &rows.words[std::min(i, rows.count - 1) * words];
      std::int32_t* to = strips + first * words + i - first;
      for (Index word = 0; word < words; ++word) to[word * strip] = from[word];
    }
  }
}

// In each lane, the product of the low halves plus that of the high halves.
HWY_INLINE WordVector products(WordVector a, WordVector b) {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128  // Their lanes do not split in halves.
  const auto low = [](WordVector word) { return hn::ShiftRight<16>(hn::ShiftLeft<16>(word)); };
  return hn::Add(hn::Mul(low(a), low(b)), hn::Mul(hn::ShiftRight<16>(a), hn::ShiftRight<16>(b)));
#else
  const hn::Repartition<std::int16_t, Words> halves;
  WordVector odd = hn::Zero(Words());
  const WordVector even =
      hn::ReorderWidenMulAccumulate(Words(), hn::BitCast(halves, a), hn::BitCast(halves, b), hn::Zero(Words()), odd);
  return hn::RearrangeToOddPlusEven(even, odd);
#endif
}

HWY_INLINE void add_products(std::int32_t word, WordVector left, WordVector right, WordVector& left_sum,
                             WordVector& right_sum) {
  left_sum = hn::Add(left_sum, products(hn::Set(Words(), word), left));
  right_sum = hn::Add(right_sum, products(hn::Set(Words(), word), right));
}

HWY_INLINE void store_bounds(WordVector sum, float step, float square, const float* steps, const float* squares,
                             float* out) {
  const Floats tag;
  const auto product = hn::Mul(hn::ConvertTo(tag, sum), hn::LoadU(tag, steps));
  const auto bound =
      hn::MulAdd(product, hn::Set(tag, -2 * step), hn::Add(hn::LoadU(tag, squares), hn::Set(tag, square)));
  hn::StoreU(bound, tag, out);
}

void bound_squares(const CodedRows& rows, const CodedRows& panel, View<float> out) {
  const Index words = words_for(rows.width);
  const Index lanes = float_lanes();
  // Rounding moves a coordinate by half a step, and so an inner product by at most this.
  const auto width = static_cast<double>(rows.width);
  const WordVector slack =
      hn::Set(Words(), static_cast<std::int32_t>(1.02 * code_length * std::sqrt(width) + width + 1024));
  for (Index j = 0; j < padded(panel.count); j += 2 * lanes) {
    const std::int32_t* const strip = from_a_line(panel.words.data()) + j * words;
    const Index depth = j < panel.count ? words : 0;
    const float* const steps = &panel.steps[j];
    const float* const squares = &panel.squares[j];
    for (Index i = 0; i < rows.count; i += 4) {
      const auto row = [&](Index offset) { return std::min(i + offset, rows.count - 1); };
      const std::int32_t* const a = &rows.words[row(0) * words];
      const std::int32_t* const b = &rows.words[row(1) * words];
      const std::int32_t* const c = &rows.words[row(2) * words];
      const std::int32_t* const d = &rows.words[row(3) * words];
      WordVector a0 = slack, a1 = slack, b0 = slack, b1 = slack, c0 = slack, c1 = slack, d0 = slack, d1 = slack;
      HWY_UNROLL(2)
      for (Index word = 0; word < depth; ++word) {
        const WordVector left = hn::LoadU(Words(), strip + 2 * word * lanes);
        const WordVector right = hn::LoadU(Words(), strip + (2 * word + 1) * lanes);
        add_products(a[word], left, right, a0, a1);
        add_products(b[word], left, right, b0, b1);
        add_products(c[word], left, right, c0, c1);
        add_products(d[word], left, right, d0, d1);
      }
      const auto store = [&](Index offset, WordVector left, WordVector right) HWY_ATTR {
        const float step = rows.steps[row(offset)];
        const float square = rows.squares[row(offset)];
        float* const place = out.data + (i + offset) * out.row_stride + j;
        store_bounds(left, step, square, steps, squares, place);
        store_bounds(right, step, square, steps + lanes, squares + lanes, place + lanes);
      };
      store(0, a0, a1);
      store(1, b0, b1);
      store(2, c0, c1);
      store(3, d0, d1);
    }
  }
}

Index select_bounds(std::span<const float> bounds, Threshold threshold, Vertex* positions) {
  const Floats tag;
  const Index end = padded(std::ssize(bounds));
  Index count = 0;
  for (Index first = 0; first < end; first += 64) {
    std::uint64_t passed = 0;
    for (Index j = first; j < std::min(end, first + 64); j += float_lanes()) {
      auto limit = hn::Set(tag, threshold.least);
      if (threshold.each != nullptr) {
        limit = hn::Max(limit, hn::MulAdd(hn::LoadU(tag, threshold.each + j), hn::Set(tag, threshold.slope),
                                          hn::Set(tag, threshold.base)));
      }
      std::uint8_t bits[8] = {};
      hn::StoreMaskBits(tag, hn::Le(hn::LoadU(tag, bounds.data() + j), limit), bits);
      passed |= (bits[0] | std::uint64_t{bits[1]} << 8U) << (j - first);
    }
    for (; passed != 0; passed &= passed - 1)
      positions[count++] = static_cast<Vertex>(first + std::countr_zero(passed));
  }
  while (count > 0 && positions[count - 1] >= std::ssize(bounds)) --count;
  return count;
}

float cut_of(std::span<const float> bounds, Index count) {
  const Floats tag;
  const Index end = padded(std::ssize(bounds));
  // Each lane has an entry at or below the largest of the lanes' minima, which is a good first guess.
  auto minima = hn::Set(tag, unbounded);
  for (Index j = 0; j < end; j += float_lanes()) minima = hn::Min(minima, hn::LoadU(tag, bounds.data() + j));
  const float least = hn::GetLane(hn::MinOfLanes(tag, minima));
  if (count == 1) return least;
  // Positive floats ascend with their bits, so bisecting those suits any range.
  std::uint32_t low = std::bit_cast<std::uint32_t>(least > 0 ? least : 0.0F);
  std::uint32_t high = std::bit_cast<std::uint32_t>(unbounded);
  std::uint32_t guess = std::bit_cast<std::uint32_t>(hn::GetLane(hn::MaxOfLanes(tag, minima)));
  while (high - low > 1) {
    if (guess <= low || guess >= high) guess = low + (high - low) / 2;
    auto below = hn::Zero(Words());
    for (Index j = 0; j < end; j += float_lanes()) {
      const auto passes = hn::Le(hn::LoadU(tag, bounds.data() + j), hn::Set(tag, std::bit_cast<float>(guess)));
      below = hn::Sub(below, hn::BitCast(Words(), hn::VecFromMask(tag, passes)));
    }
    const Index found = sum_of(Words(), below);
    (found < count ? low : high) = guess;
    if (found >= count && found <= count + count / 4) break;
    constexpr std::uint32_t third_of_an_octave = 3U << 20U;
    guess = found < count ? std::min(low + third_of_an_octave, low + (high - low) / 2)
                          : std::max(high - third_of_an_octave, low + (high - low) / 2);
  }
  return std::bit_cast<float>(high);
}

}  // namespace eigenweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace eigenweave::kernels {

HWY_EXPORT(encode_floats);
HWY_EXPORT(encode_doubles);
HWY_EXPORT(interleave);
HWY_EXPORT(bound_squares);
HWY_EXPORT(select_bounds);
HWY_EXPORT(cut_of);

void encode(View<const float> features, std::span<const Vertex> chosen, const double* origin, double factor,
            CodedRows& out) {
  HWY_DYNAMIC_DISPATCH(encode_floats)(features, chosen, origin, factor, out);
}

void encode(ConstView features, std::span<const Vertex> chosen, const double* origin, double factor, CodedRows& out) {
  HWY_DYNAMIC_DISPATCH(encode_doubles)(features, chosen, origin, factor, out);
}

void interleave(const CodedRows& rows, CodedRows& panel) { HWY_DYNAMIC_DISPATCH(interleave)(rows, panel); }

void bound_squares(const CodedRows& rows, const CodedRows& panel, View<float> out) {
  HWY_DYNAMIC_DISPATCH(bound_squares)(rows, panel, out);
}

Index select_bounds(std::span<const float> bounds, Threshold threshold, Vertex* positions) {
  return HWY_DYNAMIC_DISPATCH(select_bounds)(bounds, threshold, positions);
}

float cut_of(std::span<const float> bounds, Index count) { return HWY_DYNAMIC_DISPATCH(cut_of)(bounds, count); }

}  // namespace eigenweave::kernels
#endif
