#include "neighbors/packed_points.hpp"

#include <array>
#include <functional>
#include <numeric>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/core/random.hpp>

#include <eigenweave/algebra/magnitude.hpp>
#include "kernels/distances.hpp"
#include "kernels/products.hpp"

namespace eigenweave::detail {
namespace {

using kernels::panel_points;

constexpr Index rows_for_center = 64;
constexpr Index fewest_rows_for_axes = 600;
constexpr Index rows_for_an_axis = 8;  // Of the sample.
constexpr Index first_stage = 16;
constexpr Index leading_width = 32;
constexpr Index most_blocks = 4096;
constexpr float huge = 1e30F;
// Clamping to a box never lengthens a distance, so bounds hold for rows too far away for floats.
constexpr double box = 1e10;

// Two steps of the power method. The axes must be orthonormal, but need only be roughly principal.
Array<float> leading_axes(ConstView sample, Index count, const Job& job) {
  Array<double> axes(sample.cols, std::min(sample.cols, count));
  Random random(0);
  for (double& entry : axes.values()) entry = random.uniform() - 0.5;
  for (int step = 0; step < 2; ++step) axes = product(sample.transposed(), product(sample, axes, job), job);
  axes = decompose_singular(axes).left;
  const auto sum_of_squares = [](ConstView matrix) {
    return kernels::dot(matrix.data, matrix.data, matrix.rows * matrix.cols);
  };
  const bool concentrated = sum_of_squares(product(sample, axes, job)) > 0.6 * sum_of_squares(sample);
  return concentrated ? Array<float>(axes.view()) : Array<float>();
}

float dot(std::span<const float> a, std::span<const float> b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0F);
}

// Splits the rows at `middle`, across their direction of greatest spread.
void bisect(const Array<float>& points, std::span<Vertex> rows, Index middle) {
  const Index stride = groups_of(256, std::ssize(rows));
  Array<float> sample(groups_of(stride, std::ssize(rows)), points.cols());
  std::vector<float> mean(points.cols(), 0);
  for (Index i = 0; i < sample.rows(); ++i) {
    std::ranges::copy(points.row(rows[i * stride]), sample.row(i).begin());
    for (Index j = 0; j < points.cols(); ++j) mean[j] += sample(i, j) / static_cast<float>(sample.rows());
  }
  for (Index i = 0; i < sample.rows(); ++i)
    std::ranges::transform(sample.row(i), mean, sample.row(i).begin(), std::minus{});
  std::vector<float> direction(sample.row(0).begin(), sample.row(0).end());
  for (int step = 0; step < 4; ++step) {
    std::vector<float> next(points.cols(), 0);
    for (Index i = 0; i < sample.rows(); ++i) {
      const float along = dot(sample.row(i), direction);
      for (Index j = 0; j < points.cols(); ++j) next[j] += along * sample(i, j);
    }
    const float length = std::sqrt(dot(next, next));
    if (!(length > 0 && length < huge)) break;
    std::ranges::transform(next, direction.begin(), [&](float entry) { return entry / length; });
  }
  std::vector<std::pair<float, Vertex>> keys(rows.size());
  std::ranges::transform(rows, keys.begin(), [&](Vertex row) {
    return std::pair{dot(points.row(row), direction), row};
  });
  std::nth_element(keys.begin(), keys.begin() + middle, keys.end());
  std::ranges::transform(keys, rows.begin(), [](const auto& key) { return key.second; });
}

std::vector<Vertex> compact_order(const Array<float>& points, Index block_points, const Job& job) {
  std::vector<Vertex> order = all_rows(points.rows());
  std::vector<std::span<Vertex>> parts{order};
  while (!parts.empty()) {
    std::vector<std::span<Vertex>> halves(2 * parts.size());
    job.parallel_for(std::ssize(parts), 1 + std::ssize(parts) / 64, [&](Range range) {
      for (Index i = range.begin; i < range.end; ++i) {
        const Index size = std::ssize(parts[i]);
        if (size <= panel_points) continue;
        const Index unit = size > block_points ? block_points : panel_points;
        const Index middle = groups_of(unit, size) / 2 * unit;
        bisect(points, parts[i], middle);
        halves[2 * i] = parts[i].first(middle);
        halves[2 * i + 1] = parts[i].subspan(middle);
      }
    });
    std::erase_if(halves, [](std::span<Vertex> half) { return std::ssize(half) <= panel_points; });
    parts = std::move(halves);
  }
  return order;
}

// Fills a panel from up to panel_points rows of coordinates. Padding lies infinitely far from everything.
void pack_panel(View<const float> points, const Frame& frame, float* panel) {
  const Index lines = kernels::lines_of_panel(frame.stage_widths);
  if (points.rows < panel_points) std::fill_n(panel, lines * panel_points, 0.0F);
  View<float> by_point{panel, panel_points, lines, 1, panel_points};
  std::array<float, panel_points> later{};
  Index end = points.cols;
  Index line = lines;
  for (auto width = frame.stage_widths.rbegin(); width != frame.stage_widths.rend(); ++width) {
    std::ranges::transform(later, &by_point(0, --line), [](float squared) { return std::sqrt(squared); });
    end -= *width;
    line -= *width;
    copy(points.middle_cols(end, *width), by_point.block(0, line, points.rows, *width));
    for (Index k = line; k < line + *width; ++k) {
      for (Index i = 0; i < panel_points; ++i) later[i] += panel[k * panel_points + i] * panel[k * panel_points + i];
    }
  }
  for (Index i = 0; i < panel_points; ++i)
    panel[i] = i < points.rows ? later[i] * (0.5F - frame.rounding) : 1e3F * huge;
}

}  // namespace

