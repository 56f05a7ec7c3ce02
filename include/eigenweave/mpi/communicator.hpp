#pragma once

#include <mpi.h>

#include <span>
#include <vector>

#include <eigenweave/core/error.hpp>
#include <eigenweave/core/function_ref.hpp>
#include <eigenweave/core/ranks.hpp>

namespace eigenweave::mpi::detail {

/// The ranks of an MPI communicator. Each call starts with a roll call, at which a rank that has failed says so. So an
/// exception on one rank ends the work of all, and none waits for ever.
class Communicator final : public Ranks {
 public:
  /// Works on a duplicate, so that no message of the caller's is disturbed.
  explicit Communicator(MPI_Comm given);
  Communicator(const Communicator&) = delete;
  Communicator& operator=(const Communicator&) = delete;
  ~Communicator() override;

  MPI_Comm handle() const { return handle_; }
  Index size() const override { return size_; }
  Index own() const override { return own_; }
  /// The threads that were asked for or, for 0, this rank's part of its machine's cores.
  int threads_for(int asked) const;

  void add_up(std::span<double> values) const override;
  std::vector<double> gather(std::span<const double> values) const override;
  std::vector<double> bring_equals_together(std::vector<double> values) const override;

  /// For each place, the first rank that has the least value there.
  std::vector<Vertex> holders_of_least(std::span<const double> values) const;

  /// How many items come from each rank, given how many go to each.
  std::vector<Index> counts_to_come(std::span<const Index> to_each) const;
  /// Sends and receives runs of items, which lie in the order of the ranks.
  void exchange(const void* out, std::span<const Index> to_each, void* in, std::span<const Index> from_each,
                Index item_bytes) const;

  /// Does the work on every rank. If it throws on any, all throw the error of the first such rank.
  void together(FunctionRef<void()> work) const;
  /// A roll call alone. It must come before a library's own collective calls.
  void meet() const;

  /// What this rank has handed to others so far.
  double bytes_sent() const { return bytes_sent_; }
  void count_as_sent(double bytes) const { bytes_sent_ += bytes; }

 private:
  struct Failure;

  void roll_call(Index step, const Failure* own_failure = nullptr) const;

  MPI_Comm handle_ = MPI_COMM_NULL;
  int size_ = 1;
  int own_ = 0;
  int on_this_machine_ = 1;
  mutable double bytes_sent_ = 0;
};

/// Stages number a row among this rank's, and the user among all.
template <class Work>
auto numbering_rows_from(Index first, const Work& work) {
  try {
    return work();
  } catch (const InvalidRow& error) {
    throw InvalidRow(first + error.row(), error.fault());
  }
}

}  // namespace eigenweave::mpi::detail
