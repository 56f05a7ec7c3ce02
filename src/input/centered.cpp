#include <eigenweave/input/centered.hpp>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/algebra/parts.hpp>

#include "kernels/offsets.hpp"
#include "kernels/products.hpp"
#include "kernels/sparse_products.hpp"

namespace eigenweave {
namespace {

constexpr Index blas_step = 1024;  // Rows or columns centred for one threaded product.
constexpr Index strip_width = 256;
constexpr Index widest_cached = 4096;
constexpr Index thick = 64;  // From this many columns on, a product is bound by arithmetic and not by memory.

// Subtracting a mean afterwards would cancel in a column with a large offset. Such a column is mostly stored entries,
// so it is centred outright, which at most doubles them. Returns what is left to subtract.
std::vector<double> center_full_columns(Data& data, const Centering& centering, const Job& job) {
  const SparseView& matrix = *data.sparse();
  std::vector<Index> stored(matrix.cols, 0);
  for (const Vertex column : matrix.columns) ++stored[column];
  std::vector<Vertex> full;
  std::vector<double> shift(matrix.cols, 0);
  for (Vertex j = 0; j < matrix.cols; ++j) {
    if (2 * stored[j] > matrix.rows()) {
      full.push_back(j);
    } else {
      shift[j] = centering.means[j] * centering.factors[j];
    }
  }
  data = build_rows(matrix.rows(), matrix.cols, job, [&](Index i, std::vector<Entry>& entries, int /*worker*/) {
    auto next = full.begin();
    const auto add_full = [&](double value) {
      entries.push_back({*next, (value - centering.means[*next]) * centering.factors[*next]});
      ++next;
    };
    for (Index at = matrix.starts[i]; at < matrix.starts[i + 1]; ++at) {
      const Vertex j = matrix.columns[at];
      while (next != full.end() && *next < j) add_full(0);
      if (next != full.end() && *next == j) {
        add_full(matrix.values[at]);
      } else {
        entries.push_back({j, matrix.values[at] * centering.factors[j]});
      }
    }
    while (next != full.end()) add_full(0);
  });
  return shift;
}

Array<double> with_scaled_rows(ConstView matrix, std::span<const double> factors) {
  Array<double> scaled(matrix);
  scale_rows(scaled, factors);
  return scaled;
}

void subtract_outer(ConstView left, ConstView right, View<double> out, const Job& job) {
  multiply_add(-1.0, left, right.transposed(), out, job);
}

struct Shape {
  Index height;
  Index width;
  bool by_column = false;
};

// Calls `use(top, left, block)` for each block of a region, in order. A block has contiguous rows, or else columns.
void for_blocks(const Centered& matrix, Range rows, Range cols, Shape shape,
                FunctionRef<void(Index, Index, ConstView)> use) {
  Buffer<double> space(std::min(shape.height, rows.size()) * std::min(shape.width, cols.size()));
  for (Index top = rows.begin; top < rows.end; top += shape.height) {
    for (Index left = cols.begin; left < cols.end; left += shape.width) {
      const Index height = std::min(shape.height, rows.end - top);
      const Index width = std::min(shape.width, cols.end - left);
      const View<double> block = shape.by_column ? View<double>{space.data(), width, height}.transposed()
                                                 : View<double>{space.data(), height, width};
      matrix.read(top, left, block);
      use(top, left, block);
    }
  }
}

// Turns X' Y into Z' Z for the two centrings.
void center_products(View<double> products, Index rows, const Centering& left, const Centering& right) {
  for (Index i = 0; i < products.rows; ++i) {
    for (Index j = 0; j < products.cols; ++j) {
      const double centered = products(i, j) - static_cast<double>(rows) * (left.means[i] * right.means[j]);
      products(i, j) = centered * (left.factors[i] * right.factors[j]);
    }
  }
}

Range all(Index count) { return {0, count, 0}; }

}  // namespace

Centered::Centered(Data data, Centering centering, const Job& job)
    : data_(std::move(data)), centering_(std::move(centering)) {
  if (!is_sparse()) return;
  if (centering_.is_mild) {
    scales_ = centering_.factors;
    shift_ = centering_.means;
    scale_rows(as_column(shift_), scales_);
  } else {
    scales_.assign(cols(), 1);
    shift_ = center_full_columns(data_, centering_, job);
  }
}

// Each part has a sum of its own, so there are only as many as the entries outweigh.
Array<double> Centered::sparse_transposed_times(Index width, const Job& job,
                                                FunctionRef<void(Index, View<double>)> write_strip) const {
  const SparseView& matrix = *data_.sparse();
  const Index parts = std::clamp<Index>(matrix.entries() / (cols() * width + 8192), 1, 32);
  const Index height = grain_for(4 * (width + matrix.entries() / rows()));
  const Array<double> sums = detail::sum_of_parts(
      rows(), groups_of(parts, rows()), cols() + 1, width, job, [&](Range range, View<double> sum) {
        Array<double> space(height, width);
        for (Index top = range.begin; top < range.end; top += height) {
          job.poll();
          const View<double> strip = space.view().middle_rows(0, std::min(height, range.end - top));
          write_strip(top, strip);
          kernels::add_transposed_rows(matrix, top, strip, sum);
          kernels::multiply_add(1.0, ones(strip.rows).transposed(), strip, sum.middle_rows(cols(), 1));
        }
      });
  Array<double> out = with_scaled_rows(sums.view().middle_rows(0, cols()), scales_);
  multiply_add(-1.0, as_column(shift_), sums.view().middle_rows(cols(), 1), out, job);
  return job.ranks().sum(std::move(out));
}

bool Centered::is_by_column() const {
  return !is_sparse() &&
         data_.visit_dense([](auto view) { return view.row_stride == 1 && !view.has_contiguous_rows(); });
}

void Centered::read(Index top, Index left, View<double> out) const {
  if (is_sparse()) {
    data_.read_rows(top, out);
    scale_columns(out, scales_);
    for (Index i = 0; i < out.rows; ++i) kernels::add_scaled(-1, shift_.data(), out.row(i).data(), out.cols);
    return;
  }
  const double* means = centering_.means.data() + left;
  const double* factors = centering_.factors.data() + left;
  data_.visit_dense([&](auto matrix) {
    const auto block = matrix.block(top, left, out.rows, out.cols);
    if (block.has_contiguous_rows() == out.has_contiguous_rows())
      return kernels::write_offsets(block, means, factors, out);
    copy(block, out);
    kernels::write_offsets(out, means, factors, out);
  });
}

Array<double> Centered::times(ConstView right, const Job& job) const {
  job.require_memory(8.0 * static_cast<double>(rows() * right.cols), "projecting the samples",
                     "use fewer dimensions or a lower energy");
  if (is_sparse()) {
    Array<double> out(rows(), right.cols);
    multiply(*data_.sparse(), with_scaled_rows(right, scales_), out, job);
    const Array<double> offset = product(as_column(shift_).transposed(), right, job);
    subtract_outer(ones(rows()), offset.view().transposed(), out, job);
    return out;
  }
  const Array<double> packed(right);
  Array<double> out(rows(), right.cols);
  const bool threads_inside = std::min(cols(), right.cols) >= thick;
  Shape shape = is_by_column() ? Shape{504, 64, true} : Shape{48 * groups_of(48 * cols(), 8192), blas_step};
  if (threads_inside) shape = {blas_step, blas_step, shape.by_column};
  job.parallel_for(rows(), threads_inside ? rows() : 4 * shape.height, [&](Range range) {
    std::fill_n(out.row(range.begin).data(), range.size() * out.cols(), 0);
    for_blocks(*this, range, all(cols()), shape, [&](Index top, Index left, ConstView block) {
      multiply_add(1.0, block, packed.view().middle_rows(left, block.cols), out.view().middle_rows(top, block.rows),
                   job);
    });
  });
  return out;
}

Array<double> Centered::transposed_times(ConstView right, const Job& job) const {
  if (is_sparse()) {
    return sparse_transposed_times(
        right.cols, job, [&](Index top, View<double> strip) { copy(right.middle_rows(top, strip.rows), strip); });
  }
  Array<double> out(cols(), right.cols, 0);
  const Array<double> packed(right);
  const bool threads_inside = std::min(rows(), right.cols) >= thick;
  job.parallel_for(cols(), threads_inside ? cols() : strip_width, [&](Range range) {
    const Shape shape{threads_inside ? blas_step : 128, blas_step, is_by_column()};
    for_blocks(*this, all(rows()), range, shape, [&](Index top, Index left, ConstView block) {
      multiply_add(1.0, block.transposed(), packed.view().middle_rows(top, block.rows),
                   out.view().middle_rows(left, block.cols), job);
    });
  });
  return job.ranks().sum(std::move(out));
}

// Each block of rows serves both products while it is in cache.
Array<double> Centered::column_products_times(ConstView right, const Job& job) const {
  if (is_sparse()) {
    const Array<double> scaled = with_scaled_rows(right, scales_);
    const Array<double> offset = product(as_column(shift_).transposed(), right, job);
    return sparse_transposed_times(right.cols, job, [&](Index top, View<double> strip) {
      kernels::multiply_sparse_rows(*data_.sparse(), top, scaled, strip);
      kernels::multiply_add(-1.0, ones(strip.rows), offset, strip);
    });
  }
  if (cols() > widest_cached) return transposed_times(times(right, job), job);
  const Array<double> packed(right);
  const Shape shape = is_by_column() ? Shape{72, cols(), true} : Shape{24, cols()};
  const Index grain = shape.height * groups_of(16 * shape.height, rows());
  Array<double> out = detail::sum_of_parts(rows(), grain, cols(), right.cols, job, [&](Range range, View<double> sum) {
    for_blocks(*this, range, all(cols()), shape, [&](Index /*top*/, Index /*left*/, ConstView block) {
      job.poll();
      Array<double> image(block.rows, right.cols, 0);
      kernels::multiply_add(1.0, block, packed, image);
      kernels::multiply_add(1.0, block.transposed(), image, sum);
    });
  });
  return job.ranks().sum(std::move(out));
}

Array<double> Centered::column_products(const Job& job) const {
  if (const SparseView* matrix = data_.sparse()) {
    Array<double> out = to_dense(product(transposed(*matrix), *matrix, job));
    scale_rows(out, scales_);
    scale_columns(out, scales_);
    std::vector<double> sums = column_sums(*matrix);
    scale_rows(as_column(sums), scales_);
    subtract_outer(as_column(sums), as_column(shift_), out, job);
    kernels::add_scaled(-static_cast<double>(rows()), shift_.data(), sums.data(), cols());
    subtract_outer(as_column(shift_), as_column(sums), out, job);
    return job.ranks().sum(std::move(out));
  }
  // Centring afterwards is right only for the sum over all rows, so every rank must choose it or none.
  if (job.ranks().all(mild_data() != nullptr)) {
    Array<double> out = gram(mild_data()->view, job);
    center_products(out, rows(), centering_, centering_);
    return job.ranks().sum(std::move(out));
  }
  Array<double> out(cols(), cols(), 0);
  for_blocks(*this, all(rows()), all(cols()), {blas_step, cols(), is_by_column()},
             [&](Index top, Index /*left*/, ConstView block) {
               job.poll(static_cast<double>(top) / static_cast<double>(rows()));
               add_upper_gram(1, block, out, job);
             });
  mirror_upper(out);
  return job.ranks().sum(std::move(out));
}

Array<double> Centered::column_products(const Centered& other, const Job& job) const {
  if (job.ranks().all(mild_data() != nullptr && other.mild_data() != nullptr)) {
    Array<double> out = product(mild_data()->view.transposed(), other.mild_data()->view, job);
    center_products(out, rows(), centering_, other.centering_);
    return job.ranks().sum(std::move(out));
  }
  Array<double> out(cols(), other.cols(), 0);
  Array<double> space(std::min(blas_step, rows()), other.cols());
  for_blocks(*this, all(rows()), all(cols()), {blas_step, cols(), is_by_column()},
             [&](Index top, Index /*left*/, ConstView block) {
               job.poll(static_cast<double>(top) / static_cast<double>(rows()));
               const View<double> beside = space.view().middle_rows(0, block.rows);
               other.read(top, 0, beside);
               multiply_add(1.0, block.transposed(), beside, out, job);
             });
  return job.ranks().sum(std::move(out));
}

Array<double> Centered::row_products(const Job& job) const {
  if (is_sparse()) {
    const Data scaled = data_.scaled(scales_, job);
    Array<double> out = to_dense(product(*scaled.sparse(), transposed(*scaled.sparse()), job));
    Array<double> along_shift(rows(), 1);
    multiply(*scaled.sparse(), as_column(shift_), along_shift, job);
    subtract_outer(along_shift, ones(rows()), out, job);
    subtract_outer(ones(rows()), times(as_column(shift_), job), out, job);
    return out;
  }
  Array<double> out(rows(), rows(), 0);
  for_blocks(*this, all(rows()), all(cols()), {rows(), blas_step, is_by_column()},
             [&](Index /*top*/, Index left, ConstView block) {
               job.poll(static_cast<double>(left) / static_cast<double>(cols()));
               add_upper_gram(1, block.transposed(), out, job);
             });
  mirror_upper(out);
  return out;
}

std::vector<double> Centered::squared_row_norms(const Job& job) const {
  std::vector<double> norms(rows(), kernels::dot(shift_.data(), shift_.data(), std::ssize(shift_)));
  job.parallel_for(rows(), 256, [&](Range range) {
    if (const SparseView* matrix = data_.sparse()) {
      for (Index i = range.begin; i < range.end; ++i) {
        for (Index at = matrix->starts[i]; at < matrix->starts[i + 1]; ++at) {
          const double value = matrix->values[at] * scales_[matrix->columns[at]];
          norms[i] += value * (value - 2 * shift_[matrix->columns[at]]);
        }
      }
      return;
    }
    for_blocks(*this, range, all(cols()), {16, blas_step}, [&](Index top, Index /*left*/, ConstView block) {
      for (Index i = 0; i < block.rows; ++i) norms[top + i] += kernels::dot(&block(i, 0), &block(i, 0), block.cols);
    });
  });
  return norms;
}

Array<double> Centered::group_sums(std::span<const Vertex> group_of_row, Index groups, const Job& job) const {
  job.require_memory(8.0 * static_cast<double>(groups * cols()), "the class means", "use fewer classes or columns");
  Array<double> sums(groups, cols(), 0);
  if (const SparseView* matrix = data_.sparse()) {
    std::vector<double> sizes(groups, 0);
    for (Index i = 0; i < rows(); ++i) {
      ++sizes[group_of_row[i]];
      for (Index at = matrix->starts[i]; at < matrix->starts[i + 1]; ++at) {
        sums(group_of_row[i], matrix->columns[at]) += matrix->values[at];
      }
    }
    scale_columns(sums, scales_);
    subtract_outer(as_column(sizes), as_column(shift_), sums, job);
    return job.ranks().sum(std::move(sums));
  }
  job.parallel_for(cols(), strip_width, [&](Range range) {
    for_blocks(*this, all(rows()), range, {16, strip_width}, [&](Index top, Index left, ConstView block) {
      for (Index i = 0; i < block.rows; ++i) {
        kernels::add_scaled(1, &block(i, 0), &sums(group_of_row[top + i], left), block.cols);
      }
    });
  });
  return job.ranks().sum(std::move(sums));
}

}  // namespace eigenweave
