#include "system/threads.hpp"

#include <algorithm>
#include <cmath>

#ifdef _OPENMP
#include <omp.h>
#endif

#include "system/os.hpp"

namespace eigenweave::detail {

int& current_threads() {
  thread_local int threads = 0;
  return threads;
}

#ifdef _OPENMP

namespace {

constexpr double address_space_of_a_thread = 80e6;  // Its stack and its allocator's arena.

thread_local bool is_on_team = false;

// A child inherits libgomp's list of idle threads but not the threads, and would wait for them for ever (GCC bug
// 60035). So they are dismissed before a fork, and each process starts new ones when it needs them.
[[maybe_unused]] const bool survives_fork = [] {
  os::around_fork([] { omp_pause_resource_all(omp_pause_soft); });
  return true;
}();

}  // namespace

int default_threads() {
  static const double quota = std::ceil(os::processor_quota());
  const double with_room = 1 + os::address_space_left() / (2 * address_space_of_a_thread);  // Half is left for data.
  return static_cast<int>(std::min({static_cast<double>(omp_get_max_threads()), quota, with_room}));
}

void run_team(int threads, FunctionRef<void(int)> work) {
#pragma omp parallel num_threads(threads) default(none) shared(work)
  {
    is_on_team = true;
    work(omp_get_thread_num());
    is_on_team = false;
  }
}

bool on_team() { return is_on_team; }

int threads_at_hand(int threads) {
  if (omp_in_parallel() != 0 || omp_get_max_active_levels() == 0) return 1;
  return std::min({threads, omp_get_num_procs(), omp_get_thread_limit()});
}

#else

int default_threads() { return 1; }
void run_team(int /*threads*/, FunctionRef<void(int)> work) { work(0); }
bool on_team() { return false; }
int threads_at_hand(int threads) { return threads; }

#endif

}  // namespace eigenweave::detail
