#pragma once

#include <eigenweave/core/array.hpp>
#include <eigenweave/core/job.hpp>

namespace eigenweave {

/// The columns in each strip of UpperStrips.
constexpr Index strip_width = 64;

/// The upper triangle of a symmetric matrix, as strips of strip_width columns down to the end of the diagonal tile.
template <class T>
class UpperStrips {
 public:
  /// Room for a matrix of `size` rows and columns, with the entries unset.
  explicit UpperStrips(Index size) : size_(size), values_(start_of(groups_of(strip_width, size))) {}

  /// About how much memory a matrix of `size` rows takes.
  static double bytes(Index size) {
    return sizeof(T) * static_cast<double>(size) * static_cast<double>(size + 2 * strip_width) / 2;
  }

  /// How many strips there are. The last may be narrower.
  Index strips() const { return groups_of(strip_width, size_); }
  /// One strip's columns, from row 0 to the end of its diagonal tile.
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

/// Spare entries after each line of a tile, which keep the lines from sharing cache sets.
constexpr Index strip_padding = 8;

/// Gives a symmetric matrix's entries for `height` rows from `top` and `width` columns from `left`, on or above the
/// diagonal tile. `left` is a multiple of strip_width. It may use the buffer, which has room for the tile and for
/// strip_padding more entries a column.
using TileReader = FunctionRef<ConstView(Index top, Index left, Index height, Index width, double* buffer)>;

/// The symmetric matrix that `read` gives, times `in`. Each tile is read once.
Array<double> multiply_symmetric(TileReader read, ConstView in, const Job& job);

}  // namespace eigenweave
