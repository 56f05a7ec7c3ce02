#include "cli/commands.hpp"
#include "cli/workspace.hpp"

namespace eigenweave::cli {

void convert(const Arguments& arguments) {
  Workspace workspace(arguments);
  workspace.plan_matrix(or_standard_output(arguments.output), workspace.read(arguments.first));
  workspace.finish();
}

}  // namespace eigenweave::cli
