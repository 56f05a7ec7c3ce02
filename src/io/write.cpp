#include <eigenweave/io/write.hpp>

#include "io/formats.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {

MatrixFormat format_for(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  if (extension == ".npy") return MatrixFormat::npy;
  if (extension == ".npz") return MatrixFormat::npz;
  if (extension == ".mtx") return MatrixFormat::mtx;
  if (extension == ".mat") return MatrixFormat::mat;
  if (extension == ".tsv") return MatrixFormat::tsv;
  if (extension == ".csv" || extension == ".txt" || OutputFile::is_direct(path)) return MatrixFormat::csv;
  refuse("cannot tell the format for ", path.string(), "; end its name in .csv, .tsv, .npy, .npz, .mtx or .mat");
}

bool holds_text(const std::filesystem::path& path) {
  const MatrixFormat format = format_for(path);
  return format == MatrixFormat::csv || format == MatrixFormat::tsv;
}

void write_rows_of(MatrixFormat format, Sink sink, const Dataset& dataset, std::optional<Index> rows_in_all,
                   const Job& job) {
  if (format == MatrixFormat::npy) return write_npy(sink, dataset.data, rows_in_all, job);
  write_table(sink, dataset, format == MatrixFormat::tsv ? '\t' : ',', rows_in_all.has_value(), job);
}

void write(OutputFile& file, const Dataset& dataset, const Context& context) {
  const Job job(context);
  const auto sink = [&](std::string_view bytes) { file.write(bytes); };
  switch (const MatrixFormat format = format_for(file.path())) {
    case MatrixFormat::npz:
      return write_npz(file, dataset.data, job);
    case MatrixFormat::mtx:
      return write_matrix_market(sink, dataset.data, job);
    case MatrixFormat::mat:
      return write_matlab(file, dataset.data, job);
    default:
      return write_rows_of(format, sink, dataset, dataset.data.rows(), job);
  }
}

void write(const std::filesystem::path& path, const Dataset& dataset, const Context& context) {
  OutputFile file(path);
  write(file, dataset, context);
  file.commit();
}

}  // namespace eigenweave::io
