#pragma once

#include <memory>

#include <eigenweave/neighbors/index.hpp>

// The exact indexes. Each only rules pairs out, with a margin for its rounding, and direct differences in double decide
// among the rest. So all give the same answer.

namespace eigenweave {
namespace detail {
struct Postings;
}

/// For dense features of few dimensions. It holds the rows again, in double.
class KdTree {
 public:
  class Engine;

  KdTree(const IndexedRows& rows, const Job& job);

  Neighbors search(const IndexedRows& rows, const Data& queries, const Request& request, Job& job) const;
  /// How many rows a trial query measured, on average.
  Index visits() const;

 private:
  std::shared_ptr<const Engine> engine_;
};

/// For dense Euclidean features of many dimensions. It holds the rows again in float, in compact blocks and led by
/// their principal components, after a few of which most pairs are out. Its time is quadratic.
class BlockedIndex {
 public:
  BlockedIndex(const IndexedRows& rows, const Job& job);

  Neighbors search(const IndexedRows& rows, const Data& queries, const Request& request, Job& job) const;

 private:
  struct Blocks;
  class Run;

  std::shared_ptr<const Blocks> blocks_;
};

/// For sparse features. It holds the rows again by column, so a query costs a pass over the rows that share its
/// columns.
class InvertedIndex {
 public:
  InvertedIndex(const IndexedRows& rows, const Job& job);

  Neighbors search(const IndexedRows& rows, const Data& queries, const Request& request, Job& job) const;

 private:
  std::shared_ptr<const detail::Postings> postings_;
};

/// For a few queries of dense Euclidean features. It builds nothing, and reads every row once.
struct PlainScan {
  PlainScan(const IndexedRows& rows, const Job& job);

  Neighbors search(const IndexedRows& rows, const Data& queries, const Request& request, Job& job) const;
};

}  // namespace eigenweave
