#include <eigenweave/evaluate/gallery_rows.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/algebra/magnitude.hpp>

#include "kernels/distances.hpp"
#include "kernels/products.hpp"

namespace eigenweave {
namespace {

constexpr Index tile_rows = 288;  // No power of two, which would crowd a tile's columns into a few cache sets.
constexpr Index most_probes = 48;
constexpr Index run = 32;

bool any_reaches(const float* screened, float floor) {
  int below = 0;
  for (Index j = 0; j < run; ++j) below += screened[j] < floor ? 1 : 0;
  return below < run;
}

}  // namespace

// One probe's best rows so far, as a heap with the worst on top.
class GalleryRows::Probe {
 public:
  Probe(const GalleryRows& gallery, std::span<const double> row, Index count, View<float> screened)
      : gallery_(&gallery), row_(row), count_(count) {
    const double length = gallery.write_screened(row, screened);
    if (gallery.score_ == Score::euclidean) screened(gallery.axes_, 0) = 1;
    const double size = gallery.longest_ * (length + gallery.longest_);
    margin_ = std::numeric_limits<float>::epsilon() * static_cast<double>(gallery.axes_ + 4) * size + 1e-30;
  }

  // `screened` has a whole tile, of which the first `rows` count.
  void consider(const float* screened, Index first, Index rows) {
    for (Index start = 0; start < rows; start += run) {
      if (!any_reaches(screened + start, floor_)) continue;
      for (Index j = start; j < std::min(start + run, rows); ++j) {
        if (!(screened[j] < floor_)) offer(static_cast<Vertex>(first + j), screened[j]);
      }
    }
  }

  void write(std::span<Vertex> rows, std::span<double> scores) {
    std::sort_heap(best_.begin(), best_.end());
    for (Index k = 0; k < count_; ++k) {
      rows[k] = best_[k].row;
      scores[k] = gallery_->score_ == Score::cosine ? -best_[k].cost : -best_[k].cost * best_[k].cost;
    }
  }

 private:
  struct Found {
    double cost;
    Vertex row;
    float screened;

    bool operator<(const Found& other) const { return std::pair(cost, row) < std::pair(other.cost, other.row); }
  };

  void offer(Vertex row, float screened) {
    const Index axes = gallery_->axes_;
    const double* other = &gallery_->exact_[row * axes];
    best_.push_back({gallery_->score_ == Score::cosine ? -kernels::dot(row_.data(), other, axes)
                                                       : kernels::euclidean_distance(row_.data(), other, axes),
                     row, screened});
    std::push_heap(best_.begin(), best_.end());
    if (std::ssize(best_) > count_) {
      std::pop_heap(best_.begin(), best_.end());
      best_.pop_back();
    }
    if (std::ssize(best_) == count_ && margin_ < 1e20)
      floor_ = static_cast<float>(best_.front().screened - 2 * margin_);
  }

