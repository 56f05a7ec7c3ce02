#include <eigenweave/model/landmarks.hpp>

#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/core/random.hpp>

#include "model/scaling.hpp"

namespace eigenweave {
namespace detail {
namespace {

constexpr Index most_exact_rows = 20'000;
constexpr Index far_rounds = 4;

}  // namespace

std::optional<Index> landmark_count(std::optional<Index> asked, Index rows, Index dimensions) {
  if (!asked && rows <= most_exact_rows) return {};
  const Index count = asked.value_or(std::max(std::clamp<Index>(100'000'000 / rows, 96, 512), 10 * dimensions));
  return count < rows ? std::optional(count) : std::nullopt;
}

Landmarks choose_landmarks(std::span<const double> keys, Index count,
                           FunctionRef<void(std::span<const Vertex>, View<double>)> measure, const Job& job) {
  const Index size = std::ssize(keys);
  Landmarks landmarks;
  Array<float> table(count, size);
  std::vector<double> to_nearest(size, std::numeric_limits<double>::infinity());
  Array<double> batch(std::min(count, std::max<Index>(job.threads(), std::min<Index>(192, 8'000'000 / size))), size);
  const auto add = [&](std::span<const Vertex> rows) {
    for (Index first = 0; first < std::ssize(rows); first += batch.rows()) {
      const Index done = std::ssize(landmarks.rows);
      job.poll(static_cast<double>(done) / static_cast<double>(count));
      const View<double> distances = batch.view().middle_rows(0, std::min(batch.rows(), std::ssize(rows) - first));
      measure(rows.subspan(first, distances.rows), distances);
      if (done == 0) landmarks.unit = 1 / normalizing_factor(std::ranges::max(distances.row(0)));
      job.parallel_for(size, 4096, [&, scale = 1 / landmarks.unit](Range range) {
        for (Index i = 0; i < distances.rows; ++i) {
          const double* row = distances.row(i).data();
          for (Index j = range.begin; j < range.end; ++j) table(done + i, j) = static_cast<float>(row[j] * scale);
          for (Index j = range.begin; j < range.end; ++j) to_nearest[j] = std::min(to_nearest[j], row[j]);
        }
      });
      landmarks.rows.insert(landmarks.rows.end(), rows.begin() + first, rows.begin() + first + distances.rows);
    }
  };

  std::vector<std::pair<double, Vertex>> ranked(size);
  for (Vertex row = 0; row < size; ++row) ranked[row] = {keys[row], row};
  std::sort(ranked.begin(), ranked.end());
  const Index far_count = count / 24;
  std::vector<Vertex> chosen(count - far_rounds * far_count);
  Random random(job.seed());
  for (Index i = 0; i < std::ssize(chosen); ++i) {
    const Index first = i * size / std::ssize(chosen);
    chosen[i] = ranked[first + random.below((i + 1) * size / std::ssize(chosen) - first)].second;
  }
  add(chosen);
  landmarks.sampled = std::ssize(chosen);
  for (Index round = 0; round < far_rounds && far_count > 0; ++round) {
    for (Vertex row = 0; row < size; ++row) ranked[row] = {-to_nearest[row], row};
    std::partial_sort(ranked.begin(), ranked.begin() + far_count, ranked.end());
    chosen.resize(far_count);
    for (Index i = 0; i < far_count; ++i) chosen[i] = ranked[i].second;
    add(chosen);
  }
  landmarks.distances = share(std::move(table));
  return landmarks;
}

}  // namespace detail

void check_landmarks(std::optional<Index> landmarks, Index rows, Index dimensions, double entry_bytes, const Job& job) {
  if (landmarks && *landmarks <= dimensions) {
    refuse("landmarks is ", *landmarks, "; ", dimensions, " dimensions need at least ", dimensions + 1);
  }
  if (const auto count = detail::landmark_count(landmarks, rows, dimensions)) {
    job.require_memory(static_cast<double>(*count) * static_cast<double>(4 * rows + 12 * *count),
                       text("the table of distances to ", *count, " landmarks"), "use fewer landmarks");
  } else {
    job.require_memory(entry_bytes * UpperStrips<char>::bytes(rows),
                       text("the table of all distances between ", rows, " rows"), "set landmarks to a few hundred");
  }
}

}  // namespace eigenweave
