#include <atomic>
#include <cmath>

#include <eigenweave/core/error.hpp>

#include "io/pairwise/pairwise.hpp"
#include "io/pairwise/rounding.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

template <class T>
bool has_empty_upper_triangle(View<const T> matrix) {
  for (Index i = 0; i < matrix.rows; ++i) {
    for (Index j = i + 1; j < matrix.cols; ++j) {
      if (matrix(i, j) != 0 && !std::isnan(matrix(i, j))) return false;
    }
  }
  return true;
}

// Calls use(lower, upper) on each pair of opposite entries, a tile at a time, and counts the calls that return true.
Index count_pairs(Array<double>& square, const Job& job, const auto& use) {
  constexpr Index side = 64;
  std::atomic<Index> total = 0;
  job.parallel_for(square.rows(), side, [&](Range range) {
    Index count = 0;
    for (Index left = 0; left < range.end; left += side) {
      for (Index i = range.begin; i < range.end; ++i) {
        for (Index j = left; j < std::min(left + side, i); ++j)
          count += static_cast<Index>(use(square(i, j), square(j, i)));
      }
    }
    total += count;
  });
  return total;
}

// The sample with the most gaps goes first, so that one bad sample costs no other.
std::vector<Vertex> samples_to_drop(const Array<double>& square) {
  std::vector<Index> gaps(square.rows());
  for (Index i = 0; i < square.rows(); ++i) {
    gaps[i] = std::ranges::count_if(square.row(i), [](double value) { return std::isnan(value); });
  }
  std::vector<Vertex> dropped;
  for (auto worst = std::ranges::max_element(gaps); *worst > 0; worst = std::ranges::max_element(gaps)) {
    dropped.push_back(static_cast<Vertex>(worst - gaps.begin()));
    for (Index j = 0; j < square.cols(); ++j) gaps[j] -= static_cast<Index>(std::isnan(square(dropped.back(), j)));
    *worst = 0;
  }
  std::ranges::sort(dropped);
  return dropped;
}

std::string describe_sample(const Dataset& samples, Index row) {
  return samples.row_names.empty() ? text("row ", row + 1) : shown(samples.row_names[row]);
}

[[noreturn]] void refuse_gap(const Array<double>& square, const Dataset& samples) {
  const std::span<const double> values = square.values();
  const Index at = std::ranges::find_if(values, [](double value) { return std::isnan(value); }) - values.begin();
  refuse("has a missing or infinite value between ", describe_sample(samples, at / square.cols()), " and ",
         describe_sample(samples, at % square.cols()),
         "; fill it in, or give --drop-incomplete to leave out a sample. smacof and nmds take missing distances");
}

}  // namespace

void fill_square(Array<double> square, bool printed, Dataset& samples, const ReadOptions& options, const Job& job) {
  for (Index i = 0; i < square.rows(); ++i) {
    if (std::isnan(square(i, i))) square(i, i) = 0;
  }
  const bool only_lower = has_empty_upper_triangle<double>(square);
  const bool only_upper = !only_lower && has_empty_upper_triangle<double>(square.view().transposed());
  if (only_lower || only_upper) samples.format += only_lower ? ", the lower triangle" : ", the upper triangle";
  const Index gaps = count_pairs(square, job, [&](double& lower, double& upper) {
    if (only_lower || (!only_upper && std::isnan(upper))) upper = lower;
    if (only_upper || std::isnan(lower)) lower = upper;
    return std::isnan(lower);
  });
  if (gaps > 0 && !options.table.drop_incomplete && !options.keep_gaps) refuse_gap(square, samples);
  if (printed) {
    const Rounding rounding(square.values());
    const Index averaged = count_pairs(square, job, [&](double& lower, double& upper) {
      if (lower == upper || !rounding.explains(lower, upper)) return false;
      lower = upper = lower / 2 + upper / 2;
      return true;
    });
    if (averaged > 0) samples.format += text(", ", counted(averaged, "pair"), " that differ by rounding averaged");
  }
  const std::vector<Vertex> dropped =
      gaps > 0 && options.table.drop_incomplete ? samples_to_drop(square) : std::vector<Vertex>();
  samples.data = std::move(square);
  if (dropped.empty()) return;
  samples.notes.push_back(text("dropped ", counted(std::ssize(dropped), "sample"), " with missing values, the first ",
                               describe_sample(samples, dropped.front())));
  samples.drop(dropped, job);
}

void make_pairwise(Dataset& samples, const ReadOptions& options, const Job& job) {
  samples.kind = options.precomputed;
  const Data& data = samples.data;
  if (data.sparse() != nullptr) return;
  const bool is_whole = data.rows() == data.cols() && data.visit_dense([](auto matrix) {
    return !std::isnan(matrix(0, 0)) && !has_empty_upper_triangle(matrix) &&
           !has_empty_upper_triangle(matrix.transposed());
  });
  if (is_whole && !options.table.drop_incomplete) return;
  job.require_memory(static_cast<double>(data.rows() * data.cols()) * sizeof(double), "the matrix",
                     "use fewer samples");
  Array<double> given(data.rows(), data.cols());
  data.read_rows(0, given);
  samples.image = {};
  fill_square(arranged_square(std::move(given), samples, job), false, samples, options, job);
}

}  // namespace eigenweave::io
