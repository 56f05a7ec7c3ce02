#include "model/folds.hpp"

#include <eigenweave/core/random.hpp>

namespace eigenweave::detail {
namespace {

constexpr Index many_classes = 15;
constexpr Index rows_of_a_small_class = 100;

std::vector<Vertex> shuffled(Index count, Random random) {
  std::vector<Vertex> order = all_rows(count);
  for (Index i = count - 1; i > 0; --i) std::swap(order[i], order[random.below(i + 1)]);
  return order;
}

// Which classes take part, and how many of their rows.
struct Plan {
  Index folds;
  bool by_class;
  std::vector<Vertex> place_of_class;
  Index classes_used;
  Index rows_of_a_class;
};

std::vector<Vertex> assign(const Input& view, const Plan& plan, Random random) {
  std::vector<Vertex> fold_of_row(view.rows(), -1);
  std::vector<Index> taken(plan.place_of_class.size(), 0);
  for (const Vertex row : shuffled(view.rows(), random)) {
    const Vertex label = view.labels.empty() ? 0 : view.labels.class_of_row()[row];
    const Vertex place = plan.place_of_class[label];
    if (place >= plan.classes_used || taken[label] == plan.rows_of_a_class) continue;
    fold_of_row[row] = static_cast<Vertex>((place + (plan.by_class ? 0 : taken[label])) % plan.folds);
    ++taken[label];
  }
  return fold_of_row;
}

std::vector<Vertex> rows_where(std::span<const Vertex> fold_of_row, Index fold, bool inside) {
  std::vector<Vertex> rows;
  for (Vertex i = 0; i < std::ssize(fold_of_row); ++i) {
    if (fold_of_row[i] >= 0 && (fold_of_row[i] == fold) == inside) rows.push_back(i);
  }
  if (rows.size() < 2) refuse("a fold has only ", rows.size(), " rows; choose a method yourself, or give more rows");
  return rows;
}

}  // namespace

Folds::Folds(const CheckedViews& views, const Validation& validation, const Job& job) : views_(&views) {
  const Index folds = validation.folds;
  if (folds < 2) refuse("folds is ", folds, "; give at least 2");
  if (validation.most_rows < 4 * folds) refuse("most_rows is ", validation.most_rows, "; give at least ", 4 * folds);
  const Index classes = std::max<Index>(1, views.query.labels.classes());
  const Index class_size = groups_of(classes, std::max(views.query.rows(), views.reference.rows()));
  const bool like_people = (classes >= many_classes && class_size <= rows_of_a_small_class) || class_size < folds;
  by_class_ = validation.hold_out == HoldOut::automatic ? like_people && views.labelled()
                                                        : validation.hold_out == HoldOut::classes;
  if (by_class_ && classes < 2 * folds) {
    refuse("holding out classes takes ", 2 * folds, " classes, and there are ", classes,
           "; hold out rows, or use fewer folds");
  }

  Plan plan{folds, by_class_, shuffled(classes, Random(job.seed())), classes, every_axis};
  if (classes * class_size > validation.most_rows) {
    plan.rows_of_a_class = std::max(validation.most_rows / classes, std::min(class_size, 10 * folds));
    plan.classes_used = std::max(2 * folds, validation.most_rows / plan.rows_of_a_class);
  }
  fold_of_query_ = assign(views.query, plan, Random(job.seed(), 1));
  fold_of_reference_ = views.paired ? fold_of_query_ : assign(views.reference, plan, Random(job.seed(), 2));
}

Fold Folds::fold(Index held_out, const Job& job) const {
  const auto part = [&](const Input& view, std::span<const Vertex> fold_of_row, bool inside) {
    const std::vector<Vertex> rows = rows_where(fold_of_row, held_out, inside);
    const bool own_classes = inside && view.labels.empty();
    return Input{.data = view.data.select(rows, job),
                 .labels = own_classes ? Labels::from(rows) : view.labels.select(rows)};
  };
  const auto both = [&](bool inside) {
    return CheckedViews(part(views_->query, fold_of_query_, inside),
                        part(views_->reference, fold_of_reference_, inside), views_->paired, "auto");
  };
  Fold fold{both(false), both(true), rows_where(fold_of_query_, held_out, true)};
  if (by_class_) {
    for (Vertex& group : fold.group_of_probe) group = views_->query.labels.class_of_row()[group];
  }
  return fold;
}

}  // namespace eigenweave::detail
