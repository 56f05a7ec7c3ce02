#include "cli/views.hpp"

#include <algorithm>
#include <map>

#include <eigenweave/core/error.hpp>

#include "io/strings.hpp"

namespace eigenweave::cli {
namespace {

bool have_the_same_labels(const Views& views) {
  return std::ranges::all_of(views, [&](const io::Dataset& view) {
    const Labels first = views[0].labels.numbered_with(view.labels);
    return std::ranges::equal(first.class_of_row(), view.labels.numbered_with(first).class_of_row());
  });
}

// Empty unless each row has a name of its own. One picture may be saved in two formats.
std::map<std::string, Vertex> rows_by_name(const io::Dataset& view) {
  std::map<std::string, Vertex> rows;
  for (const std::string& name : view.row_names) {
    const std::string key = view.image ? Path(name).replace_extension().string() : name;
    if (!rows.emplace(key, static_cast<Vertex>(rows.size())).second) return {};
  }
  return rows;
}

void keep_rows(io::Dataset& view, std::span<const Vertex> rows, const Job& job) {
  std::vector<std::string> names;
  for (const Vertex row : rows) names.push_back(view.row_names[row]);
  view.row_names = std::move(names);
  view.data = view.data.select(rows, job);
  view.labels = view.labels.select(rows);
  view.dropped_rows.clear();
}

bool all_agree(const Views& views, const auto& on) {
  return std::ranges::all_of(
      views, [&](const io::Dataset& view) { return std::invoke(on, view) == std::invoke(on, views[0]); });
}

}  // namespace

std::vector<Source> view_sources(const Arguments& arguments) {
  std::vector<Source> sources{arguments.first, arguments.second};
  for (const Path& file : arguments.more_views) sources.push_back({file, {}, arguments.second.reading});
  const std::vector<Path>& labels = arguments.view_labels;
  if (labels.empty()) return sources;
  if (!arguments.first.labels.empty() || !arguments.second.labels.empty()) {
    refuse("--labels is for all views, so leave out --query-labels and --reference-labels");
  }
  if (labels.size() != 1 && labels.size() != sources.size()) {
    refuse("--labels is given ", labels.size(), " times; give it once, or once for each of the ", sources.size(),
           " views");
  }
  for (std::size_t i = 0; i < sources.size(); ++i) sources[i].labels = labels[i % labels.size()];
  return sources;
}

void settle_labels(Views& views, const std::vector<Source>& sources, Workspace& workspace) {
  if (all_agree(views, [](const io::Dataset& view) { return view.labels.empty(); })) return;
  const char* some = views.size() == 2 ? "only one view has labels" : "only some views have labels";
  if (std::ranges::any_of(sources, [](const Source& source) { return !source.labels.empty(); })) {
    refuse(some, "; give both --query-labels and --reference-labels, or --labels");
  }
  workspace.note(text(some, ", so they are not used"));
  for (io::Dataset& view : views) view.labels = {};
}

void pair_by_name(Views& views, std::optional<bool> said_paired, Workspace& workspace) {
  if (said_paired == false || all_agree(views, &io::Dataset::row_names)) return;
  std::vector<std::map<std::string, Vertex>> named;
  for (const io::Dataset& view : views) named.push_back(rows_by_name(view));
  std::vector<std::vector<Vertex>> pairs;
  for (const auto& entry : named.front()) {
    std::vector<Vertex> rows;
    for (const auto& view : named) {
      if (const auto partner = view.find(entry.first); partner != view.end()) rows.push_back(partner->second);
    }
    if (rows.size() == views.size()) pairs.push_back(std::move(rows));
  }
  Index left_out = 0;
  for (const io::Dataset& view : views) left_out += view.data.rows() - std::ssize(pairs);
  const bool may_lose_rows = said_paired || views[0].labels.empty() || have_the_same_labels(views);
  if (pairs.empty() || (left_out > 0 && !may_lose_rows)) return;

  std::ranges::sort(pairs);
  const Job job(workspace.context());
  for (std::size_t side = 0; side < views.size(); ++side) {
    std::vector<Vertex> rows;
    for (const auto& pair : pairs) rows.push_back(pair[side]);
    keep_rows(views[side], rows, job);
  }
  workspace.note(
      text("the rows are paired by name",
           left_out > 0 ? text("; left out ", io::counted(left_out, "row"), " that another view lacks") : ""));
}

std::optional<std::array<Labels, 2>> classes_by_name(const Views& views) {
  const std::array named{rows_by_name(views[0]), rows_by_name(views[1])};
  if (std::ranges::none_of(named[0], [&](const auto& entry) { return named[1].contains(entry.first); })) return {};
  const auto classes_of = [](const std::map<std::string, Vertex>& rows) {
    std::vector<std::string> names(rows.size());
    for (const auto& [name, row] : rows) names[row] = name;
    return Labels(names);
  };
  return std::array{classes_of(named[0]), classes_of(named[1])};
}

io::Dataset side_by_side(const Variates& variates, const Views& views) {
  const Index axes = variates.front().cols();
  Array<double> all(variates.front().rows(), axes * std::ssize(variates));
  for (Index i = 0; i < std::ssize(variates); ++i) copy(variates[i].view(), all.view().middle_cols(i * axes, axes));
  io::Dataset table = as_axes(all, views.front());
  for (Index j = 0; j < all.cols(); ++j) table.column_names[j] = text("view", j / axes + 1, "_axis", j % axes + 1);
  return table;
}

void drop_broken_pairs(Views& views, std::optional<bool> said_paired, Workspace& workspace) {
  if (said_paired == false || all_agree(views, &io::Dataset::dropped_rows)) return;
  if (!all_agree(views, [](const io::Dataset& view) { return view.data.rows() + std::ssize(view.dropped_rows); }))
    return;
  const Job job(workspace.context());
  Views whole = views;
  for (io::Dataset& view : whole) {
    for (const io::Dataset& other : views) view.drop(other.dropped_rows, job);
  }
  if (!said_paired && !have_the_same_labels(whole)) return;
  views = std::move(whole);
  workspace.note(text("dropped ", io::counted(std::ssize(views[0].dropped_rows), "pair"),
                      " with a row that is incomplete in either view"));
}

}  // namespace eigenweave::cli
