#include "catalysts/trials.hpp"

#include <numeric>

namespace hashlife::catalysts {

// Each lane is the frame with one catalyst more.
template <int kLanes>
class Trials::Run {
 public:
  Run(Trials& trials, const Frame& frame, std::span<const Placement> added, const Placement& watched,
      int steps)
      : program_(trials.program_), form_(*watched.form), steps_left_(steps) {
    Frame all = frame;
    for (const Placement& one : added)
      all.cover({0, 0, one.x, one.y, one.x + one.form->width, one.y + one.form->height});
    // Either nothing beyond the strip can reach the zone in time, or there must be nothing beyond it.
    const int margin = (kRowCells - form_.width) / 2;
    must_fit_ = steps > margin;
    const int left = must_fit_ ? (all.left + all.right - kRowCells) / 2 : watched.x - margin;
    column_ = watched.x - left;
    is_sure_ = !program_.wide && column_ >= 0 && column_ + form_.width <= kRowCells &&
               (!must_fit_ || all.right - all.left < kRowCells - 2);
    if (!is_sure_) return;

    const int top = watched.y - steps;
    const int height = form_.height + 2 * steps;
    rows_ = trials.rows_.room_for((height + kSpareRows) * kLanes);
    trials.film_.copy(frame, left, top, height, rows_);
    if constexpr (kLanes > 1) {
      for (int y = height; y-- > 0;) {
        const Row row = rows_[y];
        std::fill_n(&at(y), kLanes, row);
      }
    }
    for (int lane = 0; const Placement& one : added) {
      const int end =
          std::abs(one.x - left) < kRowCells ? std::min(top + height, one.y + one.form->height) : top;
      for (int y = std::max(top, one.y); y < end; ++y)
        at(y - top, lane) |= slid(one.form->cell_rows[y - one.y], one.x - left);
      ++lane;
    }
    first_ = std::clamp(all.top - top, 0, height);
    end_ = std::clamp(all.bottom - top, first_, height);
  }

  // False if it can no longer be sure of what it would give.
  bool step() {
    if (!is_sure_ || (steps_to_survey_-- == 0 && !survey())) return false;
    --steps_left_;
    first_ = std::max(0, first_ - 2);
    end_ = std::min(end_, form_.height + 2 * steps_left_);
    if (first_ < end_) step_rows(program_, &at(first_), end_ - first_, kLanes);
    return true;
  }

  Look look(int lane = 0) const {
    Look look;
    for (int y = 0; y < form_.height; ++y) look.add(form_, y, at(steps_left_ + y, lane) >> column_);
    return look;
  }

  // A bit for each lane. One row is enough to rule out nearly all.
  unsigned present() const {
    const int y = form_.height / 2;
    const Row zone = form_.zone_rows[y] << column_;
    const Row cells = form_.cell_rows[y] << column_;
    unsigned lanes = 0;
    for (int lane = 0; lane < kLanes; ++lane) {
      if ((at(steps_left_ + y, lane) & zone) == cells && look(lane).is_present()) lanes |= 1U << lane;
    }
    return lanes;
  }

 private:
  static constexpr int kStepsBetweenSurveys = kLanes > 1 ? 2 : 4;

  Row& at(int y, int lane = 0) const { return rows_[y * kLanes + lane]; }
  Row columns_in(int first, int end) const {
    return std::reduce(&at(first), &at(end), Row{0}, std::bit_or());
  }

  // Drops empty rows, and sees that nothing can leave the strip before the next survey.
  bool survey() {
    constexpr Row kMiddle = ~Row{0} >> 2 * kStepsBetweenSurveys << kStepsBetweenSurveys;
    steps_to_survey_ = kStepsBetweenSurveys - 1;
    while (first_ < end_ && columns_in(first_, first_ + 1) == 0) ++first_;
    while (first_ < end_ && columns_in(end_ - 1, end_) == 0) --end_;
    if (!must_fit_ || steps_left_ <= std::min(column_, kRowCells - column_ - form_.width) || first_ >= end_)
      return true;
    return (columns_in(first_, end_) & ~kMiddle) == 0;
  }

  const Program& program_;
  const Form& form_;
  int steps_left_;  // and so the row at which the zone starts
  Row* rows_ = nullptr;
  int column_ = 0;  // at which the zone starts
  int first_ = 0;   // the rows outside these are empty, or too far to matter
  int end_ = 0;
  int steps_to_survey_ = 0;
  bool must_fit_ = false;
  bool is_sure_ = false;
};

unsigned Trials::may_return(const Frame& frame, std::span<const Placement> added, const Placement& watched,
                            int first, int last) {
  Run<kTogether> run(*this, frame, added, watched, last);
  unsigned returned = 0;
  for (int step = 1; step <= last; ++step) {
    if (!run.step()) return ~0U;
    if (step >= first) returned |= run.present();
  }
  return returned;
}

bool Trials::may_hold(const Frame& frame, const Placement& added, int most_wait) {
  const int steps = most_wait + 2;
  Run<1> run(*this, frame, {&added, 1}, added, steps);
  bool is_disturbed = false;
  for (int step = 1; step <= steps && run.step(); ++step) {
    const Look look = run.look();
    is_disturbed = is_disturbed || !look.is_present();
    if (look.wrong_anchors != 0 || (step == most_wait && !is_disturbed)) return false;
  }
  return true;
}

bool Trials::may_recover(const Frame& frame, const Placement& added, int most_wait, int recovery) {
  Run<1> run(*this, frame, {&added, 1}, added, most_wait + recovery);
  bool is_disturbed = false;
  for (int step = 1; step <= most_wait + recovery; ++step) {
    if (!run.step()) return true;
    const bool is_present = run.present() != 0;
    if (is_present && (is_disturbed || step == most_wait)) return true;
    is_disturbed = !is_present;
  }
  return false;
}

}  // namespace hashlife::catalysts
