#include <eigenweave/mpi/communicator.hpp>

#include <array>
#include <bit>
#include <limits>
#include <new>
#include <string>
#include <thread>

#include <eigenweave/core/error.hpp>
#include <eigenweave/core/random.hpp>

#include "mpi/routes.hpp"

namespace eigenweave::mpi::detail {
namespace {

// What the ranks are about to do. A sum goes by its length.
enum Step : Index { meeting = -1, gathering = -2, counting = -3, exchanging = -4, comparing = -5, ending = -6 };

int as_count(Index count) {
  if (count <= std::numeric_limits<int>::max()) return static_cast<int>(count);
  throw TooLarge(text("one message would hold ", count, " items, which is more than MPI can count; use more ranks"));
}

struct Runs {
  std::vector<int> counts;
  std::vector<int> starts = {0};

  explicit Runs(std::span<const Index> lengths) {
    for (const Index length : lengths) {
      counts.push_back(as_count(length));
      starts.push_back(as_count(starts.back() + length));
    }
  }
};

}  // namespace

// It is no std::exception, so that no handler in the stages takes another rank's failure for its own.
struct Communicator::Failure {
  enum class Kind : char { invalid_input, too_large, no_convergence, cancelled, other };

  Kind kind;
  std::string message;

  static Failure of(const std::exception& error, Index rank) {
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
      return {Kind::other, text("rank ", rank, " is out of memory; use more machines")};
    if (dynamic_cast<const TooLarge*>(&error) != nullptr) return {Kind::too_large, error.what()};
    if (dynamic_cast<const InvalidInput*>(&error) != nullptr) return {Kind::invalid_input, error.what()};
    if (dynamic_cast<const NoConvergence*>(&error) != nullptr) return {Kind::no_convergence, error.what()};
    return {dynamic_cast<const Cancelled*>(&error) != nullptr ? Kind::cancelled : Kind::other, error.what()};
  }

