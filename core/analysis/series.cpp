#include "hashlife/series.hpp"

#include "analysis/two_state.hpp"
#include "api/internals.hpp"
#include "evolve/surveyor.hpp"

namespace hashlife {
namespace {

constexpr std::int64_t kMostSamples = 1'000'000'000;
// With samples further apart than this, jumps are quicker than a survey of every generation.
constexpr int kWidestSurveyed = 64;

BigInt next_logarithmic(const BigInt& after) {
  if (after < 10) return after + 1;
  const BigInt scale = parse_count("1e" + std::to_string(after.to_string().size() - 2));
  for (const int leading : {12, 15, 20, 25, 30, 40, 50, 60, 80}) {
    if (scale * leading > after) return scale * leading;
  }
  return scale * 100;
}

class SeriesTaker {
 public:
  SeriesTaker(const Pattern& start, const BigInt& generations, const SeriesOptions& options,
              const std::function<void(const Sample&)>& visit)
      : start_(start), generations_(generations), options_(options), visit_(visit) {}

  void run() {
    take(start_.population(), start_.bounds());
    const bool may_survey = !options_.logarithmic && options_.every <= kWidestSurveyed &&
                            !start_.rule().grid().bounded() && !start_.rule().many_states() &&
                            Internals::core(start_).engine_kind != EngineKind::kPlain;
    if (may_survey) survey();
    for (Pattern now = start_; !finished_;) {
      now = now.advance(start_.generation() + due_ - now.generation(), options_.control);
      take(now.population(), now.bounds());
    }
  }

 private:
  void take(BigInt population, std::optional<Rect> bounds) {
    visit_({start_.generation() + due_, std::move(population), std::move(bounds)});
    finished_ = due_ == generations_;
    due_ = std::min(generations_, options_.logarithmic ? next_logarithmic(due_) : due_ + options_.every);
  }

  // Goes on until the series ends or the pattern is too large, in cells or for the cap; jumps do the rest.
  void survey() {
    Internals::Core& core = Internals::core(start_);
    const std::lock_guard lock(core.mutex);
    std::optional<Surveyor> surveyor;
    for (BigInt time = 0; !finished_;) {
      options_.control.check();
      std::array<Surveyor::Reading, Surveyor::kGenerations> readings;
      try {
        if (surveyor ? surveyor->has_outgrown() : !Surveyor::suits(core.store, Internals::root(start_)))
          return;
        if (!surveyor)
          surveyor.emplace(core.store, Internals::root(start_), core.engine.kernel(), start_.rule(),
                           start_.generation());
        readings = surveyor->advance();
      } catch (const MemoryError&) {
        return;
      }
      for (Surveyor::Reading& reading : readings) {
        time += 1;
        if (time == due_ && !finished_) take(reading.population, std::move(reading.bounds));
      }
    }
  }

  const Pattern& start_;
  const BigInt& generations_;
  const SeriesOptions& options_;
  const std::function<void(const Sample&)>& visit_;
  BigInt due_;
  bool finished_ = false;
};

}  // namespace

void series(const Pattern& pattern, const BigInt& generations, const SeriesOptions& options,
            const std::function<void(const Sample&)>& visit) {
  if (generations.is_negative() || options.every < 1)
    throw InputError("a series needs a length of 0 or more and a spacing of 1 or more");
  if (!options.logarithmic && generations / options.every > kMostSamples) {
    throw InputError("that is more than " + with_commas(kMostSamples) +
                     " samples: space them further apart, or logarithmically");
  }
  check_depth(generations.bit_length() + 3);
  SeriesTaker(unmarked(pattern), generations, options, visit).run();
}

}  // namespace hashlife
