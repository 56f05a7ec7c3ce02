#include "solve/cholesky.hpp"

#include <algorithm>
#include <atomic>

#include <eigenweave/solve/strategies.hpp>

#include "kernels/products.hpp"

namespace eigenweave::detail {

SparseCholesky::SparseCholesky(Elimination shape, const Job& job)
    : shape_(std::move(shape)), job_(job), panel_starts_{0} {
  for (const Supernode& node : shape_.supernodes) {
    panel_starts_.push_back(panel_starts_.back() + node.width * node.panel_cols());
  }
  panels_.resize(panel_starts_.back());
  split_into_subtrees();
}

// The split does not depend on the thread count, and so neither does the order of any sum.
void SparseCholesky::split_into_subtrees() {
  const std::vector<Supernode>& nodes = shape_.supernodes;
  const double share = shape_.multiplications() / 32 + 1e6;
  std::vector<double> cost(nodes.size());
  std::vector<Index> first(nodes.size());
  for (Index node = 0; node < std::ssize(nodes); ++node) {
    cost[node] = nodes[node].multiplications();
    first[node] = node;
    for (const Vertex child : nodes[node].children) {
      cost[node] += cost[child];
      first[node] = std::min(first[node], first[child]);
    }
    if (cost[node] > share) {
      top_.push_back(node);
      for (const Vertex child : nodes[node].children) {
        if (cost[child] <= share) subtrees_.push_back({first[child], child});
      }
    } else if (nodes[node].boundary.empty()) {
      subtrees_.push_back({first[node], node});
    }
  }
  std::ranges::stable_sort(subtrees_, std::greater{}, [&](const Subtree& subtree) { return cost[subtree.root]; });
}

View<double> SparseCholesky::panel(Index node) const {
  return {panels_.data() + panel_starts_[node], shape_.supernodes[node].width, shape_.supernodes[node].panel_cols()};
}

// Gathers the node's front from the matrix and its children's updates, eliminates its rows, and leaves its own update.
bool SparseCholesky::factor_node(Index node, const Sparse& matrix, double shift, std::vector<Array<double>>& updates,
                                 std::vector<Vertex>& place_of) {
  const Supernode& own = shape_.supernodes[node];
  const View<double> rows = panel(node);
  const Index beyond = std::ssize(own.boundary);
  std::fill_n(rows.data, rows.rows * rows.cols, 0);
  Array<double> update(beyond, beyond);
  for (Index i = 0; i < beyond; ++i) std::ranges::fill(update.row(i).subspan(i - std::min<Index>(i, 96)), 0);
  place_of.resize(shape_.order.size());
  for (Vertex i = 0; i < own.width; ++i) place_of[own.first + i] = i;
  for (Vertex i = 0; i < beyond; ++i) place_of[own.boundary[i]] = own.width + i;

  for (Vertex i = 0; i < own.width; ++i) {
    const Vertex row = shape_.order[own.first + i];
    rows(i, i) = shift;
    for (Index at = matrix.starts[row]; at < matrix.starts[row + 1]; ++at) {
      const Vertex step = shape_.step_of_row[matrix.columns[at]];
      if (step >= own.first + i) rows(i, place_of[step]) += matrix.values[at];
    }
  }
  for (const Vertex child : own.children) {
    const Array<double> passed = std::move(updates[child]);
    std::vector<Vertex> places = shape_.supernodes[child].boundary;
    for (Vertex& place : places) place = place_of[place];
    job_.parallel_for(passed.rows(), grain_for(passed.rows() / 2), [&](Range range) {
      for (Index i = range.begin; i < range.end; ++i) {
        const Vertex skipped = places[i] < own.width ? 0 : own.width;
        double* target = places[i] < own.width ? rows.row(places[i]).data() : update.row(places[i] - skipped).data();
        const double* source = passed.row(i).data();
        for (Index j = i; j < passed.cols(); ++j) target[places[j] - skipped] += source[j];
      }
    });
  }
  if (!factor_upper(rows, job_)) return false;
  add_upper_gram(-1, rows.middle_cols(own.width, beyond), update, job_);
  updates[node] = std::move(update);
  return true;
}

bool SparseCholesky::factor(const Sparse& matrix, double shift) {
  std::vector<Array<double>> updates(shape_.supernodes.size());
  std::vector<std::vector<Vertex>> places(job_.threads());
  std::atomic<bool> definite = true;
  job_.parallel_for(std::ssize(subtrees_), 1, [&](Range range) {
    for (Index node = subtrees_[range.begin].first; definite && node <= subtrees_[range.begin].root; ++node) {
      if (!factor_node(node, matrix, shift, updates, places[range.worker])) definite = false;
    }
  });
  return definite &&
         std::ranges::all_of(top_, [&](Index node) { return factor_node(node, matrix, shift, updates, places[0]); });
}

// Solves the node's part of U' y = b. `front` is left holding what must be added along the boundary.
void SparseCholesky::forward(Index node, Buffer<double>& values, Buffer<double>& front) const {
  const ConstView rows = panel(node);
  double* own = values.data() + shape_.supernodes[node].first;
  front.assign(rows.cols, 0);
  for (Index i = 0; i < rows.rows; ++i) {
    own[i] = (own[i] + front[i]) / rows(i, i);
    kernels::add_scaled(-own[i], &rows(i, i), &front[i], rows.cols - i);
  }
}

// Solves the node's part of U x = y.
void SparseCholesky::backward(Index node, Buffer<double>& values, Buffer<double>& front) const {
  const Supernode& own = shape_.supernodes[node];
  const ConstView rows = panel(node);
  front.resize(rows.cols);
  std::ranges::transform(own.boundary, front.begin() + own.width, [&](Vertex step) { return values[step]; });
  for (Index i = rows.rows - 1; i >= 0; --i) {
    const double known = kernels::dot(&rows(i, i) + 1, &front[i] + 1, rows.cols - i - 1);
    values[own.first + i] = front[i] = (values[own.first + i] - known) / rows(i, i);
  }
}

void SparseCholesky::solve(ConstView in, View<double> out) const {
  const std::vector<Supernode>& nodes = shape_.supernodes;
  Buffer<double> values(in.rows);
  Buffer<double> top_front;
  const auto add_along = [&](const std::vector<Vertex>& steps, const double* additions) {
    for (const Vertex step : steps) values[step] += *additions++;
  };
  for (Index column = 0; column < in.cols; ++column) {
    for (Index step = 0; step < in.rows; ++step) values[step] = in(shape_.order[step], column);

    // What a subtree adds above itself is held back, and added in a fixed order.
    std::vector<std::vector<double>> held(subtrees_.size());
    job_.parallel_for(std::ssize(subtrees_), 1, [&](Range range) {
      const auto [first, root] = subtrees_[range.begin];
      const std::vector<Vertex>& above = nodes[root].boundary;
      const Vertex end = nodes[root].first + nodes[root].width;
      held[range.begin].resize(above.size());
      Buffer<double> front;
      for (Index node = first; node <= root; ++node) {
        forward(node, values, front);
        const double* addition = front.data() + nodes[node].width;
        auto place = above.begin();
        for (const Vertex step : nodes[node].boundary) {
          if (step >= end && *place != step) place = std::lower_bound(place, above.end(), step);
          (step < end ? values[step] : held[range.begin][place++ - above.begin()]) += *addition++;
        }
      }
    });
    for (std::size_t i = 0; i < held.size(); ++i) add_along(nodes[subtrees_[i].root].boundary, held[i].data());
    for (const Index node : top_) {
      forward(node, values, top_front);
      add_along(nodes[node].boundary, top_front.data() + nodes[node].width);
    }

    std::for_each(top_.rbegin(), top_.rend(), [&](Index node) { backward(node, values, top_front); });
    job_.parallel_for(std::ssize(subtrees_), 1, [&](Range range) {
      Buffer<double> front;
      for (Index node = subtrees_[range.begin].root; node >= subtrees_[range.begin].first; --node) {
        backward(node, values, front);
      }
    });
    for (Index step = 0; step < in.rows; ++step) out(shape_.order[step], column) = values[step];
  }
}

bool has_affordable_factor(const Sparse& matrix, const Job& job) {
  constexpr double most = 3e12;  // Multiplications.
  // A breadth-first level is a separator, and unless it is a near thing that spares the ordering, which is slow too.
  const auto widest = static_cast<double>(std::ranges::max(level_sizes(matrix)));
  const double guess = widest * widest * widest / 6;
  if (guess > 4 * most) return false;
  if (guess < most && job.fits_in_memory(32 * widest * widest)) return true;
  const Elimination shape(matrix, most, job);
  return shape.multiplications() <= most && job.fits_in_memory(shape.bytes());
}

Attempt with_inverse(const Sparse& matrix, double multiplications, FunctionRef<Attempt(Product, double)> use,
                     const Job& job) {
  Elimination shape(matrix, multiplications, job);
  if (shape.multiplications() > multiplications) return {};
  job.require_memory(shape.bytes(), text("the sparse factor for ", matrix.rows(), " rows"),
                     "use fewer rows or neighbors, or a method with a Laplacian (diffusion, laplacian)");
  SparseCholesky cholesky(std::move(shape), job);
  // The least shift that outweighs the rounding of a singular matrix separates the smallest eigenvalues best.
  for (const double shift : {1e-14, 1e-12, 1e-9}) {
    if (cholesky.factor(matrix, shift))
      return use([&](ConstView in, View<double> out) { cholesky.solve(in, out); }, shift);
  }
  refuse("the pencil's A is not positive semi-definite; shift it, or pass it as an operator");
}

}  // namespace eigenweave::detail
