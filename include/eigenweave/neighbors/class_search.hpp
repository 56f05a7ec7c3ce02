#pragma once

#include <algorithm>

#include <eigenweave/neighbors/groups.hpp>
#include <eigenweave/neighbors/recall.hpp>
#include <eigenweave/neighbors/space.hpp>

namespace eigenweave::detail {

/// Class-aware searches as plain searches between subsets, so that they work, and are fast, for every kind of input.
class ClassSearch {
 public:
  struct Side {
    const Space& space;
    std::span<const Vertex> classes;
  };

  /// Each side has a class for every row, and the count is from 1 to the number of candidates.
  ClassSearch(Side queries, Side candidates, const Request& request, Job& job)
      : queries_(queries.space),
        candidates_(candidates.space),
        job_(job),
        asking_(std::max(count_of_keys(queries.classes), count_of_keys(candidates.classes)), queries.classes),
        offered_(asking_.count(), candidates.classes),
        lists_(queries_.rows(), candidates_.rows(), request, job) {}

  Neighbors of_own_class() {
    for (Index label = 0; label < asking_.count(); ++label) search({label, label + 1}, {label, label + 1});
    return lists_.finish();
  }

  Neighbors of_other_classes() {
    search_across({0, asking_.count()});
    return lists_.finish();
  }

 private:
  struct Classes {
    Index first;
    Index end;
  };

  static bool has_rows(const Groups& side, Classes some) { return side.starts[some.first] < side.starts[some.end]; }

  // Every pair of different classes is split by exactly one halving. Halving by rows keeps a large class out of most.
  void search_across(Classes some) {
    if (some.end - some.first < 2 || !has_rows(asking_, some)) return;
    const Index* starts = offered_.starts.data();
    const Index half = (starts[some.first] + starts[some.end]) / 2;
    const Index middle = std::lower_bound(starts + some.first + 1, starts + some.end - 1, half) - starts;
    const Classes low{some.first, middle};
    const Classes high{middle, some.end};
    search(low, high);
    search(high, low);
    search_across(low);
    search_across(high);
  }

  void search(Classes from, Classes to) {
    if (!has_rows(asking_, from) || !has_rows(offered_, to)) return;
    const std::vector<Vertex> asking = asking_.merged(from.first, from.end);
    const std::vector<Vertex> offered = offered_.merged(to.first, to.end);
    Request request = lists_.request();
    const bool may_meet_itself = request.within_one_set;
    request.within_one_set = may_meet_itself && asking == offered;
    // Within one set, a row that meets itself takes a place in the answer, and `lists_` then drops it.
    request.count = request.within_one_set ? std::min(request.count, std::ssize(offered) - 1)
                                           : std::min(request.count + (may_meet_itself ? 1 : 0), std::ssize(offered));
    if (request.count == 0) return;

    Job aside = job_.aside();
    const SpacePtr candidates = candidates_.select(offered, aside);
    const SpacePtr queries = request.within_one_set ? candidates : queries_.select(asking, aside);
    lists_.offer(candidates->search(*queries, request, aside), asking, offered);
    const auto& figures = aside.report().figures;
    if (figures.contains(recall_figure)) report_recall(figures.at(recall_figure), job_);
  }

  const Space& queries_;
  const Space& candidates_;
  Job& job_;
  Groups asking_;
  Groups offered_;
  Shortlists lists_;
};

}  // namespace eigenweave::detail
