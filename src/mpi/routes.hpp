#pragma once

#include <numeric>
#include <type_traits>

#include <eigenweave/core/rows.hpp>
#include <eigenweave/input/data.hpp>
#include <eigenweave/mpi/communicator.hpp>
#include <eigenweave/neighbors/groups.hpp>

namespace eigenweave::mpi::detail {

using namespace eigenweave::detail;

/// The rank that each of some items goes to. Items arrive in the order of their senders, and then in their own.
class Routes {
 public:
  Routes(const Communicator& ranks, std::span<const Vertex> destinations)
      : ranks_(&ranks), items_(ranks.size(), destinations) {
    for (Index rank = 0; rank < ranks.size(); ++rank) to_each_.push_back(std::ssize(items_[rank]));
    from_each_ = ranks.counts_to_come(to_each_);
  }

  Index arrivals() const { return std::accumulate(from_each_.begin(), from_each_.end(), Index{0}); }

  /// The sender of each arrival.
  std::vector<Vertex> origins() const {
    std::vector<Vertex> senders;
    for (Vertex rank = 0; rank < ranks_->size(); ++rank) senders.resize(senders.size() + from_each_[rank], rank);
    return senders;
  }

  /// From a row for each item to a row for each arrival.
  template <class T, class Plain = std::remove_const_t<T>>
  Array<Plain> forward(View<T> by_item) const {
    const Array<Plain> packed = select_rows(View<const Plain>(by_item), items_.rows);
    Array<Plain> arrived(arrivals(), by_item.cols);
    ranks_->exchange(packed.values().data(), to_each_, arrived.values().data(), from_each_, by_item.cols * sizeof(T));
    return arrived;
  }
  /// The same for dense rows, which are of one precision on all ranks.
  Data forward(const Data& by_item) const {
    return by_item.visit_dense([&](auto view) { return Data(forward(view)); });
  }

  /// From a row for each arrival to a row for each item.
  template <class T>
  Array<T> backward(const Array<T>& by_arrival) const {
    Array<T> packed(std::ssize(items_.rows), by_arrival.cols());
    ranks_->exchange(by_arrival.values().data(), from_each_, packed.values().data(), to_each_,
                     packed.cols() * sizeof(T));
    return select_rows(std::as_const(packed).view(), inverse_of({items_.rows.begin(), items_.rows.end()}));
  }

 private:
  const Communicator* ranks_;
  Groups items_;
  std::vector<Index> to_each_;
  std::vector<Index> from_each_;
};

/// Items that are numbered rank after rank.
class Numbering {
 public:
  Numbering(const Ranks& ranks, Index own_count) : own_(ranks.own()) {
    const auto count = static_cast<double>(own_count);
    for (const double each : ranks.gather({&count, 1})) starts_.push_back(starts_.back() + static_cast<Vertex>(each));
  }

  Index total() const { return starts_.back(); }
  /// The number of this rank's first.
  Vertex first() const { return starts_[own_]; }
  Index own_count() const { return starts_[own_ + 1] - first(); }
  bool is_own(Vertex item) const { return item >= first() && item < starts_[own_ + 1]; }
  Vertex owner_of(Vertex item) const {
    return static_cast<Vertex>(std::ranges::upper_bound(starts_, item) - starts_.begin() - 1);
  }

 private:
  Index own_;
  std::vector<Vertex> starts_ = {0};
};

}  // namespace eigenweave::mpi::detail
