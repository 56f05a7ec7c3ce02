// Finds BLAS and governs it. It is loaded on first use and not linked, because OpenBLAS maps its buffers as it loads,
// and retries a failed mapping without end: under `ulimit -v`, a program that links it may never reach main.

#include "kernels/blas_library.hpp"

#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <optional>
#include <thread>

#include "system/threads.hpp"

namespace eigenweave::lapack {
namespace {

constexpr std::string_view file_of_the_build = EIGENWEAVE_LAPACK_FILE;

// OpenBLAS maps 128 MiB for each of its threads and each caller, and a thread needs a stack.
bool has_room_for(double buffers) { return os::address_space_left() >= buffers * 150e6; }

// The program's own comes first: a second one would bind to its names, and their integers may differ in width.
std::optional<os::Library> load() {
  if (os::Library program = os::Library::of_the_program(); program.find<void>("dgemm_") != nullptr) return program;
  if (!has_room_for(std::thread::hardware_concurrency() + 2.0)) return {};  // With its code, and our first call.
  const std::filesystem::path file = file_of_the_build;
  const os::Library library(file.string());
  return library ? library : os::Library(file.filename().string());
}

// A number that a library may have.
struct Setting {
  int (*get)() = nullptr;
  void (*set)(int) = nullptr;

  int exchange(int value) const {
    const int before = get != nullptr && set != nullptr ? get() : value;
    if (before != value) set(value);
    return before;
  }
};

struct Blas {
  explicit Blas(os::Library loaded) : library(std::move(loaded)) {
    constexpr int built_on_openmp = 2;
    const auto kind = library.find<int()>("openblas_get_parallel");
    if (kind == nullptr) {
      pool_size = setting_in(library, "MKL_Get_Max_Threads", "MKL_Set_Num_Threads");
    } else if (kind() != built_on_openmp) {
      pool_size = setting_in(library, "openblas_get_num_threads", "openblas_set_num_threads");
    }
    // Its OpenMP need not be ours. The loader gave it the program's, or else its own.
    const os::Library program = os::Library::of_the_program();
    const os::Library& openmp = program.find<void>("omp_get_max_threads") != nullptr ? program : library;
    team_size = setting_in(openmp, "omp_get_max_threads", "omp_set_num_threads");
    may_shrink_team = setting_in(openmp, "omp_get_dynamic", "omp_set_dynamic");
    pause_openmp = openmp.find<int(int)>("omp_pause_resource_all");
  }

  static Setting setting_in(const os::Library& owner, const char* getter, const char* setter) {
    return {owner.find<int()>(getter), owner.find<void(int)>(setter)};
  }

  os::Library library;
  Setting pool_size;        // Of the process.
  Setting team_size;        // Of the calling thread.
  Setting may_shrink_team;  // Of the calling thread.
  int (*pause_openmp)(int) = nullptr;
};

// Every build of OpenBLAS keeps one count for the process, and frees buffers that are in use when that changes or the
// process forks. So calls overlap only if they ask for the same count, and a fork waits for them.
class Gate {
 public:
  // Null if BLAS must not be used. Otherwise `leave` must follow.
  const Blas* enter(int threads);
  void leave();

 private:
  void close_for_fork();
  void wait_until_empty(std::unique_lock<std::mutex>& lock) {
    emptied_.wait(lock, [this] { return inside_ == 0; });
  }

  std::mutex queue_;  // Held while waiting, so that later calls cannot overtake.
  std::mutex state_;
  std::condition_variable emptied_;
  std::optional<Blas> blas_;
  int inside_ = 0;
  int threads_ = 0;
  int outer_pool_size_ = 0;
};

// Never destroyed, since a fork or another thread's call may come during exit.
Gate& gate() {
  static Gate& only = *new Gate;
  return only;
}

const Blas* Gate::enter(int threads) {
  const std::lock_guard in_front(queue_);
  std::unique_lock lock(state_);
  if (!blas_) {
    const std::optional<os::Library> library = load();
    if (!library) return nullptr;
    blas_.emplace(*library);
    // After the library's own handler, so as to run before it.
    os::around_fork([] { gate().close_for_fork(); }, [] { gate().queue_.unlock(); });
  }
  if (threads != threads_) wait_until_empty(lock);
  if (!has_room_for((threads + 1.0) * (inside_ + 1))) return nullptr;
  if (inside_++ == 0) outer_pool_size_ = blas_->pool_size.exchange(threads);
  threads_ = threads;
  return &*blas_;
}

void Gate::leave() {
  const std::lock_guard lock(state_);
  if (--inside_ > 0) return;
  blas_->pool_size.exchange(outer_pool_size_);
  emptied_.notify_one();
}

void Gate::close_for_fork() {
  constexpr int softly = 1;
  queue_.lock();
  std::unique_lock lock(state_);
  wait_until_empty(lock);
  if (blas_->pause_openmp != nullptr) blas_->pause_openmp(softly);  // As system/threads.cpp does for ours.
}

}  // namespace

bool with_library(int threads, FunctionRef<bool(const os::Library&)> use) {
  if (file_of_the_build.empty() || detail::on_team()) return false;
  // OpenBLAS's threads wait for each other, so it must get as many as it is told of.
  threads = detail::threads_at_hand(threads);
  const Blas* const blas = gate().enter(threads);
  if (blas == nullptr) return false;
  const int outer_team_size = blas->team_size.exchange(threads);
  const int outer_may_shrink = blas->may_shrink_team.exchange(0);
  const bool answer = use(blas->library);
  blas->may_shrink_team.exchange(outer_may_shrink);
  blas->team_size.exchange(outer_team_size);
  gate().leave();
  return answer;
}

}  // namespace eigenweave::lapack
