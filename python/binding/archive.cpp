#include <nanobind/stl/filesystem.h>

#include <eigenweave/io/model_file.hpp>

#include "binding/arrays.hpp"

// An archive is pickled as its entries, so that large matrices can be mapped or sent out of band.

namespace eigenweave::python {
namespace {

using Pickled = std::variant<nb::bytes, NumpyMatrix<const double>, NumpyMatrix<const float>, NumpyMatrix<const Vertex>,
                             NumpyMatrix<const Index>>;
using Entries = std::map<std::string, Pickled>;

Pickled to_entry(const std::string& words) { return to_bytes(words); }

template <class T>
Pickled to_entry(const Dense<T>& dense) {
  const auto [kept, owner] = hand_over(dense.owner ? dense : share(Array<T>(dense.view)));
  return to_numpy(kept->view, owner);
}

Archive::Value to_value(const nb::bytes& words) { return std::string(words.c_str(), words.size()); }

template <class T>
Archive::Value to_value(const NumpyMatrix<const T>& matrix) {
  return share(Array<T>(borrow(matrix)));
}

Entries entries_of(const Archive& archive) {
  Entries entries;
  for (const auto& [name, value] : archive.entries()) {
    entries.emplace(name, std::visit([](const auto& content) { return to_entry(content); }, value));
  }
  return entries;
}

void make_archive(Archive* place, const Entries& entries) {
  Archive archive;
  for (const auto& [name, entry] : entries) {
    archive.put(name, std::visit([](const auto& content) { return to_value(content); }, entry));
  }
  new (place) Archive(std::move(archive));
}

}  // namespace

void bind_archive(nb::module_& module) {
  nb::class_<Archive>(module, "Archive", "Named texts and matrices, which is what a model file stores.")
      .def("__getstate__", entries_of)
      .def("__setstate__", make_archive)
      .def("__contains__", &Archive::has)
      .def("number", &Archive::number, "name"_a)
      .def("put_number", &Archive::put_number, "name"_a, "number"_a)
      .def(
          "text", [](const Archive& archive, const std::string& name) { return to_bytes(archive.text(name)); },
          "name"_a)
      .def(
          "put_text",
          [](Archive& archive, const std::string& name, const nb::bytes& words) { archive.put(name, to_value(words)); },
          "name"_a, "words"_a)
      .def_static("read", io::read_archive, "path"_a, WithoutGil())
      .def(
          "write", [](const Archive& archive, const std::filesystem::path& path) { io::write_archive(path, archive); },
          "path"_a, WithoutGil());
}

}  // namespace eigenweave::python
