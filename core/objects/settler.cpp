#include "objects/settler.hpp"

#include "pattern/access.hpp"

namespace hashlife {
namespace {

// Enough for nearly all the ash of Life. Each failure while the population repeats makes the next watch
// longer.
constexpr std::size_t kFirstWatch = 4;
constexpr std::size_t kLastWatch = 1024;
constexpr std::size_t kFewestRepeats = 3;
constexpr std::size_t kStepsBetweenSearches = 32;
constexpr std::size_t kLongestRepeat = 4096;
// Telling objects apart costs the square of the range for each cell.
constexpr unsigned kMostCensusRange = 10;
constexpr std::uint64_t kWorkPerCheck = 16384;
// What the lists of the proof take for each place of the envelope.
constexpr std::size_t kBytesPerWatchedCell = 64;

}  // namespace

Settler::Settler(std::shared_ptr<const Program> program, Budget& budget)
    : program_(std::move(program)),
      budget_(budget),
      tiles_(*program_, budget, Tiles::Record::kPopulation),
      shapes_(*program_, budget) {}

std::string Settler::objection(const Rule& rule) {
  if (rule.grid().bounded())
    return "it needs the open plane, where spaceships can escape, and " + rule.name() + " is bounded";
  if (rule.strobes())
    return "it needs a steady background, and that of " + rule.name() + " alternates (B0 without S8)";
  if (rule.is_triangular())
    return "it needs square or hexagonal cells, and " + rule.name() + " has triangles";
  if (rule.range() > kMostCensusRange) {
    return "it needs a range of at most " + std::to_string(kMostCensusRange) + ", and that of " +
           rule.name() + " is " + std::to_string(rule.range());
  }
  if (!has_apgcodes(rule) || !(Tiles::can_run(rule) || rule.is_wide())) {
    return "it needs two states or a Generations rule, and " + rule.name() + " has " +
           std::to_string(rule.states()) + " states of another kind";
  }
  return "";
}

Settler& Settler::of(const Access& access, const Rule& rule) {
  auto* const last = dynamic_cast<Settler*>(access.cache().get());
  // The neighbourhood decides which cells touch, even where that does not matter to the rule.
  if (last != nullptr && last->shapes().rule().acts_like(rule) &&
      last->shapes().rule().neighbours() == rule.neighbours() &&
      RuleModel::of(last->shapes().rule()).is_hexagonal == RuleModel::of(rule).is_hexagonal)
    return *last;
  access.cache().reset();
  access.cache() = std::make_unique<Settler>(access.program(rule), access.budget());
  return dynamic_cast<Settler&>(*access.cache());
}

void Settler::load(const Spots& cells) {
  tiles_.clear();
  fleet_.clear();
  tiles_.toggle(cells);
  next_check_ = kWorkPerCheck;
}

void Settler::start(Spots cells) {
  shapes_.trim();
  start_ = std::move(cells);
  load(start_);
  populations_.assign(1, static_cast<std::uint32_t>(start_.size()));
  last_period_ = 1;
  watch_generations_ = kFirstWatch;
  next_try_ = 0;
}

void Settler::step() {
  fleet_.step();
  fleet_.lift();
  --next_check_;  // a step counts even if every tile sleeps
  if (tiles_.work() < next_check_ && next_check_ % 256 != 0) return;
  next_check_ = tiles_.work() + kWorkPerCheck;
  budget_.check();
}

bool Settler::repeats_every(std::size_t steps) const {
  const auto length = static_cast<std::ptrdiff_t>(steps == 1 ? kFewestRepeats : steps + 2 * kFewestRepeats);
  if (populations_.size() < length + steps) return false;
  const auto last = populations_.rbegin();
  return std::equal(last, last + length, last + static_cast<std::ptrdiff_t>(steps));
}

bool Settler::population_repeats() {
  const std::size_t now = populations_.size() - 1;
  if (tiles_.computed().empty()) return true;
  if (now % kStepsBetweenSearches != 0) return repeats_every(1);
  if (repeats_every(last_period_)) return true;
  // Long periods are sought as seldom as they are long, so that the search costs little for each step.
  const std::size_t longest = std::min({now / 2, 4 * (now & -now), kLongestRepeat});
  for (last_period_ = 1; last_period_ <= longest; ++last_period_) {
    if (repeats_every(last_period_)) return true;
  }
  last_period_ = 1;
  return false;
}

std::optional<Settler::Watched> Settler::watch(std::size_t generations, std::uint64_t most_population) {
  if (generations > Tiles::kStride) generations += -generations % Fleet::kStride;
  fleet_.land_all();
  Spots cells = tiles_.cells();
  bool is_overgrown = false;
  Spots envelope = tiles_.envelope(generations, [&] {
    budget_.check();
    is_overgrown = tiles_.population() > std::min<std::uint64_t>(most_population, most_growth(cells.size()));
    if (!is_overgrown) populations_.push_back(static_cast<std::uint32_t>(tiles_.population()));
    return !is_overgrown;
  });
  if (tiles_.grid() == 1) tiles_.step();
  populations_.push_back(static_cast<std::uint32_t>(tiles_.population()));
  if (is_overgrown) return std::nullopt;
  Reservation lists(budget_, envelope.size() * kBytesPerWatchedCell);
  return Watched{generations, std::move(cells), std::move(envelope), std::move(lists)};
}

std::optional<Settler::Watched> Settler::trace_envelope(const Spots& cells, std::size_t generations) {
  load(cells);
  return watch(generations, ~std::uint64_t{0});
}

std::optional<Ash<std::int64_t>> Settler::find_groups(std::size_t generations,
                                                      std::uint64_t most_population) {
  const std::optional<Watched> seen = watch(generations, most_population);
  if (!seen) return std::nullopt;
  Grouping found = watched_groups(seen->cells, seen->envelope, seen->generations, shapes_, true);
  if (!found.restless.empty()) return std::nullopt;
  return Ash(std::move(found.periodic), seen->generations, shapes_);
}

bool Settler::prove(std::size_t generations, std::uint64_t most_population) {
  settled_by_ = time();
  std::optional<Ash<std::int64_t>> ash = find_groups(generations, most_population);
  if (!ash) return false;
  if (const std::optional<std::int64_t> meeting = ash->last_interaction(0)) {
    next_try_ = time() + std::min<std::uint64_t>(*meeting, time());
    return false;
  }
  ash_ = std::move(*ash);
  return true;
}

Settler::Stop Settler::run(const Limits& limits) {
  while (populations_.back() <= limits.population) {
    if (tiles_.work() > limits.work) return Stop::kWork;
    const bool is_search = (populations_.size() - 1) % kStepsBetweenSearches == 0;
    if (time() >= limits.time && is_search) return Stop::kTime;
    step();
    populations_.push_back(static_cast<std::uint32_t>(fleet_.population()));
    if (time() < next_try_ || populations_.back() > limits.population) continue;
    if (!population_repeats()) {
      if ((populations_.size() - 1) % kStepsBetweenSearches == 0) watch_generations_ = kFirstWatch;
      continue;
    }
    if (prove(watch_generations_, limits.population)) return Stop::kSettled;
    if (next_try_ >= time() || populations_.back() > limits.population) continue;
    if (watch_generations_ == kLastWatch) return Stop::kUndecided;
    watch_generations_ *= 4;
  }
  return Stop::kPopulation;
}

Spots Settler::ash_at(std::uint64_t time) const {
  Spots cells;
  for (const Group<std::int64_t>& group : ash_.groups()) {
    const auto [phase, x, y] =
        Ash<std::int64_t>::placed(group, static_cast<std::int64_t>(time - settled_by_));
    for (const Spot cell : group.shape->phases[phase]) cells.push_back(cell + spot_at(x, y));
  }
  std::ranges::sort(cells);
  return cells;
}

// The groups are run backwards by their own motions. The lifespan is the first generation at which the
// pattern agrees with them, among those after their last interaction: from then on their paths are a true
// evolution.
std::uint64_t Settler::lifespan() {
  const auto end = static_cast<std::int64_t>(settled_by_);
  std::int64_t least = end;
  while (least >= 0 && populations_[least / Fleet::kStride] == ash_.population(least - end))
    least -= Fleet::kStride;
  least = std::max<std::int64_t>(least + 1, 0);
  least = end + 1 + ash_.last_interaction(least - end).value_or(least - end - 1);

  load(start_);
  std::int64_t time = 0;
  for (; time + Fleet::kStride <= least; time += Fleet::kStride) step();
  fleet_.land_all();
  // In strides while that stays short of it, and then one generation at a time.
  Spots cells = tiles_.cells();
  for (; time + Fleet::kStride < end; time += Fleet::kStride) {
    budget_.check();
    fleet_.step();
    Spots later = tiles_.cells();
    if (later == ash_at(time + Fleet::kStride)) break;
    cells = std::move(later);
  }
  load(cells);
  for (; time < least || tiles_.cells() != ash_at(time); ++time) tiles_.step(1);
  return time;
}

}  // namespace hashlife
