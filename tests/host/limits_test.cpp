#include <sys/resource.h>

#include <thread>

#include "host/child.hpp"
#include "kernels/lapack.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "system/control_groups.hpp"
#include "system/os.hpp"

namespace {

ew::os::ControlGroups groups_in(const Scratch& scratch, std::string_view membership) {
  return {.membership = scratch.write("membership", membership), .mount = scratch.folder()};
}

}  // namespace

TEST_CASE("a container's limits are the least of its group's and its ancestors'") {
  const Scratch scratch;
  scratch.write("pod/cpu.max", "150000 100000\n");
  scratch.write("pod/memory.max", "max\n");
  scratch.write("pod/app/cpu.max", "max 100000\n");
  scratch.write("pod/app/memory.max", "5000000\n");
  scratch.write("other/cpu.max", "10000 100000\n");
  CHECK(groups_in(scratch, "0::/pod/app\n").processor_quota() == 1.5);
  CHECK(groups_in(scratch, "0::/pod/app\n").memory_limit() == 5e6);
  CHECK(groups_in(scratch, "0::/\n").processor_quota() == ew::os::unlimited);
}

TEST_CASE("in the older control groups each limit has its own tree") {
  const Scratch scratch;
  for (const auto& [group, quota] : {std::pair{"cpu/", "-1"}, {"cpu/app/", "150000"}, {"cpu/other/", "1000"}}) {
    scratch.write(ew::text(group, "cpu.cfs_quota_us"), quota);
    scratch.write(ew::text(group, "cpu.cfs_period_us"), "50000");
  }
  scratch.write("memory/memory.limit_in_bytes", "7000000");
  const auto groups = groups_in(scratch, "4:memory:/unseen\n3:cpuset:/other\n2:cpu,cpuacct:/app\n0::/\n");
  CHECK(groups.processor_quota() == 3);
  CHECK(groups.memory_limit() == 7e6);
}

// AddressSanitizer cannot work under such a limit.
#ifndef __SANITIZE_ADDRESS__

static bool leave_address_space(rlim_t bytes) {
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  bytes += pages * sysconf(_SC_PAGESIZE);
  const rlimit limit{bytes, bytes};
  return setrlimit(RLIMIT_AS, &limit) == 0;
}

TEST_CASE("dense work needs no BLAS where the address space has no room for its buffers") {
  const ew::Array<double> samples = normal_matrix(600, 300, 1);
  const auto work = [&] { return ew::symmetric_eigenvalues(ew::gram(samples, ew::Job())); };
  const std::vector<double> expected = work();
  CHECK(holds_in_child([&] {
    return leave_address_space(60'000'000) && largest_difference(work(), expected) < 1e-9 &&
           !ew::lapack::decompose_symmetric(identity_matrix(3), true);
  }));
}

#if EIGENWEAVE_HAS_LAPACK
TEST_CASE("a product is whole even if BLAS loses its room between two of its steps") {
  CHECK(holds_in_child([] {
    const ew::Array<float> ones(1024, 19'500, 1);
    ew::Array<float> sums(1024, 1024, 0);
    const auto let_progress_fall_due = [] { std::this_thread::sleep_for(std::chrono::milliseconds(310)); };
    int steps = 0;
    const ew::Job job({.threads = 1, .progress = [&](const ew::Progress& /*progress*/) {
                         if (++steps == 1) let_progress_fall_due();
                         if (steps == 2) leave_address_space(60'000'000);
                       }});
    let_progress_fall_due();
    ew::multiply_add(1.0F, ones, ones.view().transposed(), sums, job);
    return steps >= 2 && std::ranges::all_of(sums.values(), [](float sum) { return sum == 19'500; });
  }));
}
#endif

#endif
