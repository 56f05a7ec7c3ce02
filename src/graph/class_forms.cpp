#include <eigenweave/graph/class_forms.hpp>

#include <utility>

#include <eigenweave/algebra/dense.hpp>

#include "graph/reaches.hpp"
#include "kernels/products.hpp"
#include "kernels/reach.hpp"

namespace eigenweave::detail {
namespace {

// A view's rows in the order of their classes, so that a block holds few classes and a class is one stretch.
struct Side {
  const LabelledPoints& labelled;
  const Points& points;
  Reaches reaches;
  std::vector<Vertex> order = sorted_rows();

  std::vector<Vertex> sorted_rows() const {
    std::vector<Vertex> rows = all_rows(points.rows.rows);
    std::stable_sort(rows.begin(), rows.end(),
                     [&](Vertex a, Vertex b) { return labelled.classes[a] < labelled.classes[b]; });
    return rows;
  }
  Index start_of(Vertex label) const {
    const auto before = [&](Vertex row) { return labelled.classes[row] < label; };
    return std::partition_point(order.begin(), order.end(), before) - order.begin();
  }
};

// The rows that a block is measured against, and how many rows each stands for.
struct Partners {
  std::vector<Vertex> rows;
  std::vector<double> multiples;
  Index akin = 0;  // The first so many may share a class with the block.
};

Partners choose_partners(const Side& right, Vertex first_class, Vertex last_class, Index count, Random random) {
  Partners partners;
  const auto sample = [&](Index size, const auto& place_of) {
    const std::vector<Vertex> positions = spread_sample(size, count, random);
    for (const Vertex position : positions) {
      partners.rows.push_back(right.order[place_of(position)]);
      partners.multiples.push_back(static_cast<double>(size) / static_cast<double>(positions.size()));
    }
  };
  const Index begin = right.start_of(first_class);
  Index end = begin;
  for (Vertex label = first_class; label <= last_class; ++label) {
    const Index start = std::exchange(end, right.start_of(label + 1));
    sample(end - start, [&](Index position) { return start + position; });
  }
  partners.akin = std::ssize(partners.rows);
  sample(std::ssize(right.order) - (end - begin),
         [&](Index position) { return position < begin ? position : position + end - begin; });
  return partners;
}

// Within one view every pair has two orders with one weight, so a block need not look back.
Partners later_rows(const Side& side, Index top, Index size) {
  Partners partners{{side.order.begin() + top, side.order.end()},
                    std::vector<double>(side.order.size() - top, 2),
                    side.start_of(side.labelled.classes[side.order[top + size - 1]] + 1) - top};
  std::fill_n(partners.multiples.begin(), size, 1);
  return partners;
}

// What one kind of edge adds up to over one block.
struct BlockSums {
  Array<double> pulled;  // (W B)', with a column for each row of the block.
  std::vector<double> degrees;
  std::vector<double> partner_degrees;

  void add(ConstView weights, ConstView partner_features, Index first_partner) {
    kernels::multiply_add(1.0, partner_features.transposed(), weights, pulled);
    const std::vector<double> ones(std::max(weights.rows, weights.cols), 1);
    kernels::multiply_add(1.0, ConstView{ones.data(), 1, weights.rows}, weights,
                          View<double>{degrees.data(), 1, weights.cols});
    for (Index j = 0; j < weights.rows; ++j) {
      partner_degrees[first_partner + j] = kernels::dot(&weights(j, 0), ones.data(), weights.cols);
    }
  }
};

struct Block {
  std::span<const Vertex> rows;
  Partners partners;
  ClassSplit<BlockSums> sums;
};

void sum_block(Block& block, const Side& left, const Side& right, RowWeigher weigh,
               std::span<const double> class_weights) {
  const Index size = std::ssize(block.rows);
  const Partners& partners = block.partners;
  const BlockSums empty{Array<double>(right.labelled.features.cols, size, 0), std::vector<double>(size, 0),
                        std::vector<double>(partners.rows.size(), 0)};
  block.sums = {empty, empty};
  Array<double> ends(3, size);
  for (Index i = 0; i < size; ++i) {
    ends(0, i) = block.rows[i];
    ends(1, i) = left.reaches.squared_distances[block.rows[i]];
    ends(2, i) = left.reaches.rows[block.rows[i]];
  }
  BlockDistances distances(left.points, block.rows, right.points);
  Array<double> same(tile_partners, size);
  Buffer<double> gathered;
  for (Index first = 0; first < std::ssize(partners.rows); first += tile_partners) {
    const auto chosen =
        std::span(partners.rows).subspan(first, std::min(tile_partners, std::ssize(partners.rows) - first));
    const View<double> weights = distances.to(chosen);
    for (Index j = 0; j < weights.rows; ++j) {
      const Vertex row = chosen[j];
      const double reach = right.reaches.squared_distances[row];
      kernels::drop_unreached(weights.row(j), ends, {row, reach, right.reaches.rows[row]});
      weigh(weights.row(j), ends.row(1), reach);
      if (const double multiple = partners.multiples[first + j]; multiple != 1)
        scale(weights.middle_rows(j, 1), multiple);
    }
    const ConstView features = gather(right.labelled.features, chosen, gathered);
    if (const Index akin = std::min(weights.rows, partners.akin - first); akin > 0) {
      for (Index j = 0; j < akin; ++j) {
        const Vertex label = right.labelled.classes[chosen[j]];
        for (Index i = 0; i < size; ++i) {
          same(j, i) = left.labelled.classes[block.rows[i]] == label
                           ? class_weights[label] * std::exchange(weights(j, i), 0)
                           : 0;
        }
      }
      block.sums.same.add(same.view().middle_rows(0, akin), features.middle_rows(0, akin), first);
    }
    block.sums.other.add(weights, features, first);
  }
}

// One kind of edge over all blocks.
struct Totals {
  std::vector<double> left_degrees;
  std::vector<double> right_degrees;
  Form cross;

