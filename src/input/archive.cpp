#include <eigenweave/input/archive.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace eigenweave {
namespace {

// Zero-padded, so that the entries' order is the list's.
std::string numbered(const std::string& prefix, std::size_t number) {
  const std::string digits = std::to_string(number);
  return prefix + std::string(10 - digits.size(), '0') + digits;
}

constexpr Index most_vertices = std::numeric_limits<Vertex>::max();

}  // namespace

void Archive::expect(bool sound, const std::string& name) {
  if (!sound) refuse("the model is damaged: its entry '", name, "' is missing or does not fit the rest");
}

// Names cannot hold a zero byte.
void Archive::put_names(const std::string& name, std::span<const std::string> names) {
  std::string packed;
  for (const std::string& one : names) packed.append(one).push_back('\0');
  put(name, packed);
}

std::vector<std::string> Archive::names(const std::string& name) const {
  std::vector<std::string> names;
  std::istringstream packed(text(name));
  for (std::string one; std::getline(packed, one, '\0');) names.push_back(one);
  return names;
}

void Archive::put_sparse(const std::string& name, SparseView sparse) {
  put_number(name + "/cols", static_cast<double>(sparse.cols));
  put_list(name + "/starts", sparse.starts);
  put_list(name + "/columns", sparse.columns);
  put_list(name + "/values", sparse.values);
}

void Archive::put_data(const std::string& name, const Data& data) {
  if (const SparseView* sparse = data.sparse()) {
    put_sparse(name, *sparse);
  } else if (const auto* single = data.dense<float>()) {
    put(name, *single);
  } else {
    put(name, *data.dense<double>());
  }
}

void Archive::put_part(const std::string& name, const Archive& part) {
  const std::string prefix = name + '/';
  for (const auto& [key, value] : part.entries_) put(prefix + key, value);
}

Index Archive::count(const std::string& name, Index most) const {
  const double value = number(name);
  expect(value >= 0 && value <= static_cast<double>(most) && value == std::trunc(value), name);
  return static_cast<Index>(value);
}

std::vector<Vertex> Archive::vertices(const std::string& name, Index bound, Index size) const {
  std::vector<Vertex> values = list<Vertex>(name, size);
  expect(std::all_of(values.begin(), values.end(), [&](Vertex value) { return value >= 0 && value < bound; }), name);
  return values;
}

Sparse Archive::sparse(const std::string& name) const {
  const Index cols = count(name + "/cols", most_vertices);
  const auto starts = list<Index>(name + "/starts");
  expect(!starts.empty() && starts.front() == 0 && std::is_sorted(starts.begin(), starts.end()), name);
  const auto columns = vertices(name + "/columns", cols, starts.back());
  const auto values = list<double>(name + "/values", starts.back());
  return {cols, {starts.begin(), starts.end()}, {columns.begin(), columns.end()}, {values.begin(), values.end()}};
}

Data Archive::data(const std::string& name) const {
  if (!has(name)) return sparse(name);
  if (std::holds_alternative<Dense<float>>(entries_.at(name))) return matrix<float>(name);
  return matrix<double>(name);
}

Archive Archive::part(const std::string& name) const {
  const std::string prefix = name + '/';
  Archive part;
  for (auto entry = entries_.lower_bound(prefix); entry != entries_.end() && entry->first.starts_with(prefix);
       ++entry) {
    part.put(entry->first.substr(prefix.size()), entry->second);
  }
  return part;
}

// Stage times are left out, so that the same fit saves the same bytes.
void put_report(Archive& archive, const Report& report) {
  Archive part;
  part.put("method", report.method);
  part.put_list("eigenvalues", report.eigenvalues);
  part.put("strategy", report.solver.strategy);
  part.put_number("iterations", static_cast<double>(report.solver.iterations));
  part.put_list("residuals", report.solver.residuals);
  if (report.solver.eigengap) part.put_number("eigengap", *report.solver.eigengap);
  part.put_number("pieces", static_cast<double>(report.pieces));
  part.put_list("piece_of_row", report.piece_of_row);
  part.put_list("spectrum", report.spectrum);
  part.put_list("pseudotime", report.annotations.pseudotime);
  part.put_list("clusters", report.annotations.clusters);
  for (const auto& [what, choice] : report.choices) part.put("choices/" + what, choice);
  for (const auto& [name, values] : report.figures) part.put_list("figures/" + name, values);
  for (std::size_t i = 0; i < report.notes.size(); ++i) part.put(numbered("notes/", i), report.notes[i]);
  archive.put_part("report", part);
}

Report report_from(const Archive& archive) {
  const Archive part = archive.part("report");
  Report report{.method = part.text("method"),
                .eigenvalues = part.list<double>("eigenvalues"),
                .solver = {.strategy = part.text("strategy"),
                           .iterations = part.count("iterations", most_vertices),
                           .residuals = part.list<double>("residuals")},
                .pieces = part.count("pieces", most_vertices)};
  if (part.has("eigengap")) report.solver.eigengap = part.number("eigengap");
  report.piece_of_row = part.vertices("piece_of_row", report.pieces);
  if (part.has("spectrum")) {
    report.spectrum = part.list<double>("spectrum");
    report.annotations = {part.list<double>("pseudotime"), part.list<Vertex>("clusters")};
  }
  const Archive choices = part.part("choices");
  for (const auto& entry : choices.entries()) report.choices[entry.first] = choices.text(entry.first);
  const Archive figures = part.part("figures");
  for (const auto& entry : figures.entries()) report.figures[entry.first] = figures.list<double>(entry.first);
  const Archive notes = part.part("notes");
  for (const auto& entry : notes.entries()) report.notes.push_back(notes.text(entry.first));
  return report;
}

}  // namespace eigenweave
