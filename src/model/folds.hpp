#pragma once

#include <vector>

#include <eigenweave/model/selection.hpp>

#include "model/prepared_views.hpp"

namespace eigenweave::detail {

struct Fold {
  CheckedViews training;
  CheckedViews test;                   ///< Always labelled: without classes, each pair is one.
  std::vector<Vertex> group_of_probe;  ///< What was held out together: the class, or the row itself.
};

/// A seeded division of two views' rows. Partners stay together. It borrows the views.
class Folds {
 public:
  Folds(const CheckedViews& views, const Validation& validation, const Job& job);

  bool holds_out_classes() const { return by_class_; }
  Fold fold(Index held_out, const Job& job) const;

 private:
  const CheckedViews* views_;
  bool by_class_;
  std::vector<Vertex> fold_of_query_;  // Negative for a row that is not used.
  std::vector<Vertex> fold_of_reference_;
};

}  // namespace eigenweave::detail