  void add(const Block& block, const BlockSums& sums, ConstView left_features, const Job& job) {
    for (std::size_t i = 0; i < block.rows.size(); ++i) left_degrees[block.rows[i]] = sums.degrees[i];
    for (std::size_t j = 0; j < block.partners.rows.size(); ++j) {
      right_degrees[block.partners.rows[j]] += sums.partner_degrees[j];
    }
    multiply_add(1.0, left_features.transposed(), sums.pulled.view().transposed(), cross.matrix, job);
  }
  JointForm form(ConstView left, ConstView right, const Job& job) const {
    return {weighted_scatter(left, left_degrees, job), weighted_scatter(right, right_degrees, job), cross};
  }
};

}  // namespace

ClassSplit<JointForm> streamed_forms(const Ends& ends, Index neighbors, Index partners, RowWeigher weigh,
                                     const Job& job) {
  const LabelledPoints& left = ends.left;
  const LabelledPoints& right = ends.right;
  const bool within = ends.within;
  const std::vector<double> class_weights = ends.class_weights();
  const Points left_points(left.positions);
  const std::optional<Points> own_right = within ? std::nullopt : std::optional(Points(right.positions));
  const Points& right_points = own_right ? *own_right : left_points;
  const Side from{left, left_points, find_reaches(left_points, right_points, neighbors, partners, job)};
  const Side to{right, right_points,
                within ? from.reaches : find_reaches(right_points, left_points, neighbors, partners, job)};

  const Index rows = left.positions.rows;
  const Totals empty{std::vector<double>(rows, 0), std::vector<double>(right.positions.rows, 0),
                     Form::zero(left.features.cols, right.features.cols)};
  ClassSplit<Totals> totals{empty, empty};
  // Blocks are summed side by side, a wave at a time, and added up in order, whatever the thread count.
  std::vector<Block> wave(16 * static_cast<std::size_t>(job.threads()));
  Buffer<double> gathered;
  for (Index top = 0; top < rows; top += std::ssize(wave) * block_rows) {
    job.poll(static_cast<double>(top) / static_cast<double>(rows));
    const Index height = std::min(std::ssize(wave) * block_rows, rows - top);
    job.parallel_for(height, block_rows, [&](Range range) {
      Block& block = wave[range.begin / block_rows];
      block.rows = std::span(from.order).subspan(top + range.begin, range.size());
      const Vertex first_class = left.classes[block.rows.front()];
      const Random random(job.seed() + 1, top + range.begin);
      block.partners = within && partners >= rows
                           ? later_rows(from, top + range.begin, range.size())
                           : choose_partners(to, first_class, left.classes[block.rows.back()], partners, random);
      sum_block(block, from, to, weigh, class_weights);
    });
    for (const Block& block : std::span(wave).first(groups_of(block_rows, height))) {
      const ConstView features = gather(left.features, block.rows, gathered);
      totals.same.add(block, block.sums.same, features, job);
      totals.other.add(block, block.sums.other, features, job);
    }
  }
  return {totals.same.form(left.features, right.features, job), totals.other.form(left.features, right.features, job)};
}

}  // namespace eigenweave::detail
