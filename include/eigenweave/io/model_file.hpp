#pragma once

#include <filesystem>

#include <eigenweave/input/archive.hpp>
#include <eigenweave/io/output_file.hpp>

// The one container for every kind of model, described in docs/files.md. models.hpp saves and loads whole models.

namespace eigenweave::io {

/// Writes an archive in the format of model files, and leaves the commit to the caller.
void write_archive(OutputFile& file, const Archive& archive);
/// Writes an archive as a model file, which is replaced atomically.
void write_archive(const std::filesystem::path& path, const Archive& archive);

/// Whether a regular file starts as a model or a gallery does.
bool is_archive(const std::filesystem::path& path);

/// The entries of a model's or a gallery's file. Throws InvalidInput if the file is damaged, of a later format version,
/// or no model.
Archive read_archive(const std::filesystem::path& path);

}  // namespace eigenweave::io
