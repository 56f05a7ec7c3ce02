#include "cli/saved_model.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>

#include "io/strings.hpp"

#include <eigenweave/io/model_file.hpp>
#include <eigenweave/model/cross_view_fit.hpp>
#include <eigenweave/model/saving.hpp>

namespace eigenweave::cli {
namespace {

void compare_columns(const std::vector<std::string>& trained, const std::vector<std::string>& found,
                     Workspace& workspace) {
  if (trained.size() != found.size() || trained == found) return;
  const auto [expected, given] = std::mismatch(trained.begin(), trained.end(), found.begin());
  const std::string difference = text("column ", expected - trained.begin() + 1, " is ", io::shown(*given),
                                      ", and was ", io::shown(*expected), " when the model was fitted");
  if (std::find(trained.begin(), trained.end(), *given) != trained.end()) {
    refuse(difference, "; put the columns in the training order");
  }
  workspace.note(difference);
}

// Each training row's column. Nothing unless the columns are those rows, each once.
std::vector<Vertex> columns_by_name(const std::vector<std::string>& trained, const std::vector<std::string>& found) {
  std::unordered_map<std::string_view, Vertex> column_of;
  for (Vertex column = 0; column < std::ssize(found); ++column) column_of.emplace(found[column], column);
  std::vector<Vertex> order;
  for (const std::string& name : trained) {
    if (const auto column = column_of.extract(name)) order.push_back(column.mapped());
  }
  return order.size() == trained.size() && order.size() == found.size() ? order : std::vector<Vertex>();
}

void put_shape(Archive& part, const std::string& name, const std::optional<io::ImageShape>& shape) {
  if (shape) part.put_list(name, std::array{shape->height, shape->width, shape->channels});
}

std::optional<io::ImageShape> shape_in(const Archive& part, const std::string& name) {
  if (!part.has(name)) return {};
  const std::vector<Index> lengths = part.list<Index>(name, 3);
  Archive::expect(std::ranges::min(lengths) > 0 && std::ranges::max(lengths) < Index{1} << 28U && lengths[2] <= 3,
                  name);
  return io::ImageShape{lengths[0], lengths[1], lengths[2]};
}

std::pair<InputKind, Metric> meaning_in(const Archive& part) {
  return {static_cast<InputKind>(part.count("kind", static_cast<Index>(InputKind::affinities))),
          static_cast<Metric>(part.count("metric", static_cast<Index>(Metric::correlation)))};
}

void compare_images(const io::ImageShape& trained, const io::ImageShape& found) {
  if (found.channels != trained.channels) {
    refuse("the model was fitted on ",
           trained.channels == 1 ? "grey images; give --grey" : "colour images, and these are grey");
  }
  if (found == trained) return;
  refuse("the images are ", found.width, " x ", found.height, ", and the model was fitted on ", trained.width, " x ",
         trained.height, "; give --resize ", trained.width, 'x', trained.height);
}

Archive how_given(const Input& input, const io::Dataset& samples) {
  Archive part;
  part.put_number("kind", static_cast<double>(input.kind));
  part.put_number("metric", static_cast<double>(input.metric));

  const auto& [images, libsvm] = samples.recipe;
  put_shape(part, "image", samples.image);
  put_shape(part, "resize", images.resize);
  put_shape(part, "image_shape", images.shape);
  if (images.grey) part.put_number("grey", 1);
  if (libsvm) {
    part.put_number("libsvm/first", static_cast<double>(libsvm->first));
    part.put_number("libsvm/count", static_cast<double>(libsvm->count));
  }
  return part;
}

}  // namespace

Archive to_archive(const Fitted& fitted, std::span<const Input> inputs, std::span<const io::Dataset> samples) {
  Archive archive = eigenweave::to_archive(fitted);
  for (Index view = 0; view < std::ssize(inputs); ++view) {
    archive.put_part(detail::intake_entry(view, std::ssize(inputs)), how_given(inputs[view], samples[view]));
  }
  return archive;
}

SavedModel::SavedModel(const Path& path)
    : archive_(io::read_archive(path)),
      fitted_(holds_cross_view_model(archive_) ? restore_cross_view(archive_) : restore(archive_)) {}

Archive SavedModel::intake(Index view) const { return archive_.part(detail::intake_entry(view, views())); }

Index SavedModel::view_called(const std::string& word, std::string_view option) const {
  if (views() == 1 && !word.empty()) refuse(option, " does not apply to a model of one view");
  if (views() == 1) return 0;
  const Index number = word == "query" ? 1 : word == "reference" ? 2 : io::parse_count(word).value_or(0);
  if (number >= 1 && number <= views()) return number - 1;
  refuse("this is a cross-view model, so give ", option, " query or ", option, " reference, or a number from 1 to ",
         views());
}

void SavedModel::expect_several_views(std::string_view command) const {
  if (views() == 1) refuse("the model is of one view; ", command, " needs a cross-view model");
}

Annotations SavedModel::annotations_for(Index view, const Input& samples, Job& job) const {
  const Annotations& known = fitted_.report.annotations;
  return known.pseudotime.empty() && known.clusters.empty() ? Annotations()
                                                            : mapping(view).annotate(samples, known, job);
}

Score SavedModel::score(Score asked) const { return asked == Score::automatic ? score_for(fitted_) : asked; }

Input SavedModel::for_matching(Index view, const io::Dataset& samples, Workspace& workspace, Job& job) const {
  Array<double> projected = mapping(view).transform(input_for(view, samples, workspace), job);
  if (!fitted_.match_weights.empty()) scale_columns(projected.view(), fitted_.match_weights);
  return {.data = std::move(projected), .labels = samples.labels};
}

std::string SavedModel::expectations(Index view) const {
  const Archive part = intake(view);
  const Intake& known = mapping(view).intake();
  std::string lines = io::counted(mapping(view).columns(), "column");
  if (part.has("kind")) {
    const auto [kind, metric] = meaning_in(part);
    lines += kind == InputKind::features ? text(" of features, under the ", name_of(metric), " metric")
                                         : text(" of ", name_of(kind), " to the training rows");
  }
  if (!known.column_names.empty()) lines += "\n  named " + io::listed(known.column_names);
  if (const auto image = shape_in(part, "image")) {
    lines += text("\n  ", image->channels == 1 ? "grey" : "colour", " images of ", image->width, " x ", image->height,
                  part.has("resize") ? ", to which others are resized" : "");
  }
  if (!known.preparation.empty()) lines += "\n  before the steps " + known.preparation.describe();
  return lines;
}

Source SavedModel::source_for(Index view, Source source) const {
  const Archive part = intake(view);
  source.reading.keep_gaps = archive_.text("kind") == "stress";
  auto& [images, libsvm] = source.reading.recipe;
  images = {part.has("grey"), shape_in(part, "resize"), shape_in(part, "image_shape")};
  if (part.has("libsvm/first")) {
    libsvm = {part.count("libsvm/first", 1), part.count("libsvm/count", std::numeric_limits<Vertex>::max())};
  }
  return source;
}

Input SavedModel::input_for(Index view, const io::Dataset& samples, Workspace& workspace) const {
  Input input = samples.input();
  const Archive part = intake(view);
  if (part.has("kind")) std::tie(input.kind, input.metric) = meaning_in(part);  // A model saved from C++ has none.
  if (const auto trained = shape_in(part, "image"); trained && samples.image) compare_images(*trained, *samples.image);
  const std::vector<std::string>& trained = mapping(view).intake().column_names;
  if (input.kind != InputKind::features && trained != samples.column_names) {
    if (const std::vector<Vertex> order = columns_by_name(trained, samples.column_names); !order.empty()) {
      input.data = input.data.transposed().select(order, Job(workspace.context())).transposed();
      input.column_names = trained;
      return input;
    }
    if (samples.kind != InputKind::features && !trained.empty() && !samples.column_names.empty()) {
      refuse(
          "the pairs are among other samples than the model's; give new ones without --precomputed, as a matrix with a "
          "column for each training row");
    }
  }
  compare_columns(trained, samples.column_names, workspace);
  return input;
}

}  // namespace eigenweave::cli
