#pragma once

#include <eigenweave/io/read.hpp>

#include "io/cells/hdf5.hpp"
#include "io/labels/label_list.hpp"

// Single-cell data, with cells as rows.

namespace eigenweave::io {

bool is_anndata(const Hdf5Node& file);
/// X, or the matrix at the path `variable`, with labels from the column of obs that is named, if one is.
Dataset read_anndata(const Hdf5Node& file, const std::string& variable, const std::string& label_column, const Job& job,
                     std::optional<RowWindow> window = {});
/// How many rows that matrix has.
Index count_cells(const Hdf5Node& file, const std::string& variable, const Job& job);
/// A column of obs, with the cells' names.
LabelList labels_from_anndata(const Hdf5Node& file, const std::string& column, const Job& job);

/// Refuses any other HDF5 file.
Dataset read_cell_ranger(const Hdf5Node& file, const std::string& genome, const Job& job);

bool is_cell_ranger_folder(const std::filesystem::path& folder);
Dataset read_cell_ranger_folder(const std::filesystem::path& folder, const Job& job);

}  // namespace eigenweave::io
