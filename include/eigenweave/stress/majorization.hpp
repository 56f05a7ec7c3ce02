#pragma once

#include <cmath>
#include <deque>
#include <utility>
#include <vector>

#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/stress/targets.hpp>

// Lowers the stress, the sum of w_ij (l_ij - d_ij)^2, by majorisation (de Leeuw, 1977): moving each point by its pull
// over twice its weight never raises it. Those steps are short, so limited-memory BFGS lengthens them.

namespace eigenweave::detail {

/// Points, with their stress and each one's pull, which is a quarter of the downhill gradient.
struct Configuration {
  Array<double> points;
  Array<double> pulls = {};
  double stress = 0;
};

inline Configuration under_stress(Array<double> points, const Targets& targets, const Job& job) {
  const Array<double> by_axis(points.view().transposed());
  Array<double> pulls(points.rows(), points.cols());
  std::vector<double> misfits(points.rows());
  job.parallel_for(points.rows(), grain_for(points.rows()), [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) {
      misfits[i] = pull_on(points.row(i), by_axis, targets.of(i), pulls.row(i));
    }
  });
  return {std::move(points), std::move(pulls), sum_of(misfits)};
}

/// Turns pulls into a step, from what the last few steps showed of the curvature.
class Stepper {
 public:
  explicit Stepper(const Targets& targets) {
    for (Index i = 0; i < targets.lengths.rows(); ++i) compliances_.push_back(0.5 / targets.weight_of(i));
  }

  /// Whether the next step is the plain one.
  bool is_safe() const { return lessons_.empty(); }
  void forget() { lessons_.clear(); }

  void learn(const Configuration& before, const Configuration& after) {
    Lesson lesson{after.points, before.pulls};
    add_scaled(-1, before.points, lesson.move);
    add_scaled(-1, after.pulls, lesson.relief);
    lesson.curvature = dot(lesson.move.values(), lesson.relief.values());
    if (!(lesson.curvature > 0)) return;
    lessons_.push_back(std::move(lesson));
    if (lessons_.size() > memory) lessons_.pop_front();
  }

  Array<double> step(Array<double> pulls) const {
    std::vector<double> shares(lessons_.size());
    for (std::size_t k = lessons_.size(); k-- > 0;) {
      shares[k] = dot(lessons_[k].move.values(), pulls.values()) / lessons_[k].curvature;
      add_scaled(-shares[k], lessons_[k].relief, pulls);
    }
    scale_rows(pulls, compliances_);
    if (is_safe()) return pulls;
    Array<double> yielded = lessons_.back().relief;
    scale_rows(yielded, compliances_);
    scale(pulls, lessons_.back().curvature / dot(yielded.values(), lessons_.back().relief.values()));
    for (std::size_t k = 0; k < lessons_.size(); ++k) {
      const double undone = dot(lessons_[k].relief.values(), pulls.values()) / lessons_[k].curvature;
      add_scaled(shares[k] - undone, lessons_[k].move, pulls);
    }
    return pulls;
  }

 private:
  static constexpr std::size_t memory = 8;

  struct Lesson {
    Array<double> move;
    Array<double> relief;  // By how much the pulls fell.
    double curvature = 0;
  };

  std::vector<double> compliances_;
  std::deque<Lesson> lessons_;
};

struct Descent {
  Configuration end;
  Index steps = 0;
  bool has_settled = false;
};

/// Goes on until the stress stops falling, or is below `negligible`. `refit(points)` may first change the targets.
inline Descent lower_stress(Array<double> start, const Targets& targets, FunctionRef<void(ConstView)> refit,
                            double negligible, const Job& job) {
  constexpr Index most_steps = 3000;
  constexpr double least_gain = 2e-6;
  const auto tried = [&](Array<double> points) {
    refit(points);
    return under_stress(std::move(points), targets, job);
  };
  Descent descent{tried(std::move(start))};
  Configuration& now = descent.end;
  Stepper stepper(targets);
  for (int idle = 0; !descent.has_settled && descent.steps < most_steps; ++descent.steps) {
    Array<double> points = stepper.step(now.pulls);
    add_scaled(1, now.points, points);
    Configuration next = tried(std::move(points));
    if (!(next.stress <= now.stress) && !stepper.is_safe()) {
      stepper.forget();
      continue;
    }
    idle = next.stress > (1 - least_gain) * now.stress ? idle + 1 : 0;
    descent.has_settled = idle == 3 || next.stress <= negligible;
    stepper.learn(now, next);
    now = std::move(next);
  }
  return descent;
}

/// Moves one point to the least stress against fixed ones, whose coordinates are the columns of `by_axis`.
inline void settle_point(std::span<double> point, ConstView by_axis, Springs springs, double weight) {
  std::vector<double> pull(point.size());
  double stress = HUGE_VAL;
  for (int step = 0; step < 1000; ++step) {
    const double before = std::exchange(stress, pull_on(point, by_axis, springs, pull));
    if (stress >= (1 - 1e-9) * before || stress < 1e-16 * weight) return;
    // Up to twice the majorising step is still safe, and that step is too short.
    add_scaled(1.8 / weight, as_column(pull), as_column(point));
  }
}

}  // namespace eigenweave::detail
