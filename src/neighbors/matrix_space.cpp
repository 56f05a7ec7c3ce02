#include <cmath>
#include <mutex>

#include <eigenweave/core/error.hpp>
#include <eigenweave/core/rows.hpp>

#include <eigenweave/neighbors/space.hpp>

namespace eigenweave::detail {
namespace {

struct Extremes {
  double largest = 0;
  double asymmetry = 0;
  bool sound = true;  // Every entry is finite and not negative.
};

// One pass over a square matrix, a tile and its mirror image at a time.
template <class T>
Extremes extremes_of(View<const T> matrix, const Job& job) {
  constexpr Index side = 128;
  Extremes all;
  std::mutex mutex;
  job.parallel_for(matrix.rows, side, [&](Range range) {
    Array<T> mirror(side, side + 8);  // Padded against cache aliasing.
    std::vector<T> largest(side, 0);
    std::vector<T> asymmetry(side, 0);
    std::vector<T> poison(side, 0);  // Stays zero unless an entry is negative, infinite or NaN.
    for (Index left = 0; left < range.end; left += side) {
      const Index width = std::min(side, matrix.cols - left);
      copy(matrix.block(left, range.begin, width, range.size()).transposed(),
           mirror.view().block(0, 0, range.size(), width));
      for (Index i = 0; i < range.size(); ++i) {
        const T* own = &matrix(range.begin + i, left);
        const T* opposite = mirror.row(i).data();
        for (Index j = 0; j < width; ++j) {
          largest[j] = std::max(largest[j], own[j]);
          asymmetry[j] = std::max(asymmetry[j], std::abs(own[j] - opposite[j]));
          poison[j] += (std::abs(own[j]) - own[j]) + (std::abs(opposite[j]) - opposite[j]);
        }
      }
    }
    const std::scoped_lock lock(mutex);
    all.largest = std::max<double>(all.largest, std::ranges::max(largest));
    all.asymmetry = std::max<double>(all.asymmetry, std::ranges::max(asymmetry));
    all.sound = all.sound && std::ranges::all_of(poison, [](T sum) { return sum == 0; });
  });
  return all;
}

void check_entries(const Input& input) {
  input.data.visit_dense([&](auto matrix) {
    for (Index i = 0; i < matrix.rows; ++i) {
      for (Index j = 0; j < matrix.cols; ++j) {
        if (!(matrix(i, j) >= 0 && std::isfinite(matrix(i, j)))) check_measure(input, i, j, matrix(i, j));
      }
    }
  });
}

// Returns the diagonal.
template <class T>
Dense<double> check_distances(const Input& input, View<const T> matrix, const Job& job) {
  const Extremes extremes = extremes_of(matrix, job);
  if (!extremes.sound) check_entries(input);
  // Distances made from expanded squares are wrong by the root of the rounding. One far row must not set their scale.
  const double slack = std::max(1e-6, 2.0 * std::sqrt(std::numeric_limits<T>::epsilon()));
  std::vector<double> some;
  for (Index i = 0; i < matrix.rows; ++i) some.push_back(matrix(i, i / 2));
  const double usual = some[least_first(some, matrix.rows / 2 + 1).back()];
  const double tolerance = slack * (usual > 0 ? std::min(10 * usual, extremes.largest) : extremes.largest);
  Array<double> diagonal(matrix.rows, 1);
  for (Index i = 0; i < matrix.rows; ++i) {
    diagonal(i, 0) = matrix(i, i);
    if (matrix(i, i) > std::max(tolerance, slack * matrix(i, i > 0 ? 0 : matrix.cols - 1))) {
      refuse("the diagonal entry of row ", i + 1, " (counting from 1) is ", matrix(i, i),
             "; distances have a zero diagonal. If these are similarities, give them as affinities");
    }
  }
  for (Index i = 0; extremes.asymmetry > tolerance && i < matrix.rows; ++i) {
    for (Index j = i + 1; j < matrix.cols; ++j) {
      if (std::abs(matrix(i, j) - matrix(j, i)) <= std::max(tolerance, slack * matrix(i, j))) continue;
      refuse_asymmetry(InputKind::distances, i, j, matrix(i, j), matrix(j, i));
    }
  }
  return share(std::move(diagonal));
}

// Rows of a matrix of distances to the training rows. As a query, row i is the matrix's row ids_[i]; as a candidate it
// is column ids_[i] of the queries' matrix. A model that needs no distances between training rows keeps no matrix.
class MatrixSpace final : public Space {
 public:
  MatrixSpace(Data matrix, std::vector<Vertex> ids, Dense<double> zeros)
      : matrix_(std::move(matrix)), ids_(std::move(ids)), zeros_(std::move(zeros)) {}

