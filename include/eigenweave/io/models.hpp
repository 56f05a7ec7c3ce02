#pragma once

#include <filesystem>

#include <eigenweave/evaluate/gallery.hpp>
#include <eigenweave/io/model_file.hpp>
#include <eigenweave/model/cross_view_fit.hpp>
#include <eigenweave/model/model.hpp>
#include <eigenweave/model/saving.hpp>

namespace eigenweave::io {

/// Writes a model to a file, which is replaced atomically. Your own rules, metrics and kernels are not saved.
/// @{
template <class Scalar>
void save_model(const std::filesystem::path& path, const Model<Scalar>& model) {
  write_archive(path, to_archive(model.fitted()));
}

template <class Scalar>
void save_model(const std::filesystem::path& path, const CrossViewModel<Scalar>& model) {
  write_archive(path, to_archive(model.fitted()));
}
/// @}

/// Reads a single-view model that save_model() wrote. Throws InvalidInput if the file is damaged or holds a cross-view
/// model. A model that was fitted with your own rules needs them again.
template <class Scalar = double>
Model<Scalar> load_model(const std::filesystem::path& path, const OwnRules& own = {}) {
  return Model<Scalar>(restore(read_archive(path), own));
}

/// Reads a cross-view model that save_model() wrote. Throws InvalidInput if the file is damaged or holds a single-view
/// model. A view's own kernel is needed again.
template <class Scalar = double>
CrossViewModel<Scalar> load_cross_view_model(const std::filesystem::path& path, const OwnRules& own = {}) {
  return CrossViewModel<Scalar>(restore_cross_view(read_archive(path), own));
}

/// Writes a gallery to a file, which is replaced atomically.
inline void save_gallery(const std::filesystem::path& path, const Gallery& gallery) {
  write_archive(path, gallery.rows().save());
}

/// Reads a gallery that save_gallery() wrote. Throws InvalidInput if the file is damaged or holds no gallery.
inline Gallery load_gallery(const std::filesystem::path& path) {
  return Gallery(GalleryRows::restore(read_archive(path)));
}

}  // namespace eigenweave::io