  const GalleryRows* gallery_;
  std::span<const double> row_;
  Index count_;
  double margin_;  // Of a screened score's rounding.
  float floor_ = -std::numeric_limits<float>::infinity();
  std::vector<Found> best_;
};

Array<double> GalleryRows::admitted(const Input& coordinates, std::string_view what, const Job& job) const {
  Array<double> rows = detail::read_coordinates(as_rows_of(axes_, coordinates), what, job);
  if (rows.cols() != axes_) {
    refuse(what, " have ", rows.cols(), " columns and the reference rows ", axes_,
           "; project both into the common space first");
  }
  for (Index i = 0; i < rows.rows() && score_ == Score::cosine; ++i) detail::normalize(rows.row(i));
  return rows;
}

// The inner product of two such rows, one with -|y|^2 / 2 appended and the other with 1, falls as their distance grows.
double GalleryRows::write_screened(std::span<const double> row, View<float> out) const {
  double square = 0;
  for (Index k = 0; k < axes_; ++k) {
    const double value = std::clamp((row[k] - origin_[k]) / unit_, -1e15, 1e15);
    out(k, 0) = static_cast<float>(value);
    square += value * value;
  }
  if (score_ == Score::euclidean) out(axes_, 0) = static_cast<float>(-square / 2);
  return square < 1e30 ? std::sqrt(square) : HUGE_VAL;
}

void GalleryRows::add(const Input& coordinates, const Job& job) {
  if (size_ == 0) axes_ = as_rows_of(0, coordinates).data.cols();
  score_ = detail::settled_score(score_, coordinates, axes_);
  const Array<double> rows = admitted(detail::as_plain(coordinates), "the reference rows", job);
  if (size_ + rows.rows() > std::numeric_limits<Vertex>::max()) refuse("a gallery holds under 2^31 rows");
  if (size_ == 0) origin_.assign(axes_, 0);
  if (size_ == 0 && score_ == Score::euclidean) {
    Array<double> offsets = rows;
    origin_ = center_columns(offsets);
    unit_ = detail::unit_of(offsets);
  }
  screen_.resize(groups_of(tile_rows, size_ + rows.rows()) * tile_rows * screen_width(), 0);
  exact_.insert(exact_.end(), rows.values().begin(), rows.values().end());
  for (Index i = 0; i < rows.rows(); ++i, ++size_) {
    float* place = &screen_[size_ / tile_rows * tile_rows * screen_width() + size_ % tile_rows];
    longest_ = std::max(longest_, write_screened(rows.row(i), {place, screen_width(), 1, tile_rows}));
  }
}

PlainMatches GalleryRows::search(const Input& probes, Index count, const Job& job) const {
  if (count < 1) refuse("the count of matches is ", count, "; give at least 1");
  if (size_ == 0) refuse("the gallery is empty; add some rows first");
  detail::settled_score(score_, probes, axes_);
  const Array<double> rows = admitted(detail::as_plain(probes), "the query rows", job);
  count = std::min(count, size_);
  job.require_memory(24.0 * static_cast<double>(rows.rows() * count), "the list of matches", "ask for fewer matches");
  PlainMatches matches{{rows.rows(), count}, {rows.rows(), count}};
  job.tracked_for(rows.rows(), most_probes, [&](Range range) {
    Array<float> left(range.size(), screen_width());
    std::vector<Probe> asking;
    for (Index i = 0; i < range.size(); ++i) {
      asking.emplace_back(*this, rows.row(range.begin + i), count, left.view().middle_rows(i, 1).transposed());
    }
    Array<float> screened(range.size(), tile_rows);
    for (Index first = 0; first < size_; first += tile_rows) {
      std::ranges::fill(screened.values(), 0);
      kernels::multiply_add(1.0F, left, {&screen_[first * screen_width()], screen_width(), tile_rows}, screened);
      for (Index i = 0; i < range.size(); ++i)
        asking[i].consider(&screened(i, 0), first, std::min(tile_rows, size_ - first));
    }
    for (Index i = range.begin; i < range.end; ++i)
      asking[i - range.begin].write(matches.rows.row(i), matches.scores.row(i));
  });
  return matches;
}

Archive GalleryRows::save() const {
  Archive archive;
  archive.put("kind", "gallery");
  archive.put_number("score", static_cast<double>(score_));
  archive.put("rows", share(Array<double>(ConstView{exact_.data(), size_, axes_})));
  return archive;
}

GalleryRows GalleryRows::restore(const Archive& archive) {
  if (archive.text("kind") != "gallery") refuse("the file holds a model, and not a gallery");
  GalleryRows gallery(static_cast<Score>(archive.count("score", static_cast<Index>(Score::euclidean))));
  if (const Dense<double>& rows = archive.matrix<double>("rows"); rows.view.rows > 0)
    gallery.add({.data = rows}, Job());
  return gallery;
}

}  // namespace eigenweave
