#include <eigenweave/model/columns.hpp>

#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>

namespace eigenweave {
namespace {

constexpr double tiniest = std::numeric_limits<double>::min();
constexpr Index block_rows = 128;
constexpr Index block_cols = 1024;  // A block is read twice, so it must stay in cache.

struct Moment {
  double count = 0;
  double mean = 0;
  double deviation = 0;

  // Chan's update, without a square that could overflow.
  void absorb(const Moment& other) {
    if (other.count == 0) return;
    const double share = other.count / (count + other.count);
    const double gap = other.mean - mean;
    deviation = std::hypot(std::hypot(deviation * std::sqrt(1 - share), other.deviation * std::sqrt(share)),
                           gap * std::sqrt(share * (1 - share)));
    mean += gap * share;
    count += other.count;
  }
};

// Offsets from the first row are exact in a constant column, and small under a large common offset.
template <class T>
void absorb_block(View<const T> block, std::span<Moment> moments) {
  Array<double> space(4, block.cols, 0);
  const auto [origin, mean, scale, squares] = std::tuple(&space(0, 0), &space(1, 0), &space(2, 0), &space(3, 0));
  const auto count = static_cast<double>(block.rows);
  copy(block.middle_rows(0, 1), space.view().middle_rows(0, 1));
  for (Index i = 0; i < block.rows; ++i) {
    for (Index j = 0; j < block.cols; ++j) {
      const double offset = (block(i, j) - origin[j]) * (1.0 / block_rows);
      mean[j] += offset;
      scale[j] += std::abs(offset);
    }
  }
  for (Index j = 0; j < block.cols; ++j) {
    mean[j] *= block_rows / count;
    scale[j] = 1 / std::max(scale[j], tiniest);
  }
  for (Index i = 0; i < block.rows; ++i) {
    for (Index j = 0; j < block.cols; ++j) {
      const double offset = (block(i, j) - origin[j] - mean[j]) * scale[j];
      squares[j] += offset * offset;
    }
  }
  for (Index j = 0; j < block.cols; ++j) {
    moments[j].absorb({count, origin[j] + mean[j], std::sqrt(squares[j] / count) / scale[j]});
  }
}

template <class T>
std::vector<Moment> moments_of(View<const T> matrix, const Job& job) {
  const Index grain = block_rows * groups_of(32 * block_rows, matrix.rows);
  std::vector<std::vector<Moment>> parts(groups_of(grain, matrix.rows), std::vector<Moment>(matrix.cols));
  job.parallel_for(matrix.rows, grain, [&](Range range) {
    for (Index top = range.begin; top < range.end; top += block_rows) {
      for (Index left = 0; left < matrix.cols; left += block_cols) {
        absorb_block(
            matrix.block(top, left, std::min(block_rows, range.end - top), std::min(block_cols, matrix.cols - left)),
            std::span(parts[range.begin / grain]).subspan(left));
      }
    }
  });
  std::vector<Moment> moments(matrix.cols);
  for (const auto& part : parts) {
    for (Index j = 0; j < matrix.cols; ++j) moments[j].absorb(part[j]);
  }
  return moments;
}

std::vector<Moment> moments_of(const Sparse& matrix, const Job& job) {
  const Sparse by_column = transposed(matrix);
  std::vector<Moment> moments(matrix.cols);
  job.parallel_for(matrix.cols, 256, [&](Range range) {
    for (Index j = range.begin; j < range.end; ++j) {
      const ConstView stored = as_column(by_column.values_of(j));
      for (Index top = 0; top < stored.rows; top += block_rows) {
        absorb_block(stored.middle_rows(top, std::min(block_rows, stored.rows - top)), std::span(moments).subspan(j));
      }
      moments[j].absorb({.count = static_cast<double>(matrix.rows() - stored.rows)});
    }
  });
  return moments;
}

// Centring afterwards loses a factor of 1 + mean^2 / variance to cancellation, which is held to five bits here.
bool has_mild_columns(const ColumnMoments& moments) {
  return std::equal(
      moments.means.begin(), moments.means.end(), moments.deviations.begin(), [](double mean, double deviation) {
        return std::abs(mean) <= 5 * deviation && (deviation == 0 || std::abs(std::ilogb(deviation)) < 100);
      });
}

}  // namespace

bool ColumnMoments::varies(Index column) const {
  return deviations[column] > std::max(tiniest, std::numeric_limits<double>::epsilon() * std::abs(means[column]));
}

bool ColumnMoments::any_varies() const {
  for (Index j = 0; j < std::ssize(means); ++j) {
    if (varies(j)) return true;
  }
  return false;
}

ColumnMoments column_moments(const Data& data, const Job& job) {
  const std::vector<Moment> moments = data.sparse() != nullptr
                                          ? moments_of(*data.sparse(), job)
                                          : data.visit_dense([&](auto view) { return moments_of(view, job); });
  ColumnMoments result;
  for (const Moment& moment : moments) {
    result.means.push_back(moment.mean);
    result.deviations.push_back(moment.deviation);
  }
  return result;
}

std::vector<Index> dominant_columns(const ColumnMoments& moments) {
  std::vector<Index> order;
  for (Index j = 0; j < std::ssize(moments.means); ++j) {
    if (moments.varies(j)) order.push_back(j);
  }
  const Index count = std::ssize(order);
  if (count < 2) return {};
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return moments.deviations[a] > moments.deviations[b]; });
  std::vector<double> variances;
  for (const Index j : order) variances.push_back(std::pow(moments.deviations[j] / moments.deviations[order[0]], 2));

  const Index leaders = std::min<Index>(3, count);
  const double held = std::accumulate(variances.begin(), variances.begin() + leaders, 0.0);
  if (held <= 0.9 * std::accumulate(variances.begin(), variances.end(), 0.0)) return {};
  // Of two columns the larger would be half of the median, and could never stand out.
  const double median = (variances[count / 2] + variances[std::max<Index>(1, (count - 1) / 2)]) / 2;
  order.resize(std::count_if(variances.begin(), variances.begin() + leaders,
                             [&](double variance) { return variance > 100 * median; }));
  return order;
}

std::vector<Index> dominant_columns(const Data& data, const Job& job) {
  return dominant_columns(column_moments(data, job));
}

Centering Centering::uniform(const ColumnMoments& moments) {
  const double widest = std::max(tiniest, *std::max_element(moments.deviations.begin(), moments.deviations.end()));
  return {moments.means, std::vector<double>(moments.means.size(), std::ldexp(1.0, -std::ilogb(widest))),
          has_mild_columns(moments)};
}

Centering Centering::standardizing(const ColumnMoments& moments) {
  Centering centering{moments.means, {}, has_mild_columns(moments)};
  for (Index j = 0; j < std::ssize(moments.means); ++j) {
    centering.factors.push_back(moments.varies(j) ? 1 / moments.deviations[j] : 0);
  }
  return centering;
}

}  // namespace eigenweave
