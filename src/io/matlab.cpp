#include <cstdint>
#include <limits>
#include <mutex>

#include "io/formats.hpp"
#include "io/matio_library.hpp"
#include "io/matlab_level5.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

// matio reports some damage only to its log, and neither it nor HDF5 may be used from two threads at once.
class MatioUse {
 public:
  MatioUse() {
    complaint().clear();
    // The message is const in newer versions.
    matio().log_to("eigenweave", [](int level, auto* message) {
      if (level <= MATIO_LOG_LEVEL_WARNING && complaint().empty()) complaint() = message;
    });
  }

  static const Matio& matio() {
    static const Matio functions;
    return functions;
  }

  static void expect(bool sound) {
    if (!sound || !complaint().empty())
      refuse("is not a sound MATLAB file", complaint().empty() ? "" : ": ", complaint());
  }

 private:
  static std::string& complaint() {
    static std::string first;
    return first;
  }

  inline static std::mutex turn;
  std::lock_guard<std::mutex> lock_{turn};
};

using MatFile = std::unique_ptr<mat_t, int (*)(mat_t*)>;

std::shared_ptr<matvar_t> owned(matvar_t* variable) {
  return variable != nullptr ? std::shared_ptr<matvar_t>(variable, MatioUse::matio().free) : nullptr;
}

std::vector<Index> dimensions_of(const matvar_t& variable) {
  MatioUse::expect(variable.dims != nullptr && variable.rank >= 2);
  std::vector<Index> shape(variable.dims, variable.dims + variable.rank);
  MatioUse::expect(*std::min_element(shape.begin(), shape.end()) >= 0);
  return shape;
}

Sparse read_compressed_columns(const matvar_t& variable, const Job& job) {
  const auto& sparse = *static_cast<const mat_sparse_t*>(variable.data);
  const auto list = [&](const void* first, Index count, Element element) {
    MatioUse::expect(first != nullptr || count == 0);
    const Bytes bytes{{static_cast<const char*>(first), static_cast<std::size_t>(count * element.size)}};
    return RawArray(bytes, element, std::array{count}, Order::first_axis_fastest).to_list(job);
  };
  const std::vector<Index> shape = dimensions_of(variable);
  const Element position{'u', sizeof(*sparse.ir)};
  return transposed(from_compressed_rows(shape[1], shape[0], list(sparse.jc, sparse.njc, position),
                                         list(sparse.ir, sparse.nir, position),
                                         list(sparse.data, sparse.ndata, matlab_element(variable.data_type)), job));
}

// matio allocates whatever a header promises, so the promise is tested first.
void check_promise(const matvar_t& info, double file_size, const Job& job) {
  if (info.isComplex != 0) refuse("holds complex numbers in ", shown(info.name), "; save a real matrix");
  if (info.class_type == MAT_C_SPARSE) return;
  double count = 1;
  for (const Index length : dimensions_of(info)) count *= static_cast<double>(length);
  if (count > best_compression * file_size) refuse("is damaged: ", shown(info.name), " promises more than it holds");
  job.require_memory(count * sizeof(double), "the matrix", "use fewer rows or columns");
}

Dataset to_dataset(RawArray array, const matvar_t& info, const Job& job) {
  // In a stack of images the last axis counts the samples.
  if (array.axes.size() > 2) std::rotate(array.axes.begin(), array.axes.end() - 1, array.axes.end());
  Dataset dataset = array.to_dataset("MATLAB variable " + shown(info.name), job);
  // MATLAB stores doubles in the narrowest type that holds them.
  const Dense<float>* narrow = dataset.data.dense<float>();
  if (narrow != nullptr && info.class_type == MAT_C_DOUBLE) dataset.data = Array<double>(narrow->view);
  return dataset;
}

}  // namespace

Dataset read_matlab(const std::filesystem::path& path, const std::string& variable, const Job& job) {
  const MatioUse use;
  const Matio& matio = MatioUse::matio();
  const MatFile file(matio.open(path.c_str(), MAT_ACC_RDONLY), matio.close);
  MatioUse::expect(file != nullptr);
  std::vector<Variable> variables;
  std::map<std::string, std::pair<std::shared_ptr<matvar_t>, Index>> info_of;
  for (Index position = 0; const auto info = owned(matio.next_info(file.get())); ++position) {
    if (info->name == nullptr || info->class_type < MAT_C_SPARSE || info->class_type > MAT_C_UINT64) continue;
    variables.push_back({info->name, dimensions_of(*info)});
    info_of.emplace(info->name, std::pair(info, position));
  }
  MatioUse::expect(true);
  const auto [info, position] = info_of.at(choose_variable(variables, variable));
  check_promise(*info, static_cast<double>(std::filesystem::file_size(path)), job);
  if (matio.version(file.get()) == MAT_FT_MAT5) {
    const Level5Variable checked(load_bytes(path, job), position, job);
    if (info->class_type != MAT_C_SPARSE) return to_dataset(checked.numbers(), *info, job);
  }
  const auto matrix = owned(matio.read(file.get(), info->name));
  MatioUse::expect(matrix && (matrix->data != nullptr || matrix->nbytes == 0));
  if (matrix->class_type == MAT_C_SPARSE && matrix->data != nullptr) {
    return {.data = read_compressed_columns(*matrix, job), .format = "sparse MATLAB variable " + shown(info->name)};
  }
  const Bytes values{{static_cast<const char*>(matrix->data), matrix->nbytes}, matrix};
  return to_dataset({values, matlab_element(matrix->data_type), dimensions_of(*matrix), Order::first_axis_fastest},
                    *info, job);
}

void write_matlab(OutputFile& file, const Data& data, const Job& job) {
  const double bytes = static_cast<double>(data.rows() * data.cols()) * sizeof(double);
  if (file.draft().empty()) refuse("a MATLAB file must be a file on disk, and ", file.path().string(), " is not");
  if (bytes >= std::numeric_limits<std::int32_t>::max()) refuse("the matrix is too large for .mat (2 GB); use .npy");
  job.require_memory(bytes, "the MATLAB matrix", "write .npy");
  Array<double> by_column(data.cols(), data.rows());
  data.read_rows(0, by_column.view().transposed());
  std::array shape{static_cast<std::size_t>(data.rows()), static_cast<std::size_t>(data.cols())};

  const MatioUse use;
  const Matio& matio = MatioUse::matio();
  MatFile out(matio.create(file.draft().c_str(), "MATLAB 5.0 MAT-file, from Eigenweave", MAT_FT_MAT5), matio.close);
  const auto matrix = owned(matio.make_variable("X", MAT_C_DOUBLE, MAT_T_DOUBLE, 2, shape.data(),
                                                by_column.values().data(), MAT_F_DONT_COPY_DATA));
  const bool written = out && matrix && matio.write(out.get(), matrix.get(), MAT_COMPRESSION_NONE) == 0;
  out.reset();
  // matio does not notice a full disk.
  if (!written || static_cast<double>(std::filesystem::file_size(file.draft())) < bytes) {
    throw Error(text("cannot write ", file.path().string()));
  }
}

}  // namespace eigenweave::io
