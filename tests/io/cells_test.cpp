#include <hdf5.h>

#include "io/files.hpp"

using namespace eigenweave;
using namespace eigenweave::io;

namespace {

// Writes arrays at any path, and as attributes where the path is "object@name".
class Hdf5Writer {
 public:
  explicit Hdf5Writer(const std::filesystem::path& path)
      : file_(keep(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT))) {
    H5Pset_create_intermediate_group(links_, 1);
  }
  ~Hdf5Writer() { std::for_each(held_.rbegin(), held_.rend(), H5Idec_ref); }

  void numbers(const std::string& path, const std::vector<int>& values, std::vector<hsize_t> shape = {}) {
    if (shape.empty()) shape = {values.size()};
    put(path, H5T_NATIVE_INT, shape, values.data());
  }

  void texts(const std::string& path, const std::vector<const char*>& values) {
    put(path, text_type(H5T_VARIABLE), {values.size()}, values.data());
  }

  void padded(const std::string& path, const std::string& letters, std::size_t width) {
    put(path, text_type(width), {letters.size() / width}, letters.data());
  }

  void compressed(const std::string& path, const std::vector<int>& starts, const std::vector<int>& positions) {
    numbers(path + "/indptr", starts);
    numbers(path + "/indices", positions);
    numbers(path + "/data", {7, 8, 9});
  }

 private:
  hid_t keep(hid_t id) { return held_.emplace_back(id); }

  hid_t text_type(std::size_t width) {
    const hid_t type = keep(H5Tcopy(H5T_C_S1));
    H5Tset_size(type, width);
    return type;
  }

