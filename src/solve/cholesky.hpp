#pragma once

#include <vector>

#include "solve/elimination.hpp"

namespace eigenweave::detail {

/// A multifrontal Cholesky factorisation U' U. Its work is in dense products, and subtrees run side by side.
class SparseCholesky {
 public:
  SparseCholesky(Elimination shape, const Job& job);

  /// Factorises matrix + shift I. False unless that is positive definite.
  [[nodiscard]] bool factor(const Sparse& matrix, double shift);

  /// out = (matrix + shift I)^-1 in
  void solve(ConstView in, View<double> out) const;

 private:
  struct Subtree {
    Index first;
    Index root;
  };

  void split_into_subtrees();
  View<double> panel(Index node) const;
  bool factor_node(Index node, const Sparse& matrix, double shift, std::vector<Array<double>>& updates,
                   std::vector<Vertex>& place_of);
  void forward(Index node, Buffer<double>& values, Buffer<double>& front) const;
  void backward(Index node, Buffer<double>& values, Buffer<double>& front) const;

  Elimination shape_;
  const Job& job_;
  std::vector<Subtree> subtrees_;  // Costliest first.
  std::vector<Index> top_;         // The supernodes above them, ascending.
  std::vector<Index> panel_starts_;
  mutable Buffer<double> panels_;
};

}  // namespace eigenweave::detail
