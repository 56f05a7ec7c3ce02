#include <eigenweave/model/kernel_fit.hpp>

#include <cmath>
#include <numeric>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/core/random.hpp>
#include <eigenweave/graph/builders.hpp>
#include <eigenweave/model/projection.hpp>

#include "kernels/elementwise.hpp"
#include "kernels/products.hpp"
#include "model/diagnosis.hpp"
#include "model/mappings.hpp"
#include "model/scaling.hpp"
#include "neighbors/space.hpp"

namespace eigenweave {
namespace {

using detail::double_noise;
using detail::Kernel;
using detail::Scaling;
using detail::strip_padding;

constexpr Index rows_for_negative_share = 200;

class KernelMapping final : public Mapping {
 public:
  KernelMapping(Samples training, std::vector<Vertex> landmarks, detail::Triangulation triangulation, const Job& job)
      : training_(std::move(training)),
        landmarks_(std::move(landmarks)),
        anchors_(landmarks_.empty() ? training_ : training_.select(landmarks_, job)),
        triangulation_(std::move(triangulation)) {}

  Array<double> transform(const Input& samples, Job& job) const override {
    const Samples queries = training_.admit(samples, job);
    job.stage("transform");
    Array<double> coordinates(queries.rows(), triangulation_.weights.cols());
    job.tracked_for(queries.rows(), 384, [&](Range range) {
      const Samples batch = queries.select(rows_of(range), job);
      Array<double> distances(range.size(), anchors_.rows());
      anchors_.distances_from(batch, distances, job);
      copy(triangulation_.locate(distances, job).view(), coordinates.view().middle_rows(range.begin, range.size()));
    });
    return coordinates;
  }

  std::vector<double> distance_to_training(const Input& samples, Job& job) const override {
    return reaches_of(Finder(training_.admit(samples, job), training_, job).nearest(1));
  }

  void save(Archive& archive) const override {
    Archive training;
    training_.save(training);
    archive.put("kind", "kernel");
    archive.put_part("training", training);
    archive.put_list("landmarks", landmarks_);
    triangulation_.save(archive);
  }

 private:
  static std::vector<Vertex> rows_of(Range range) {
    std::vector<Vertex> rows(range.size());
    std::iota(rows.begin(), rows.end(), static_cast<Vertex>(range.begin));
    return rows;
  }

