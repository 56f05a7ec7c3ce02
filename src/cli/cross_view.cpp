#include <eigenweave/evaluate/matching.hpp>
#include <eigenweave/io/model_file.hpp>
#include <eigenweave/io/report_json.hpp>
#include <eigenweave/model/saving.hpp>

#include "catalog/methods.hpp"
#include "cli/commands.hpp"
#include "cli/model_input.hpp"
#include "cli/samples.hpp"

namespace eigenweave::cli {

void cross_view(const Arguments& arguments) {
  const catalog::Fit fit =
      catalog::choose_method(catalog::cross_view_methods(), arguments.method, arguments.method_options);
  Workspace workspace(arguments);
  Views views = read_views(arguments.first, arguments.second, workspace);
  std::optional<bool> said_paired;
  catalog::MethodOptions(arguments.method_options).take_switch("--paired", said_paired);
  pair_by_name(views, said_paired, workspace);
  drop_broken_pairs(views, said_paired, workspace);
  const Input query = views.query.input();
  const Input reference = views.reference.input();
  if (query.labels.empty() || pair_up(query, reference, said_paired)) check_rows_line_up(views.query, views.reference);
  const Fitted fitted = fit.run(std::array{query, reference}, workspace.context());
  const Report report = workspace.present(fitted.report);

  workspace.plan(arguments.model, [&](io::OutputFile& file) {
    Archive model = to_archive(fitted);
    remember_input(model, "query", query, views.query);
    remember_input(model, "reference", reference, views.reference);
    io::write_archive(file, model);
  });
  workspace.plan_text(arguments.report, [&] { return io::to_json(report); });
  workspace.plan_text(arguments.plot, [&] { return io::to_svg(io::spectrum_panels(report)); });
  workspace.finish();
}

}  // namespace eigenweave::cli
