#include <eigenweave/solve/panels.hpp>

#include <atomic>
#include <cmath>
#include <cstring>
#include <limits>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/algebra/parts.hpp>
#include <eigenweave/core/random.hpp>

#include "kernels/products.hpp"
#include "kernels/sparse_products.hpp"

namespace eigenweave::detail {
namespace {

constexpr Index strip_rows = 96;  // Few enough to stay in the first cache, and to be summed in float.
constexpr Index row_grain = 16 * strip_rows;

void for_each_strip(Range range, const auto& visit) {
  for (Index top = range.begin; top < range.end; top += strip_rows) visit(top, std::min(strip_rows, range.end - top));
}

// A parallel loop in which each worker starts on its own stretch of the rows, the same at every call, and so finds them
// in its own cache.
void for_own_rows(Index rows, Index grain, const Job& job, FunctionRef<void(Index top, Index height)> visit) {
  const Index ranges = groups_of(grain, rows);
  std::vector<std::atomic<Index>> taken(job.threads());
  const auto start_of = [&](Index stretch) { return stretch * ranges / job.threads(); };
  job.parallel_for(ranges, 1, [&](Range turn) {
    for (int stretch = turn.worker;; stretch = (stretch + 1) % job.threads()) {
      const Index range = start_of(stretch) + taken[stretch]++;
      if (range < start_of(stretch + 1)) return visit(range * grain, std::min(grain, rows - range * grain));
    }
  });
}

void require_panels(Index panels, Index rows, const Job& job) {
  job.require_memory(static_cast<double>(panels * rows * kernels::panel_row_bytes), "the eigensolver's block",
                     "ask for fewer dimensions");
}

bool has_overflowed(ConstView products) { return !all_finite(products) || largest_magnitude(products) > 1e100; }

struct Orthonormal {
  Array<double> weights;  // A row for each column of the basis, and then for each of the block.
  double independence;
};

// The combinations that make a block orthonormal, and orthogonal to an orthonormal basis. `overlaps` is [basis, block]'
// block. A direction that has drowned in rounding is kept, since that noise is as good as a fresh random vector.
Orthonormal orthonormal_combinations(ConstView overlaps, double rounding, const Job& job) {
  const Index width = overlaps.cols;
  const ConstView along = overlaps.middle_rows(0, overlaps.rows - width);
  Array<double> gram(overlaps.middle_rows(along.rows, width));
  std::vector<double> scales(width);
  for (Index j = 0; j < width; ++j) scales[j] = gram(j, j) > 0 ? 1 / std::sqrt(gram(j, j)) : 0;
  multiply_add(-1.0, along.transposed(), along, gram, job);
  scale_rows(gram, scales);
  scale_columns(gram, scales);
  Spectrum axes = decompose_symmetric(gram);
  for (double& value : axes.values) value = std::max(value, 10 * rounding);
  // Turning back keeps each column near itself. Mixed with those that a filter favours, it would lose its digits to
  // them.
  const Array<double> back(axes.vectors.view().transposed());
  scale_rows(axes.vectors, scales);
  scale_columns(axes.vectors, powers(axes.values, -0.5));
  axes.vectors = product(axes.vectors, back, job);
  Array<double> weights(overlaps.rows, width, 0);
  multiply_add(-1.0, along, axes.vectors, weights.view().middle_rows(0, along.rows), job);
  copy(axes.vectors.view(), weights.view().middle_rows(along.rows, width));
  return {std::move(weights), axes.values.front()};
}

}  // namespace

// The panels in one precision.
template <class T>
struct Panels::In {
  static constexpr Index width = kernels::panel_row_bytes / sizeof(T);
  static constexpr double rounding = std::numeric_limits<T>::epsilon();
  using Sources = std::vector<View<const T>>;

  Panels& own;
  const Job& job = own.job_;
  Index rows = own.matrix_.rows();
  Index nulls = own.null_vectors_.cols;

  View<T> view(Storage& storage) const { return {reinterpret_cast<T*>(storage.data()), rows, width}; }
  View<T> panel(Index number) const { return view(own.panels_[number]); }
  View<T> spare() const { return view(own.spare_); }

