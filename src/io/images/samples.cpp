#include "io/formats.hpp"
#include "io/images/image.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

namespace fs = std::filesystem;

struct Listing {
  std::vector<std::string> images;  // Relative to the folder, in natural order.
  std::vector<std::string> others;
};

// Hidden entries are passed over: macOS leaves a "._name.png" that is no image beside each one.
Listing list_folder(const fs::path& folder) {
  Listing listing;
  try {
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink), end;
         entry != end; ++entry) {
      const fs::path& path = entry->path();
      if (path.filename().string().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (!entry->is_directory()) {
        (is_image_name(path) ? listing.images : listing.others).push_back(path.lexically_relative(folder).string());
      }
    }
  } catch (const fs::filesystem_error& error) {
    refuse("cannot be listed: ", error.code().message());
  }
  std::sort(listing.images.begin(), listing.images.end(), naturally_before);
  std::sort(listing.others.begin(), listing.others.end(), naturally_before);
  return listing;
}

Labels labels_from_folders(const std::vector<std::string>& images) {
  std::vector<std::string> folders;
  for (const fs::path image : images) folders.push_back(image.has_parent_path() ? image.parent_path().string() : ".");
  Labels labels(folders);
  return labels.names() == std::vector<std::string>{"."} ? Labels() : labels;
}

std::string describe(const ImageShape& shape) {
  return text(shape.width, " x ", shape.height, shape.channels == 1 ? " grey" : " colour");
}

Image adjusted(Image image, const ImageOptions& options) {
  if (options.grey) image = with_channels(std::move(image), 1);
  if (!options.resize) return image;
  check_image_shape(*options.resize);
  return resized(std::move(image), options.resize->height, options.resize->width);
}

// Makes a row of each image. Those that can differ in shape need row names.
void stack_images(Dataset& samples, Index rows, const ImageOptions& options, const Job& job,
                  FunctionRef<Image(Index)> image_at) {
  const Image first = adjusted(image_at(0), options);
  const ImageShape& shape = first.shape;
  job.require_memory(static_cast<double>(rows * shape.values()) * sizeof(float), "the images",
                     "use --resize or --grey");
  Array<float> pixels(rows, shape.values());
  job.tracked_for(rows, 4, [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) {
      const Image image = i == 0 ? first : adjusted(image_at(i), options);
      if (image.shape != shape) {
        refuse(shown(samples.row_names[i]), " is ", describe(image.shape), " and ", shown(samples.row_names[0]), " is ",
               describe(shape), "; make them alike with ",
               image.shape.channels != shape.channels ? "--grey" : "--resize WIDTHxHEIGHT");
      }
      std::copy(image.values.begin(), image.values.end(), pixels.row(i).begin());
    }
  });
  samples.data = std::move(pixels);
  samples.column_names.clear();
  samples.image = shape;
}

ImageShape unfolded(ImageShape shape, Index values) {
  check_image_shape(shape);
  shape.channels = values == 3 * shape.height * shape.width ? 3 : 1;
  if (shape.values() == values) return shape;
  refuse("has rows of ", values, " values, and --image-shape ", shape.width, 'x', shape.height, " needs ",
         shape.values(), ", or three times as many for colour");
}

}  // namespace

Dataset read_image(const Content& content, const ImageOptions& options, const Job& job) {
  Dataset samples{.row_names = {content.path.filename().string()}};
  stack_images(samples, 1, options, job, [&](Index /*row*/) { return decode_image(content.bytes.view); });
  samples.format = describe(*samples.image) + " image";
  return samples;
}

Dataset read_image_folder(const fs::path& folder, const ImageOptions& options, const Job& job) {
  const Listing listing = list_folder(folder);
  const std::vector<std::string>& names = listing.images;
  if (names.empty()) refuse("is a folder with no PGM, PNG, JPEG, TIFF or BMP images, and no matrix.mtx");
  Dataset samples{.row_names = names, .labels = labels_from_folders(names)};
  stack_images(samples, std::ssize(names), options, job, [&](Index row) {
    return naming_file(names[row], [&] { return decode_image(load_bytes(folder / names[row], job).view); });
  });
  samples.format = describe(*samples.image) + " images";
  if (!listing.others.empty()) {
    samples.notes.push_back(text("skipped ", counted(std::ssize(listing.others), "file"),
                                 " of other kinds than PGM, PNG, JPEG, TIFF and BMP, such as ",
                                 shown(listing.others.front())));
  }
  return samples;
}

void adjust_images(Dataset& samples, const ImageOptions& options, const Job& job) {
  samples.recipe.images = options;
  if (options.shape) samples.recipe.images.shape = samples.image = unfolded(*options.shape, samples.data.cols());
  const ImageShape shape = *samples.image;
  const ImageShape size = options.resize.value_or(shape);
  if (shape == ImageShape{size.height, size.width, options.grey ? 1 : shape.channels}) return;
  const Data stored = samples.data;
  stack_images(samples, stored.rows(), options, job, [&](Index row) {
    Array<double> levels(1, stored.cols());
    stored.read_rows(row, levels);
    return Image{shape, {levels.values().begin(), levels.values().end()}};
  });
}

}  // namespace eigenweave::io