  [[noreturn]] void raise() const {
    if (kind == Kind::invalid_input) throw InvalidInput(message);
    if (kind == Kind::too_large) throw TooLarge(message);
    if (kind == Kind::no_convergence) throw NoConvergence(message);
    if (kind == Kind::cancelled) throw Cancelled();
    throw Error(message);
  }
};

Communicator::Communicator(MPI_Comm given) {
  int started = 0;
  MPI_Initialized(&started);
  if (started == 0 || given == MPI_COMM_NULL) refuse("the communicator is not ready; call MPI_Init before the fit");
  MPI_Comm_dup(given, &handle_);
  MPI_Comm_set_errhandler(handle_, MPI_ERRORS_ARE_FATAL);  // No call can be made good once one is lost.
  MPI_Comm_size(handle_, &size_);
  MPI_Comm_rank(handle_, &own_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(handle_, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &on_this_machine_);
  MPI_Comm_free(&machine);
}

Communicator::~Communicator() { MPI_Comm_free(&handle_); }

// Ranks that are not bound to cores would otherwise each take all of them.
int Communicator::threads_for(int asked) const {
  const int cores = static_cast<int>(std::thread::hardware_concurrency()) / on_this_machine_;
  return asked != 0 ? asked : std::clamp(cores, 1, Job().threads());
}

void Communicator::roll_call(Index step, const Failure* own_failure) const {
  std::array<std::int64_t, 3> least{own_failure != nullptr ? own_ : size_, step, -step};
  MPI_Allreduce(MPI_IN_PLACE, least.data(), least.size(), MPI_INT64_T, MPI_MIN, handle_);
  const auto failed = static_cast<int>(least[0]);
  if (failed == size_ && least[1] == -least[2]) return;
  if (failed == size_) {
    throw Failure{Failure::Kind::other,
                  "the ranks fell out of step; give them all the same method and options, on one kind of processor"};
  }
  std::string words = failed == own_ ? static_cast<char>(own_failure->kind) + own_failure->message : "";
  auto length = static_cast<int>(words.size());
  MPI_Bcast(&length, 1, MPI_INT, failed, handle_);
  words.resize(length);
  MPI_Bcast(words.data(), length, MPI_CHAR, failed, handle_);
  throw Failure{static_cast<Failure::Kind>(words.front()), words.substr(1)};
}

void Communicator::meet() const { roll_call(meeting); }

void Communicator::together(FunctionRef<void()> work) const {
  try {
    try {
      work();
    } catch (const std::exception& error) {
      const Failure failure = Failure::of(error, own_);
      roll_call(ending, &failure);
    }
    roll_call(ending);
  } catch (const Failure& failure) {
    failure.raise();
  }
}

// MPI_Allreduce need not round alike on every rank, and the stages branch on these sums.
void Communicator::add_up(std::span<double> values) const {
  const int count = as_count(std::ssize(values));
  roll_call(count);
  MPI_Reduce(own_ == 0 ? MPI_IN_PLACE : values.data(), values.data(), count, MPI_DOUBLE, MPI_SUM, 0, handle_);
  MPI_Bcast(values.data(), count, MPI_DOUBLE, 0, handle_);
  if (size_ > 1) count_as_sent(static_cast<double>(values.size_bytes()));
}

std::vector<double> Communicator::gather(std::span<const double> values) const {
  const Runs runs(counts_to_come(std::vector<Index>(size_, std::ssize(values))));
  std::vector<double> all(runs.starts.back());
  roll_call(gathering);
  MPI_Allgatherv(values.data(), runs.counts[own_], MPI_DOUBLE, all.data(), runs.counts.data(), runs.starts.data(),
                 MPI_DOUBLE, handle_);
  count_as_sent(static_cast<double>(values.size_bytes()) * (size_ - 1));
  return all;
}

std::vector<double> Communicator::bring_equals_together(std::vector<double> values) const {
  std::vector<Vertex> destinations;
  for (const double value : values) {
    // Adding zero turns a negative zero into the other.
    destinations.push_back(static_cast<Vertex>(scramble(std::bit_cast<std::uint64_t>(value + 0.0)) % size_));
  }
  const Array<double> arrived = Routes(*this, destinations).forward(as_column(values));
  return {arrived.values().begin(), arrived.values().end()};
}

std::vector<Vertex> Communicator::holders_of_least(std::span<const double> values) const {
  struct Held {
    double value;
    int rank;
  };
  std::vector<Held> least;
  for (const double value : values) least.push_back({value, own_});
  const int count = as_count(std::ssize(least));
  roll_call(comparing);
  MPI_Allreduce(MPI_IN_PLACE, least.data(), count, MPI_DOUBLE_INT, MPI_MINLOC, handle_);
  count_as_sent(static_cast<double>(values.size() * sizeof(Held)));
  std::vector<Vertex> holders;
  for (const Held& held : least) holders.push_back(held.rank);
  return holders;
}

std::vector<Index> Communicator::counts_to_come(std::span<const Index> to_each) const {
  std::vector<Index> from_each(size_);
  roll_call(counting);
  MPI_Alltoall(to_each.data(), 1, MPI_INT64_T, from_each.data(), 1, MPI_INT64_T, handle_);
  return from_each;
}

void Communicator::exchange(const void* out, std::span<const Index> to_each, void* in, std::span<const Index> from_each,
                            Index item_bytes) const {
  const Runs sent(to_each);
  const Runs received(from_each);
  const int bytes = as_count(item_bytes);
  roll_call(exchanging);
  MPI_Datatype item = MPI_DATATYPE_NULL;
  MPI_Type_contiguous(bytes, MPI_BYTE, &item);
  MPI_Type_commit(&item);
  MPI_Alltoallv(out, sent.counts.data(), sent.starts.data(), item, in, received.counts.data(), received.starts.data(),
                item, handle_);
  MPI_Type_free(&item);
  count_as_sent(static_cast<double>(sent.starts.back() - sent.counts[own_]) * bytes);
}

}  // namespace eigenweave::mpi::detail
