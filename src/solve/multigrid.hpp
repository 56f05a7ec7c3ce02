#pragma once

#include <deque>
#include <vector>

#include <eigenweave/algebra/sparse.hpp>

namespace eigenweave::detail {

/// An approximate inverse of a graph Laplacian, by smoothed aggregation. Building and applying it take linear time.
class Multigrid {
 public:
  /// Borrows `matrix`. `smooth` is a positive vector that the matrix annihilates, or nearly so.
  Multigrid(const Sparse& matrix, std::vector<double> smooth, const Job& job);

  /// One V-cycle on each column.
  void apply(ConstView in, View<double> out) { cycle(0, in, out); }

  Index coarse_entries() const {
    Index entries = 0;
    for (const Level& level : levels_) entries += level.coarse_matrix.entries();
    return entries;
  }

 private:
  struct Level {
    const Sparse* matrix = nullptr;
    std::vector<double> relaxation = {};  // The damped inverse of the diagonal.
    Sparse prolongation = {};
    Sparse restriction = {};
    Sparse coarse_matrix = {};
    Array<double> scratch = {};
    Array<double> coarse_in = {};
    Array<double> coarse_out = {};

    bool coarsen(Sparse columns, Index limit, const Job& job);
  };

  void cycle(std::size_t depth, ConstView in, View<double> out);

  const Job& job_;
  std::deque<Level> levels_;
  Array<double> coarsest_inverse_;
};

}  // namespace eigenweave::detail
