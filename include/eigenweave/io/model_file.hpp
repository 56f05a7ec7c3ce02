#pragma once

#include <filesystem>

#include <eigenweave/input/archive.hpp>
#include <eigenweave/io/output_file.hpp>

// The one container for every kind of model, described in docs/files.md. models.hpp saves and loads whole models.

namespace eigenweave::io {

void write_archive(OutputFile& file, const Archive& archive);
void write_archive(const std::filesystem::path& path, const Archive& archive);

/// Whether a regular file starts as a model or a gallery does.
bool is_archive(const std::filesystem::path& path);

/// Throws InvalidInput if the file is damaged, of a later format version, or no model.
Archive read_archive(const std::filesystem::path& path);

}  // namespace eigenweave::io
