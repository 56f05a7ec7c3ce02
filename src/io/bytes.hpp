#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <eigenweave/core/buffer.hpp>
#include <eigenweave/core/error.hpp>
#include <eigenweave/core/job.hpp>

namespace eigenweave::io {

static_assert(std::endian::native == std::endian::little, "the binary formats assume a little-endian machine");

/// DEFLATE can shrink nothing by more, so a header that promises more is false.
inline constexpr Index best_compression = 1032;

/// Immutable bytes and what keeps them alive.
struct Bytes {
  std::string_view view = {};
  std::shared_ptr<const void> owner = {};

  Index size() const { return std::ssize(view); }
  /// Removes the first `count` bytes and gives them. Refuses, naming `what`, if there are fewer.
  Bytes take(double count, std::string_view what);
};

Bytes share_bytes(Buffer<char> buffer);

/// A whole file, mapped if it is large, or standard input for "-".
Bytes load_bytes(const std::filesystem::path& path, const Job& job);

/// The same bytes, decompressed if they are gzip.
Bytes without_gzip(const Bytes& bytes, const Job& job);

/// A number at any alignment.
template <class T>
T load(const char* bytes, std::endian order = std::endian::little) {
  std::array<char, sizeof(T)> copy{};
  std::memcpy(copy.data(), bytes, sizeof(T));
  if (order != std::endian::native) std::reverse(copy.begin(), copy.end());
  return std::bit_cast<T>(copy);
}

template <class T>
std::string_view bytes_of(std::span<T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

/// Runs `read`, and puts the file's name before any refusal.
template <class Read>
auto naming_file(const std::filesystem::path& path, const Read& read) {
  const std::string prefix = path == "-" ? "standard input: " : path.string() + ": ";
  try {
    return read();
  } catch (const TooLarge& error) {
    throw TooLarge(prefix + error.what());
  } catch (const InvalidInput& error) {
    throw InvalidInput(prefix + error.what());
  }
}

}  // namespace eigenweave::io
