#include "cli/model_input.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>

#include "io/strings.hpp"

namespace eigenweave::cli {
namespace {

// Names cannot hold a zero byte.
std::string packed(const std::vector<std::string>& names) { return io::joined(names, {"\0", 1}); }

std::vector<std::string> unpacked(const std::string& names) {
  std::vector<std::string> parts;
  std::istringstream in(names);
  for (std::string part; std::getline(in, part, '\0');) parts.push_back(part);
  return parts;
}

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

void compare_images(const io::ImageShape& trained, const io::ImageShape& found) {
  if (found.channels != trained.channels) {
    refuse("the model was fitted on ",
           trained.channels == 1 ? "grey images; give --grey" : "colour images, and these are grey");
  }
  if (found == trained) return;
  refuse("the images are ", found.width, " x ", found.height, ", and the model was fitted on ", trained.width, " x ",
         trained.height, "; give --resize ", trained.width, 'x', trained.height);
}

}  // namespace

void remember_input(Archive& model, const std::string& view, const Input& input, const io::Dataset& samples) {
  Archive part;
  part.put_number("kind", static_cast<double>(input.kind));
  part.put_number("metric", static_cast<double>(input.metric));
  part.put("columns", packed(input.column_names));
  const auto& [images, libsvm] = samples.recipe;
  put_shape(part, "image", samples.image);
  put_shape(part, "resize", images.resize);
  put_shape(part, "image_shape", images.shape);
  if (images.grey) part.put_number("grey", 1);
  if (libsvm) {
    part.put_number("libsvm/first", static_cast<double>(libsvm->first));
    part.put_number("libsvm/count", static_cast<double>(libsvm->count));
  }
  model.put_part("input/" + view, part);
}

Source source_for_model(const Archive& model, const std::string& view, Source source) {
  const Archive part = model.part("input/" + view);
  auto& [images, libsvm] = source.reading.recipe;
  images = {part.has("grey"), shape_in(part, "resize"), shape_in(part, "image_shape")};
  if (part.has("libsvm/first")) {
    libsvm = {part.count("libsvm/first", 1), part.count("libsvm/count", std::numeric_limits<Vertex>::max())};
  }
  return source;
}

Input input_for_model(const Archive& model, const std::string& view, const io::Dataset& samples, Workspace& workspace) {
  Input input = samples.input();
  const Archive part = model.part("input/" + view);
  if (part.entries().empty()) return input;  // A model saved from C++.
  input.kind = static_cast<InputKind>(part.count("kind", static_cast<Index>(InputKind::affinities)));
  input.metric = static_cast<Metric>(part.count("metric", static_cast<Index>(Metric::manhattan)));
  if (const auto trained = shape_in(part, "image"); trained && samples.image) compare_images(*trained, *samples.image);
  const std::vector<std::string> trained = unpacked(part.text("columns"));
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
