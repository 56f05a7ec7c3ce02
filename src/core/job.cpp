#include <eigenweave/core/job.hpp>

#include <algorithm>
#include <atomic>
#include <exception>

#include <eigenweave/core/error.hpp>

#include "system/memory.hpp"
#include "system/os.hpp"
#include "system/threads.hpp"

namespace eigenweave {
namespace {

constexpr std::chrono::milliseconds progress_interval{100};
constexpr double too_small_to_ask_the_system = 16e6;

}  // namespace

Job::Job(Context context, const Ranks& ranks)
    : context_(std::move(context)),
      threads_(context_.threads == 0 ? detail::default_threads() : context_.threads),
      ranks_(&ranks) {
  if (threads_ < 1 || threads_ > detail::most_threads) {
    refuse("threads is ", threads_, "; give 1 to ", detail::most_threads, ", or 0 for every core");
  }
  context_.threads = threads_;  // For the jobs aside.
  if (context_.spare_eigenvalues < 0) refuse("spare_eigenvalues is ", context_.spare_eigenvalues, "; give 0 or more");
  if (context_.memory_limit) ledger_ = std::make_shared<detail::Ledger>(static_cast<double>(*context_.memory_limit));
}

Job::Accounting::Accounting(const Job& job, double held)
    : outer_ledger_(detail::Ledger::current()), outer_threads_(detail::current_threads()) {
  if (job.ledger_ && held > 0) job.ledger_->charge(static_cast<std::size_t>(held));
  if (job.ledger_) detail::Ledger::current() = job.ledger_.get();
  detail::current_threads() = job.threads_;
}

Job::Accounting::~Accounting() {
  detail::Ledger::current() = outer_ledger_;
  detail::current_threads() = outer_threads_;
}

Job Job::aside() const {
  Job job(context_);
  job.context_.spare_eigenvalues = 0;
  job.caller_ = caller_;
  job.stage_ = stage_;
  job.ledger_ = ledger_;
  job.report_.method = report_.method;
  return job;
}

void Job::parallel_for(Index count, Index grain, FunctionRef<void(Range)> body) const {
  run_loop(count, grain, false, body);
}

void Job::tracked_for(Index count, Index grain, FunctionRef<void(Range)> body) const {
  run_loop(count, grain, !detail::on_team(), body);
}

void Job::run_loop(Index count, Index grain, bool tracked, FunctionRef<void(Range)> body) const {
  std::atomic<Index> next = 0;
  const auto run_range = [&](int worker) {
    const Index begin = next.fetch_add(grain);
    if (begin >= count) return false;
    poll(tracked ? std::optional(static_cast<double>(begin) / static_cast<double>(count)) : std::nullopt);
    body({begin, std::min(begin + grain, count), worker});
    return true;
  };
  if (count <= grain || threads_ == 1 || detail::on_team()) {
    while (run_range(0)) continue;
    return;
  }
  std::exception_ptr failure;
  std::atomic_flag failed;
  detail::Ledger* const ledger = detail::Ledger::current();
  detail::run_team(threads_, [&](int worker) {
    detail::Ledger* const outer = std::exchange(detail::Ledger::current(), ledger);
    try {
      while (run_range(worker)) continue;
    } catch (...) {
      next = count;
      if (!failed.test_and_set()) failure = std::current_exception();
    }
    detail::Ledger::current() = outer;
  });
  if (failure) std::rethrow_exception(failure);
}

void Job::poll(std::optional<double> fraction) const {
  if (context_.stop.stop_requested()) throw Cancelled();
  if (!context_.progress || std::this_thread::get_id() != caller_) return;
  // Work nested in a tracked loop waits longer, so that the loop's own fraction gets there first.
  if (Clock::now() - last_progress_ < (fraction ? 1 : 3) * progress_interval) return;
  last_progress_ = Clock::now();
  context_.progress({stage_, fraction});
}

double Job::memory_left() const { return ledger_ ? ledger_->left() : os::memory_left(); }

bool Job::fits_in_memory(double bytes) const {
  return (!context_.memory_limit && bytes < too_small_to_ask_the_system) || bytes <= memory_left();
}

void Job::require_memory(double bytes, std::string_view what, std::string_view remedy) const {
  if (fits_in_memory(bytes)) return;
  throw TooLarge(text(what, " needs ", detail::describe_bytes(bytes), " of memory, and the limit leaves ",
                      detail::describe_bytes(memory_left()), "; ", remedy));
}

void Job::stage(std::string name) {
  const Clock::time_point now = Clock::now();
  if (!stage_.empty()) {
    auto& stages = report_.stages;
    auto entry =
        std::find_if(stages.begin(), stages.end(), [&](const StageTime& time) { return time.stage == stage_; });
    if (entry == stages.end()) entry = stages.insert(entry, {.stage = stage_});
    entry->seconds += std::chrono::duration<double>(now - stage_start_).count();
  }
  stage_ = std::move(name);
  stage_start_ = now;
  if (stage_.empty()) return;
  if (context_.progress && std::this_thread::get_id() == caller_) context_.progress({stage_, std::nullopt});
  poll();
}

void Job::note(std::string message) {
  auto& notes = report_.notes;
  if (std::find(notes.begin(), notes.end(), message) == notes.end()) notes.push_back(std::move(message));
}

Report Job::finish() {
  stage({});
  return report_;
}

}  // namespace eigenweave
