#include <eigenweave/io/model_file.hpp>

#include <libdeflate.h>

#include <cstdint>
#include <fstream>

#include "io/formats.hpp"

namespace eigenweave::io {
namespace {

using Word = std::uint64_t;

constexpr std::string_view model_magic =
    "\x89"
    "EWEAVE\n";
constexpr Word format_version = 2;

// An entry's type is its place in Archive::Value, which the format therefore fixes.
static_assert(
    std::is_same_v<Archive::Value,
                   std::variant<std::string, Dense<double>, Dense<float>, Dense<std::int32_t>, Dense<Index>>> &&
    sizeof(Index) == 8);

std::size_t padding_after(std::size_t bytes) { return (sizeof(Word) - bytes % sizeof(Word)) % sizeof(Word); }

class ArchiveWriter {
 public:
  explicit ArchiveWriter(OutputFile& file) : file_(&file) {}

  void bytes(std::string_view content) {
    if (content.empty()) return;
    file_->write(content);
    checksum_ = libdeflate_crc32(checksum_, content.data(), content.size());
    size_ += content.size();
  }
  void word(Word value) { bytes(bytes_of(std::span(&value, 1))); }
  void pad() { bytes(std::string(padding_after(size_), '\0')); }
  void finish() { word(checksum_); }

  void value(const std::string& words) {
    word(words.size());
    bytes(words);
    pad();
  }

  template <class T>
  void value(const Dense<T>& dense) {
    const View<const T> matrix = dense.view;
    word(matrix.rows);
    word(matrix.cols);
    const Index grain = 16 * grain_for(matrix.cols);
    for (Index first = 0; first < matrix.rows; first += grain) {
      bytes(bytes_of(Array<T>(matrix.middle_rows(first, std::min(grain, matrix.rows - first))).values()));
    }
    pad();
  }

 private:
  OutputFile* file_;
  std::uint32_t checksum_ = 0;
  std::size_t size_ = 0;
};

Word take_word(Bytes& bytes) { return load<Word>(bytes.take(sizeof(Word), "an entry").view.data()); }

Bytes take_padded(Bytes& bytes, double size) {
  Bytes content = bytes.take(size, "an entry");
  bytes.take(static_cast<double>(padding_after(content.view.size())), "an entry");
  return content;
}

std::string take_text(Bytes& bytes) {
  return std::string(take_padded(bytes, static_cast<double>(take_word(bytes))).view);
}

template <class T>
Dense<T> take_matrix(Bytes& bytes) {
  const Word rows = take_word(bytes);
  const Word cols = take_word(bytes);
  const Bytes content = take_padded(bytes, static_cast<double>(rows) * static_cast<double>(cols) * sizeof(T));
  if (content.view.empty() && std::max(rows, cols) > INT32_MAX) refuse("is damaged: an entry has an impossible shape");
  return {{reinterpret_cast<const T*>(content.view.data()), static_cast<Index>(rows), static_cast<Index>(cols)},
          content.owner};
}

Archive::Value take_value(Bytes& bytes) {
  switch (take_word(bytes)) {
    case 0:
      return take_text(bytes);
    case 1:
      return take_matrix<double>(bytes);
    case 2:
      return take_matrix<float>(bytes);
    case 3:
      return take_matrix<Vertex>(bytes);
    case 4:
      return take_matrix<Index>(bytes);
    default:
      refuse("is damaged: an entry has an unknown type");
  }
}

}  // namespace

void write_archive(OutputFile& file, const Archive& archive) {
  ArchiveWriter out(file);
  out.bytes(model_magic);
  out.word(format_version);
  for (const auto& [name, value] : archive.entries()) {
    out.value(name);
    out.word(value.index());
    std::visit([&](const auto& content) { out.value(content); }, value);
  }
  out.finish();
}

void write_archive(const std::filesystem::path& path, const Archive& archive) {
  OutputFile file(path);
  write_archive(file, archive);
  file.commit();
}

Archive parse_archive(Bytes bytes) {
  if (!bytes.view.starts_with(model_magic)) refuse("is not an Eigenweave model; --model FILE saves one");
  Bytes body = bytes.take(static_cast<double>(bytes.view.size() - sizeof(Word)), "the entries");
  if (take_word(bytes) != libdeflate_crc32(0, body.view.data(), body.view.size())) {
    refuse("is a damaged model: its checksum does not match; copy it again, or fit it again");
  }
  take_word(body);
  if (const Word version = take_word(body); version < 1 || version > format_version) {
    refuse("is a model of format version ", version, ", and this Eigenweave reads up to version ", format_version,
           "; upgrade");
  }
  Archive archive;
  while (!body.view.empty()) {
    const std::string name = take_text(body);
    archive.put(name, take_value(body));
  }
  return archive;
}

bool is_archive(const std::filesystem::path& path) {
  std::error_code error;
  std::string start(model_magic.size(), '\0');
  return is_regular_file(path, error) && std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)) &&
         start == model_magic;
}

Archive read_archive(const std::filesystem::path& path) {
  return naming_file(path, [&] { return parse_archive(load_bytes(path, Job())); });
}

}  // namespace eigenweave::io