  void put(const std::string& path, hid_t type, const std::vector<hsize_t>& shape, const void* values) {
    const hid_t space = keep(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
    if (const std::size_t at = path.find('@'); at != std::string::npos) {
      const hid_t object = keep(H5Oopen(file_, path.substr(0, at).c_str(), H5P_DEFAULT));
      REQUIRE(H5Awrite(keep(H5Acreate2(object, &path[at + 1], type, space, H5P_DEFAULT, H5P_DEFAULT)), type, values) >=
              0);
      return;
    }
    const hid_t array = keep(H5Dcreate2(file_, path.c_str(), type, space, links_, H5P_DEFAULT, H5P_DEFAULT));
    REQUIRE(H5Dwrite(array, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0);
  }

  std::vector<hid_t> held_;
  hid_t file_;
  hid_t links_ = keep(H5Pcreate(H5P_LINK_CREATE));
};

const Rows counts = {{8, 0, 7}, {0, 9, 0}};

struct AnnData : Scratch {
  AnnData() {
    Hdf5Writer out(file);
    const auto sparse = [&](const std::string& path, const char* layout, const std::vector<int>& starts,
                            const std::vector<int>& positions) {
      out.compressed(path, starts, positions);
      out.numbers(path + "@shape", {2, 3});
      out.texts(path + "@encoding-type", {layout});
    };
    sparse("X", "csr_matrix", {0, 2, 3}, {2, 0, 1});
    sparse("layers/by_gene", "csc_matrix", {0, 1, 2, 3}, {0, 1, 0});
    sparse("layers/damaged", "csr_matrix", {0, 2, 3}, {0, 3, 1});
    out.numbers("obsm/X_pca", {1, 2, 3, 4}, {2, 2});
    out.texts("obs/cell", {"a", "b"});
    out.texts("obs@_index", {"cell"});
    out.numbers("obs/kind/codes", {1, -1});
    out.texts("obs/kind/categories", {"B", "T"});
    out.numbers("obs/batch", {5, 6});
    out.texts("var/_index/values", {"g1", "g2", "g3"});
    out.numbers("var/_index/mask", {0, 0, 0});
    out.texts("var@_index", {"_index"});
  }

  std::filesystem::path file = *this / "cells.h5ad";
};

}  // namespace

TEST_CASE_METHOD(AnnData, "AnnData gives X, a layer or obsm, with names and labels") {
  const Dataset cells = read(file, {.table = {.label_column = "kind"}});
  CHECK(rows_of(cells.data) == counts);
  CHECK(cells.data.sparse()->columns.front() == 0);
  CHECK(cells.row_names == Names{"a", "b"});
  CHECK(cells.column_names == Names{"g1", "g2", "g3"});
  CHECK(label_names(cells.labels) == Names{"T", "NA"});
  CHECK(rows_of(read(file, {.variable = "layers/by_gene"}).data) == Rows{{7, 0, 9}, {0, 8, 0}});
  CHECK(rows_of(read(file, {.variable = "obsm/X_pca"}).data) == Rows{{1, 2}, {3, 4}});
  CHECK(label_names(read_labels(file, "batch", {cells.data, {"b", "a"}})) == Names{"6", "5"});
}

TEST_CASE_METHOD(AnnData, "a share of AnnData has only its own rows, names and labels") {
  const Dataset second = read_share(file, {1, 2}, {.table = {.label_column = "kind"}});
  CHECK(rows_of(second.data) == Rows{counts[1]});
  CHECK(second.row_names == Names{"b"});
  CHECK(second.column_names == Names{"g1", "g2", "g3"});
  CHECK(label_names(second.labels) == Names{"NA"});
  CHECK(rows_of(read_share(file, {1, 2}, {.variable = "obsm/X_pca"}).data) == Rows{{3, 4}});
  CHECK_THROWS_WITH(read_share(file, {0, 2}, {.variable = "layers/by_gene"}), mentions("tocsr"));
  CHECK_THROWS_WITH(read_share(file, {0, 3}), mentions("2 rows for 3 shares"));

  std::filesystem::copy_file(file, *this / "more.h5ad");
  std::filesystem::copy_file(file, *this / "still more.h5ad");
  const Dataset across = read_share(folder(), {1, 2}, {.table = {.label_column = "kind"}});
  CHECK(rows_of(across.data) == Rows{counts[1], counts[0], counts[1]});
  CHECK(label_names(across.labels) == Names{"NA", "T", "NA"});
}

TEST_CASE_METHOD(AnnData, "AnnData's faults are refused with what the file holds") {
  CHECK_THROWS_WITH(read(file, {.variable = "X_pca"}), mentions("'obsm/X_pca' (2 x 2)"));
  CHECK_THROWS_WITH(read(file, {.table = {.label_column = "type"}}), mentions("'kind'"));
  CHECK_THROWS_WITH(read(file, {.variable = "layers/damaged"}), mentions("position 3"));
  CHECK_THROWS_WITH(read(write("cut.h5ad", content_of(file).substr(0, 3000))), mentions("cut short"));
}

TEST_CASE("Cell Ranger's file and folder have cells as rows") {
  const Scratch scratch;
  {
    Hdf5Writer out(scratch / "a.h5");
    out.compressed("matrix", {0, 2, 3}, {2, 0, 1});
    out.numbers("matrix/shape", {3, 2});
    out.padded("matrix/barcodes", "AC-1GT-1", 4);
    out.padded("matrix/features/name", std::string("g1\0g2\0g3x", 9), 3);
  }
  scratch.write("run/S1_matrix.mtx", "%%MatrixMarket matrix coordinate integer general\n3 2 3\n3 1 7\n1 1 8\n2 2 9\n");
  scratch.write("run/S1_genes.tsv", "E1\tg1\nE2\tg2\nE3\tg3x\n");
  CHECK_THROWS_WITH(read(scratch / "run"), mentions("barcodes.tsv"));
  scratch.write("run/S1_barcodes.tsv", "AC-1\nGT-1\n");
  const Dataset cells = read(scratch / GENERATE(as<std::string>(), "a.h5", "run"));
  CHECK(rows_of(cells.data) == counts);
  CHECK(cells.row_names == Names{"AC-1", "GT-1"});
  CHECK(cells.column_names == Names{"g1", "g2", "g3x"});
}
