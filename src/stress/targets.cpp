#include <eigenweave/stress/targets.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/input/row_steps.hpp>

namespace eigenweave::detail {
namespace {

bool has_gaps(const Data& distances, const Job& job) {
  if (distances.sparse() != nullptr) return true;
  return std::isnan(sum_of(row_totals(distances, job)));
}

Array<double> with_gaps_as_nan(const Data& distances) {
  const SparseView* given = distances.sparse();
  if (given == nullptr) return distances.to_array();
  Array<double> matrix(given->rows(), given->cols, NAN);
  for (Index i = 0; i < given->rows(); ++i) {
    for (Index at = given->starts[i]; at < given->starts[i + 1]; ++at)
      matrix(i, given->columns[at]) = given->values[at];
  }
  return matrix;
}

}  // namespace

double Targets::weight_of(Index row) const {
  if (!is_weighted()) return static_cast<double>(lengths.cols());
  return std::accumulate(weights.row(row).begin(), weights.row(row).end(), 0.0);
}

WithGaps WithGaps::of(const Input& input, bool among_training_rows, const Job& job) {
  if (input.kind != InputKind::distances || !has_gaps(input.data, job)) return {input};
  if (among_training_rows) check_columns(input, input.rows());
  job.require_memory(20.0 * static_cast<double>(input.rows() * input.data.cols()), "the table of all pairs",
                     "use fewer rows, or isomap for a graph");
  Array<double> matrix = with_gaps_as_nan(input.data);
  for (Index i = 0; i < matrix.rows() && among_training_rows; ++i) {
    for (Index j = 0; j < matrix.cols(); ++j) {
      if (std::isnan(matrix(i, j))) matrix(i, j) = matrix(j, i);
    }
  }
  WithGaps result{input, Array<float>(matrix.rows(), matrix.cols())};
  std::ranges::transform(matrix.values(), result.known.values().begin(),
                         [](double value) { return std::isnan(value) ? 0.0F : 1.0F; });
  std::ranges::replace_if(
      matrix.values(), [](double value) { return std::isnan(value); }, 0);
  result.filled.data = std::move(matrix);
  return result;
}

Array<float> lengths_between(const Samples& queries, const Samples& samples, double unit, const Job& job) {
  constexpr Index side = 128;
  Array<float> lengths(queries.rows(), samples.rows());
  job.parallel_for(samples.rows(), side, [&](Range range) {
    Array<double> space(std::min(4 * side, queries.rows()), range.size());
    for (Index top = 0; top < queries.rows(); top += space.rows()) {
      const View<double> tile = space.view().middle_rows(0, std::min(space.rows(), queries.rows() - top));
      samples.space().measure_block(queries.space(), top, range.begin, tile, job);
      scale(tile, 1 / unit);
      copy(ConstView(tile), lengths.view().block(top, range.begin, tile.rows, tile.cols));
    }
  });
  return lengths;
}

Array<float> checked_weights(const Data& given, const Array<float>& known, Index rows) {
  if (given.rows() == 0) {
    Array<float> weights = known;
    for (Index i = 0; i < weights.rows(); ++i) weights(i, i) = 0;
    return weights;
  }
  if (given.rows() != rows || given.cols() != rows) {
    refuse("the weights are ", given.rows(), " x ", given.cols(), "; give ", rows, " x ", rows, ", one for each pair");
  }
  Array<double> weights = given.to_array();
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < rows; ++j) {
      if (i == j || (known.rows() > 0 && known(i, j) == 0)) weights(i, j) = 0;
      if (weights(i, j) >= 0 && std::isfinite(weights(i, j))) continue;
      refuse("the weight of rows ", i + 1, " and ", j + 1, " (counting from 1) is ", weights(i, j),
             "; weights must be finite and not negative");
    }
  }
  scale(weights, 1 / unit_of(weights));
  if (const auto place = first_asymmetry(weights, 1e-6)) {
    refuse("the weights are not symmetric, as in row ", place->first + 1, ", column ", place->second + 1,
           " (counting from 1)");
  }
  return Array<float>(weights.view());
}

Sparse known_pairs(const Targets& targets, const Job& job) {
  const Index rows = targets.lengths.rows();
  return build_rows(rows, rows, job, [&](Index row, std::vector<Entry>& entries, int /*worker*/) {
    for (Vertex other = 0; other < rows; ++other) {
      if (targets.weights(row, other) > 0) entries.push_back({other, targets.lengths(row, other)});
    }
  });
}

}  // namespace eigenweave::detail