  Samples training_;
  std::vector<Vertex> landmarks_;  // Empty if every row is an anchor.
  Samples anchors_;
  detail::Triangulation triangulation_;
};

std::vector<double> distances_from_row(const Samples& samples, Vertex row, const Job& job) {
  std::vector<double> distances(samples.rows());
  samples.distances_from(samples.select(std::span(&row, 1), job), {distances.data(), 1, samples.rows()}, job);
  return distances;
}

// `unit` is near the largest distance, and `root_mean_square` is called only if the width needs it.
Kernel resolve(const DistanceKernel& kernel, double unit, FunctionRef<double()> root_mean_square, Job& job) {
  const auto* gaussian = std::get_if<GaussianKernel>(&kernel);
  if (gaussian == nullptr) return {.unit = unit};
  if (gaussian->width) return {.gaussian = true, .unit = *gaussian->width};
  const double width = root_mean_square();
  job.chose("width", text(width));
  return {.gaussian = true, .unit = width};
}

// Squaring costs little, so a given matrix is read where it lies.
template <class T>
Scaling scale_given_matrix(View<const T> matrix, double unit, Index dimensions, Job& job) {
  const auto read = [&](Index top, Index left, Index height, Index width, double* buffer) -> ConstView {
    const View<double> by_row{buffer, width, height, height + strip_padding};
    for (Index i = 0; i < width; ++i) kernels::scale_squares(&matrix(left + i, top), 1 / unit, -0.5, by_row.row(i));
    return by_row.transposed();
  };
  return detail::scale_exactly(matrix.rows, {.unit = unit}, read, dimensions, double_noise, job);
}

Scaling scale_all_pairs(const Samples& samples, const DistanceKernel& wanted, double unit, Index dimensions, Job& job) {
  const Index size = samples.rows();
  UpperStrips<double> table(size);
  // Several strips are measured together, which makes the products behind the distances efficient.
  constexpr Index side = 2 * strip_width;
  constexpr Index tile_height = 8 * side;
  const Index blocks = groups_of(side, size);
  std::vector<double> squares(blocks, 0);
  job.tracked_for(blocks, 1, [&](Range range) {
    const Index left = (blocks - 1 - range.begin) * side;
    const Index end = std::min(left + side, size);
    Array<double> block(std::min(tile_height, end), end - left);
    for (Index top = 0; top < end; top += tile_height) {
      job.poll();
      const View<double> tile = block.view().middle_rows(0, std::min(tile_height, end - top));
      samples.space().measure_block(samples.space(), top, left, tile, job);
      for (Index first = 0; first < tile.cols; first += strip_width) {
        const View<double> strip = table.strip((left + first) / strip_width);
        const Index height = std::min(tile.rows, strip.rows - top);
        copy(tile.block(0, first, height, strip.cols), strip.middle_rows(top, height));
      }
      for (Index i = 0; i < tile.rows; ++i) {
        for (double& distance : tile.row(i)) distance *= 1 / unit;
        squares[range.begin] += (top + i < left ? 2 : 1) * kernels::dot(&tile(i, 0), &tile(i, 0), tile.cols);
      }
    }
  });
  const auto root_mean_square = [&] {
    return unit * std::sqrt(std::reduce(squares.begin(), squares.end()) / static_cast<double>(size * (size - 1)));
  };
  const Kernel kernel = resolve(wanted, unit, root_mean_square, job);
  job.parallel_for(table.strips(), 1, [&](Range range) { kernel.apply(table.strip(range.begin)); });
  const auto read = [&](Index top, Index left, Index height, Index /*width*/, double* /*buffer*/) -> ConstView {
    return table.strip(left / strip_width).middle_rows(top, height);
  };
  return detail::scale_exactly(size, kernel, read, dimensions, double_noise, job);
}

// The distances from a row that a walk to the farthest row keeps returning to, which seldom depends on the rows' order.
std::vector<double> distances_from_extreme_row(const Samples& samples, std::vector<double> distances, const Job& job) {
  const auto step = [&] {
    return distances_from_row(samples, static_cast<Vertex>(std::ranges::max_element(distances) - distances.begin()),
                              job);
  };
  for (int round = 0; round < 3; ++round) distances = step();
  const std::vector<double> opposite = step();
  std::ranges::transform(distances, opposite, distances.begin(),
                         [](double a, double b) { return std::max(a, b) + std::min(a, b) / 3; });
  return distances;
}

double root_mean_square_of(const detail::Landmarks& landmarks) {
  const Index sampled = landmarks.sampled;
  const View<const float> table = landmarks.distances.view;
  const double sum = std::transform_reduce(table.data, table.data + sampled * table.cols, 0.0, std::plus{},
                                           [](double distance) { return distance * distance; });
  return landmarks.unit * std::sqrt(sum / static_cast<double>(sampled * (table.cols - 1)));
}

// The negative eigenvalues' share of all eigenvalues' magnitudes, on a seeded sample of the rows.
double negative_share(const Samples& samples, double unit, const Job& job) {
  const Samples some = samples.select(Random(job.seed()).sample(samples.rows(), rows_for_negative_share), job);
  Array<double> products(some.rows(), some.rows());
  some.distances_from(some, products, job);
  Kernel{.unit = unit}.apply(products);
  center_columns(products);
  Array<double> centered(products.view().transposed());
  center_columns(centered);
  double negative = 0;
  double all = 0;
  for (const double value : symmetric_eigenvalues(centered)) {
    negative += std::max(-value, 0.0);
    all += std::abs(value);
  }
  return all > 0 ? negative / all : 0;
}

}  // namespace

std::shared_ptr<const Mapping> detail::restore_kernel_mapping(const Archive& archive, Index axes) {
  const Samples training = Samples::restore(archive.part("training"));
  const std::vector<Vertex> landmarks = archive.vertices("landmarks", training.rows());
  const Index anchors = landmarks.empty() ? training.rows() : std::ssize(landmarks);
  return std::make_shared<KernelMapping>(training, landmarks, Triangulation::restore(archive, anchors, axes), Job());
}

Fitted fit_on_kernel(const KernelPlan& plan, const Input& input, Job& job) {
  const DistanceKernel& kernel = plan.kernel;
  const Index dimensions = plan.dimensions;
  std::optional<Index> landmarks = plan.landmarks;
  job.stage("input");
  check_shape(input);
  detail::check_dimensions(dimensions, input.rows());
  const auto* gaussian = std::get_if<GaussianKernel>(&kernel);
  if (gaussian != nullptr) HeatKernel{gaussian->width}.check();
  const bool euclidean = input.kind == InputKind::features && input.metric == Metric::euclidean;
  if (gaussian == nullptr && euclidean && landmarks.value_or(all_landmarks) >= input.rows()) {
    return fit_principal_components(input, dimensions, job, plan.standardize);
  }

  const Samples samples = plan.standardize ? Samples::standardized(input, job) : Samples(input, job);
  if (!samples.has_all_distances()) {
    refuse(job.report().method, " needs every distance, and the input is a graph of ", name_of(input.kind),
           "; use isomap for a graph of distances, and diffusion or laplacian for affinities");
  }
  const bool given = input.kind == InputKind::distances;
  if (given && !landmarks) landmarks = all_landmarks;
  check_landmarks(landmarks, samples.rows(), dimensions, given && gaussian == nullptr ? 0 : sizeof(double), job);
  detail::diagnose_input(input, plan.standardize, job);

  job.stage("distances");
  const std::vector<double> from_first = distances_from_row(samples, 0, job);
  if (std::ranges::max(from_first) == 0) detail::refuse_equal_rows(samples.rows());
  const double unit = 1 / detail::normalizing_factor(std::ranges::max(from_first));
  Scaling scaling;
  detail::Landmarks chosen;
  if (const auto count = detail::landmark_count(landmarks, samples.rows(), dimensions)) {
    const auto measure = [&](std::span<const Vertex> rows, View<double> out) {
      samples.distances_from(samples.select(rows, job), out, job);
    };
    chosen = detail::choose_landmarks(distances_from_extreme_row(samples, from_first, job), *count, measure, job);
    const auto root_mean_square = [&] { return root_mean_square_of(chosen); };
    scaling = detail::scale_from_landmarks(chosen, resolve(kernel, unit, root_mean_square, job), dimensions, job);
  } else if (given && gaussian == nullptr) {
    const auto scale = [&](auto matrix) { return scale_given_matrix(matrix, unit, dimensions, job); };
    scaling = detail::symmetric_by_row(input.data, job).visit_dense(scale);
  } else {
    scaling = scale_all_pairs(samples, kernel, unit, dimensions, job);
  }

  job.stage("model");
  if (gaussian == nullptr) job.report().figures["negative_share"] = {negative_share(samples, unit, job)};
  const std::vector<double> signs = column_signs(scaling.coordinates);
  scale_columns(scaling.coordinates, signs);
  scale_columns(scaling.triangulation.weights, signs);
  scale_columns(as_column(scaling.triangulation.origin).transposed(), signs);
  job.report().eigenvalues = scaling.eigenvalues;
  detail::diagnose_axes(scaling.coordinates, job);
  detail::diagnose_concentration(scaling.coordinates, "outliers", job);
  auto mapping =
      std::make_shared<KernelMapping>(samples.kept(false, job), chosen.rows, std::move(scaling.triangulation), job);
  return {std::move(scaling.coordinates), std::move(mapping), job.finish()};
}

}  // namespace eigenweave