  // The null vectors and the first panels, as the columns of one matrix.
  Sources first(Index panels) const {
    Sources sources;
    if constexpr (std::is_same_v<T, float>) {
      if (nulls > 0) sources.push_back(own.float_null_vectors_);
    } else {
      if (nulls > 0) sources.push_back(own.null_vectors_);
    }
    for (Index number = 0; number < panels; ++number) sources.push_back(panel(number));
    return sources;
  }

  void blend_into_spare(Index number, kernels::Blend blend) const {
    const Index grain = grain_for(own.matrix_.entries() / rows) / 2 + 1;
    for_own_rows(rows, grain, job, [&](Index top, Index height) {
      kernels::blend_product(own.matrix_, top, blend, panel(number), spare().middle_rows(top, height));
    });
  }

  // [null vectors, panels up to this one]' [this panel, spare]
  Array<double> overlaps(Index number) const {
    const Sources sources = first(number + 1);
    const Index grain = std::max(row_grain, groups_of(64, rows));
    return sum_of_parts(rows, grain, nulls + (number + 1) * width, 2 * width, job, [&](Range range, View<double> sum) {
      Array<T> part(sum.rows, sum.cols, 0);
      for_each_strip(range, [&](Index top, Index height) {
        Index place = 0;
        for (const View<const T>& source : sources) {
          const View<const T> left = source.middle_rows(top, height).transposed();
          kernels::multiply_add(T{1}, left, panel(number).middle_rows(top, height),
                                part.view().block(place, 0, left.rows, width));
          kernels::multiply_add(T{1}, left, spare().middle_rows(top, height),
                                part.view().block(place, width, left.rows, width));
          place += left.rows;
        }
        const std::span<T> values = part.values();
        for (Index at = 0; at < std::ssize(values); ++at) sum.data[at] += std::exchange(values[at], 0);
      });
    });
  }

  // targets = sources * weights. They may be the same panels.
  void combine(const Sources& sources, ConstView weights, const std::vector<View<T>>& targets) const {
    const Array<T> rounded(weights);
    job.parallel_for(rows, row_grain, [&](Range range) {
      Array<T> strip(strip_rows, weights.cols);
      for_each_strip(range, [&](Index top, Index height) {
        std::ranges::fill(strip.values(), 0);
        Index place = 0;
        for (const View<const T>& source : sources) {
          kernels::multiply_add(T{1}, source.middle_rows(top, height), rounded.view().middle_rows(place, source.cols),
                                strip.view().middle_rows(0, height));
          place += source.cols;
        }
        for (Index t = 0; t < std::ssize(targets); ++t) {
          for (Index i = 0; i < height; ++i)
            std::memcpy(&targets[t](top + i, 0), &strip(i, t * width), kernels::panel_row_bytes);
        }
      });
    });
  }

  // A recurrence commutes with a combination of its columns, if the step before gets the same one.
  void separate(Index number) const {
    const Array<double> both = overlaps(number);
    if (has_overflowed(both)) return;
    Array<double> weights = orthonormal_combinations(both.view().middle_cols(0, width), rounding, job).weights;
    Sources sources = first(number + 1);
    combine(sources, weights, {panel(number)});
    const View<double> of_basis = weights.view().middle_rows(0, weights.rows() - width);
    scale(of_basis, 0);
    multiply_add(-1.0, both.view().block(0, width, of_basis.rows, width),
                 weights.view().middle_rows(of_basis.rows, width), of_basis, job);
    sources.back() = spare();
    combine(sources, weights, {spare()});
  }

  Ritz rotate() const {
    const Index size = std::ssize(own.panels_) * width;
    Array<double> gram(nulls + size, size, 0);
    Array<double> energy(size, size, 0);
    std::vector<View<T>> targets;
    for (Index left = 0; left < size; left += width) {
      blend_into_spare(left / width, {});
      const Array<double> both = overlaps(left / width);
      if (has_overflowed(both)) return {};
      copy(both.view().middle_cols(0, width), gram.view().block(0, left, both.rows(), width));
      copy(both.view().block(nulls, width, left + width, width), energy.view().block(0, left, left + width, width));
      targets.push_back(panel(left / width));
    }
    mirror_upper(gram.view().middle_rows(nulls, size));
    mirror_upper(energy);
    const auto [weights, independence] = orthonormal_combinations(gram, rounding, job);
    const ConstView of_block = weights.view().middle_rows(nulls, size);
    Spectrum pairs = decompose_symmetric(product(of_block.transposed(), product(energy, of_block, job), job));
    combine(first(size / width), product(weights, pairs.vectors, job), targets);
    return {std::move(pairs.values), independence};
  }

