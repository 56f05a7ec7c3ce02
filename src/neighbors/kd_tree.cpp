// The one adapter of nanoflann. The tree only proposes candidates: its rounding and its order of ties differ from ours.

#include <nanoflann.hpp>

#include <bit>
#include <numeric>

#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/core/random.hpp>
#include <eigenweave/neighbors/exact_indexes.hpp>
#include <eigenweave/neighbors/shortlists.hpp>

#include "neighbors/dense_rows.hpp"

namespace eigenweave {

class KdTree::Engine {
 public:
  virtual ~Engine() = default;

  virtual Index visits() const = 0;
  virtual Neighbors search(const Data& rows, const Data& queries, const Request& request, Job& job) const = 0;
};

namespace detail {
namespace {

// Rows in Morton order of a coarse grid over the first three columns, so that near rows lie near in memory.
template <class T>
std::vector<Vertex> grid_order(View<const T> points, double& largest_span) {
  const Index bits = std::clamp<Index>(std::bit_width(static_cast<std::size_t>(points.rows)) / 3, 1, 7);
  std::vector<std::uint32_t> cells(points.rows, 0);
  for (Index j = 0; j < points.cols; ++j) {
    double low = points(0, j);
    double high = low;
    for (Index i = 0; i < points.rows; ++i) {
      low = std::min<double>(low, points(i, j));
      high = std::max<double>(high, points(i, j));
    }
    largest_span = std::max(largest_span, high - low);
    for (Index i = 0; j < 3 && high - low > 0 && high - low < infinity && i < points.rows; ++i) {
      const auto cell = static_cast<std::uint32_t>((points(i, j) - low) / (high - low) * 0.999 * (1U << bits));
      for (Index bit = 0; bit < bits; ++bit) cells[i] |= ((cell >> bit) & 1U) << (3 * bit + j);
    }
  }
  std::vector<Vertex> next((std::size_t{1} << (3 * bits)) + 1, 0);
  for (const std::uint32_t cell : cells) ++next[cell + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<Vertex> order(points.rows);
  for (Vertex i = 0; i < points.rows; ++i) order[next[cells[i]]++] = i;
  return order;
}

// nanoflann fixes the names of the members that it calls.
// NOLINTBEGIN(readability-identifier-naming)
struct Cloud {
  Array<double> points;
  Index* visits = nullptr;  // Counted during the trial only.

  std::size_t kdtree_get_point_count() const { return points.rows(); }
  double kdtree_get_pt(std::size_t point, std::size_t axis) const {
    return points(static_cast<Index>(point), static_cast<Index>(axis));
  }
  template <class Box>
  bool kdtree_get_bbox(Box& /*box*/) const {
    return false;
  }
};

// The squared Euclidean or the Manhattan distance.
template <bool Squared>
struct Cost {
  using ElementType = double;
  using DistanceType = double;

  explicit Cost(const Cloud& source) : cloud(source) {}

  static double of(double length) { return Squared ? length * length : std::abs(length); }
  double accum_dist(double a, double b, std::size_t /*axis*/) const { return of(a - b); }
  double evalMetric(const double* query, std::uint32_t point, std::size_t size, double /*worst*/ = -1) const {
    if (cloud.visits != nullptr) ++*cloud.visits;
    const double* other = cloud.points.row(point).data();
    double sum = 0;
    for (std::size_t axis = 0; axis < size; ++axis) sum += of(query[axis] - other[axis]);
    return sum;
  }

  const Cloud& cloud;
};

// Keeps the `count` cheapest points in order, and all that are nearly tied with the last. Without a count, it keeps all
// up to the limit that it is given.
class Proposals {
 public:
  using DistanceType = double;
  using IndexType = std::uint32_t;

  void reset(Index count, double limit) {
    entries_.clear();
    count_ = count;
    set_limit(limit);
  }
  std::span<const Entry> entries() const { return entries_; }

  std::size_t size() const { return entries_.size(); }
  bool full() const { return std::ssize(entries_) >= count_; }
  void sort() {}
  double worstDist() const { return limit_; }
  bool addPoint(double cost, std::uint32_t point) {
    if (!(cost < limit_)) return true;
    Entry* place = &entries_.emplace_back();
    for (; count_ > 0 && place != entries_.data() && place[-1].value > cost; --place) *place = place[-1];
    *place = {static_cast<Vertex>(point), cost};
    if (count_ == 0 || !full()) return true;
    set_limit(entries_[count_ - 1].value);
    while (entries_.back().value > limit_) entries_.pop_back();
    return true;
  }

 private:
  void set_limit(double cost) { limit_ = cost * tie_margin + 1e-300; }

  std::vector<Entry> entries_;
  Index count_ = 0;
  double limit_ = 0;
};
// NOLINTEND(readability-identifier-naming)

// Width is 3, to which fewer columns are padded, or -1 for any.
template <bool Squared, int Width>
class Tree final : public KdTree::Engine {
 public:
  Tree(const Data& rows, const Job& job)
      : width_(rows.cols()), cloud_{arranged_points(rows, job)}, index_(static_cast<int>(width()), cloud_, {16}) {
    constexpr Index trials = 32;
    cloud_.visits = &visits_;
    Proposals proposals;
    for (const Vertex point : Random(0).sample(rows.rows(), width() > 4 ? trials : 0)) {
      proposals.reset(11, infinity);
      index_.findNeighbors(proposals, cloud_.points.row(point).data(), {});
    }
    visits_ /= trials;
    cloud_.visits = nullptr;
  }

  Index visits() const override { return visits_; }

  Neighbors search(const Data& rows, const Data& queries, const Request& request, Job& job) const override {
    job.chose("search", "kd-tree");
    double span = 0;
    const std::vector<Vertex> order =
        request.within_one_set ? order_ : queries.visit_dense([&](auto view) { return grid_order(view, span); });
    const Index count = request.radius ? 0 : request.count + (request.within_one_set ? 1 : 0);
    const double limit = request.radius ? Cost<Squared>::of(*request.radius * factor_) : infinity;
    Shortlists lists(queries.rows(), rows.rows(), request, job);
    job.tracked_for(queries.rows(), 256, [&](Range range) {
      Proposals proposals;
      std::vector<double> point(width(), 0);
      for (Index i = range.begin; i < range.end; ++i) {
        const Vertex query = order[i];
        read_scaled(queries, query, point);
        proposals.reset(count, limit);
        index_.findNeighbors(proposals, point.data(), {});
        const auto offer = [&](Vertex row) {
          if (request.within_one_set && row == query) return;
          lists.offer(query, row,
                      dense_distance(Squared ? Metric::euclidean : Metric::manhattan, queries, query, rows, row));
        };
        if (proposals.full()) {
          for (const Entry& entry : proposals.entries()) offer(order_[entry.column]);
        } else {
          std::ranges::for_each(order_, offer);  // The query is so far away that its squares overflowed.
        }
      }
    });
    return lists.finish();
  }

 private:
  Index width() const { return Width > 0 ? Width : width_; }

  void read_scaled(const Data& from, Index row, std::span<double> point) const {
    from.visit_dense([&](auto view) {
      for (Index j = 0; j < view.cols; ++j) point[j] = view(row, j) * factor_;
    });
  }

  Array<double> arranged_points(const Data& rows, const Job& job) {
    double span = 0;
    order_ = rows.visit_dense([&](auto view) { return grid_order(view, span); });
    factor_ = normalizing_factor(span);
    Array<double> points(rows.rows(), width(), 0);
    job.parallel_for(points.rows(), 4096, [&](Range range) {
      for (Index i = range.begin; i < range.end; ++i) read_scaled(rows, order_[i], points.row(i));
    });
    return points;
  }

  Index width_;
  std::vector<Vertex> order_;  // The row of each point.
  double factor_ = 1;
  Index visits_ = 0;
  Cloud cloud_;
  nanoflann::KDTreeSingleIndexAdaptor<Cost<Squared>, Cloud, Width, std::uint32_t> index_;
};

}  // namespace
}  // namespace detail

KdTree::KdTree(const IndexedRows& rows, const Job& job) {
  if (rows.data.sparse() != nullptr) refuse("a search by a kd-tree needs dense features");
  job.require_memory(sizeof(double) * static_cast<double>(rows.data.rows() * (rows.data.cols() + 6)), "the kd-tree",
                     "use fewer rows");
  if (rows.metric == Metric::manhattan) {
    engine_ = std::make_shared<detail::Tree<false, -1>>(rows.data, job);
  } else if (rows.data.cols() <= 3) {
    engine_ = std::make_shared<detail::Tree<true, 3>>(rows.data, job);
  } else {
    engine_ = std::make_shared<detail::Tree<true, -1>>(rows.data, job);
  }
}

Neighbors KdTree::search(const IndexedRows& rows, const Data& queries, const Request& request, Job& job) const {
  return engine_->search(rows.data, queries, request, job);
}

Index KdTree::visits() const { return engine_->visits(); }

}  // namespace eigenweave
