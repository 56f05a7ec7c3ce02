#pragma once

#include <span>
#include <vector>

#include <eigenweave/io/dataset.hpp>

#include "io/bytes.hpp"
#include "io/row_window.hpp"

namespace eigenweave::io {

/// A stored number, in NumPy's terms.
struct Element {
  char kind = 'f';  ///< 'f', 'i', 'u' or 'b' for floating, signed, unsigned and boolean.
  Index size = 8;
  std::endian order = std::endian::little;
};

/// One direction through an array. The stride counts elements.
struct Axis {
  Index length;
  Index stride;
};

enum class Order { last_axis_fastest, first_axis_fastest };

/// Numbers as a binary format stores them.
struct RawArray {
  /// Refuses a shape that promises more than `content` holds.
  RawArray(Bytes content, Element type, std::span<const Index> shape, Order order);

  /// One row for each step along the first axis, with the other axes flattened. Floats and doubles are not copied
  /// where strides can describe them.
  Dataset to_dataset(std::string_view format, const Job& job) const;
  /// The same of some rows, which must exist.
  Data rows_in(RowWindow window, const Job& job) const;
  /// Every number, in stored order, as double, Index or Vertex. One that a whole type cannot hold becomes -1.
  template <class T>
  Buffer<T> to_list(const Job& job) const;

  Bytes bytes;
  Element element;
  std::vector<Axis> axes;
};

/// Refuses a size that is empty or beyond the library's limit.
void check_size(double rows, double cols);

/// Such as "112 x 92 x 33".
std::string describe_shape(std::span<const Index> shape);

}  // namespace eigenweave::io
