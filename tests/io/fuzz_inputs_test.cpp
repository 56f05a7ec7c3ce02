#include "fuzz/parsers.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

TEST_CASE("the fuzzer's seeds are accepted, and what it has found breaks nothing") {
  int replayed = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(EIGENWEAVE_TESTS_FOLDER "/fuzz/inputs")) {
    if (entry.is_directory()) continue;
    const std::filesystem::path& file = entry.path();
    CAPTURE(file);
    const bool accepted = eigenweave::io::fuzz::accepts(file.parent_path().filename().string(), content_of(file));
    if (file.filename().string().starts_with("seed")) CHECK(accepted);
    ++replayed;
  }
  CHECK(replayed > 0);
}
