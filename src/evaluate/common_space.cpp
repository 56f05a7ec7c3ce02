#include <eigenweave/evaluate/common_space.hpp>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/core/error.hpp>

#include "kernels/products.hpp"

namespace eigenweave::detail {
namespace {

// Returns whether any row is zero.
bool normalize_rows(Array<double>& points) {
  bool any_zero = false;
  for (Index i = 0; i < points.rows(); ++i) any_zero = normalize(points.row(i)) == 0 || any_zero;
  return any_zero;
}

// A zero row gets an axis that the other view never uses, which gives it a cosine of 0 with everything.
Array<double> with_axes_for_zeros(const Array<double>& points, Index own_axis) {
  Array<double> wider(points.rows(), points.cols() + 2, 0);
  copy(points.view(), wider.view().middle_cols(0, points.cols()));
  for (Index i = 0; i < points.rows(); ++i) {
    wider(i, points.cols() + own_axis) = largest_magnitude(as_column(points.row(i))) == 0 ? 1 : 0;
  }
  return wider;
}

}  // namespace

Score settled_score(Score asked, const Input& coordinates, Index axes) {
  const Metric metric = coordinates.metric;
  if (metric == Metric::euclidean && !coordinates.names_its_metric) {
    return asked != Score::automatic ? asked : axes > 1 ? Score::cosine : Score::euclidean;
  }
  if (metric != Metric::euclidean && metric != Metric::cosine) {
    refuse("rows are matched by the cosine or the euclidean distance, and these have the ", name_of(metric), " metric");
  }
  const Score own = metric == Metric::cosine ? Score::cosine : Score::euclidean;
  if (asked == Score::automatic || asked == own) return own;
  refuse("some rows have the ", name_of(metric), " metric, and the score is another; give both the same");
}

Array<double> read_coordinates(const Input& input, std::string_view what, const Job& job) {
  if (input.kind != InputKind::features || input.metric != Metric::euclidean) {
    refuse(what, " must be plain coordinates, and not ", name_of(input.kind), " under the ", name_of(input.metric),
           " metric");
  }
  check_shape(input);
  check_finite(input, job);
  job.require_memory(16.0 * static_cast<double>(input.rows() * input.data.cols()), what, "use fewer dimensions");
  return input.data.to_array();
}

CommonSpace::CommonSpace(const Input& query, const Input& reference, Score score, const Job& job)
    : query_(read_coordinates(as_plain(query), "the query rows", job)),
      reference_(read_coordinates(as_plain(reference), "the reference rows", job)),
      by_cosine_(settled_score(query.names_its_metric ? settled_score(score, query, 0) : score, reference,
                               query_.cols()) == Score::cosine) {
  if (query_.cols() != reference_.cols()) {
    refuse("the query rows have ", query_.cols(), " columns and the reference rows ", reference_.cols(),
           "; project both into the common space first");
  }
  if (by_cosine_) {
    const bool zero_query = normalize_rows(query_);
    if (normalize_rows(reference_) || zero_query) {
      query_ = with_axes_for_zeros(query_, 0);
      reference_ = with_axes_for_zeros(reference_, 1);
    }
    return;
  }
  const std::vector<double> origin(reference_.row(0).begin(), reference_.row(0).end());
  double largest = 0;
  for (Array<double>* points : {&query_, &reference_}) {
    for (Index i = 0; i < points->rows(); ++i)
      kernels::add_scaled(-1, origin.data(), points->row(i).data(), points->cols());
    largest = std::max(largest, largest_magnitude(*points));
  }
  const double factor = normalizing_factor(largest);
  for (Array<double>* points : {&query_, &reference_}) {
    for (double& value : points->values()) value *= factor;
  }
}

void CommonSpace::for_each_query(const Job& job, FunctionRef<void(Index, std::span<double>, int)> use) const {
  const Index gallery = reference_.rows();
  const auto squared_norm = [](std::span<const double> row) {
    return kernels::dot(row.data(), row.data(), std::ssize(row));
  };
  std::vector<double> norms(gallery);
  for (Index j = 0; j < gallery; ++j) norms[j] = by_cosine_ ? 1 : squared_norm(reference_.row(j));
  const Array<double> columns(reference_.view().transposed());
  const Index height = 6 * std::clamp<Index>(100'000 / gallery, 1, 8);
  job.require_memory(8.0 * static_cast<double>(job.threads() * height * gallery), "scoring", "use fewer threads");
  std::vector<Array<double>> spaces(job.threads());
  job.tracked_for(query_.rows(), height, [&](Range range) {
    if (spaces[range.worker].rows() == 0) spaces[range.worker] = Array<double>(height, gallery);
    const View<double> block = spaces[range.worker].view().middle_rows(0, range.size());
    std::fill_n(block.data, block.rows * gallery, 0);
    multiply_add(1.0, query_.view().middle_rows(range.begin, block.rows), columns, block, job);
    for (Index i = 0; i < block.rows; ++i) {
      to_squared_distances(block.row(i), by_cosine_ ? 1 : squared_norm(query_.row(range.begin + i)), norms);
      use(range.begin + i, block.row(i), range.worker);
    }
  });
}

}  // namespace eigenweave::detail
