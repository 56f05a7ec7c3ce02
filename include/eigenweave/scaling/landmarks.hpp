#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/core/fair_sample.hpp>
#include <eigenweave/graph/geodesics.hpp>
#include <eigenweave/scaling/classical.hpp>

// Classical scaling from the distances to a few rows only, in linear time and memory.

namespace eigenweave {

/// For the option `landmarks`: the exact method, whatever the size.
constexpr Index all_landmarks = std::numeric_limits<Index>::max();

/// How many landmarks to use; none means the exact method.
inline std::optional<Index> landmark_count(std::optional<Index> asked, Index rows, Index dimensions) {
  constexpr Index most_exact_rows = 20'000;
  if (!asked && rows <= most_exact_rows) return {};
  const Index count = asked.value_or(std::max(std::clamp<Index>(100'000'000 / rows, 96, 512), 10 * dimensions));
  return count < rows ? std::optional(count) : std::nullopt;
}

/// Refuses a count of landmarks that is out of range, or whose table of `entry_bytes` a distance cannot fit.
inline void check_landmarks(std::optional<Index> landmarks, Index rows, Index dimensions, double entry_bytes,
                            const Job& job) {
  if (landmarks && *landmarks <= dimensions) {
    refuse("landmarks is ", *landmarks, "; ", dimensions, " dimensions need at least ", dimensions + 1);
  }
  if (const auto count = landmark_count(landmarks, rows, dimensions)) {
    job.require_memory(static_cast<double>(*count) * static_cast<double>(4 * rows + 12 * *count),
                       text("the table of distances to ", *count, " landmarks"), "use fewer landmarks");
  } else {
    job.require_memory(entry_bytes * UpperStrips<char>::bytes(rows),
                       text("the table of all distances between ", rows, " rows"), "set landmarks to a few hundred");
  }
}

/// The distances from some rows to all.
struct Landmarks {
  std::vector<Vertex> rows = {};  ///< The row that each landmark is.
  Index sampled = 0;              ///< How many of the first landmarks are a fair sample.
  Dense<float> distances = {};    ///< One row a landmark and one column a sample, divided by `unit`.
  double unit = 1;                ///< The length that 1 stands for in `distances`.

