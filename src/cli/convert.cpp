#include <eigenweave/io/write.hpp>

#include "cli/commands.hpp"
#include "cli/workspace.hpp"

namespace eigenweave::cli {

void convert(const Arguments& arguments) {
  Workspace workspace(arguments);
  const io::Dataset samples = workspace.read(arguments.first);
  if (!samples.labels.empty() && !io::holds_text(or_standard_output(arguments.output))) {
    workspace.note("the labels are not written; .csv and .tsv hold them");
  }
  workspace.plan_matrix(or_standard_output(arguments.output), samples);
  workspace.finish();
}

}  // namespace eigenweave::cli
