#include <hdf5.h>
#include <matio.h>

#include <eigenweave/io/write.hpp>

#include "io/files.hpp"

namespace eigenweave::io {
namespace {

// A file with the 2 x 3 matrices A and B, as matio writes it.
std::string two_matrices(mat_ft version) {
  const Scratch scratch;
  mat_t* const file = Mat_CreateVer((scratch / "a.mat").c_str(), nullptr, version);
  std::array<std::size_t, 2> shape{2, 3};
  std::array<double, 6> values{1, 4, 2, 5, 3, 6};
  for (const char* name : {"A", "B"}) {
    matvar_t* const matrix = Mat_VarCreate(name, MAT_C_DOUBLE, MAT_T_DOUBLE, 2, shape.data(), values.data(), 0);
    Mat_VarWrite(file, matrix, MAT_COMPRESSION_ZLIB);
    Mat_VarFree(matrix);
  }
  Mat_Close(file);
  return content_of(scratch / "a.mat");
}

}  // namespace

TEST_CASE("MATLAB files leave the program's own log handlers in place") {
  static std::string heard;
  const std::string content = two_matrices(GENERATE(MAT_FT_MAT5, MAT_FT_MAT73));
  // The message is const in newer versions.
  Mat_LogInitFunc("host", [](int /*level*/, auto* message) { heard = message; });
  const H5E_auto2_t own = [](hid_t /*stack*/, void* /*data*/) -> herr_t { return 0; };
  H5Eset_auto2(H5E_DEFAULT, own, nullptr);

  const Dataset samples = read_text(content, {.variable = "B"});
  CHECK(rows_of(samples.data) == Rows{{1, 2, 3}, {4, 5, 6}});
  write(Scratch() / "b.mat", samples);

  heard.clear();
  Mat_Warning("still here");
  CHECK(heard == "still here");
  H5E_auto2_t current = nullptr;
  H5Eget_auto2(H5E_DEFAULT, &current, nullptr);
  CHECK(current == own);
  Mat_LogClose();
}

TEST_CASE("a MATLAB file that is cut within its last matrix does not pass for one with fewer") {
  const std::string content = two_matrices(GENERATE(MAT_FT_MAT4, MAT_FT_MAT5, MAT_FT_MAT73));
  for (std::size_t missing = 1; missing < 48; ++missing) {
    CAPTURE(content.size(), missing);
    const Scratch scratch;
    CHECK_THROWS_AS(read(scratch.write("cut.mat", content.substr(0, content.size() - missing))), InvalidInput);
  }
}

}  // namespace eigenweave::io
