#include <eigenweave/input/columns.hpp>

#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>

#include <eigenweave/algebra/magnitude.hpp>

#include "kernels/offsets.hpp"

namespace eigenweave {
namespace {

constexpr double tiniest = std::numeric_limits<double>::min();
// Offsets from a block's first row are exact in a constant column, and centring them loses at most this factor.
constexpr Index block_rows = 512;

struct Moment {
  double count = 0;
  double mean = 0;
  double deviation = 0;

  // Chan's update, without a square that could overflow.
  void absorb(const Moment& other) {
    if (other.count == 0) return;
    if (count == 0) return void(*this = other);
    const double share = other.count / (count + other.count);
    const double gap = other.mean - mean;
    deviation = std::hypot(std::hypot(deviation * std::sqrt(1 - share), other.deviation * std::sqrt(share)),
                           gap * std::sqrt(share * (1 - share)));
    mean += gap * share;
    count += other.count;
  }
};

// The offsets are taken in units of 1 / factor.
template <class T>
void absorb_block(View<const T> block, std::span<Moment> moments, double factor = 1) {
  Array<double> space(4, block.cols, 0);
  const auto [origin, sum, squares, largest] = std::tuple(&space(0, 0), &space(1, 0), &space(2, 0), &space(3, 0));
  copy(block.middle_rows(0, 1), space.view().middle_rows(0, 1));
  kernels::add_offsets(block, origin, factor, {sum, squares, largest});
  const auto count = static_cast<double>(block.rows);
  for (Index j = 0; j < block.cols; ++j) {
    if (factor == 1 && std::isfinite(largest[j]) && largest[j] > 0 && std::abs(std::ilogb(largest[j])) > 400) {
      absorb_block(block.middle_cols(j, 1), moments.subspan(j), detail::normalizing_factor(largest[j]));
      continue;
    }
    const double mean = sum[j] / count;
    moments[j].absorb(
        {count, origin[j] + mean / factor, std::sqrt(std::abs(squares[j] / count - mean * mean)) / factor});
  }
}

std::vector<Moment> joined(std::vector<std::vector<Moment>> parts) {
  std::vector<Moment> moments = std::move(parts.front());
  for (const auto& part : std::span(parts).subspan(1)) {
    for (std::size_t j = 0; j < moments.size(); ++j) moments[j].absorb(part[j]);
  }
  return moments;
}

template <class T>
std::vector<Moment> moments_of(View<const T> matrix, const Job& job) {
  constexpr Index block_cols = 512;
  const Index grain = block_rows * groups_of(32 * block_rows, matrix.rows);
  const Index across = groups_of(block_cols, matrix.cols);
  std::vector<std::vector<Moment>> parts(groups_of(grain, matrix.rows), std::vector<Moment>(matrix.cols));
  job.parallel_for(std::ssize(parts) * across, 1, [&](Range range) {
    const Index part = range.begin / across;
    const Index left = range.begin % across * block_cols;
    for (Index top = part * grain; top < std::min(matrix.rows, (part + 1) * grain); top += block_rows) {
      absorb_block(
          matrix.block(top, left, std::min(block_rows, matrix.rows - top), std::min(block_cols, matrix.cols - left)),
          std::span(parts[part]).subspan(left));
    }
  });
  return joined(std::move(parts));
}

void absorb_rows(SparseView rows, std::span<Moment> moments, const Job& job) {
  const Sparse by_column = transposed(rows);
  job.parallel_for(rows.cols, 256, [&](Range range) {
    for (Index j = range.begin; j < range.end; ++j) {
      const ConstView stored = as_column(by_column.values_of(j));
      for (Index top = 0; top < stored.rows; top += block_rows) {
        absorb_block(stored.middle_rows(top, std::min(block_rows, stored.rows - top)), moments.subspan(j));
      }
      moments[j].absorb({.count = static_cast<double>(rows.rows() - stored.rows)});
    }
  });
}

// Only a strip of rows is transposed at a time, with enough entries in each column to be worth a visit.
std::vector<Moment> moments_of(const SparseView& matrix, const Job& job) {
  const Index height = groups_of(1 + matrix.entries() / (128 * matrix.cols + 65'536), matrix.rows());
  const Index grain = height * groups_of(32 * height, matrix.rows());
  std::vector<std::vector<Moment>> parts(groups_of(grain, matrix.rows()), std::vector<Moment>(matrix.cols));
  job.parallel_for(matrix.rows(), grain, [&](Range range) {
    for (Index top = range.begin; top < range.end; top += height) {
      SparseView strip = matrix;
      strip.starts = strip.starts.subspan(top, std::min(height, range.end - top) + 1);
      absorb_rows(strip, parts[range.begin / grain], job);
    }
  });
  return joined(std::move(parts));
}

// Centring afterwards loses a factor of 1 + mean^2 / variance to cancellation, which is held to five bits here.
bool has_mild_columns(const ColumnMoments& moments) {
  return std::equal(
      moments.means.begin(), moments.means.end(), moments.deviations.begin(), [](double mean, double deviation) {
        return std::abs(mean) <= 5 * deviation && (deviation == 0 || std::abs(std::ilogb(deviation)) < 100);
      });
}

std::vector<Moment> over_all_ranks(const std::vector<Moment>& own, const Ranks& ranks) {
  std::vector<double> numbers;
  for (const Moment& moment : own) numbers.insert(numbers.end(), {moment.count, moment.mean, moment.deviation});
  numbers = ranks.gather(numbers);
  std::vector<Moment> moments(own.size());
  for (std::size_t at = 0; at < numbers.size(); at += 3) {
    moments[at / 3 % own.size()].absorb({numbers[at], numbers[at + 1], numbers[at + 2]});
  }
  return moments;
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
  std::vector<Moment> moments(data.cols());
  if (data.rows() > 0) {
    moments = data.sparse() != nullptr ? moments_of(*data.sparse(), job)
                                       : data.visit_dense([&](auto view) { return moments_of(view, job); });
  }
  ColumnMoments result;
  for (const Moment& moment : over_all_ranks(moments, job.ranks())) {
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

std::vector<double> Centering::variances(const ColumnMoments& moments) const {
  std::vector<double> squares(factors.size());
  for (std::size_t j = 0; j < squares.size(); ++j) squares[j] = std::pow(moments.deviations[j] * factors[j], 2);
  return squares;
}

Centering Centering::uniform(const ColumnMoments& moments) {
  const double factor = detail::normalizing_factor(std::ranges::max(moments.deviations));
  return {moments.means, std::vector<double>(moments.means.size(), factor), has_mild_columns(moments)};
}

Centering Centering::standardizing(const ColumnMoments& moments) {
  Centering centering{moments.means, {}, has_mild_columns(moments)};
  for (Index j = 0; j < std::ssize(moments.means); ++j) {
    centering.factors.push_back(moments.varies(j) ? 1 / moments.deviations[j] : 0);
  }
  return centering;
}

}  // namespace eigenweave
