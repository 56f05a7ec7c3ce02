#include <algorithm>
#include <array>
#include <cmath>

#include <eigenweave/core/error.hpp>

#include <eigenweave/core/rows.hpp>
#include <eigenweave/neighbors/space.hpp>

namespace eigenweave::detail {
namespace {

// Under a user's metric, each row of features is an object: a span of doubles. A sparse row is spread out when
// measured.
struct Row {
  Data features;
  Index number;

  std::span<const double> read(std::vector<double>& buffer) const {
    if (const auto* dense = features.dense<double>()) return dense->view.row(number);
    buffer.resize(features.cols());
    features.read_rows(number, {buffer.data(), 1, features.cols()});
    return buffer;
  }
};

Objects rows_as_objects(const Data& features, const Job& job) {
  const Data owned = features.with_contiguous_rows(job).owned(job);
  const auto rows = std::make_shared<std::vector<Row>>();
  for (Index i = 0; i < owned.rows(); ++i) rows->push_back({owned, i});
  Objects objects{.type = &typeid(Row), .owner = rows};
  for (const Row& row : *rows) objects.items.push_back(&row);
  return objects;
}

std::array<double, 16> witnesses(const Space& space) {
  std::array<double, 16> distances{};
  for (Index i = 0; i < std::ssize(distances); ++i) {
    distances.at(i) = space.distance(space, i * space.rows() / std::ssize(distances), space.rows() - 1);
  }
  return distances;
}

class ObjectSpace final : public Space {
 public:
  ObjectSpace(Objects objects, std::optional<Index> width)
      : objects_(std::move(objects)), width_(width), given_(rows()), ids_(all_rows(given_)) {}

  Index rows() const override { return std::ssize(objects_.items); }
  Index width() const override { return width_.value_or(0); }
  InputKind kind() const override { return width_ ? InputKind::features : InputKind::objects; }

  SpacePtr admit(const Input& queries, const Job& job) const override {
    if (width_) check_new_features(queries, *width_, job);
    Objects objects = width_ ? rows_as_objects(queries.data, job) : queries.objects;
    if (objects.type == nullptr || *objects.type != *objects_.type) {
      refuse("the new objects are of another type than the training objects");
    }
    objects.distance = objects_.distance;
    return std::make_shared<ObjectSpace>(std::move(objects), width_);
  }

  SpacePtr select(std::span<const Vertex> chosen, const Job& /*job*/) const override {
    Objects some{.distance = objects_.distance, .type = objects_.type, .owner = objects_.owner};
    for (const Vertex row : chosen) some.items.push_back(objects_.items[row]);
    const auto selected = std::make_shared<ObjectSpace>(std::move(some), width_);
    selected->given_ = given_;
    for (std::size_t i = 0; i < chosen.size(); ++i) selected->ids_[i] = ids_[chosen[i]];
    return selected;
  }

  // Copies are equally far from any pivot, so few pairs need measuring.
  std::vector<Vertex> first_copies(const Job& job) const override {
    const auto hash = [&](Index row) {
      std::array<double, 12> to_pivots{};
      for (Index i = 0; i < std::ssize(to_pivots); ++i)
        to_pivots.at(i) = distance(*this, row, i * rows() / std::ssize(to_pivots));
      return hash_of(to_pivots);
    };
    return first_alike(
        rows(), hash, [&](Index i, Index j) { return distance(*this, i, j) == 0; }, job);
  }

  SpacePtr kept(bool /*with_pairs*/, const Job& /*job*/) const override { return std::make_shared<ObjectSpace>(*this); }

  // A few distances let the loader tell whether it was given the same function and objects.
  void save(Archive& archive) const override {
    archive.put("space", width_ ? "own metric" : "objects");
    if (width_) archive.put_data("features", static_cast<const Row*>(objects_.items.front())->features);
    archive.put_number("given", static_cast<double>(given_));
    archive.put_list("ids", ids_);
    archive.put_list("witnesses", witnesses(*this));
  }

  double distance(const Space& queries, Index query, Index row) const override {
    const double value = objects_.distance(same_class(*this, queries).objects_.items[query], objects_.items[row]);
    if (!(value >= 0 && std::isfinite(value))) {
      refuse("the distance function returned ", value, "; distances must be finite and not negative");
    }
    return value;
  }

  // A few pairs catch a similarity, or a divergence, given by mistake.
  void check_some_pairs() const {
    const Index step = groups_of(16, rows());
    for (Index i = 0; i + step < rows(); i += step) {
      const double there = distance(*this, i, i + step);
      const double back = distance(*this, i + step, i);
      if (std::abs(there - back) > 1e-4 * std::max(there, back)) {
        refuse("the distance function is not symmetric: it gives ", there, " from row ", i + 1, " to row ",
               i + step + 1, " (counting from 1) and ", back, " back");
      }
      if (const double own = distance(*this, i, i); own > 1e-3 * there && own > 1e-7) {
        refuse("the distance function gives ", own, " from row ", i + 1,
               " (counting from 1) to itself; it must give 0");
      }
    }
  }

 private:
  Objects objects_;
  std::optional<Index> width_;  // Of features.
  Index given_;                 // How many objects the user gave.
  std::vector<Vertex> ids_;     // Which of those these are.
};

}  // namespace

SpacePtr make_object_space(const Input& input, const Job& job) {
  const bool of_features = input.kind == InputKind::features;
  if (of_features ? !input.row_distance : !input.objects.distance) refuse("a fit needs the distance function as well");
  Objects objects = input.objects;
  if (of_features) {
    check_finite(input, job);
    objects = rows_as_objects(input.data, job);
    objects.distance = [measure = input.row_distance](const void* a, const void* b) {
      std::array<std::vector<double>, 2> buffers;
      return measure(static_cast<const Row*>(a)->read(buffers[0]), static_cast<const Row*>(b)->read(buffers[1]));
    };
  }
  const auto space =
      std::make_shared<ObjectSpace>(std::move(objects), of_features ? std::optional(input.data.cols()) : std::nullopt);
  space->check_some_pairs();
  return space;
}

SpacePtr restore_object_space(const Archive& archive, const Input& given) {
  const Job job;
  if (const Index rows = archive.count("given", std::numeric_limits<Vertex>::max()); given.rows() != rows) {
    refuse("the model was fitted on ", rows, " objects, and ", given.rows(), " were given again");
  }
  const std::vector<Vertex> ids = archive.vertices("ids", given.rows());
  Archive::expect(!ids.empty(), "ids");
  SpacePtr space = make_object_space(given, job)->select(ids, job);
  const auto agree = [](double a, double b) { return std::abs(a - b) <= 1e-6 * std::max(a, b) + 1e-12; };
  if (!std::ranges::equal(witnesses(*space), archive.list<double>("witnesses"), agree)) {
    refuse("the distances among the training samples are not those of the fit; give the same function and objects");
  }
  return space;
}

}  // namespace eigenweave::detail
