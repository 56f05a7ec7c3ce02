#include "mpi/slepc.hpp"

#include <slepceps.h>

#include <array>
#include <exception>
#include <limits>

#include <eigenweave/algebra/dense.hpp>

#include "kernels/blas_library.hpp"

namespace eigenweave::mpi::detail {
namespace {

static_assert(std::is_same_v<PetscScalar, double>, "PETSc must be built for real numbers in double");

constexpr PetscInt most_restarts = 2000;

// PETSc has printed the cause by now.
void must(PetscErrorCode code) {
  if (code != 0) MPI_Abort(MPI_COMM_WORLD, 1);
}

template <class Handle, PetscErrorCode (*Destroy)(Handle*)>
struct Owned {
  Handle handle = nullptr;

  Owned() = default;
  Owned(Owned&& other) noexcept : handle(std::exchange(other.handle, nullptr)) {}
  ~Owned() { Destroy(&handle); }
  operator Handle() const { return handle; }
};
using OwnedMat = Owned<Mat, MatDestroy>;
using OwnedVec = Owned<Vec, VecDestroy>;

class Libraries {
 public:
  explicit Libraries(MPI_Comm ranks) {
    PetscBool has_petsc = PETSC_FALSE;
    must(PetscInitialized(&has_petsc));
    must(SlepcInitialized(&were_running_));
    if (were_running_ == PETSC_TRUE) return;
    if (has_petsc == PETSC_FALSE) {
      PETSC_COMM_WORLD = ranks;
      must(PetscOptionsSetValue(nullptr, "-no_signal_handler", nullptr));
      must(PetscOptionsSetValue(nullptr, "-skip_petscrc", nullptr));
    }
    must(SlepcInitializeNoArguments());
  }
  Libraries(const Libraries&) = delete;
  Libraries& operator=(const Libraries&) = delete;
  ~Libraries() {
    if (were_running_ == PETSC_FALSE) must(SlepcFinalize());
  }

 private:
  PetscBool were_running_ = PETSC_FALSE;
};

// PETSc borrows a rank's rows as two blocks: their entries in its own columns, and the rest.
struct Block {
  Buffer<PetscInt> starts = {0};
  Buffer<PetscInt> columns;
  Buffer<double> values;

  Block(const Sparse& share, const Halo& halo, bool of_ghosts) {
    const Index own = halo.own_vertices();
    const auto belongs = [&](Vertex column) { return (column >= own) == of_ghosts; };
    const Index entries = std::count_if(share.columns.begin(), share.columns.begin() + share.starts[own], belongs);
    if (entries > std::numeric_limits<PetscInt>::max())
      throw TooLarge("a rank has more edges than PETSc can count; use more ranks");
    columns.reserve(entries + 1);
    values.reserve(entries + 1);
    for (Index row = 0; row < own; ++row) {
      for (Index at = share.starts[row]; at < share.starts[row + 1]; ++at) {
        if (!belongs(share.columns[at])) continue;
        columns.push_back(of_ghosts ? halo.ghosts()[share.columns[at] - own] : share.columns[at]);
        values.push_back(share.values[at]);
      }
      starts.push_back(static_cast<PetscInt>(columns.size()));
    }
  }
};

void write(ConstView column, Vec vector) {
  double* entries = nullptr;
  must(VecGetArrayWrite(vector, &entries));
  copy(column.transposed(), View<double>{entries, 1, column.rows});
  must(VecRestoreArrayWrite(vector, &entries));
}

void read(Vec vector, View<double> column) {
  const double* entries = nullptr;
  must(VecGetArrayRead(vector, &entries));
  copy(ConstView{entries, 1, column.rows}, column.transposed());
  must(VecRestoreArrayRead(vector, &entries));
}

}  // namespace

struct SpreadMatrix::State {
  const Halo& halo;
  const Job& job;
  Block inner;
  Block outer;
  std::optional<Libraries> libraries = {};
  OwnedMat matrix = {};
  Index products = 0;

  OwnedVec vector() const {
    OwnedVec made;
    must(MatCreateVecs(matrix, &made.handle, nullptr));
    return made;
  }

  void multiply(Vec in, Vec out) {
    must(MatMult(matrix, in, out));
    ++products;
    halo.ranks().count_as_sent(static_cast<double>(halo.exports() * sizeof(double)));
  }

  // One call of the solver, and what it calls back. No exception may pass through it.
  struct Run {
    State& state;
    std::span<const Step> polynomial;
    std::array<OwnedVec, 2> spare;
    std::exception_ptr interruption = {};

    static PetscErrorCode filter(Mat shell, Vec in, Vec out) {
      Run* run = nullptr;
      must(MatShellGetContext(shell, &run));
      const bool is_even = run->polynomial.size() % 2 == 0;  // The last step must land in `out`.
      Vec current = is_even ? out : run->spare[0].handle;
      Vec previous = is_even ? run->spare[0].handle : out;
      must(VecCopy(in, current));
      must(VecSet(previous, 0));
      for (const Step& step : run->polynomial) {
        run->state.multiply(current, run->spare[1]);
        must(VecAXPBYPCZ(previous, step.of_product, step.of_current, step.of_previous, run->spare[1], current));
        std::swap(current, previous);
      }
      return 0;
    }

