#include <algorithm>

#include <eigenweave/io/model_file.hpp>

#include "cli/commands.hpp"
#include "cli/saved_gallery.hpp"
#include "io/strings.hpp"

namespace eigenweave::cli {
namespace {

// Enough to tell one fit from another.
std::vector<double> maker_of(const SavedModel& model, Index view) {
  std::vector<double> marks = model.fitted().report.eigenvalues;
  marks.push_back(static_cast<double>(view));
  return marks;
}

}  // namespace

io::Dataset read_gallery(const Path& path, const SavedModel& model, Index view, Score& score) {
  const Archive archive = io::read_archive(path);
  const Score own = GalleryRows::restore(archive).score();
  if (archive.has("maker") && archive.list<double>("maker") != maker_of(model, view)) {
    refuse(path.string(), " was made by another model, or of another view than view ", view + 1);
  }
  if (score != Score::automatic && score != own) refuse(path.string(), " was made for another --score");
  score = own;
  io::Dataset rows{.data = archive.data("rows")};
  if (!archive.has("maker")) return rows;  // A gallery saved from C++.
  rows.row_names = archive.names("names");
  rows.labels = Labels(archive.names("labels"));
  Archive::expect(rows.row_names.empty() || std::ssize(rows.row_names) == rows.data.rows(), "names");
  return rows;
}

Score score_of(const Arguments& arguments) {
  Score score = Score::automatic;
  catalog::MethodOptions(arguments.method_options)
      .take("--score", score, {{"auto", Score::automatic}, {"cosine", Score::cosine}, {"euclidean", Score::euclidean}});
  return arguments.metric ? detail::settled_score(score, {.metric = *arguments.metric, .names_its_metric = true}, 0)
                          : score;
}

void gallery(const Arguments& arguments) {
  Workspace workspace(arguments);
  const SavedModel model(arguments.saved_model);
  model.expect_several_views("gallery");
  const Index view = model.view_called(arguments.view.empty() ? "reference" : arguments.view, "--view");
  Score score = score_of(arguments);
  std::vector<io::Dataset> parts;
  if (!arguments.earlier_gallery.empty()) parts.push_back(read_gallery(arguments.earlier_gallery, model, view, score));
  Job job(workspace.context());
  io::Dataset& added = parts.emplace_back(workspace.read(model.source_for(view, arguments.first)));
  added.data = model.for_matching(view, added, workspace, job).data;
  if (added.labels.empty() != parts.front().labels.empty()) {
    refuse("only ", added.labels.empty() ? "the gallery has" : "the new samples have",
           " labels; give them for both or for neither");
  }

  GalleryRows rows(model.score(score));
  std::vector<std::string> names;
  std::vector<std::string> labels;
  for (const io::Dataset& part : parts) {
    // Rows without names go on from the last number, and a dropped row leaves its number unused.
    const Index before = names.empty() ? 0 : std::max(rows.size(), io::parse_count(names.back()).value_or(0));
    const std::vector<Vertex> numbers = part.rows_in_file();
    for (Index i = 0; i < part.data.rows(); ++i) {
      names.push_back(part.row_names.empty() ? std::to_string(before + numbers[i] + 1) : part.row_names[i]);
    }

    for (const Vertex label : part.labels.class_of_row()) labels.push_back(part.labels.names()[label]);
    rows.add({.data = part.data}, job);
  }
  Archive archive = rows.save();
  archive.put_list("maker", maker_of(model, view));
  archive.put_names("names", names);
  archive.put_names("labels", labels);
  workspace.plan(arguments.output, [&](io::OutputFile& file) { io::write_archive(file, archive); });
  workspace.finish();
}

}  // namespace eigenweave::cli
