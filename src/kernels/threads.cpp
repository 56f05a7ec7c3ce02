#include "kernels/threads.hpp"

#ifdef _OPENMP
#include <omp.h>
#endif
#ifdef __linux__
#include <sched.h>
#endif

namespace eigenweave::kernels {

#ifdef _OPENMP

int default_threads() { return omp_get_max_threads(); }

void run_team(int threads, FunctionRef<void(int)> work) {
#pragma omp parallel num_threads(threads) default(none) shared(work)
  work(omp_get_thread_num());
}

bool on_team() { return omp_get_level() > 0; }

#else

int default_threads() { return 1; }
void run_team(int /*threads*/, FunctionRef<void(int)> work) { work(0); }
bool on_team() { return false; }

#endif

#ifdef __linux__

int current_core() { return sched_getcpu(); }

bool leave_core(int core) {
  cpu_set_t allowed;
  if (core < 0 || core != current_core() || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return false;
  cpu_set_t others = allowed;
  CPU_CLR(core, &others);
  return sched_setaffinity(0, sizeof others, &others) == 0 && sched_setaffinity(0, sizeof allowed, &allowed) == 0;
}

#else

int current_core() { return 0; }
bool leave_core(int /*core*/) { return false; }

#endif

}  // namespace eigenweave::kernels
