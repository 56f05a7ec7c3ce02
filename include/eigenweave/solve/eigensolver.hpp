#pragma once

// `solve(problem, wanted, job)`, the one generalized symmetric eigensolver, for each problem of problems.hpp. It picks
// its own strategy, finds every copy of a repeated eigenvalue, and checks true residuals. It returns min(count, size)
// pairs, where the size leaves out known null vectors. It throws NoConvergence only after every strategy that applies
// has failed.

#include <eigenweave/solve/dense_problems.hpp>
#include <eigenweave/solve/sparse_problems.hpp>
