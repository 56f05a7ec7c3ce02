#pragma once

#include "io/raw_array.hpp"

// The container of MATLAB 5 to 7. matio neither tests its checksums nor compares a variable's shape with its data, and
// so reads a damaged file as other numbers.

namespace eigenweave::io {

/// The numbers of one of the format's data types. Refuses any other type.
Element matlab_element(int type, std::endian order = std::endian::little);

/// Refuses a file that is cut short. The bytes in which MATLAB keeps its strings, tables and other objects pose as a
/// last variable without a name, which matio cannot read if it is compressed; they are not counted.
Index count_variables(Bytes file);

/// One variable, inflated and tested against its checksum.
class Level5Variable {
 public:
  /// The variable at that position in a file, from 0.
  Level5Variable(Bytes file, Index position, const Job& job);

  /// The entries of a dense real matrix. Refuses unless there are exactly as many as its shape says.
  RawArray numbers() const;

 private:
  std::endian order_;
  Bytes content_;
};

}  // namespace eigenweave::io