  /// An estimate over all pairs, from the landmarks that are a fair sample, in the input's units.
  double root_mean_square_distance() const {
    double sum = 0;
    for (Index i = 0; i < sampled; ++i) {
      const Array<double> row(distances.view.middle_rows(i, 1));
      sum += dot(row.values(), row.values());
    }
    return unit * std::sqrt(sum / static_cast<double>(sampled * (distances.view.cols - 1)));
  }
};

/// Gives some rows' distances to all. The rows are numbered among all ranks', and each rank is given its own columns.
using MeasureLandmarks = FunctionRef<void(std::span<const Vertex>, View<double>)>;

/// Picks `count` landmarks and measures them to this rank's `size` rows. Five in six come from `sample(how_many)`. The
/// rest are the rows farthest from those, in four rounds.
inline Landmarks choose_landmarks(Index size, Index count, FunctionRef<std::vector<Vertex>(Index)> sample,
                                  MeasureLandmarks measure, const Job& job) {
  const Ranks& ranks = job.ranks();
  Landmarks landmarks;
  Array<float> table(count, size);
  std::vector<double> to_nearest(size, std::numeric_limits<double>::infinity());
  const auto together = static_cast<double>(std::max<Index>(job.threads(), std::min<Index>(192, 8'000'000 / size)));
  Array<double> batch(std::min(count, static_cast<Index>(ranks.least(together))), size);
  const auto add = [&](std::span<const Vertex> rows) {
    for (Index first = 0; first < std::ssize(rows); first += batch.rows()) {
      const Index done = std::ssize(landmarks.rows);
      job.poll(static_cast<double>(done) / static_cast<double>(count));
      const View<double> distances = batch.view().middle_rows(0, std::min(batch.rows(), std::ssize(rows) - first));
      measure(rows.subspan(first, distances.rows), distances);
      if (done == 0) landmarks.unit = ranks.largest(detail::unit_of(distances.middle_rows(0, 1)));
      job.parallel_for(size, 4096, [&](Range range) {
        for (Index i = 0; i < distances.rows; ++i) {
          const View<double> part = distances.block(i, range.begin, 1, range.size());
          keep_least(part.row(0), std::span(to_nearest).subspan(range.begin, range.size()));
          scale(part, 1 / landmarks.unit);
          copy(ConstView(part), table.view().block(done + i, range.begin, 1, range.size()));
        }
      });
      landmarks.rows.insert(landmarks.rows.end(), rows.begin() + first, rows.begin() + first + distances.rows);
    }
  };

  const Index far_count = count / 24;
  landmarks.sampled = count - 4 * far_count;
  add(sample(landmarks.sampled));
  while (std::ssize(landmarks.rows) < count) {
    std::vector<double> nearness = to_nearest;
    scale(as_column(nearness), -1);
    add(ranks.rows_of_least(nearness, far_count));
  }
  landmarks.distances = share(std::move(table));
  return landmarks;
}

/// As above, on one rank, with a fair sample by `keys`.
inline Landmarks choose_landmarks(std::span<const double> keys, Index count, MeasureLandmarks measure, const Job& job) {
  const auto sample = [&](Index how_many) { return fair_sample(keys, how_many, Random(job.seed())); };
  return choose_landmarks(std::ssize(keys), count, sample, measure, job);
}

/// As choose_landmarks(), with the shortest paths of a graph as the distances.
inline Landmarks path_landmarks(const Geodesics& geodesics, std::span<const double> keys, Index count, const Job& job) {
  const auto measure = [&](std::span<const Vertex> sources, View<double> out) {
    job.parallel_for(out.rows, 1, [&](Range row) { geodesics.from_vertex(sources[row.begin], out.row(row.begin)); });
  };
  return choose_landmarks(keys, count, measure, job);
}

/// Scales the landmarks, triangulates every row, and takes the principal axes of the result, with spare ones.
template <DistanceKernel Kernel>
Scaled<Kernel> scale_from_landmarks(const Landmarks& landmarks, const Kernel& kernel, Index dimensions, Job& job) {
  const View<const float> table = landmarks.distances.view;
  job.chose("landmarks", text(table.rows));
  const Kernel on_table = kernel.in_units_of(landmarks.unit);
  const Ranks& ranks = job.ranks();
  const Index first = ranks.sum_before(table.cols);
  Array<double> own(table.rows, table.rows, 0);
  for (Index i = 0; i < table.rows; ++i) {
    if (const Index column = landmarks.rows[i] - first; column >= 0 && column < table.cols) {
      copy(table.middle_cols(column, 1), as_column(own.row(i)));
    }
  }
  ranks.add_up(own.values());
  // The landmarks' leading axes are not quite everyone's, so spare ones are carried until all rows are placed.
  constexpr double float_precision = 1e-6;
  Scaled<Kernel> rough = scale_table(own, on_table, 2 * dimensions + 16, job, float_precision);
  Triangulation<Kernel>& triangulation = rough.triangulation;
  Array<double> placed(table.cols, triangulation.weights.cols());
  job.parallel_for(table.cols, 96, [&](Range range) {
    Array<double> distances(table.middle_cols(range.begin, range.size()).transposed());
    triangulation.locate(distances, placed.view().middle_rows(range.begin, range.size()), job);
  });
  add_scaled(-1, repeated(center_columns(placed, ranks), 1), triangulation.origin);

  Eigenpairs axes = solve(DensePencil{ranks.sum(gram(placed, job))}, {job.with_spares(dimensions), End::largest}, job);
  const double length = kernel.length() / on_table.length();
  scale(axes.vectors, length);
  for (double& value : axes.values) value *= length * length;
  rough.pairs.diagnostics.eigengap = axes.diagnostics.eigengap;
  return {
      {axes.values, product(placed, axes.vectors, job), rough.pairs.diagnostics},
      {kernel, product(triangulation.weights, axes.vectors, job), product(triangulation.origin, axes.vectors, job)}};
}

}  // namespace eigenweave
