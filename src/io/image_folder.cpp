#include "io/formats.hpp"
#include "io/image.hpp"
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

}  // namespace

Dataset read_images(const fs::path& folder, const ImageOptions& options, const Job& job) {
  const Listing listing = list_folder(folder);
  const std::vector<std::string>& names = listing.images;
  if (names.empty()) refuse("is a folder with no PGM, PNG or JPEG images");
  if (options.resize) check_image_shape(*options.resize);
  const auto load_image = [&](const std::string& name) {
    Image image = naming_file(name, [&] { return decode_image(load_bytes(folder / name, job).view); });
    if (options.grey) image = with_channels(std::move(image), 1);
    return options.resize ? resized(std::move(image), options.resize->height, options.resize->width) : image;
  };
  const ImageShape shape = load_image(names.front()).shape;
  const Index rows = std::ssize(names);
  job.require_memory(static_cast<double>(rows * shape.values()) * sizeof(float), "the images",
                     "use --resize or --grey");
  Array<float> pixels(rows, shape.values());
  job.tracked_for(rows, 4, [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) {
      const Image image = load_image(names[i]);
      if (image.shape != shape) {
        refuse(shown(names[i]), " is ", describe(image.shape), " and ", shown(names.front()), " is ", describe(shape),
               "; make them alike with ", image.shape.channels != shape.channels ? "--grey" : "--resize WIDTHxHEIGHT");
      }
      std::copy(image.values.begin(), image.values.end(), pixels.row(i).begin());
    }
  });
  Dataset dataset{.data = std::move(pixels),
                  .row_names = names,
                  .labels = labels_from_folders(names),
                  .image = shape,
                  .format = describe(shape) + " images"};
  if (!listing.others.empty()) {
    dataset.notes.push_back(text("skipped ", counted(std::ssize(listing.others), "file"),
                                 " of other kinds than PGM, PNG and JPEG, such as ", shown(listing.others.front())));
  }
  return dataset;
}

}  // namespace eigenweave::io
