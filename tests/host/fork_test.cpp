#include <atomic>
#include <thread>

#include <eigenweave/methods/linear/pca.hpp>
#include <eigenweave/model/fit.hpp>

#include "host/child.hpp"
#include "support/catch.hpp"

TEST_CASE("a forked child fits as its parent did, and so does the parent afterwards") {
  const int threads = GENERATE(0, 1, 3);
  CAPTURE(threads);
  const ew::Array<double> values = normal_matrix(600, 300, 1);
  const Eigen::MatrixXd samples = Eigen::Map<const Eigen::MatrixXd>(values.values().data(), 600, 300);
  const auto fit = [&](int count) -> Eigen::MatrixXd {
    return ew::fit(ew::Pca{.dimensions = 20}, samples, {.threads = count}).embedding();
  };
  const Eigen::MatrixXd expected = fit(threads);
  fit(2);
  CHECK(holds_in_child([&] { return fit(threads) == expected; }));
  CHECK(fit(threads) == expected);
}

// AddressSanitizer's allocator has locks of its own, which the child would inherit.
#ifndef __SANITIZE_ADDRESS__

TEST_CASE("a fork disturbs no other thread's work, and inherits no lock from it") {
  const ew::Array<double> expected = dense_work(2);
  const auto agrees = [&] { return largest_difference(dense_work(2), expected) == 0; };
  std::atomic<bool> forking = true;
  bool undisturbed = true;
  std::thread other([&] {
    while (forking) undisturbed = agrees() && undisturbed;
  });
  for (int round = 0; round < 4; ++round) CHECK(holds_in_child(agrees));
  forking = false;
  other.join();
  CHECK(undisturbed);
}

#endif
