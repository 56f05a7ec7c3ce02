#pragma once

#include <eigenweave/core/array.hpp>
#include <eigenweave/core/job.hpp>

namespace eigenweave {

constexpr Index strip_width = 64;

/// The upper triangle of a symmetric matrix, as strips of strip_width columns down to the end of the diagonal tile.
template <class T>
class UpperStrips {
 public:
  explicit UpperStrips(Index size) : size_(size), values_(start_of(groups_of(strip_width, size))) {}

  static double bytes(Index size) {
    return sizeof(T) * static_cast<double>(size) * static_cast<double>(size + 2 * strip_width) / 2;
  }

  Index strips() const { return groups_of(strip_width, size_); }
  View<T> strip(Index number) {
    const Index left = number * strip_width;
    return {values_.data() + start_of(number), std::min(size_, left + strip_width), std::min(strip_width, size_ - left),
            strip_width};
  }

 private:
  static Index start_of(Index strip) { return strip * (strip + 1) / 2 * strip_width * strip_width; }

  Index size_;
  Buffer<T> values_;
};

/// Keeps a tile's lines from sharing cache sets.
constexpr Index strip_padding = 8;

/// Gives a symmetric matrix's entries for `height` rows from `top` and `width` columns from `left`, on or above the
/// diagonal tile. `left` is a multiple of strip_width. It may use the buffer, which has room for the tile and for
/// strip_padding more entries a column.
using TileReader = FunctionRef<ConstView(Index top, Index left, Index height, Index width, double* buffer)>;

/// That matrix times `in`, reading each tile once.
Array<double> multiply_symmetric(TileReader read, ConstView in, const Job& job);

}  // namespace eigenweave
