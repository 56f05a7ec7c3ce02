#pragma once

#include <algorithm>
#include <vector>

#include <eigenweave/core/random.hpp>
#include <eigenweave/evaluate/recognition.hpp>
#include <eigenweave/views/checked_views.hpp>

namespace eigenweave {

/// What a fold holds out, which should mirror how the model will be used.
enum class HoldOut {
  automatic,  ///< Classes if they are many and small, and otherwise rows.
  classes,    ///< The model will meet new classes, such as new people.
  rows,       ///< The model will meet new rows of the training classes.
};

/// How Auto compares its candidates on the training rows.
struct Validation {
  HoldOut hold_out = HoldOut::automatic;  ///< Whether a fold sets aside whole classes or rows.
  Index folds = 3;  ///< How many times each candidate is fitted and scored, unless it falls behind.
  /// A limit for each view. Larger input is validated on a seeded part, and then fitted whole.
  Index most_rows = 2000;
  Measure measure = Measure::reciprocal_rank;  ///< What the candidates are scored by.
  Index most_landmarks = 300;                  ///< A limit on a candidate's kernel features, during the contest only.
};

namespace detail {

struct Fold {
  CheckedViews training;
  CheckedViews test;                   ///< Always labelled: without classes, each pair is one.
  std::vector<Vertex> group_of_probe;  ///< What was held out together in the first view: the class, or the row itself.
};

/// A seeded division of the views' rows. Partners stay together. It borrows the views.
class Folds {
 public:
  Folds(const CheckedViews& views, const Validation& validation, const Job& job)
      : views_(&views), folds_(validation.folds), classes_used_(std::max<Index>(1, views[0].labels.classes())) {
    if (folds_ < 2) refuse("folds is ", folds_, "; give at least 2");
    if (validation.most_rows < 4 * folds_)
      refuse("most_rows is ", validation.most_rows, "; give at least ", 4 * folds_);
    const Index classes = classes_used_;
    Index class_size = 0;
    for (Index i = 0; i < views.count(); ++i) class_size = std::max(class_size, groups_of(classes, views[i].rows()));
    const bool like_people = (classes >= 15 && class_size <= 100) || class_size < folds_;
    by_class_ = validation.hold_out == HoldOut::automatic ? like_people && views.labelled()
                                                          : validation.hold_out == HoldOut::classes;
    if (by_class_ && classes < 2 * folds_) {
      refuse("holding out classes takes ", 2 * folds_, " classes, and there are ", classes,
             "; hold out rows, or use fewer folds");
    }
    place_of_class_ = shared_classes_first(views, Random(job.seed()).shuffled(classes));

    if (classes * class_size > validation.most_rows) {
      rows_of_a_class_ = std::max(validation.most_rows / classes, std::min(class_size, 10 * folds_));
      classes_used_ = std::max(2 * folds_, validation.most_rows / rows_of_a_class_);
    }
    for (Index i = 0; i < views.count(); ++i) {
      fold_of_row_.push_back(i > 0 && views.paired() ? fold_of_row_[0] : assign(views[i], Random(job.seed(), i + 1)));
    }
  }

  bool holds_out_classes() const { return by_class_; }

  Fold fold(Index held_out, const Job& job) const {
    const auto part = [&](bool inside) {
      std::vector<Input> parts;
      for (Index i = 0; i < views_->count(); ++i) {
        const Input& view = (*views_)[i];
        const std::vector<Vertex> rows = rows_where(i, held_out, inside);
        const bool own_classes = inside && view.labels.empty();
        parts.push_back({.data = view.data.select(rows, job),
                         .labels = own_classes ? Labels::from(rows) : view.labels.select(rows),
                         .kernel = view.kernel});
      }
      return CheckedViews(parts, views_->paired(), job.method());
    };
    Fold fold{part(false), part(true), rows_where(0, held_out, true)};
    if (by_class_) {
      for (Vertex& group : fold.group_of_probe) group = (*views_)[0].labels.class_of_row()[group];
    }
    return fold;
  }

 private:
  // Only the first classes may be used, and one that a view lacks can be neither learnt nor found.
  static std::vector<Vertex> shared_classes_first(const CheckedViews& views, const std::vector<Vertex>& places) {
    std::vector<Index> views_with(places.size(), 0);
    for (Index i = 0; i < views.count(); ++i) {
      for (const Vertex label : views[i].labels.class_of_row()) views_with[label] += views_with[label] == i ? 1 : 0;
    }
    std::vector<Vertex> order = inverse_of(places);
    std::stable_partition(order.begin(), order.end(), [&](Vertex label) { return views_with[label] == views.count(); });
    return inverse_of(order);
  }

  std::vector<Vertex> assign(const Input& view, Random random) const {
    std::vector<Vertex> folds(view.rows(), -1);
    std::vector<Index> taken(place_of_class_.size(), 0);
    for (const Vertex row : random.shuffled(view.rows())) {
      const Vertex label = view.labels.empty() ? 0 : view.labels.class_of_row()[row];
      const Vertex place = place_of_class_[label];
      if (place >= classes_used_ || taken[label] == rows_of_a_class_) continue;
      folds[row] = static_cast<Vertex>((place + (by_class_ ? 0 : taken[label])) % folds_);
      ++taken[label];
    }
    return folds;
  }

  std::vector<Vertex> rows_where(Index view, Index fold, bool inside) const {
    const std::vector<Vertex>& folds = fold_of_row_[view];
    std::vector<Vertex> rows;
    for (Vertex i = 0; i < std::ssize(folds); ++i) {
      if (folds[i] >= 0 && (folds[i] == fold) == inside) rows.push_back(i);
    }
    if (rows.size() < 2) refuse("a fold has only ", rows.size(), " rows; choose a method yourself, or give more rows");
    return rows;
  }

  const CheckedViews* views_;
  Index folds_;
  Index classes_used_;
  Index rows_of_a_class_ = every_axis;
  bool by_class_ = false;
  std::vector<Vertex> place_of_class_;
  std::vector<std::vector<Vertex>> fold_of_row_;  // Of each view. Negative for a row that is not used.
};

}  // namespace detail

}  // namespace eigenweave
