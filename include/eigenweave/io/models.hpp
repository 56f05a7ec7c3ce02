#pragma once

#include <filesystem>

#include <eigenweave/io/model_file.hpp>
#include <eigenweave/model/cross_view_fit.hpp>
#include <eigenweave/model/model.hpp>
#include <eigenweave/model/saving.hpp>

namespace eigenweave::io {

/// Replaces the file atomically. Refuses a model that holds a user's metric, which cannot be saved.
template <class Scalar>
void save_model(const std::filesystem::path& path, const Model<Scalar>& model) {
  write_archive(path, to_archive(model.fitted()));
}

template <class Scalar>
void save_model(const std::filesystem::path& path, const CrossViewModel<Scalar>& model) {
  write_archive(path, to_archive(model.fitted()));
}

/// Throws InvalidInput if the file is damaged or holds a cross-view model. A model that was fitted with your own rules
/// needs them again.
template <class Scalar = double>
Model<Scalar> load_model(const std::filesystem::path& path, const OwnRules& own = {}) {
  return Model<Scalar>(restore(read_archive(path), own));
}

/// Throws InvalidInput if the file is damaged or holds a single-view model.
template <class Scalar = double>
CrossViewModel<Scalar> load_cross_view_model(const std::filesystem::path& path) {
  return CrossViewModel<Scalar>(restore_cross_view(read_archive(path)));
}

}  // namespace eigenweave::io
