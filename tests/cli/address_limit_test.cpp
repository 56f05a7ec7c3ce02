#include "cli/program.hpp"

// AddressSanitizer cannot work under such a limit.
#ifndef __SANITIZE_ADDRESS__

TEST_CASE_METHOD(Program, "under ulimit the program works or refuses, and never hangs") {
  std::string table;
  for (int entry = 1; entry <= 600 * 300; ++entry)
    table += eigenweave::text(std::sin(entry * 1e-3 * entry), entry % 300 == 0 ? '\n' : ',');
  write("wide.csv", table);
  const std::string limit = GENERATE("-v 100000", "-v 300000", "-v 400000", "-v 500000", "-v 800000", "-d 200000");
  CAPTURE(limit);
  const std::string limited = "ulimit " + limit + "; timeout 60 eigenweave ";
  CHECK(shell(limited + "embed pca wide.csv -d 20").status == 0);
  write("vast.mtx", "%%MatrixMarket matrix coordinate real general\n500000000 2 1\n1 1 1\n");
  CHECK_THAT(shell(limited + "embed pca vast.mtx").errors, mentions("the limit leaves"));
}

#endif
