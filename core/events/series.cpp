#include "hashlife/series.hpp"

#include "base/bisect.hpp"
#include "base/stopwatch.hpp"
#include "events/tree_survey.hpp"
#include "pattern/access.hpp"
#include "pattern/describe.hpp"
#include "pattern/two_state.hpp"
#include "tiles/survey.hpp"
#include "tiles/trees.hpp"
#include "tree/measure.hpp"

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
    if (!options_.logarithmic && options_.every <= kWidestSurveyed && !start_.rule().grid().bounded() &&
        Tiles::can_run(start_.rule()) && !start_.rule().has_marks() &&
        Access(start_).engine() != EngineKind::kPlain) {
      survey_by_turns();
    }
    for (Pattern now = surveyed_; !finished_;) {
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
        near = near.advance(start_.generation() + due_ - near.generation());
        const Pattern seen = near.cropped(window);
        take(seen.population(), seen.bounds());
      }
    }
  }

  // Tiles and the tree take turns, and whichever was quicker last time gets most of the time. It goes on
  // until the series ends or the pattern is too large for both; jumps do the rest.
  void survey_by_turns() {
    struct Way {
      bool is_on_tiles;
      double rate = 0;  // in generations a second
      double seconds = 0;
    };
    const Access access(start_);
    const std::shared_ptr<const Program> program = access.program(start_.rule());
    TreeSurvey tree(access.store(), *program);
    std::vector<Way> ways{{true, 1}};
    if (!start_.rule().many_states() && !start_.rule().strobes()) ways.push_back({false});
    for (double total = 0; !finished_ && !ways.empty();) {
      std::ranges::sort(ways, std::greater(), &Way::rate);
      const bool is_trial = ways.back().seconds < total / 16 && ways.size() > 1;
      const auto way = is_trial ? ways.end() - 1 : ways.begin();
      const double seconds = std::max(0.002, is_trial ? total / 16 : total / 3);
      const Stopwatch clock;
      const BigInt before = surveyed_.generation();
      const bool suits = way->is_on_tiles ? survey_tiles(*program, seconds) : survey_tree(tree, seconds);
      way->rate = (surveyed_.generation() - before).to_double() / clock.seconds();
      way->seconds += clock.seconds();
      total += clock.seconds();
      if (!suits) ways.erase(way);
    }
  }

  // Those of generations that have been taken already are passed over.
  void take_all(std::span<const Extent> extents, BigInt& time, const Point& origin) {
    for (const auto& [population, box] : extents) {
      time += 1;
      if (time != due_ || finished_) continue;
      take(population, population == 0
                           ? std::nullopt
                           : std::optional(Rect{box.left, box.top, box.width(), box.height()}.moved(origin)));
    }
  }

  bool survey_tree(TreeSurvey& tree, double seconds) {
    BigInt time = surveyed_.generation() - start_.generation();
    // A cell has no more than 33x33 descendants in one survey.
    constexpr std::uint64_t kMostCells = std::uint64_t{1} << 52;
    if (surveyed_.population() > kMostCells) return false;
    for (const Stopwatch clock; clock.seconds() < seconds && !finished_;) {
      if (root_of(surveyed_).level > TreeSurvey::kHighestRoot) return false;
      TreeSurvey::Extents extents;
      try {
        extents = tree.take(root_of(surveyed_));
      } catch (const MemoryError&) {
        return false;
      }
      take_all(extents, time, {});
      if (!finished_) surveyed_ = surveyed_.advance(TreeSurvey::kGenerations);
      if (extents.back().population > kMostCells) return false;
    }
    return true;
  }

  bool survey_tiles(const Program& program, double seconds) {
    Store& store = Access(start_).store();
    const Coding coding = coding_of(start_);
    BigInt time = surveyed_.generation() - start_.generation();
    const std::optional<Point> origin = origin_for(store, root_of(surveyed_), coding);
    if (!origin || count_leaves(store, root_of(surveyed_), kMostSurveyedTiles) >= kMostSurveyedTiles)
      return false;
    std::unique_ptr<Tiles> tiles;
    const auto fits = [](const auto& action) {
      try {
        action();
      } catch (const MemoryError&) {
        return false;
      }
      return true;
    };
    const auto load = [&] {
      tiles = std::make_unique<Tiles>(program, store.budget(), Tiles::Record::kTallies, &store.pool());
      tiles->clear(surveyed_.generation().is_odd());
      load_tiles(*tiles, store, root_of(surveyed_), coding, *origin);
    };
    const Stopwatch clock;
    if (!fits(load)) return false;
    const BigInt last = time + kMostSamples;  // so that no tile gets beyond the numbers that place it
    while (!finished_ && (tiles->grid() != 0 || (clock.seconds() < seconds && time < last))) {
      store.budget().check();
      if (tiles->end() > 2 * kMostSurveyedTiles) return false;
      if (!fits([&] { tiles->tidy(), tiles->step(); })) return false;
      take_all(survey(*tiles), time, *origin);
    }
    return finished_ || fits([&] {
             const auto build = [&](Store& into) { return tree_of_tiles(*tiles, into, coding, *origin); };
             surveyed_ = with_tree(surveyed_, build).with_generation(start_.generation() + time);
           });
  }

  const Pattern& start_;
  const BigInt& generations_;
  const SeriesOptions& options_;
  const std::function<void(const Sample&)>& visit_;
  Pattern surveyed_ = start_;  // no later than the generation that is due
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
  const Access access(pattern, options.control);
  SeriesTaker(unmarked(pattern), generations, options, visit).run();
}

DESCRIBE(Sample, {"Sample", "A pattern's size at one generation.", Description::kTuple},
         {{"generation", GET(it.generation)}, {"population", GET(it.population)}, {"bounds", GET(it.bounds)}})

}  // namespace hashlife
