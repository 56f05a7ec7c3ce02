#pragma once

#include <span>

#include <eigenweave/core/array.hpp>

// Lower bounds on squared distances, from rows rounded to 16 bits. A processor multiplies twice as many of those as of
// floats. Each row is an offset from a nearby origin with a step of its own, so the bounds are good to about four
// digits wherever the rows lie.

namespace eigenweave::kernels {

/// Arrays with an entry for each row of a panel are padded to a multiple of this.
constexpr Index coded_padding = 32;

struct CodedRows {
  Index count = 0;
  Index width = 0;
  Buffer<std::int32_t> words;  ///< Two coordinates each.
  Buffer<float> steps;
  Buffer<float> squares;  ///< Of the offsets, rounded down.
  Buffer<float> scratch;
};

/// Codes (row - origin) * factor for each of the chosen rows. The features have contiguous rows.
void encode(View<const float> features, std::span<const Vertex> chosen, const double* origin, double factor,
            CodedRows& out);
void encode(ConstView features, std::span<const Vertex> chosen, const double* origin, double factor, CodedRows& out);

/// Rearranges coded rows as a panel, in which the lanes run across the rows.
void interleave(const CodedRows& rows, CodedRows& panel);

/// out(i, j) is at most the squared distance from row i to the panel's row j, and infinite for its padding. `out` has
/// room for the rows rounded up to a multiple of four.
void bound_squares(const CodedRows& rows, const CodedRows& panel, View<float> out);

/// Entry j passes if it is at most `least`, or at most base + slope * each[j].
struct Threshold {
  float least;
  const float* each = nullptr;
  float base = 0;
  float slope = 1;
};

/// Writes the positions of the bounds that pass, and returns how many there are. All three arrays are padded.
Index select_bounds(std::span<const float> bounds, Threshold threshold, Vertex* positions);

/// A value with `count` of the padded bounds at or below it, or a few more.
float cut_of(std::span<const float> bounds, Index count);

}  // namespace eigenweave::kernels
