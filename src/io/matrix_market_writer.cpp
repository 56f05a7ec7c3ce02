#include "io/formats.hpp"
#include "io/text_output.hpp"

namespace eigenweave::io {
namespace {

void write_coordinates(Sink sink, const SparseView& matrix, const Job& job) {
  sink(text("%%MatrixMarket matrix coordinate real general\n", matrix.rows(), ' ', matrix.cols, ' ', matrix.entries(),
            '\n'));
  write_rows(sink, matrix.rows(), 3 * matrix.entries() / (matrix.rows() + 1), job, [&](Index first, Index count) {
    std::string out;
    for (Index row = first; row < first + count; ++row) {
      for (Index at = matrix.starts[row]; at < matrix.starts[row + 1]; ++at) {
        append_number(out, row + 1);
        append_number(out += ' ', Index{matrix.columns[at]} + 1);
        append_number(out += ' ', matrix.values[at]);
        out += '\n';
      }
    }
    return out;
  });
}

}  // namespace

void write_matrix_market(Sink sink, const Data& data, const Job& job) {
  if (const SparseView* matrix = data.sparse()) return write_coordinates(sink, *matrix, job);
  sink(text("%%MatrixMarket matrix array real general\n", data.rows(), ' ', data.cols(), '\n'));
  const Data by_column = data.transposed();
  write_rows(sink, data.cols(), data.rows(), job, [&](Index first, Index count) {
    Array<double> columns(count, data.rows());
    by_column.read_rows(first, columns);
    std::string out;
    for (const double value : columns.values()) {
      append_number(out, value);
      out += '\n';
    }
    return out;
  });
}

}  // namespace eigenweave::io