  Index rows() const override { return std::ssize(ids_); }
  Index width() const override { return zeros_.view.rows; }
  InputKind kind() const override { return InputKind::distances; }

  SpacePtr admit(const Input& queries, const Job& job) const override {
    check_columns(queries, zeros_.view.rows);
    if (queries.data.sparse() != nullptr) refuse("the model was fitted on all distances, so new ones cannot be sparse");
    check_entries(queries);
    return with(queries.data.with_contiguous_rows(job), all_rows(queries.rows()));
  }

  SpacePtr select(std::span<const Vertex> chosen, const Job& /*job*/) const override {
    std::vector<Vertex> ids(chosen.size());
    std::ranges::transform(chosen, ids.begin(), [&](Vertex row) { return ids_[row]; });
    return with(matrix_, std::move(ids));
  }

  std::vector<Vertex> first_copies(const Job& job) const override {
    std::vector<Vertex> first(rows());
    job.parallel_for(rows(), 64, [&](Range range) {
      matrix_.visit_dense([&](auto matrix) {
        for (Index i = range.begin; i < range.end; ++i) {
          const auto row = matrix.row(ids_[i]);
          first[i] = static_cast<Vertex>(
              std::ranges::find_if(ids_, [&](Vertex id) { return row[id] <= zeros_.view(id, 0); }) - ids_.begin());
        }
      });
    });
    for (Vertex& row : first) row = first[row];
    return first;
  }

  SpacePtr kept(bool with_pairs, const Job& job) const override {
    return with(with_pairs ? matrix_.owned(job) : Data(), ids_);
  }

  void save(Archive& archive) const override {
    archive.put("space", "matrix");
    archive.put_data("matrix", matrix_);
    archive.put_list("ids", ids_);
    archive.put("zeros", zeros_);
  }

  double distance(const Space& queries, Index query, Index row) const override {
    const MatrixSpace& other = same_class(*this, queries);
    if (other.matrix_.cols() == 0) Archive::expect(false, "matrix");
    const double value =
        other.matrix_.visit_dense([&](auto matrix) -> double { return matrix(other.ids_[query], ids_[row]); });
    return value <= zeros_.view(ids_[row], 0) ? 0 : value;
  }

  void measure_block(const Space& queries, Index first_query, Index first_row, View<double> out,
                     const Job& /*job*/) const override {
    const MatrixSpace& other = same_class(*this, queries);
    const std::span<const Vertex> ids = std::span(ids_).subspan(first_row, out.cols);
    const bool consecutive =
        std::ranges::adjacent_find(ids, [](Vertex a, Vertex b) { return b != a + 1; }) == ids.end();
    other.matrix_.visit_dense([&](auto matrix) {
      for (Index i = 0; i < out.rows; ++i) {
        const auto row = matrix.row(other.ids_[first_query + i]);
        if (consecutive) {
          std::ranges::copy(row.subspan(ids.front(), ids.size()), out.row(i).begin());
        } else {
          std::ranges::transform(ids, out.row(i).begin(), [&](Vertex id) { return row[id]; });
        }
      }
    });
  }

 private:
  SpacePtr with(Data matrix, std::vector<Vertex> ids) const {
    return std::make_shared<MatrixSpace>(std::move(matrix), std::move(ids), zeros_);
  }

  Data matrix_;
  std::vector<Vertex> ids_;
  Dense<double> zeros_;  // The training diagonal: what rounding makes of a distance of zero to each row.
};

}  // namespace

Data symmetric_by_row(const Data& matrix, const Job& job) {
  const bool by_column = matrix.visit_dense([](auto view) { return view.row_stride == 1; });
  return (by_column ? matrix.transposed() : matrix).with_contiguous_rows(job);
}

SpacePtr make_matrix_space(const Input& distances, const Job& job) {
  const Data matrix = symmetric_by_row(distances.data, job);
  const Dense<double> zeros = matrix.visit_dense([&](auto view) { return check_distances(distances, view, job); });
  return std::make_shared<MatrixSpace>(matrix, all_rows(matrix.rows()), zeros);
}

SpacePtr restore_matrix_space(const Archive& archive) {
  const Dense<double>& zeros = archive.matrix<double>("zeros", Archive::any_size, 1);
  const Index columns = zeros.view.rows;
  const Data matrix = archive.data("matrix");
  Archive::expect(
      matrix.sparse() == nullptr && matrix.rows() == matrix.cols() && (matrix.cols() == 0 || matrix.cols() == columns),
      "matrix");
  return std::make_shared<MatrixSpace>(matrix.with_contiguous_rows(Job()), archive.vertices("ids", columns), zeros);
}

}  // namespace eigenweave::detail
