#include <zip.h>

#include "io/formats.hpp"
#include "io/sparse_rows.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

// A zip archive of .npy files. It borrows the bytes.
class Bundle {
 public:
  Bundle(std::string_view content, const Job& job) : job_(&job) {
    zip_source_t* source = zip_source_buffer_create(content.data(), content.size(), 0, nullptr);
    if (source != nullptr) zip_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (zip_) return;
    zip_source_free(source);
    refuse("is a zip archive that is cut short or damaged");
  }

  bool has(const std::string& name) const { return zip_name_locate(zip_.get(), (name + ".npy").c_str(), 0) >= 0; }

  std::vector<Variable> variables() const {
    std::vector<Variable> found;
    std::vector<std::string> members;
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip_.get(), 0); ++i) {
      const char* stored = zip_get_name(zip_.get(), i, 0);
      const std::string& file = members.emplace_back(stored != nullptr ? stored : "");
      if (!file.ends_with(".npy")) continue;
      const std::string name = file.substr(0, file.size() - 4);
      constexpr zip_uint64_t longest_header = 4096;
      found.push_back({name, npy_shape(unpack(name, longest_header))});
    }
    if (found.empty()) refuse_foreign_archive(members);
    return found;
  }

  RawArray array(const std::string& name) const { return parse_npy(unpack(name, ZIP_UINT64_MAX)); }
  template <class T = double>
  Buffer<T> list(const std::string& name) const {
    return array(name).to_list<T>(*job_);
  }

 private:
  Bytes unpack(const std::string& name, zip_uint64_t most) const {
    const std::string file = name + ".npy";
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(zip_fopen(zip_.get(), file.c_str(), 0), &zip_fclose);
    zip_stat_t status;
    if (!entry || zip_stat(zip_.get(), file.c_str(), 0, &status) != 0) refuse("has no readable array ", shown(name));
    const zip_uint64_t size = std::min(status.size, most);
    if (static_cast<double>(size) > best_compression * static_cast<double>(status.comp_size)) refuse_damaged(name);
    job_->require_memory(static_cast<double>(size), "the array", "save it as .npy, which is mapped instead");
    Buffer<char> buffer(size);
    if (zip_fread(entry.get(), buffer.data(), size) != std::ssize(buffer)) refuse_damaged(name);
    // The checksum is tested by reading past the end.
    if (char past = 0; size == status.size && zip_fread(entry.get(), &past, 1) != 0) refuse_damaged(name);
    return share_bytes(std::move(buffer));
  }

  [[noreturn]] static void refuse_damaged(const std::string& name) { refuse("has a damaged array ", shown(name)); }

  std::unique_ptr<zip_t, void (*)(zip_t*)> zip_{nullptr, &zip_discard};
  const Job* job_;
};

// What scipy.sparse.save_npz writes.
Sparse with_positions(Buffer<double> values, const Bundle& bundle, const Job& job) {
  std::string layout(bundle.array("format").bytes.view);
  std::erase(layout, '\0');
  const Buffer<double> shape = bundle.list("shape");
  if (shape.size() != 2 || !(shape[0] >= 0 && shape[1] >= 0)) refuse("holds a sparse array that is not a matrix");
  check_size(shape[0], shape[1]);
  const auto rows = static_cast<Index>(shape[0]);
  const auto cols = static_cast<Index>(shape[1]);
  if (layout == "coo") {
    return from_coordinates(rows, cols, bundle.list<Vertex>("row"), bundle.list<Vertex>("col"), values, job);
  }
  if (layout != "csr" && layout != "csc") refuse("holds a sparse matrix in ", shown(layout), " form; save its tocsr()");
  const auto compressed = [&](Index outer, Index inner) {
    return checked_rows(outer, {inner, bundle.list<Index>("indptr"), bundle.list<Vertex>("indices"), std::move(values)},
                        job);
  };
  return layout == "csr" ? compressed(rows, cols) : transposed(compressed(cols, rows), job);
}

Data read_sparse(const Bundle& bundle, const Job& job) {
  bool are_floats = false;
  const auto listed = [&](const RawArray& stored) {
    are_floats = stored.element.kind == 'f' && stored.element.size <= 4;
    return stored.to_list<double>(job);
  };
  Buffer<double> values = listed(bundle.array("data"));
  Sparse matrix = with_positions(std::move(values), bundle, job);
  return are_floats ? Data::from_floats(std::move(matrix)) : Data(std::move(matrix));
}

}  // namespace

RawArray npz_vector(const Bytes& bytes, const std::string& variable, const Job& job) {
  const Bundle bundle(bytes.view, job);
  return bundle.array(choose_variable(bundle.variables(), variable, Sought::labels));
}

Dataset read_npz(const Bytes& bytes, const std::string& variable, const Job& job) {
  const Bundle bundle(bytes.view, job);
  if (variable.empty() && bundle.has("format") && bundle.has("shape") && bundle.has("data")) {
    return {.data = read_sparse(bundle, job), .format = "SciPy sparse matrix"};
  }
  const std::string name = choose_variable(bundle.variables(), variable);
  return bundle.array(name).to_dataset("NumPy array " + shown(name), job);
}

}  // namespace eigenweave::io
