#include <eigenweave/model/projection.hpp>

#include <cmath>
#include <limits>
#include <numeric>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/model/principal_axes.hpp>
#include <eigenweave/neighbors/finder.hpp>

#include "kernels/products.hpp"
#include "model/diagnosis.hpp"

namespace eigenweave {
namespace {

// Below this share of the largest, a singular value is mostly rounding.
constexpr double rounding_floor = 1e-13;

Array<double> with_zero_columns(ConstView matrix, Index columns) {
  Array<double> padded(matrix.rows, columns, 0);
  copy(matrix, padded.view().middle_cols(0, matrix.cols));
  return padded;
}

class Projection final : public Mapping {
 public:
  Projection(AffineMap map, Dense<double> embedding) : map_(std::move(map)), embedding_(std::move(embedding)) {}

  Array<double> transform(const Input& samples, Job& job) const override { return map_(samples, job); }

  std::vector<double> distance_to_training(const Input& samples, Job& job) const override {
    map_.check(samples);
    check_finite(samples, job);
    const std::vector<double>& factors = map_.centering.factors;
    double scale = *std::max_element(factors.begin(), factors.end());
    for (const double factor : factors) scale = factor > 0 ? std::min(scale, factor) : scale;
    const Centered centered(samples.data, {map_.centering.means, std::vector<double>(factors.size(), scale)}, job);

    // With weights U S V', the span is U, in which a training row lies at its embedding times V / S.
    auto [span, values, to_span] = decompose_singular(map_.weights());
    detail::drop_below(rounding_floor, values);
    const Index rank = std::ssize(values);
    for (double& value : values) value = scale / value;
    scale_columns(to_span.view().middle_cols(0, rank), values);
    const Array<double> training = product(embedding_.view, to_span.view().middle_cols(0, rank), job);
    const Array<double> along = centered.times(span.view().middle_cols(0, rank), job);

    const Samples images(training, job);
    const Samples queries = images.admit({.data = Dense<double>{along.view()}}, job);
    const Neighbors nearest = Finder(queries, images, job).nearest(1, Search::exact);
    std::vector<double> distances = centered.squared_row_norms(job);
    for (Index i = 0; i < along.rows(); ++i) {
      const double across = std::max(0.0, distances[i] - kernels::dot(&along(i, 0), &along(i, 0), rank));
      distances[i] = std::hypot(std::sqrt(across), nearest.values_of(i).front()) / scale;
    }
    return distances;
  }

  void save(Archive& archive) const override {
    archive.put("kind", "projection");
    archive.put_part("map", map_.save());
    archive.put("images", embedding_);
  }

 private:
  AffineMap map_;
  Dense<double> embedding_;
};

}  // namespace

void check_linear_dimensions(const Input& input, Index dimensions) {
  const Index most = std::max(input.rows() - 1, std::min(input.rows(), input.data.cols()));
  if (dimensions < 1 || dimensions > most) {
    refuse("dimensions is ", dimensions, "; for ", input.rows(), " rows give 1 to ", most);
  }
}

Fitted finish_projection(const Data& features, AffineMap map, Index dimensions, Job& job) {
  job.stage("projection");
  if (map.matrix.cols() < dimensions) map.matrix = with_zero_columns(map.matrix, dimensions);
  Array<double> embedding = map({.data = features}, job);
  const std::vector<double> signs = column_signs(embedding);
  scale_columns(embedding, signs);
  scale_columns(map.matrix, signs);
  detail::diagnose_axes(embedding, job);
  detail::diagnose_concentration(embedding.view().middle_cols(0, std::min<Index>(dimensions, 3)), "outliers", job);
  auto mapping = std::make_shared<const Projection>(std::move(map), share(embedding));
  return {std::move(embedding), std::move(mapping), job.finish()};
}

Fitted fit_principal_components(const Input& input, Index dimensions, Job& job, bool standardize) {
  job.stage("principal axes");
  const ColumnMoments moments = checked_moments(input, job.report().method.empty() ? "pca" : job.report().method, job);
  check_linear_dimensions(input, dimensions);
  const Centering centering = Centering::of(moments, standardize);
  detail::note_unused_labels(input, job);
  if (!standardize) detail::note_dominant_columns(input, dominant_columns(moments), job);
  const std::vector<double> variances = centering.variances(moments);
  auto [axes, sums] = leading_axes(Centered(input.data, centering, job), variances, dimensions, job);

  const double total = std::accumulate(variances.begin(), variances.end(), 0.0);
  const double unit = standardize ? 1 : 1 / centering.factors.front();
  std::vector<double> shares(dimensions, 0);
  for (Index k = 0; k < axes.cols(); ++k) {
    shares[k] = sums[k] / (total * static_cast<double>(input.rows()));
    sums[k] = sums[k] * unit * unit;
    if (!std::isnormal(sums[k])) job.note("the eigenvalues are beyond the range of a double; the axes are unaffected");
    sums[k] = std::min(sums[k], std::numeric_limits<double>::max());
  }
  for (double& entry : axes.values()) entry *= unit;
  job.report().eigenvalues = std::move(sums);
  job.report().figures["variance_share"] = std::move(shares);
  return finish_projection(input.data, {centering, std::move(axes)}, dimensions, job);
}

std::shared_ptr<const Mapping> restore_projection(const Archive& archive) {
  AffineMap map = AffineMap::restore(archive.part("map"));
  const Dense<double>& images = archive.matrix<double>("images", Archive::any_size, map.matrix.cols());
  Archive::expect(images.view.rows > 0, "images");
  return std::make_shared<const Projection>(std::move(map), share(Array<double>(images.view)));
}

}  // namespace eigenweave
