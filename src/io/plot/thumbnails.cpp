#include <algorithm>
#include <cmath>

#include <eigenweave/core/error.hpp>
#include <eigenweave/core/random.hpp>
#include <eigenweave/io/plot.hpp>

#include "io/plot/chart.hpp"

namespace eigenweave::io {
namespace {

using namespace svg;

// Draws a dataset's rows as small pictures, with its darkest value black and its lightest white.
class Thumbnails {
 public:
  Thumbnails(const Dataset& images, Index rows, double longer_side) : images_(&images) {
    if (!images.image || images.image->values() != images.data.cols() || images.data.rows() != rows ||
        (images.image->channels != 1 && images.image->channels != 3)) {
      refuse("thumbnails need one grey or colour image for each of the ", rows, " rows, and the images' shape");
    }
    shape_ = *images.image;
    zoom_ = longer_side / static_cast<double>(std::max(shape_.height, shape_.width));
    constexpr Index rows_for_levels = 200;
    for (const Vertex row : Random(0).sample(rows, rows_for_levels)) {
      for (const Array<double> pixels = pixels_of(row); const double value : pixels.values()) levels_.include(value);
    }
    levels_.pad(0);
  }

  Box box_around(Point center) const {
    const double width = zoom_ * static_cast<double>(shape_.width);
    const double height = zoom_ * static_cast<double>(shape_.height);
    return {center.x - width / 2, center.y - height / 2, width, height};
  }

  std::string draw(Index row, const Box& box) const {
    Image image{shape_};
    for (const Array<double> pixels = pixels_of(row); const double value : pixels.values()) {
      image.values.push_back(static_cast<float>(255 * levels_.share_of(value)));
    }
    // Two image pixels to one of the page's keep it sharp on dense screens.
    const auto stored = [&](Index length) {
      return std::clamp<Index>(std::lround(2 * zoom_ * static_cast<double>(length)), 1, length);
    };
    return raster(box, resized(std::move(image), stored(shape_.height), stored(shape_.width)),
                  images_->row_names.empty() ? text("row ", row + 1) : images_->row_names.at(row));
  }

 private:
  Array<double> pixels_of(Index row) const {
    Array<double> pixels(1, shape_.values());
    images_->data.read_rows(row, pixels);
    return pixels;
  }

  const Dataset* images_;
  ImageShape shape_;
  double zoom_;
  Scale levels_;
};

}  // namespace

Panel thumbnail_panel(ConstView embedding, const Dataset& images, const std::string& title, const Plane& plane) {
  constexpr Index most_tried = 5000;
  const double side = embedding.rows > 100 ? 28 : 44;
  const EmbeddingChart chart(embedding, plane, 0, side / 2 + 4);
  const Thumbnails thumbnails(images, embedding.rows, side);
  std::vector<Box> taken;
  std::string out = chart.frame(title);
  for (const Vertex row : Random(0).sample(embedding.rows, most_tried)) {
    const Box box = thumbnails.box_around(chart.place(row));
    if (std::any_of(taken.begin(), taken.end(), [&](const Box& other) { return box.overlaps(other); })) continue;
    taken.push_back({box.left - 1, box.top - 1, box.width + 2, box.height + 2});
    out += thumbnails.draw(row, box);
  }
  return {EmbeddingChart::width, EmbeddingChart::height, out};
}

Panel strip_panel(ConstView embedding, const Dataset& images, const std::string& title) {
  check_embedding(embedding);
  constexpr Index most_shown = 36;
  constexpr double margin = 20;
  constexpr double top = 40;
  const Index shown = std::min(embedding.rows, most_shown);
  const double pitch = std::min((page_width - 2 * margin) / static_cast<double>(shown), 96.0);
  const Thumbnails thumbnails(images, embedding.rows, pitch - 1);
  std::vector<Vertex> order = all_rows(embedding.rows);
  std::stable_sort(order.begin(), order.end(), [&](Vertex a, Vertex b) { return embedding(a, 0) < embedding(b, 0); });
  std::string out = label({margin, top - 10}, title, "title");
  for (Index i = 0; i < shown; ++i) {
    const Point center{margin + pitch * (static_cast<double>(i) + 0.5), top + pitch / 2};
    out +=
        thumbnails.draw(order[i * (embedding.rows - 1) / std::max<Index>(shown - 1, 1)], thumbnails.box_around(center));
  }
  return {page_width, top + pitch + 10, out};
}

}  // namespace eigenweave::io
