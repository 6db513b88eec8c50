// The scheduler alone, on made-up costs.

#include "drive/scheduler.hpp"

#include <cmath>

#include "support/support.hpp"

namespace hashlife::test {
namespace {

struct MadeUp {
  // Generations in a second, given how long it has worked and how long the run has lasted.
  std::function<double(double own, double all)> rate;
  Outlook outlook;
  double worked = 0;
};

MadeUp steady(double rate, Outlook outlook = {}) {
  return {[rate](double, double) { return rate; }, outlook};
}

// Returns the leader at the end.
std::size_t run_for(double seconds, std::vector<MadeUp>& steppers) {
  constexpr double kTick = 0.001;
  Scheduler scheduler(steppers.size());
  while (scheduler.seconds() < seconds) {
    scheduler.review([&](std::size_t rival) { return steppers[rival].outlook; });
    const std::size_t worker = scheduler.worker();
    MadeUp& stepper = steppers[worker];
    const double end = scheduler.seconds() + scheduler.slice_seconds();
    while (scheduler.seconds() < end && scheduler.worker() == worker) {
      scheduler.record(kTick, kTick * stepper.rate(stepper.worked, scheduler.seconds()), 0);
      stepper.worked += kTick;
    }
    if (scheduler.worker() == worker) scheduler.end_slice();
  }
  return scheduler.leader();
}

TEST_CASE("the scheduler keeps the quickest, and the others cost no more than their shares") {
  std::vector<MadeUp> steppers{steady(100), steady(10), steady(1000), steady(300)};
  CHECK(run_for(100, steppers) == 2);
  for (const std::size_t slower : {0, 1, 3}) {
    CHECK(steppers[slower].worked > 1);
    CHECK(steppers[slower].worked < 100.0 / 16);
  }
}

TEST_CASE("the scheduler does not change the lead for a gain within the noise") {
  std::vector<MadeUp> steppers{steady(100), steady(110)};
  CHECK(run_for(100, steppers) == 0);
}

TEST_CASE("the scheduler never tries a rival that has no chance, or whose price is not yet due") {
  std::vector<MadeUp> steppers{steady(1), steady(1000, Outlook::none()), steady(1000, Outlook::not_yet()),
                               steady(1000, {.share = 0.1, .price = 2})};
  CHECK(run_for(19, steppers) == 0);
  CHECK(steppers[1].worked + steppers[2].worked + steppers[3].worked == 0);
  CHECK(run_for(22, steppers) == 3);
}

TEST_CASE("the scheduler gives a rival with a cold memo ever longer trials, until it wins") {
  double last = 0;
  double warmth = 0;
  // It forgets between trials, and needs a second without a break.
  const auto rate = [&](double /*own*/, double all) {
    warmth = all - std::exchange(last, all) > 0.01 ? 0 : warmth + 0.001;
    return warmth > 1 ? 1e6 : 1.0;
  };
  std::vector<MadeUp> steppers{steady(100), {rate}};
  CHECK(run_for(80, steppers) == 1);
}

TEST_CASE("the scheduler judges a trial by its later part, so that loading does not count against it") {
  std::vector<MadeUp> steppers{
      steady(100), {[](double own, double) { return own < 0.45 ? 0.0 : 150.0; }, {.share = 1, .price = 1}}};
  CHECK(run_for(2.5, steppers) == 1);
}

TEST_CASE("the scheduler follows a pattern whose best stepper changes") {
  const auto slowing = [](double /*own*/, double all) { return all < 10 ? 1000.0 : 10.0; };
  std::vector<MadeUp> steppers{{slowing}, steady(100)};
  CHECK(run_for(9, steppers) == 0);
  CHECK(run_for(25, steppers) == 1);
}

TEST_CASE("the scheduler takes a sure rival without a trial, once it would have saved its price") {
  Scheduler scheduler(2);
  const auto outlook = [](std::size_t) { return Outlook{0.5, 1, true}; };
  scheduler.record(1.9, 100, 0);
  scheduler.review(outlook);
  CHECK(scheduler.worker() == 0);
  scheduler.record(0.2, 10, 0);
  scheduler.review(outlook);
  CHECK(scheduler.leader() == 1);
}

TEST_CASE("the scheduler counts a leap that is under way as if it were about to land") {
  Scheduler scheduler(2);
  scheduler.record(2, 0, 1000);
  CHECK(scheduler.rate() == 500);
  scheduler.record(8, 0, 1000);
  CHECK(scheduler.rate() == 100);
}

}  // namespace
}  // namespace hashlife::test