Frame::Frame(const Data& features, const Job& job)
    : center(features.cols(), 0), rounding(static_cast<float>(features.cols() + 32) * 0x1p-23F) {
  const bool seeks_axes = features.rows() >= fewest_rows_for_axes && features.cols() > first_stage;
  // More axes rule out more pairs, whose number grows faster than the cost of the axes.
  const Index count = first_stage * std::clamp<Index>(features.rows() / 600, 2, 8);
  const std::vector<Vertex> rows =
      Random(0).sample(features.rows(), seeks_axes ? rows_for_an_axis * count : rows_for_center);
  Array<double> sample(std::ssize(rows), features.cols());
  for (Index i = 0; i < sample.rows(); ++i) {
    features.read_rows(rows[i], sample.view().middle_rows(i, 1));
    for (Index j = 0; j < sample.cols(); ++j) center[j] += sample(i, j) / static_cast<double>(sample.rows());
  }
  double largest = 0;
  for (Index i = 0; i < sample.rows(); ++i) {
    for (Index j = 0; j < sample.cols(); ++j) largest = std::max(largest, std::abs(sample(i, j) -= center[j]));
  }
  factor = normalizing_factor(largest);
  for (double& entry : sample.values()) entry *= factor;
  if (seeks_axes) axes = leading_axes(sample, count, job);
  for (Index done = 0; done < axes.cols(); done += stage_widths.back()) {
    stage_widths.push_back(std::min(std::max(done, first_stage), axes.cols() - done));
  }
  if (axes.cols() < features.cols()) stage_widths.push_back(features.cols());
}

Index Frame::width() const { return std::accumulate(stage_widths.begin(), stage_widths.end(), Index{0}); }

void Frame::place(const Data& features, std::span<const Vertex> rows, View<float> out, const Job& job) const {
  Array<float> centered(out.rows, features.cols());
  features.visit_dense([&](auto view) {
    for (Index i = 0; i < out.rows; ++i) {
      std::ranges::transform(view.row(rows[i]), center, centered.row(i).begin(),
                             [scale = factor](double value, double mean) {
                               return static_cast<float>(std::min(std::max((value - mean) * scale, -box), box));
                             });
    }
  });
  const View<float> components = out.middle_cols(0, std::min(out.cols, axes.cols()));
  if (components.cols > 0) {
    for (Index i = 0; i < out.rows; ++i) std::ranges::fill(components.row(i), 0.0F);
    multiply_add(1.0F, centered, axes.view().middle_cols(0, components.cols), components, job);
    if (out.cols == components.cols) return;
    multiply_add(-1.0F, components, axes.view().transposed(), centered, job);
  }
  const Index rest = out.cols - components.cols;
  copy(centered.view().middle_cols(0, rest), out.middle_cols(components.cols, rest));
}

PackedPoints::PackedPoints(const Data& features, const Frame& frame, const Job& job)
    : order(all_rows(features.rows())),
      block_points(features.rows() < 4096 ? 128 : 256 * groups_of(256 * most_blocks, features.rows())),
      panel_size(kernels::lines_of_panel(frame.stage_widths) * panel_points) {
  const Index count = features.rows();
  const Index floats = count * (panel_size / panel_points + leading_width);
  job.require_memory(sizeof(float) * static_cast<double>(floats), "the neighbor search", "use fewer rows or columns");
  Array<float> leading(count, std::min(leading_width, features.cols()));
  job.parallel_for(count, 192, [&](Range range) {
    frame.place(features, std::span(order).subspan(range.begin), leading.view().middle_rows(range.begin, range.size()),
                job);
  });
  order = compact_order(leading, block_points, job);

  lines.resize(groups_of(panel_points, count) * panel_size);
  centers = Array<float>(groups_of(block_points, count), leading.cols(), 0);
  radii.resize(centers.rows());
  job.parallel_for(count, block_points, [&](Range range) {
    const std::span<const Vertex> rows = std::span(order).subspan(range.begin, range.size());
    Array<float> points(range.size(), frame.width());
    frame.place(features, rows, points, job);
    for (Index first = 0; first < points.rows(); first += panel_points) {
      pack_panel(points.view().middle_rows(first, std::min(panel_points, points.rows() - first)), frame,
                 &lines[(range.begin + first) / panel_points * panel_size]);
    }
    const Index number = range.begin / block_points;
    for (const Vertex row : rows) {
      for (Index j = 0; j < leading.cols(); ++j)
        centers(number, j) += leading(row, j) / static_cast<float>(rows.size());
    }
    for (Index i = 0; i < points.rows(); ++i) {
      const float half_norm = lines[(range.begin + i) / panel_points * panel_size + i % panel_points];
      const double reach = kernels::euclidean_distance(&leading(rows[i], 0), &centers(number, 0), leading.cols());
      radii[number] = std::max(radii[number], static_cast<float>(reach) + 4 * frame.rounding * std::sqrt(half_norm));
    }
  });
}

kernels::Panels PackedPoints::block(Index number, const std::vector<float>& slack) const {
  const Index first = number * block_points;
  return {.lines = &lines[first / panel_points * panel_size],
          .slack = &slack[first],
          .count = groups_of(panel_points, std::min(block_points, std::ssize(order) - first))};
}

}  // namespace eigenweave::detail
