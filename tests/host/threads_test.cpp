#include <future>

#ifdef _OPENMP
#include <omp.h>
#endif

#include "host/child.hpp"
#include "kernels/lapack.hpp"
#include "support/catch.hpp"

TEST_CASE("a job of one thread starts no other, not even in BLAS") {
  CHECK(holds_in_child([] {
    // A BLAS with its own pool starts that however few threads it is to use.
    const ew::Job alone({.threads = 1});
    const ew::Job::Accounting accounting(alone);
    ew::lapack::decompose_symmetric(identity_matrix(1), true);
    const std::ptrdiff_t before = running_threads();
    dense_work(1);
    return running_threads() == before;
  }));
}

TEST_CASE("calls with different thread counts can run side by side") {
  const auto repeats = [](int threads, const ew::Array<double>& expected) {
    for (int round = 0; round < 3; ++round) {
      if (largest_difference(dense_work(threads), expected) != 0) return false;
    }
    return true;
  };
  std::vector<std::future<bool>> calls;
  const std::array expected{dense_work(1), dense_work(2)};
  for (const int threads : {1, 1, 2, 2}) {
    calls.push_back(std::async(std::launch::async, repeats, threads, expected.at(threads - 1)));
  }
  for (auto& call : calls) CHECK(call.get());
}

TEST_CASE("LAPACK is used if the build found one") {
  CHECK(ew::lapack::decompose_symmetric(identity_matrix(3), true).has_value() == EIGENWEAVE_HAS_LAPACK);
}

#ifdef _OPENMP

TEST_CASE("the program's OpenMP count changes no bit, and is left as it was") {
  const int threads = GENERATE(1, 2);
  const int usual = omp_get_max_threads();
  const ew::Array<double> expected = dense_work(threads);
  for (const int count : {1, 3}) {
    omp_set_num_threads(count);
    CHECK(largest_difference(dense_work(threads), expected) == 0);
    CHECK(omp_get_max_threads() == count);
  }
  omp_set_num_threads(usual);
}

TEST_CASE("the program's own parallel region changes no bit") {
  const int team = GENERATE(1, 2);
  std::array<ew::Array<double>, 2> results;
#pragma omp parallel for num_threads(team)
  for (int i = 0; i < 2; ++i) results.at(i) = dense_work(1);
  for (const ew::Array<double>& result : results) CHECK(largest_difference(result, dense_work(1)) == 0);
}

#endif