  std::vector<double> residuals(std::span<const double> values) const {
    std::vector<double> norms;
    for (Index left = 0; left < std::ssize(values); left += width) {
      const Index count = std::min(width, std::ssize(values) - left);
      const View<const T> vectors = panel(left / width);
      const Array<double> squares = sum_of_parts(rows, row_grain, 1, count, job, [&](Range range, View<double> sum) {
        Array<T> image(range.size(), width, 0);
        kernels::blend_product(own.matrix_, range.begin, {}, vectors, image);
        for (Index i = 0; i < image.rows(); ++i) {
          const T* vector = vectors.row(range.begin + i).data();
          for (Index j = 0; j < count; ++j) sum.data[j] += std::pow(image(i, j) - values[left + j] * vector[j], 2);
        }
      });
      for (const double square : squares.values()) norms.push_back(std::sqrt(square));
    }
    return norms;
  }

  void copy_columns(Index left, View<double> out) const {
    job.parallel_for(rows, row_grain, [&](Range range) {
      for (Index j = 0; j < out.cols; j += width) {
        const Index count = std::min(width, out.cols - j);
        copy(panel((left + j) / width).block(range.begin, (left + j) % width, range.size(), count),
             out.block(range.begin, j, range.size(), count));
      }
    });
  }
};

Panels::Panels(const Sparse& matrix, ConstView null_vectors, Index width, const Job& job)
    : matrix_(matrix), null_vectors_(null_vectors), job_(job), float_null_vectors_(null_vectors) {
  require_panels(width / panel_width() + 1, matrix.rows(), job);
  spare_.resize(matrix.rows() * kernels::panel_row_bytes);
  for (Index left = 0; left < width; left += panel_width()) panels_.emplace_back(spare_.size());
  const In<float> floats{*this};
  job.parallel_for(matrix.rows(), row_grain, [&](Range range) {
    Random random(job.seed(), range.begin);
    const Index count = range.size() * panel_width();
    std::fill_n(&floats.spare()(range.begin, 0), count, 0.0F);
    for (Storage& panel : panels_) {
      std::generate_n(&floats.view(panel)(range.begin, 0), count,
                      [&] { return static_cast<float>(random.uniform() - 0.5); });
    }
  });
}

void Panels::turn_to_double() {
  require_panels(std::ssize(panels_) + 1, matrix_.rows(), job_);
  std::vector<Storage> doubles;
  for (Index left = 0; left < std::ssize(panels_) * 16; left += 8) {
    In<float>{*this}.copy_columns(left, In<double>{*this}.view(doubles.emplace_back(spare_.size())));
    if (left % 16 == 8) panels_[left / 16] = Storage();
  }
  panels_ = std::move(doubles);
  std::memset(spare_.data(), 0, spare_.size());
  is_double_ = true;
}

void Panels::advance(Index panel, Step step) {
  const kernels::Blend blend{step.of_product, step.of_current, step.of_previous};
  is_double_ ? In<double>{*this}.blend_into_spare(panel, blend) : In<float>{*this}.blend_into_spare(panel, blend);
  std::swap(panels_[panel], spare_);
}

void Panels::separate(Index panel) {
  is_double_ ? In<double>{*this}.separate(panel) : In<float>{*this}.separate(panel);
}

Panels::Ritz Panels::rotate() { return is_double_ ? In<double>{*this}.rotate() : In<float>{*this}.rotate(); }

std::vector<double> Panels::residuals(std::span<const double> values) {
  return is_double_ ? In<double>{*this}.residuals(values) : In<float>{*this}.residuals(values);
}

Array<double> Panels::first_columns(Index count) && {
  spare_ = Storage();
  panels_.resize(groups_of(panel_width(), count));
  Array<double> columns(matrix_.rows(), count);
  is_double_ ? In<double>{*this}.copy_columns(0, columns) : In<float>{*this}.copy_columns(0, columns);
  return columns;
}

}  // namespace eigenweave::detail
