#include "io/bytes.hpp"

#include <cerrno>
#include <cstdio>
#include <iomanip>
#include <system_error>

#include "io/inflater.hpp"
#include "system/files.hpp"

namespace eigenweave::io {
namespace {

constexpr std::size_t least_mapped = std::size_t{1} << 20U;
constexpr std::string_view gzip_magic = "\x1f\x8b";

[[noreturn]] void refuse_unreadable() { refuse("cannot be read: ", std::generic_category().message(errno)); }

void grow(Buffer<char>& buffer, std::size_t size, const Job& job) {
  job.require_memory(static_cast<double>(size), "the file's content", "use an uncompressed file on disk");
  buffer.resize(size);
}

Bytes read_to_end(std::FILE* stream, std::size_t expected, const Job& job) {
  Buffer<char> buffer(expected + BUFSIZ);
  std::size_t size = std::fread(buffer.data(), 1, buffer.size(), stream);
  while (size == buffer.size()) {
    grow(buffer, 2 * size, job);
    size += std::fread(buffer.data() + size, 1, size, stream);
  }
  if (std::ferror(stream) != 0) refuse_unreadable();
  buffer.resize(size);
  return share_bytes(std::move(buffer));
}

}  // namespace

Bytes Bytes::take(double count, std::string_view what) {
  if (count > static_cast<double>(size())) {
    refuse("is cut short or damaged: ", std::setprecision(15), count, " bytes are promised for ", what, ", and ",
           size(), " are left");
  }
  Bytes taken{view.substr(0, static_cast<std::size_t>(count)), owner};
  view.remove_prefix(taken.view.size());
  return taken;
}

Bytes share_bytes(Buffer<char> buffer) {
  const auto owner = std::make_shared<const Buffer<char>>(std::move(buffer));
  return {{owner->data(), owner->size()}, owner};
}

Bytes load_bytes(const std::filesystem::path& path, const Job& job) {
  if (path == "-") return read_to_end(stdin, 0, job);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), &std::fclose);
  const std::optional<std::size_t> size = file ? os::size_of(file.get()) : std::nullopt;
  if (!size) refuse_unreadable();
  if (*size < least_mapped) return read_to_end(file.get(), *size, job);
  const std::shared_ptr<const char> mapped = os::map_file(file.get(), *size);
  if (!mapped) refuse_unreadable();
  return {{mapped.get(), *size}, mapped};
}

Bytes without_gzip(const Bytes& bytes, const Job& job) {
  std::string_view rest = bytes.view;
  if (!rest.starts_with(gzip_magic) || rest.size() < sizeof(std::uint32_t)) return bytes;
  const Inflater inflater;
  // The trailer gives the last member's size modulo 2^32, so it is only a first guess, and a cut file's is noise.
  const std::size_t stated = load<std::uint32_t>(rest.data() + rest.size() - sizeof(std::uint32_t));
  Buffer<char> plain;
  grow(plain, 1 + std::min(stated, 32 * rest.size()), job);
  std::size_t size = 0;
  while (rest.starts_with(gzip_magic)) {
    std::size_t used = 0;
    std::size_t made = 0;
    const auto result = libdeflate_gzip_decompress_ex(inflater.get(), rest.data(), rest.size(), plain.data() + size,
                                                      plain.size() - size, &used, &made);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE && plain.size() - size < best_compression * rest.size()) {
      grow(plain, 2 * plain.size(), job);
      continue;
    }
    if (result != LIBDEFLATE_SUCCESS) break;
    rest.remove_prefix(used);
    size += made;
  }
  if (rest.find_first_not_of('\0') != std::string_view::npos) refuse("is a gzip file that is cut short or damaged");
  plain.resize(size);
  return share_bytes(std::move(plain));
}

}  // namespace eigenweave::io
