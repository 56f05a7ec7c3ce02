#include <cstdlib>

#include "fuzz/parsers.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const char* const parser = std::getenv("EIGENWEAVE_PARSER");
  eigenweave::io::fuzz::accepts(parser != nullptr ? parser : "table", {bytes, size});
  return 0;
}
