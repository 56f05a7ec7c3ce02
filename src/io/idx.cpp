#include <cstdint>

#include "io/formats.hpp"

namespace eigenweave::io {
namespace {

Element element_of_code(char code) {
  constexpr auto big = std::endian::big;
  switch (code) {
    case 0x08:
      return {'u', 1, big};
    case 0x09:
      return {'i', 1, big};
    case 0x0b:
      return {'i', 2, big};
    case 0x0c:
      return {'i', 4, big};
    case 0x0d:
      return {'f', 4, big};
    case 0x0e:
      return {'f', 8, big};
    default:
      refuse("is not an IDX file: the type code ", static_cast<int>(code), " is unknown");
  }
}

}  // namespace

Dataset read_idx(Bytes bytes, const Job& job) {
  const std::string_view magic = bytes.take(4, "the header").view;
  std::vector<Index> shape(static_cast<unsigned char>(magic[3]));
  for (Index& length : shape) length = load<std::uint32_t>(bytes.take(4, "the header").view.data(), std::endian::big);
  return RawArray(bytes, element_of_code(magic[2]), shape, Order::last_axis_fastest).to_dataset("IDX", job);
}

}  // namespace eigenweave::io
