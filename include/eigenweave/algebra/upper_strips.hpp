#pragma once

#include <eigenweave/core/array.hpp>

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

}  // namespace eigenweave
