#pragma once

#include <eigenweave/mpi/communicator.hpp>

#include "cli/workspace.hpp"

namespace eigenweave::mpi {

using detail::Communicator;

/// What a command does around its own work, on every rank. Each reads its share of the rows. The first alone speaks,
/// and holds the output files, which the others fill through it.
class SharedWorkspace {
 public:
  /// Refuses the options that need the rows on one machine.
  SharedWorkspace(const cli::Arguments& arguments, const Communicator& ranks);

  cli::Workspace& own() { return workspace_; }
  const Context& context() const { return workspace_.context(); }

  io::Dataset read(const cli::Source& source);
  /// Plans an output that the first rank makes alone.
  void plan(const cli::Path& path, std::function<void(io::OutputFile&)> write);
  /// Plans the one output that has every rank's rows.
  void plan_rows(const cli::Path& path, const io::Dataset& rows);
  void finish();

 private:
  void relay(io::OutputFile* file) const;

  const Communicator* ranks_;
  cli::Arguments arguments_;
  cli::Workspace workspace_;
  std::optional<std::string> bytes_;  // Of this rank's rows, as the file has them.
};

}  // namespace eigenweave::mpi
