#include <limits>
#include <map>

#include "io/formats.hpp"
#include "io/labels/label_list.hpp"
#include "io/matlab/level5.hpp"
#include "io/matlab/matio.hpp"
#include "io/sparse_rows.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

void expect_sound(bool sound) {
  if (!sound) refuse("is not a sound MATLAB file");
}

std::vector<Index> dimensions_of(const matvar_t& variable) {
  expect_sound(variable.dims != nullptr && variable.rank >= 2);
  std::vector<Index> shape(variable.dims, variable.dims + variable.rank);
  expect_sound(*std::min_element(shape.begin(), shape.end()) >= 0);
  return shape;
}

Sparse read_compressed_columns(const matvar_t& variable, const Job& job) {
  const auto& sparse = *static_cast<const mat_sparse_t*>(variable.data);
  const auto list = [&](const void* first, Index count, Element element) {
    expect_sound(first != nullptr || count == 0);
    const Bytes bytes{{static_cast<const char*>(first), static_cast<std::size_t>(count * element.size)}};
    return RawArray(bytes, element, std::array{count}, Order::first_axis_fastest);
  };
  const std::vector<Index> shape = dimensions_of(variable);
  const Element position{'u', sizeof(*sparse.ir)};
  return transposed(
      checked_rows(shape[1],
                   {shape[0], list(sparse.jc, sparse.njc, position).to_list<Index>(job),
                    list(sparse.ir, sparse.nir, position).to_list<Vertex>(job),
                    list(sparse.data, sparse.ndata, matlab_element(variable.data_type)).to_list<double>(job)},
                   job));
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

// Each row of a matrix of letters, without the blanks that pad it.
void append_texts(std::vector<std::string>& texts, const matvar_t* letters) {
  if (letters == nullptr || letters->class_type != MAT_C_CHAR) refuse("has labels that are neither numbers nor text");
  const std::vector<Index> shape = dimensions_of(*letters);
  const std::string_view stored(static_cast<const char*>(letters->data),
                                letters->data != nullptr ? letters->nbytes : 0);
  if (stored.empty()) return void(texts.emplace_back(no_label));
  const std::size_t width = letters->data_type == MAT_T_UINT16 || letters->data_type == MAT_T_UTF16 ? 2 : 1;
  const bool evenly_stored = std::ssize(stored) == shape[0] * shape[1] * static_cast<Index>(width);
  if (shape[0] != 1 && !evenly_stored) refuse("has a matrix of letters beyond ASCII; save its cellstr()");
  for (Index row = 0; row < shape[0]; ++row) {
    std::string line;
    for (std::size_t at = row * width; at < stored.size(); at += shape[0] * width) line += stored.substr(at, width);
    texts.emplace_back(trimmed(width == 2 ? to_utf8(line, "UTF-16LE") : line));
  }
}

bool holds_numbers(const matvar_t& info) { return info.class_type >= MAT_C_SPARSE && info.class_type <= MAT_C_UINT64; }

// One variable of a file, chosen without reading any other.
class ChosenVariable {
 public:
  ChosenVariable(const std::filesystem::path& path, const std::string& wanted, Sought sought, const Job& job)
      : path_(path), file_(MATIO(Mat_Open)(path.c_str(), MAT_ACC_RDONLY), &MATIO(Mat_Close)) {
    expect_sound(file_ != nullptr);
    std::vector<Variable> variables;
    std::map<std::string, std::pair<std::shared_ptr<matvar_t>, Index>> info_of;
    // matio gives the same answer for a damaged variable as for the end of the file.
    const Index end = is_level5() ? count_variables(load_bytes(path, job)) : std::numeric_limits<Index>::max();
    for (Index position = 0; position != end; ++position) {
      const auto info = owned(MATIO(Mat_VarReadNextInfo)(file_.get()));
      expect_sound(info || !is_level5());
      if (!info) break;
      if (info->name == nullptr || *info->name == '\0') continue;
      const bool holds_text = info->class_type == MAT_C_CELL || info->class_type == MAT_C_CHAR;
      if (!holds_numbers(*info) && !(sought == Sought::labels && holds_text)) continue;
      variables.push_back({info->name, dimensions_of(*info)});
      info_of.emplace(info->name, std::pair(info, position));
    }
    expect_sound(!turn_.met_error());
    std::tie(info_, position_) = info_of.at(choose_variable(variables, wanted, sought));
    check_promise(*info_, static_cast<double>(std::filesystem::file_size(path)), job);
  }

  Dataset numbers(const Job& job) const {
    const std::optional<Level5Variable> checked = check(job);
    if (checked && info_->class_type != MAT_C_SPARSE) return to_dataset(checked->numbers(), *info_, job);
    const auto matrix = read();
    if (matrix->class_type == MAT_C_SPARSE && matrix->data != nullptr) {
      return {.data = read_compressed_columns(*matrix, job), .format = "sparse MATLAB variable " + shown(info_->name)};
    }
    const Bytes values{{static_cast<const char*>(matrix->data), matrix->nbytes}, matrix};
    return to_dataset({values, matlab_element(matrix->data_type), dimensions_of(*matrix), Order::first_axis_fastest},
                      *info_, job);
  }

  std::vector<std::string> labels(const Job& job) const {
    if (holds_numbers(*info_)) return labels_from_vector(numbers(job).data);
    check(job);
    const auto variable = read();
    std::vector<std::string> texts;
    if (variable->class_type == MAT_C_CHAR) {
      append_texts(texts, variable.get());
    } else {
      const std::span cells(static_cast<matvar_t**>(variable->data), variable->nbytes / sizeof(void*));
      for (const matvar_t* cell : cells) append_texts(texts, cell);
    }
    return texts;
  }

 private:
  bool is_level5() const { return MATIO(Mat_GetVersion)(file_.get()) == MAT_FT_MAT5; }

  std::optional<Level5Variable> check(const Job& job) const {
    if (!is_level5()) return {};
    return Level5Variable(load_bytes(path_, job), position_, job);
  }

  std::shared_ptr<matvar_t> read() const {
    auto variable = owned(MATIO(Mat_VarRead)(file_.get(), info_->name));
    expect_sound(variable && !turn_.met_error() && (variable->data != nullptr || variable->nbytes == 0));
    return variable;
  }

  Hdf5Turn turn_;
  std::filesystem::path path_;
  MatFile file_;
  std::shared_ptr<matvar_t> info_;
  Index position_ = 0;
};

}  // namespace

Dataset read_matlab(const std::filesystem::path& path, const std::string& variable, const Job& job) {
  return ChosenVariable(path, variable, Sought::samples, job).numbers(job);
}

std::vector<std::string> matlab_labels(const std::filesystem::path& path, const std::string& variable, const Job& job) {
  return ChosenVariable(path, variable, Sought::labels, job).labels(job);
}

}  // namespace eigenweave::io
