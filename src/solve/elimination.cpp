#include "solve/elimination.hpp"

#include <algorithm>
#include <utility>

#include <eigenweave/core/rows.hpp>

#include "solve/ordering.hpp"

namespace eigenweave::detail {
namespace {

constexpr Vertex none = -1;

// Liu's elimination tree: each step's parent.
std::vector<Vertex> elimination_tree(const Sparse& matrix, const std::vector<Vertex>& order) {
  const std::vector<Vertex> step_of_row = inverse_of(order);
  std::vector<Vertex> parent(order.size(), none);
  std::vector<Vertex> ancestor(order.size(), none);
  for (Vertex step = 0; step < std::ssize(order); ++step) {
    for (const Vertex column : matrix.columns_of(order[step])) {
      for (Vertex node = step_of_row[column]; node != none && node < step;) {
        const Vertex above = std::exchange(ancestor[node], step);
        if (above == none) parent[node] = step;
        node = above;
      }
    }
  }
  return parent;
}

// Each node's place in a postorder of the tree, in which parents already follow their children.
std::vector<Vertex> postorder_places(const std::vector<Vertex>& parent) {
  const auto count = static_cast<Vertex>(parent.size());
  std::vector<Vertex> size(count, 1);
  for (Vertex node = 0; node < count; ++node) {
    if (parent[node] != none) size[parent[node]] += size[node];
  }
  std::vector<Vertex> place(count);
  std::vector<Vertex> free_end(count);
  Vertex roots_end = count;
  for (Vertex node = count - 1; node >= 0; --node) {
    Vertex& end = parent[node] == none ? roots_end : free_end[parent[node]];
    free_end[node] = place[node] = end - 1;
    end -= size[node];
  }
  return place;
}

// Takes the steps in postorder. A step joins its last child's supernode if that stores few zeros.
class SupernodeBuilder {
 public:
  SupernodeBuilder(std::vector<Supernode>& closed, Index steps) : closed_(closed), marked_by_(steps, none) {}

  void add(Vertex step, std::span<const Vertex> later_steps, bool follows_child) {
    if (!follows_child) start(step);
    std::vector<Vertex> children;
    std::vector<Vertex> added;
    const auto include = [&](Vertex column) {
      if (std::exchange(marked_by_[column], open_.first) != open_.first) added.push_back(column);
    };
    include(step);
    std::ranges::for_each(later_steps, include);
    for (; !waiting_.empty() && closed_[waiting_.back()].boundary.front() == step; waiting_.pop_back()) {
      children.push_back(waiting_.back());
      std::ranges::for_each(closed_[waiting_.back()].boundary, include);
    }
    zeros_ += open_.width * std::ssize(added);
    if (!added.empty() && open_.width >= 4 && 8 * zeros_ > open_.width * std::ssize(open_.boundary)) {
      start(step);
      children.push_back(waiting_.back());
      waiting_.pop_back();
      added.insert(added.end(), closed_.back().boundary.begin(), closed_.back().boundary.end());
      for (const Vertex column : added) marked_by_[column] = step;
    }
    open_.boundary.insert(open_.boundary.end(), added.begin(), added.end());
    open_.children.insert(open_.children.end(), children.begin(), children.end());
    ++open_.width;
  }

  // Closes the open supernode.
  void start(Vertex step) {
    if (open_.width > 0) {
      std::erase_if(open_.boundary, [&](Vertex column) { return column < step; });
      std::ranges::sort(open_.boundary);
      if (!open_.boundary.empty()) waiting_.push_back(static_cast<Vertex>(closed_.size()));
      closed_.push_back(std::move(open_));
    }
    open_ = {.first = step};
    zeros_ = 0;
  }

 private:
  std::vector<Supernode>& closed_;
  std::vector<Vertex> marked_by_;
  std::vector<Vertex> waiting_;  // Closed supernodes whose parent is still to come.
  Supernode open_;               // Its boundary is unsorted, and holds its own steps too.
  Index zeros_ = 0;
};

}  // namespace

double Supernode::multiplications() const {
  const auto cube = [](Index size) { return static_cast<double>(size) * static_cast<double>(size * size); };
  return (cube(panel_cols()) - cube(std::ssize(boundary))) / 6;
}

Elimination::Elimination(const Sparse& matrix, double most, const Job& job) : order(matrix.rows()) {
  const std::vector<Vertex> first_order = minimum_degree_order(matrix, job);
  const std::vector<Vertex> parent = elimination_tree(matrix, first_order);
  const std::vector<Vertex> place = postorder_places(parent);
  std::vector<bool> follows_child(order.size());
  for (Vertex node = 0; node < std::ssize(order); ++node) {
    order[place[node]] = first_order[node];
    if (parent[node] != none) follows_child[place[parent[node]]] = true;
  }
  step_of_row = inverse_of(order);

  SupernodeBuilder builder(supernodes, matrix.rows());
  std::vector<Vertex> later_steps;
  std::size_t counted = 0;
  for (Vertex step = 0; step < std::ssize(order); ++step) {
    if (step % 1024 == 0) job.poll();
    later_steps.clear();
    for (const Vertex column : matrix.columns_of(order[step])) {
      if (step_of_row[column] > step) later_steps.push_back(step_of_row[column]);
    }
    builder.add(step, later_steps, follows_child[step]);
    for (; counted < supernodes.size(); ++counted) most -= supernodes[counted].multiplications();
    if (most < 0) return;
  }
  builder.start(static_cast<Vertex>(order.size()));
}

double Elimination::multiplications() const {
  double sum = 0;
  for (const Supernode& node : supernodes) sum += node.multiplications();
  return sum;
}

double Elimination::bytes() const {
  double panels = 0;
  double largest_update = 0;
  for (const Supernode& node : supernodes) {
    panels += static_cast<double>(node.width * node.panel_cols());
    largest_update = std::max(largest_update, static_cast<double>(node.boundary.size() * node.boundary.size()));
  }
  return sizeof(double) * (panels + 3 * largest_update);
}

}  // namespace eigenweave::detail
