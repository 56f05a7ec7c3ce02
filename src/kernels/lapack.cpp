#include "kernels/lapack.hpp"

#include <bit>
#include <cstdint>
#include <limits>

#include "kernels/blas_library.hpp"
#include "system/threads.hpp"

namespace eigenweave::lapack {
namespace {

// A library's integers have 32 or 64 bits, under the same names. Fortran takes them by address, and the low half comes
// first, so a 64-bit one that fits in 32 suits both.
using Integer = std::int64_t;
static_assert(std::endian::native == std::endian::little);

constexpr Index most = std::numeric_limits<std::int32_t>::max();
constexpr Index largest_decomposition = 20'000;  // Its workspace of about 4 n^2 must be counted in 32 bits.

// Fortran passes the length of each character argument last.
using Letter = const char*;
using Size = const Integer*;
using Length = std::size_t;
template <class T>
using Gemm = void(Letter, Letter, Size, Size, Size, const T*, const T*, Size, const T*, Size, const T*, T*, Size,
                  Length, Length);
using Syrk = void(Letter, Letter, Size, Size, const double*, const double*, Size, const double*, double*, Size, Length,
                  Length);
using Syevd = void(Letter, Letter, Size, double*, Size, double*, double*, Size, Integer*, Size, Integer*, Length,
                   Length);
using Gesdd = void(Letter, Size, Size, double*, Size, double*, double*, Size, double*, Size, double*, Size, Integer*,
                   Integer*, Length);

template <class Routine, class... Arguments>
bool call(const char* name, int threads, Arguments... arguments) {
  return with_library(threads, [&](const os::Library& library) {
    Routine* const routine = library.find<Routine>(name);
    if (routine != nullptr) routine(arguments...);
    return routine != nullptr;
  });
}

// How BLAS, which is column-major, reads the transpose of a view.
struct Layout {
  char transpose;
  Integer stride;
};

template <class T>
std::optional<Layout> layout_of(View<T> matrix) {
  if (std::max({matrix.rows, matrix.cols, matrix.row_stride, matrix.col_stride}) > most) return {};
  if (matrix.col_stride == 1 && matrix.row_stride >= matrix.cols) return {{'N', matrix.row_stride}};
  if (matrix.row_stride == 1 && matrix.col_stride >= matrix.rows) return {{'T', matrix.col_stride}};
  return {};
}

template <class T>
bool gemm(const char* name, T factor, View<const T> left, View<const T> right, View<T> out, int threads) {
  const auto a = layout_of(right);
  const auto b = layout_of(left);
  const auto c = layout_of(out);
  if (!a || !b || !c || c->transpose != 'N') return false;
  const Integer m = out.cols;
  const Integer n = out.rows;
  const Integer k = left.cols;
  const T one = 1;
  return call<Gemm<T>>(name, threads, &a->transpose, &b->transpose, &m, &n, &k, &factor, right.data, &a->stride,
                       left.data, &b->stride, &one, out.data, &c->stride, 1, 1);
}

// Asks a routine for the size of its workspace, and then runs it with `attempt(threads, work, size, status)`.
template <class Attempt>
bool with_workspace(const Attempt& attempt) {
  const int threads = detail::current_threads() > 0 ? detail::current_threads() : detail::default_threads();
  const auto succeeds = [&](double* work, Integer size) {
    Integer status = 0;
    return attempt(threads, work, &size, &status) && status == 0;
  };
  double wanted = 0;
  if (!succeeds(&wanted, -1)) return false;
  Buffer<double> work(static_cast<std::size_t>(wanted));
  return succeeds(work.data(), std::ssize(work));
}

// A loop's many small decompositions are turned away here, before they are copied.
bool may_decompose(ConstView matrix) {
  return !detail::on_team() && std::min(matrix.rows, matrix.cols) <= largest_decomposition;
}

}  // namespace

bool multiply_add(double factor, ConstView left, ConstView right, View<double> out, int threads) {
  return gemm("dgemm_", factor, left, right, out, threads);
}

bool multiply_add(float factor, View<const float> left, View<const float> right, View<float> out, int threads) {
  return gemm("sgemm_", factor, left, right, out, threads);
}

bool add_upper_gram(double factor, ConstView matrix, View<double> out, int threads) {
  const auto a = layout_of(matrix);
  const auto c = layout_of(out);
  if (!a || !c || c->transpose != 'N') return false;
  const Integer n = matrix.cols;
  const Integer k = matrix.rows;
  const double one = 1;
  return call<Syrk>("dsyrk_", threads, "L", &a->transpose, &n, &k, &factor, matrix.data, &a->stride, &one, out.data,
                    &c->stride, 1, 1);
}

std::optional<Spectrum> decompose_symmetric(ConstView matrix, bool with_vectors) {
  if (!may_decompose(matrix)) return {};
  const Integer n = matrix.rows;
  Array<double> by_row(matrix);
  std::vector<double> values(n);
  std::vector<Integer> integers(3 + 5 * values.size());
  const Integer integer_count = std::ssize(integers);
  const bool solved = with_workspace([&](int threads, double* work, Size size, Integer* status) {
    return call<Syevd>("dsyevd_", threads, with_vectors ? "V" : "N", "L", &n, by_row.values().data(), &n, values.data(),
                       work, size, integers.data(), &integer_count, status, 1, 1);
  });
  if (!solved) return {};
  return Spectrum{std::move(values), with_vectors ? Array<double>(by_row.view().transposed()) : Array<double>()};
}

std::optional<SingularTriplets> decompose_singular(ConstView matrix) {
  if (!may_decompose(matrix)) return {};
  // LAPACK sees the transpose, so its left vectors are our right ones.
  const Integer m = matrix.cols;
  const Integer n = matrix.rows;
  const Integer rank = std::min(m, n);
  Array<double> destroyed(matrix);
  Array<double> left(n, rank);
  Array<double> right_by_row(rank, m);
  std::vector<double> values(rank);
  std::vector<Integer> integers(8 * values.size());
  const bool solved = with_workspace([&](int threads, double* work, Size size, Integer* status) {
    return call<Gesdd>("dgesdd_", threads, "S", &m, &n, destroyed.values().data(), &m, values.data(),
                       right_by_row.values().data(), &m, left.values().data(), &rank, work, size, integers.data(),
                       status, 1);
  });
  if (!solved) return {};
  return SingularTriplets{std::move(left), std::move(values), Array<double>(right_by_row.view().transposed())};
}

}  // namespace eigenweave::lapack
