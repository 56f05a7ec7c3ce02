#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include <eigenweave/core/context.hpp>
#include <eigenweave/core/function_ref.hpp>
#include <eigenweave/core/index.hpp>
#include <eigenweave/core/ranks.hpp>
#include <eigenweave/core/report.hpp>

namespace eigenweave {

namespace detail {
class Ledger;
}

/// One part of a parallel loop.
struct Range {
  Index begin;  ///< The first item.
  Index end;    ///< One past the last item.
  int worker;  ///< The thread's number, below Job::threads(). One range has it at a time, so it can pick scratch space.

  /// How many items the range has.
  Index size() const { return end - begin; }
};

/// One call in progress: its threads, its limits and its report. A loop's body may use the const members only.
class Job {
 public:
  /// Starts a call with an empty report, and settles its thread count. It borrows the ranks.
  explicit Job(Context context = {}, const Ranks& ranks = Ranks::alone());

  /// How many threads a loop may use: at least 1.
  int threads() const { return threads_; }
  /// The processes that share the rows.
  const Ranks& ranks() const { return *ranks_; }
  /// The context's seed, for Random.
  std::uint64_t seed() const { return context_.seed; }
  /// How many eigenvalues to find for `axes` axes, with the context's spare ones.
  Index with_spares(Index axes) const { return axes + context_.spare_eigenvalues; }

  /// Runs `body` on ranges of `grain` items, which do not depend on the thread count. An exception or a stop ends the
  /// loop and reaches the caller. A loop inside a loop runs on its thread alone.
  void parallel_for(Index count, Index grain, FunctionRef<void(Range)> body) const;
  /// As parallel_for(), and reports the share done as progress. It is for the loop that is most of its stage.
  void tracked_for(Index count, Index grain, FunctionRef<void(Range)> body) const;

  /// Throws Cancelled if asked to stop, and reports progress when it is due. Serial loops call it now and then.
  void poll(std::optional<double> fraction = {}) const;

  /// Throws TooLarge unless `bytes` more fit. `what` and `remedy` complete "... needs 3 GB ...; ...".
  void require_memory(double bytes, std::string_view what, std::string_view remedy) const;
  /// Whether `bytes` more can be allocated within the memory limit.
  bool fits_in_memory(double bytes) const;

  /// Ends the running stage and starts the next. Stages of one name add up.
  void stage(std::string name);
  /// Adds a note to the report, once.
  void note(std::string message);
  /// Records how an automatic choice fell, in Report::choices.
  void chose(const std::string& what, std::string choice) { report_.choices[what] = std::move(choice); }
  /// Records a figure in Report::figures, in place of any earlier one of that name.
  void measured(const std::string& figure, std::vector<double> values) { report_.figures[figure] = std::move(values); }
  /// The report so far, for writing to.
  Report& report() { return report_; }

  /// The name of the method being fitted, for messages.
  const std::string& method() const { return report_.method; }
  /// Ends the running stage and gives the report.
  Report finish();

  /// A job of this process alone, with the same context and an empty report, for a trial or a minor part. It may be
  /// made inside a loop.
  Job aside() const;

  /// While it lives, this thread's buffers count towards the context's memory limit, and so do those of its loops.
  /// Its dense decompositions, which take no job, keep to this one's threads.
  class Accounting {
   public:
    /// Starts counting, from `held` bytes.
    explicit Accounting(const Job& job, double held = 0);
    /// Deleted, since the count belongs to one scope.
    /// @{
    Accounting(const Accounting&) = delete;
    Accounting& operator=(const Accounting&) = delete;
    /// @}
    /// Returns the thread to the limits that it had before.
    ~Accounting();

   private:
    detail::Ledger* outer_ledger_;
    int outer_threads_;
  };

 private:
  using Clock = std::chrono::steady_clock;

  void run_loop(Index count, Index grain, bool tracked, FunctionRef<void(Range)> body) const;
  double memory_left() const;

  Context context_;
  int threads_;
  const Ranks* ranks_;
  std::shared_ptr<detail::Ledger> ledger_;  // Null without a limit.
  Report report_;
  std::string stage_;
  std::thread::id caller_ = std::this_thread::get_id();
  Clock::time_point stage_start_ = Clock::now();
  mutable Clock::time_point last_progress_ = Clock::now();  // Touched by the calling thread only.
};

/// A grain that makes each range worth handing to a thread, for items of about `cost` operations.
constexpr Index grain_for(Index cost) { return 1 + (Index{1} << 16) / (cost + 1); }

}  // namespace eigenweave
