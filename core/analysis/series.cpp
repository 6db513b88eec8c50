#include "hashlife/series.hpp"

#include "analysis/search.hpp"
#include "analysis/two_state.hpp"
#include "api/internals.hpp"
#include "tiles/survey.hpp"
#include "tiles/trees.hpp"

namespace hashlife {
namespace {

constexpr std::int64_t kMostSamples = 1'000'000'000;
// With samples further apart than this, jumps are quicker than a survey of every generation.
constexpr int kWidestSurveyed = 64;
constexpr std::uint64_t kMostSurveyedTiles = 1 << 18;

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
    if (options_.window) return follow(*options_.window);
    take(start_.population(), start_.bounds());
    const Rule& rule = start_.rule();
    if (!options_.logarithmic && options_.every <= kWidestSurveyed && !rule.grid().bounded() &&
        Tiles::can_run(rule) && !rule.has_marks() &&
        Internals::core(start_).engines.kind != EngineKind::kPlain) {
      survey_tiles();
    }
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

  // Close samples are taken from just the cells that can reach the window by then.
  void follow(const Rect& window) {
    constexpr int kSpan = 256;
    const bool crops =
        !options_.logarithmic && options_.every <= kSpan / 4 && !start_.rule().grid().bounded();
    for (Pattern whole = start_; !finished_;) {
      whole = whole.advance(start_.generation() + due_ - whole.generation(), options_.control);
      const BigInt last = due_ + (crops ? kSpan - 1 : 0);
      Pattern near = crops ? whole.cropped(window.grown(kSpan * start_.rule().range())) : whole;
      while (!finished_ && due_ <= last) {
        near = near.advance(start_.generation() + due_ - near.generation(), quietly(options_.control));
        const Pattern seen = near.cropped(window);
        take(seen.population(), seen.bounds());
      }
    }
  }

  // Goes on until the series ends or the pattern is too large, in cells or for the cap; jumps do the rest.
  void survey_tiles() {
    Internals::Core& core = Internals::core(start_);
    const std::lock_guard lock(core.mutex);
    const std::shared_ptr<const Program> program = core.engines.program_for(start_.rule());
    std::optional<Tiles> tiles;
    std::optional<Point> origin;
    for (BigInt time = 0; !finished_;) {
      options_.control.check();
      try {
        if (!tiles) {
          const Node root = Internals::root(start_);
          origin = origin_for(core.store, root, Internals::coding(start_));
          if (!origin || count_leaves(core.store, root, kMostSurveyedTiles) >= kMostSurveyedTiles) return;
          tiles.emplace(*program, core.store.budget(), Tiles::Record::kTallies, &core.store.pool());
          tiles->clear(start_.generation().is_odd());
          load_tiles(*tiles, core.store, root, Internals::coding(start_), *origin);
        }
        tiles->tidy();
        if (tiles->end() > 2 * kMostSurveyedTiles || time > kMostSamples) return;
        tiles->step();
      } catch (const MemoryError&) {
        return;
      }
      for (const auto& [population, box] : survey(*tiles)) {
        time += 1;
        if (time != due_ || finished_) continue;
        take(population,
             population == 0
                 ? std::nullopt
                 : std::optional(Rect{box.left, box.top, box.width(), box.height()}.moved(*origin)));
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