    static PetscErrorCode is_done(EPS solver, PetscInt restarts, PetscInt most, PetscInt converged, PetscInt wanted,
                                  EPSConvergedReason* reason, void* context) {
      Run& run = *static_cast<Run*>(context);
      try {
        run.state.job.poll();
      } catch (...) {
        run.interruption = std::current_exception();
      }
      must(EPSStoppingBasic(solver, restarts, most, converged, wanted, reason, nullptr));
      if (!run.state.halo.ranks().all(!run.interruption)) *reason = EPS_CONVERGED_USER;
      return 0;
    }
  };
};

SpreadMatrix::SpreadMatrix(Sparse share, const Halo& halo, const Job& job)
    : state_(new State{halo, job, Block(share, halo, false), Block(share, halo, true)}) {
  share = {};
  auto& [inner_starts, inner_columns, inner_values] = state_->inner;
  auto& [outer_starts, outer_columns, outer_values] = state_->outer;
  const auto own = static_cast<PetscInt>(halo.own_vertices());
  halo.ranks().meet();
  state_->libraries.emplace(halo.ranks().handle());
  must(MatCreateMPIAIJWithSplitArrays(
      halo.ranks().handle(), own, own, PETSC_DETERMINE, PETSC_DETERMINE, inner_starts.data(), inner_columns.data(),
      inner_values.data(), outer_starts.data(), outer_columns.data(), outer_values.data(), &state_->matrix.handle));
}

SpreadMatrix::~SpreadMatrix() = default;

Index SpreadMatrix::products() const { return state_->products; }

void SpreadMatrix::multiply(ConstView in, View<double> out) const {
  state_->halo.ranks().meet();
  const OwnedVec from = state_->vector();
  const OwnedVec to = state_->vector();
  for (Index j = 0; j < in.cols; ++j) {
    write(in.middle_cols(j, 1), from);
    state_->multiply(from, to);
    read(to, out.middle_cols(j, 1));
  }
}

std::optional<Array<double>> SpreadMatrix::leading_vectors(std::span<const Step> polynomial, ConstView known,
                                                           Index count, double tolerance, Index turn) const {
  const Communicator& ranks = state_->halo.ranks();
  const Job& job = state_->job;
  const Index width = std::min(std::max(2 * count, count + 15), state_->halo.vertices().total() - known.cols);
  job.require_memory(8.0 * static_cast<double>(known.rows * (width + 2 * known.cols + count + 8)),
                     "the eigensolver's vectors", "ask for fewer dimensions, or use more machines");
  Array<double> start(known.rows, 1);
  fill_at_random(start, turn * ranks.size() + ranks.own(), job);
  Array<double> vectors(known.rows, count);
  std::vector<Vec> constraints(known.cols);
  ranks.meet();

  State::Run run{*state_, polynomial, {state_->vector(), state_->vector()}};
  const auto own = static_cast<PetscInt>(known.rows);
  OwnedMat shell;
  must(MatCreateShell(ranks.handle(), own, own, PETSC_DETERMINE, PETSC_DETERMINE, &run, &shell.handle));
  must(MatShellSetOperation(shell, MATOP_MULT, reinterpret_cast<void (*)()>(&State::Run::filter)));
  Owned<EPS, EPSDestroy> solver;
  must(EPSCreate(ranks.handle(), &solver.handle));
  must(EPSSetOperators(solver, shell, nullptr));
  must(EPSSetProblemType(solver, EPS_HEP));
  must(EPSSetType(solver, EPSKRYLOVSCHUR));
  must(EPSSetWhichEigenpairs(solver, EPS_LARGEST_REAL));
  must(EPSSetDimensions(solver, static_cast<PetscInt>(count), static_cast<PetscInt>(width), PETSC_DEFAULT));
  must(EPSSetConvergenceTest(solver, EPS_CONV_ABS));
  must(EPSSetTolerances(solver, tolerance, most_restarts));
  must(EPSSetStoppingTestFunction(solver, State::Run::is_done, &run, nullptr));
  for (Index j = 0; j < known.cols; ++j) {
    must(VecDuplicate(run.spare[0], &constraints[j]));
    write(known.middle_cols(j, 1), constraints[j]);
  }
  must(EPSSetDeflationSpace(solver, static_cast<PetscInt>(known.cols), constraints.data()));
  for (Vec& constraint : constraints) must(VecDestroy(&constraint));  // The solver holds them until it has copied them.
  OwnedVec vector = state_->vector();
  write(start, vector);
  must(EPSSetInitialSpace(solver, 1, &vector.handle));

  const auto solve = [&](auto&&... /*library*/) {
    must(EPSSolve(solver));
    return true;
  };
  if (!lapack::with_library(job.threads(), solve)) solve();
  PetscInt converged = 0;
  must(EPSGetConverged(solver, &converged));
  for (PetscInt j = 0; j < count && converged >= count; ++j) {
    must(EPSGetEigenvector(solver, j, vector, nullptr));
    read(vector, vectors.view().middle_cols(j, 1));
  }
  ranks.together([&] {
    if (run.interruption) std::rethrow_exception(run.interruption);
  });
  return converged >= count ? std::optional(std::move(vectors)) : std::nullopt;
}

}  // namespace eigenweave::mpi::detail
