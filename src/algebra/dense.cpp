#include <eigenweave/algebra/dense.hpp>

#include <cmath>

#include <eigenweave/algebra/parts.hpp>
#include <eigenweave/core/random.hpp>

#include "kernels/lapack.hpp"
#include "kernels/packed_factor.hpp"

namespace eigenweave {
namespace {

constexpr Index depth_step = 256;
constexpr Index panel_bytes = 512;       // A panel of depth_step such rows stays in the second-level cache.
constexpr double work_for_blas = 2e7;    // Multiplications; below it, waking BLAS's threads costs more than it gains.
constexpr double work_of_a_call = 2e10;  // BLAS gets this much at a time, so that a stop is noticed.
constexpr double work_of_a_range = 5e5;

double work_of(Index rows, Index depth, Index cols) {
  return static_cast<double>(rows) * static_cast<double>(depth) * static_cast<double>(cols);
}

Index steps_within(double work, double work_of_a_step) { return 1 + static_cast<Index>(work / (work_of_a_step + 1)); }

// One thread's product. A wide or transposed right side is packed, a panel at a time.
template <class T>
void multiply_panels(T factor, View<const T> left, View<const T> right, View<T> out) {
  constexpr Index panel_width = panel_bytes / sizeof(T);
  const bool packs = !right.has_contiguous_rows() || (right.cols >= panel_width / 2 && left.rows > 24);
  const Index width = packs ? 2 * panel_width : panel_width;
  kernels::PackedFactor<T> packed;
  for (Index k = 0; k < right.rows; k += depth_step) {
    const Index depth = std::min(depth_step, right.rows - k);
    for (Index j = 0; j < right.cols; j += width) {
      const View<const T> panel = right.block(k, j, depth, std::min(width, right.cols - j));
      if (packs) {
        packed.assign(panel);
        packed.multiply_add(factor, left.middle_cols(k, depth), out.middle_cols(j, panel.cols));
      } else {
        kernels::multiply_add(factor, left.middle_cols(k, depth), panel, out.middle_cols(j, panel.cols));
      }
    }
  }
}

// A small result of a long sum.
template <class T>
void multiply_by_parts(T factor, View<const T> left, View<const T> right, View<T> out, const Job& job) {
  const Index grain = std::max(groups_of(32, left.cols), steps_within(work_of_a_range, work_of(out.rows, 1, out.cols)));
  const Array<T> sum =
      detail::sum_of_parts<T>(left.cols, grain, out.rows, out.cols, job, [&](Range range, View<T> part) {
        multiply_panels<T>(factor, left.middle_cols(range.begin, range.size()),
                           right.middle_rows(range.begin, range.size()), part);
      });
  for (Index i = 0; i < out.rows; ++i) {
    for (Index j = 0; j < out.cols; ++j) out(i, j) += sum(i, j);
  }
}

// Gives `add(first, count)` a long sum in steps, until it declines. Returns how many terms it took.
Index add_with_blas(Index terms, double work_of_a_term, const Job& job, FunctionRef<bool(Index, Index)> add) {
  const Index step = std::max(depth_step, steps_within(work_of_a_call, work_of_a_term));
  for (Index first = 0; first < terms; first += step) {
    job.poll();
    if (!add(first, std::min(step, terms - first))) return first;
  }
  return terms;
}

template <class T>
void multiply_any(T factor, View<const T> left, View<const T> right, View<T> out, const Job& job) {
  if (!out.has_contiguous_rows()) {
    Array<T> by_row(out);
    multiply_any<T>(factor, left, right, by_row, job);
    copy(by_row.view(), out);
    return;
  }
  const double work = work_of(out.rows, left.cols, out.cols);
  if (work >= work_for_blas && std::min({out.rows, left.cols, out.cols}) >= 64) {
    const Index done = add_with_blas(left.cols, work_of(out.rows, 1, out.cols), job, [&](Index first, Index count) {
      return lapack::multiply_add(factor, left.middle_cols(first, count), right.middle_rows(first, count), out,
                                  job.threads());
    });
    if (done == left.cols) return;
    left = left.middle_cols(done, left.cols - done);
    right = right.middle_rows(done, right.rows - done);
  }
  if (work <= work_of_a_range) {
    multiply_panels(factor, left, right, out);
  } else if (out.rows <= 256 && left.cols >= 8 * std::max(out.rows, out.cols)) {
    multiply_by_parts(factor, left, right, out, job);
  } else if (out.rows < out.cols) {
    const Index grain = 64 * steps_within(work_of_a_range, work_of(out.rows, left.cols, 64));
    job.parallel_for(out.cols, grain, [&](Range range) {
      multiply_panels(factor, left, right.middle_cols(range.begin, range.size()),
                      out.middle_cols(range.begin, range.size()));
    });
  } else {
    const Index grain = 96 * steps_within(work_of_a_range, work_of(96, left.cols, out.cols));
    job.parallel_for(out.rows, grain, [&](Range range) {
      multiply_panels(factor, left.middle_rows(range.begin, range.size()), right,
                      out.middle_rows(range.begin, range.size()));
    });
  }
}

}  // namespace

void multiply_add(double factor, ConstView left, ConstView right, View<double> out, const Job& job) {
  multiply_any(factor, left, right, out, job);
}

void multiply_add(float factor, View<const float> left, View<const float> right, View<float> out, const Job& job) {
  multiply_any(factor, left, right, out, job);
}

Array<double> product(ConstView left, ConstView right, const Job& job) {
  Array<double> out(left.rows, right.cols, 0);
  multiply_add(1.0, left, right, out, job);
  return out;
}

void add_upper_gram(double factor, ConstView matrix, View<double> out, const Job& job) {
  const double work_of_a_row = work_of(out.rows, 1, out.cols) / 2;
  if (work_of(out.rows, matrix.rows, out.cols) >= 2 * work_for_blas && std::min(matrix.rows, matrix.cols) >= 64) {
    const Index done = add_with_blas(matrix.rows, work_of_a_row, job, [&](Index first, Index count) {
      return lapack::add_upper_gram(factor, matrix.middle_rows(first, count), out, job.threads());
    });
    if (done == matrix.rows) return;
    matrix = matrix.middle_rows(done, matrix.rows - done);
  }
  const Index strip = matrix.cols > 256 ? 96 : 24;
  const auto add_strips = [&](Range range) {
    for (Index top = range.begin; top < range.end; top += strip) {
      const Index height = std::min(strip, range.end - top);
      multiply_add(factor, matrix.middle_cols(top, height).transposed(), matrix.middle_cols(top, matrix.cols - top),
                   out.block(top, top, height, out.cols - top), job);
    }
  };
  if (matrix.cols > 256) {
    job.parallel_for(matrix.cols, strip, add_strips);
  } else {
    add_strips({0, matrix.cols, 0});
  }
}

void mirror_upper(View<double> matrix) {
  for (Index i = 0; i < matrix.rows; ++i) {
    for (Index j = 0; j < i; ++j) matrix(i, j) = matrix(j, i);
  }
}

Array<double> gram(ConstView matrix, const Job& job) {
  Array<double> out(matrix.cols, matrix.cols, 0);
  add_upper_gram(1, matrix, out, job);
  mirror_upper(out);
  return out;
}

// Halving turns nearly all of the work into products, which a patch's few short rows would not repay.
bool factor_upper(View<double> rows, const Job& job) {
  if (rows.rows <= 4 || rows.cols <= 32) {
    for (Index i = 0; i < rows.rows; ++i) {
      for (Index above = 0; above < i; ++above) {
        kernels::add_scaled(-rows(above, i), &rows(above, i), &rows(i, i), rows.cols - i);
      }
      if (!(rows(i, i) > 0)) return false;
      const double scale = 1 / std::sqrt(rows(i, i));
      for (double& entry : rows.row(i).subspan(i)) entry *= scale;
    }
    return true;
  }
  const Index half = 4 * groups_of(8, rows.rows);
  if (!factor_upper(rows.middle_rows(0, half), job)) return false;
  const ConstView done = rows.block(0, half, half, rows.cols - half);
  const View<double> rest = rows.block(half, half, rows.rows - half, rows.cols - half);
  add_upper_gram(-1, done.middle_cols(0, rest.rows), rest.middle_cols(0, rest.rows), job);
  const Index beyond = rest.cols - rest.rows;
  multiply_add(-1.0, done.middle_cols(0, rest.rows).transposed(), done.middle_cols(rest.rows, beyond),
               rest.middle_cols(rest.rows, beyond), job);
  return factor_upper(rest, job);
}

// Cholesky can succeed on a singular matrix by rounding, but then a pivot is a tiny share of its diagonal entry.
std::optional<Array<double>> definite_factor(ConstView matrix, const Job& job) {
  Array<double> upper(matrix);
  if (!factor_upper(upper, job)) return {};
  for (Index i = 0; i < matrix.rows; ++i) {
    if (upper(i, i) * upper(i, i) < 1e-13 * matrix(i, i)) return {};
    std::fill_n(upper.row(i).begin(), i, 0.0);
  }
  return upper;
}

void solve_triangular(ConstView upper, Triangle which, View<double> right, const Job& job) {
  if (upper.rows <= 1 || upper.rows * right.cols <= 128) {
    const bool upwards = which == Triangle::upper;
    const ConstView matrix = upwards ? upper : upper.transposed();
    for (Index step = 0; step < upper.rows; ++step) {
      const Index i = upwards ? upper.rows - 1 - step : step;
      const Index first = upwards ? i + 1 : 0;
      for (Index j = 0; j < right.cols; ++j) {
        double rest = right(i, j);
        for (Index k = first; k < first + step; ++k) rest -= matrix(i, k) * right(k, j);
        right(i, j) = rest / matrix(i, i);
      }
    }
    return;
  }
  const Index half = upper.rows / 2;
  const Index rest = upper.rows - half;
  const View<double> top = right.middle_rows(0, half);
  const View<double> bottom = right.middle_rows(half, rest);
  const ConstView corner = upper.block(0, half, half, rest);
  if (which == Triangle::upper) {
    solve_triangular(upper.block(half, half, rest, rest), which, bottom, job);
    multiply_add(-1.0, corner, bottom, top, job);
    solve_triangular(upper.block(0, 0, half, half), which, top, job);
  } else {
    solve_triangular(upper.block(0, 0, half, half), which, top, job);
    multiply_add(-1.0, corner.transposed(), top, bottom, job);
    solve_triangular(upper.block(half, half, rest, rest), which, bottom, job);
  }
}

bool solve_ridged(ConstView matrix, double ridge, std::span<double> right, const Job& job) {
  Array<double> upper(matrix);
  for (Index i = 0; i < matrix.rows; ++i) upper(i, i) += ridge;
  if (!factor_upper(upper, job)) return false;
  for (Index i = 0; i < matrix.rows; ++i) {
    if (upper(i, i) * upper(i, i) <= ridge / 2) return false;
  }
  solve_triangular(upper, Triangle::upper_transposed, as_column(right), job);
  solve_triangular(upper, Triangle::upper, as_column(right), job);
  return true;
}

std::vector<double> column_dots(ConstView left, ConstView right, const Job& job) {
  if (left.rows == 0) return std::vector<double>(left.cols, 0);
  const Index grain = std::max(grain_for(left.cols), groups_of(32, left.rows));
  const Array<double> dots =
      detail::sum_of_parts(left.rows, grain, 1, left.cols, job, [&](Range range, View<double> sum) {
        for (Index i = range.begin; i < range.end; ++i) {
          for (Index j = 0; j < left.cols; ++j) sum.data[j] += left(i, j) * right(i, j);
        }
      });
  return {dots.values().begin(), dots.values().end()};
}

void fill_at_random(View<double> block, std::uint64_t stream, const Job& job) {
  Random random(job.seed(), stream);
  for (Index i = 0; i < block.rows; ++i) {
    for (double& entry : block.row(i)) entry = random.uniform() - 0.5;
  }
}

}  // namespace eigenweave
