#include <cstdint>
#include <limits>

#include "io/formats.hpp"
#include "io/matlab/matio.hpp"

namespace eigenweave::io {

void write_matlab(OutputFile& file, const Data& data, const Job& job) {
  const double bytes = static_cast<double>(data.rows() * data.cols()) * sizeof(double);
  if (file.draft().empty()) refuse("a MATLAB file must be a file on disk, and ", file.path().string(), " is not");
  if (bytes >= std::numeric_limits<std::int32_t>::max()) refuse("the matrix is too large for .mat (2 GB); use .npy");
  job.require_memory(bytes, "the MATLAB matrix", "write .npy");
  Array<double> by_column(data.cols(), data.rows());
  data.read_rows(0, by_column.view().transposed());
  std::array shape{static_cast<std::size_t>(data.rows()), static_cast<std::size_t>(data.cols())};

  const Hdf5Turn turn;
  MatFile out(MATIO(Mat_CreateVer)(file.draft().c_str(), "MATLAB 5.0 MAT-file, from Eigenweave", MAT_FT_MAT5),
              &MATIO(Mat_Close));
  const auto matrix = owned(MATIO(Mat_VarCreate)("X", MAT_C_DOUBLE, MAT_T_DOUBLE, 2, shape.data(),
                                                 by_column.values().data(), MAT_F_DONT_COPY_DATA));
  const bool written = out && matrix && MATIO(Mat_VarWrite)(out.get(), matrix.get(), MAT_COMPRESSION_NONE) == 0;
  out.reset();
  // matio does not notice a full disk.
  if (!written || static_cast<double>(std::filesystem::file_size(file.draft())) < bytes) {
    throw Error(text("cannot write ", file.path().string()));
  }
}

}  // namespace eigenweave::io
