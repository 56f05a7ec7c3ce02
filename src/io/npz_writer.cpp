#include <zip.h>

#include <list>

#include "io/formats.hpp"

namespace eigenweave::io {
namespace {

// An uncompressed zip archive of .npy files, made in memory because the output may be a stream.
class BundleWriter {
 public:
  BundleWriter() {
    expect(memory_ != nullptr);
    zip_.reset(zip_open_from_source(memory_.get(), ZIP_TRUNCATE, nullptr));
    expect(zip_ != nullptr);
    zip_source_keep(memory_.get());
  }

  /// Borrows the values until `finish`.
  void add(const std::string& name, std::string_view type, const std::vector<Index>& shape, std::string_view values) {
    std::vector<zip_buffer_fragment_t> parts;
    for (const std::string_view part : {std::string_view(headers_.emplace_back(npy_header(type, shape))), values}) {
      if (!part.empty()) parts.push_back({reinterpret_cast<zip_uint8_t*>(const_cast<char*>(part.data())), part.size()});
    }
    zip_source_t* source = zip_source_buffer_fragment(zip_.get(), parts.data(), parts.size(), 0);
    const zip_int64_t entry = zip_file_add(zip_.get(), (name + ".npy").c_str(), source, 0);
    if (entry < 0) zip_source_free(source);
    constexpr std::time_t fixed_date = 946'728'000;  // So that one result makes one file.
    expect(entry >= 0 && zip_set_file_compression(zip_.get(), entry, ZIP_CM_STORE, 0) == 0 &&
           zip_file_set_mtime(zip_.get(), entry, fixed_date, 0) == 0);
  }

  void finish(OutputFile& file, const Job& job) {
    expect(zip_close(zip_.get()) == 0);
    [[maybe_unused]] const zip_t* freed_by_closing = zip_.release();
    expect(zip_source_open(memory_.get()) == 0);
    Buffer<char> block(std::size_t{1} << 20U);
    while (const zip_int64_t size = zip_source_read(memory_.get(), block.data(), block.size())) {
      expect(size > 0);
      file.write({block.data(), static_cast<std::size_t>(size)});
      job.poll();
    }
  }

 private:
  // In memory, nothing else can fail.
  static void expect(bool done) {
    if (!done) throw std::bad_alloc();
  }

  std::list<std::string> headers_;
  std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> memory_{zip_source_buffer_create(nullptr, 0, 0, nullptr),
                                                                 &zip_source_free};
  std::unique_ptr<zip_t, void (*)(zip_t*)> zip_{nullptr, &zip_discard};
};

// The members that scipy.sparse.load_npz expects.
void write_sparse(OutputFile& file, const SparseView& matrix, const Job& job) {
  job.require_memory(static_cast<double>(matrix.entries()) * (sizeof(double) + sizeof(Vertex)), "the .npz file",
                     "write .mtx");
  const std::array shape{matrix.rows(), matrix.cols};
  BundleWriter bundle;
  bundle.add("format", "|S3", {}, "csr");
  bundle.add("shape", "<i8", {2}, bytes_of(std::span<const Index>(shape)));
  bundle.add("indptr", "<i8", {matrix.rows() + 1}, bytes_of(std::span(matrix.starts)));
  bundle.add("indices", "<i4", {matrix.entries()}, bytes_of(std::span(matrix.columns)));
  bundle.add("data", "<f8", {matrix.entries()}, bytes_of(std::span(matrix.values)));
  bundle.finish(file, job);
}

}  // namespace

void write_npz(OutputFile& file, const Data& data, const Job& job) {
  if (const SparseView* matrix = data.sparse()) return write_sparse(file, *matrix, job);
  job.require_memory(2.0 * static_cast<double>(data.rows() * data.cols()) * sizeof(double), "the .npz file",
                     "write .npy");
  Array<double> values(data.rows(), data.cols());
  data.read_rows(0, values);
  BundleWriter bundle;
  bundle.add("X", "<f8", {data.rows(), data.cols()}, bytes_of(values.values()));
  bundle.finish(file, job);
}

}  // namespace eigenweave::io
