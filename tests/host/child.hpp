#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

#include "support/matrices.hpp"

/// Whether `check` holds in a forked child. One that hangs is ended, and counts as failed.
template <class Check>
bool holds_in_child(const Check& check) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    try {
      _exit(check() ? 0 : 1);
    } catch (...) {
      _exit(2);
    }
  }
  int status = 1;
  return waitpid(child, &status, 0) == child && status == 0;
}

inline std::ptrdiff_t running_threads() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

/// Goes through our own loops, a BLAS product and a LAPACK decomposition, each large enough for several threads.
inline ew::Array<double> dense_work(int threads) {
  const ew::Job job({.threads = threads});
  const ew::Job::Accounting accounting(job);
  const ew::Array<double> samples = normal_matrix(600, 300, 1);
  const ew::Spectrum spectrum = ew::decompose_symmetric(ew::gram(samples, job));
  return ew::product(samples, spectrum.vectors.view().middle_cols(0, 20), job);
}
