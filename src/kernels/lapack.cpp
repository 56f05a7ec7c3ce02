#include "kernels/lapack.hpp"

#include <limits>

#ifdef EIGENWEAVE_HAS_LAPACK
constexpr bool has_lapack = true;
#else
constexpr bool has_lapack = false;
#endif

// Fortran passes the length of each character argument last.
// NOLINTBEGIN(readability-identifier-naming, readability-named-parameter)
extern "C" {
void dgemm_(const char*, const char*, const int*, const int*, const int*, const double*, const double*, const int*,
            const double*, const int*, const double*, double*, const int*, std::size_t, std::size_t);
void sgemm_(const char*, const char*, const int*, const int*, const int*, const float*, const float*, const int*,
            const float*, const int*, const float*, float*, const int*, std::size_t, std::size_t);
void dsyrk_(const char*, const char*, const int*, const int*, const double*, const double*, const int*, const double*,
            double*, const int*, std::size_t, std::size_t);
void dsyevd_(const char*, const char*, const int*, double*, const int*, double*, double*, const int*, int*, const int*,
             int*, std::size_t, std::size_t);
void dgesdd_(const char*, const int*, const int*, double*, const int*, double*, double*, const int*, double*,
             const int*, double*, const int*, int*, int*, std::size_t);
}
// NOLINTEND(readability-identifier-naming, readability-named-parameter)

namespace eigenweave::lapack {
namespace {

constexpr Index most = std::numeric_limits<int>::max();
constexpr Index largest_decomposition = 20'000;  // Its workspace of about 4 n^2 must be counted in 32 bits.

// How BLAS, which is column-major, reads the transpose of a view.
struct Layout {
  char transpose;
  int stride;
};

template <class T>
std::optional<Layout> layout_of(View<T> matrix) {
  if (std::max({matrix.rows, matrix.cols, matrix.row_stride, matrix.col_stride}) > most) return {};
  if (matrix.col_stride == 1 && matrix.row_stride >= matrix.cols) return {{'N', static_cast<int>(matrix.row_stride)}};
  if (matrix.row_stride == 1 && matrix.col_stride >= matrix.rows) return {{'T', static_cast<int>(matrix.col_stride)}};
  return {};
}

template <class T>
bool gemm(T factor, View<const T> left, View<const T> right, View<T> out) {
  const auto a = layout_of(right);
  const auto b = layout_of(left);
  const auto c = layout_of(out);
  if (!has_lapack || Job::in_loop() || !a || !b || !c || c->transpose != 'N') return false;
  const auto m = static_cast<int>(out.cols);
  const auto n = static_cast<int>(out.rows);
  const auto k = static_cast<int>(left.cols);
  const T one = 1;
  const auto call = [&](auto routine) {
    routine(&a->transpose, &b->transpose, &m, &n, &k, &factor, right.data, &a->stride, left.data, &b->stride, &one,
            out.data, &c->stride, 1, 1);
  };
  if constexpr (has_lapack && std::is_same_v<T, float>) call(sgemm_);
  if constexpr (has_lapack && std::is_same_v<T, double>) call(dgemm_);
  return true;
}

// Asks a routine for the size of its workspace and then runs it. `routine(work, size)` returns LAPACK's status.
template <class Routine>
bool with_workspace(const Routine& routine) {
  double wanted = 0;
  if (routine(&wanted, -1) != 0) return false;
  Buffer<double> work(static_cast<std::size_t>(wanted));
  return routine(work.data(), static_cast<int>(wanted)) == 0;
}

bool may_decompose(ConstView matrix) {
  return has_lapack && !Job::in_loop() && std::min(matrix.rows, matrix.cols) <= largest_decomposition;
}

}  // namespace

bool multiply_add(double factor, ConstView left, ConstView right, View<double> out) {
  return gemm(factor, left, right, out);
}

bool multiply_add(float factor, View<const float> left, View<const float> right, View<float> out) {
  return gemm(factor, left, right, out);
}

bool add_upper_gram(double factor, ConstView matrix, View<double> out) {
  const auto a = layout_of(matrix);
  const auto c = layout_of(out);
  if (!has_lapack || Job::in_loop() || !a || !c || c->transpose != 'N') return false;
  const auto n = static_cast<int>(matrix.cols);
  const auto k = static_cast<int>(matrix.rows);
  const double one = 1;
  if constexpr (has_lapack) {
    dsyrk_("L", &a->transpose, &n, &k, &factor, matrix.data, &a->stride, &one, out.data, &c->stride, 1, 1);
  }
  return true;
}

std::optional<Spectrum> decompose_symmetric(ConstView matrix, bool with_vectors) {
  if (!may_decompose(matrix)) return {};
  const auto n = static_cast<int>(matrix.rows);
  Array<double> by_row(matrix);
  std::vector<double> values(n);
  std::vector<int> integers(3 + 5 * values.size());
  const auto integer_count = static_cast<int>(integers.size());
  const bool solved = with_workspace([&](double* work, int size) {
    int status = 0;
    if constexpr (has_lapack) {
      dsyevd_(with_vectors ? "V" : "N", "L", &n, by_row.values().data(), &n, values.data(), work, &size,
              integers.data(), &integer_count, &status, 1, 1);
    }
    return status;
  });
  if (!solved) return {};
  return Spectrum{std::move(values), with_vectors ? Array<double>(by_row.view().transposed()) : Array<double>()};
}

std::optional<SingularTriplets> decompose_singular(ConstView matrix) {
  if (!may_decompose(matrix)) return {};
  // LAPACK sees the transpose, so its left vectors are our right ones.
  const auto m = static_cast<int>(matrix.cols);
  const auto n = static_cast<int>(matrix.rows);
  const int rank = std::min(m, n);
  Array<double> destroyed(matrix);
  Array<double> left(n, rank);
  Array<double> right_by_row(rank, m);
  std::vector<double> values(rank);
  std::vector<int> integers(8 * values.size());
  const bool solved = with_workspace([&](double* work, int size) {
    int status = 0;
    if constexpr (has_lapack) {
      dgesdd_("S", &m, &n, destroyed.values().data(), &m, values.data(), right_by_row.values().data(), &m,
              left.values().data(), &rank, work, &size, integers.data(), &status, 1);
    }
    return status;
  });
  if (!solved) return {};
  return SingularTriplets{std::move(left), std::move(values), Array<double>(right_by_row.view().transposed())};
}

}  // namespace eigenweave::lapack
