#include "system/threads.hpp"

#ifdef _OPENMP
#include <omp.h>
#endif

namespace eigenweave::detail {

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

}  // namespace eigenweave::detail
