#pragma once

#include <memory>

#include <eigenweave/neighbors/index.hpp>

// The exact indexes. Each only rules pairs out, with a margin for its rounding, and direct differences in double decide
// among the rest. So all give the same answer.

namespace eigenweave {
namespace detail {
struct Postings;
}

/// An exact index for dense features of few dimensions. It holds the rows again, in double.
class KdTree {
 public:
  /// The compiled tree, which callers have no use for.
  class Engine;

  /// Builds the tree. Throws InvalidInput for sparse rows, and TooLarge if it does not fit in memory.
  KdTree(const IndexedRows& rows, const Job& job);

  /// Each query's exact neighbours among the rows that the tree was built from.
  Neighbors search(const IndexedRows& rows, const Data& queries, const Request& request, Job& job) const;
  /// How many rows a trial query measured, on average.
  Index visits() const;

 private:
  std::shared_ptr<const Engine> engine_;
};

/// An exact index for dense Euclidean features of many dimensions. It holds the rows again in float, in compact blocks
/// and led by their principal components, after a few of which most pairs are out. Its time is quadratic.
class BlockedIndex {
 public:
  /// Sorts the rows, which must be dense and Euclidean, into blocks.
  BlockedIndex(const IndexedRows& rows, const Job& job);

  /// Each query's exact neighbours among the rows that the index was built from.
  Neighbors search(const IndexedRows& rows, const Data& queries, const Request& request, Job& job) const;

 private:
  struct Blocks;
  class Run;

  std::shared_ptr<const Blocks> blocks_;
};

/// An exact index for sparse features. It holds the rows again by column, so a query costs a pass over the rows that
/// share its columns.
class InvertedIndex {
 public:
  /// Lists the rows of each column. Throws InvalidInput for dense rows, and TooLarge if it does not fit in memory.
  InvertedIndex(const IndexedRows& rows, const Job& job);

  /// Each query's exact neighbours among the rows that the index was built from.
  Neighbors search(const IndexedRows& rows, const Data& queries, const Request& request, Job& job) const;

 private:
  std::shared_ptr<const detail::Postings> postings_;
};

/// An exact search for a few queries of dense Euclidean features. It builds nothing, and reads every row once.
struct PlainScan {
  /// Keeps nothing of the rows, which must be dense and Euclidean.
  PlainScan(const IndexedRows& rows, const Job& job);

  /// Each query's exact neighbours among the rows.
  Neighbors search(const IndexedRows& rows, const Data& queries, const Request& request, Job& job) const;
};

}  // namespace eigenweave
