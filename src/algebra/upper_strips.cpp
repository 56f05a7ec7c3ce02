#include <eigenweave/algebra/upper_strips.hpp>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/algebra/parts.hpp>

#include "kernels/products.hpp"

namespace eigenweave {

namespace {

constexpr Index tile_height = 384;
constexpr Index parts = 8;

// out += the strip's tiles and their mirror images, times `in`.
void multiply_strip(TileReader read, Index left, ConstView in, View<double> out, double* buffer) {
  const Index width = std::min(strip_width, in.rows - left);
  for (Index top = 0; top < left; top += tile_height) {
    const Index height = std::min(tile_height, left - top);
    const ConstView tile = read(top, left, height, width, buffer);
    kernels::multiply_add(1.0, tile, in.middle_rows(left, width), out.middle_rows(top, height));
    kernels::multiply_add(1.0, tile.transposed(), in.middle_rows(top, height), out.middle_rows(left, width));
  }
  Array<double> diagonal(read(left, left, width, width, buffer));
  mirror_upper(diagonal);
  kernels::multiply_add(1.0, diagonal, in.middle_rows(left, width), out.middle_rows(left, width));
}

}  // namespace

Array<double> multiply_symmetric(TileReader read, ConstView in, const Job& job) {
  const Index strips = groups_of(strip_width, in.rows);
  return detail::sum_of_parts(std::min(parts, strips), 1, in.rows, in.cols, job, [&](Range range, View<double> sum) {
    Buffer<double> buffer((tile_height + strip_padding) * strip_width);
    for (Index strip = range.begin; strip < strips; strip += parts) {
      job.poll();
      multiply_strip(read, strip * strip_width, in, sum, buffer.data());
    }
  });
}

}  // namespace eigenweave
