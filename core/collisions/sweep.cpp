#include "hashlife/sweep.hpp"

#include "base/stopwatch.hpp"
#include "collisions/enumeration.hpp"
#include "collisions/judge.hpp"
#include "collisions/kept_bytes.hpp"
#include "hashlife/machine.hpp"
#include "search/batch_items.hpp"
#include "search/item_crew.hpp"

namespace hashlife {
namespace {

// Parts share a list out in runs of this many items.
constexpr std::uint64_t kItemsInRun = 256;
// A collision's number is its unit, and then this many bits for its place there.
constexpr unsigned kBitsWithinUnit = 28;

Rule rule_of_sweep(const SweepJob& job) {
  std::optional<Rule> rule = job.read.rule;
  std::vector<Pattern> pieces = job.collisions ? job.collisions->ships : std::vector<Pattern>();
  if (job.collisions && job.collisions->target) pieces.push_back(*job.collisions->target);
  for (const Pattern& piece : pieces) {
    // An apgcode cannot name its rule, so Life yields to any other.
    if (job.read.rule || piece.rule().base() == Rule()) continue;
    if (rule && rule->base() != piece.rule().base())
      throw InputError("the pieces are in different rules, " + rule->name() + " and " + piece.rule().name());
    rule = piece.rule();
  }
  const Rule chosen = rule.value_or(Rule());
  return collisions::steady_rule(job.read.grid ? chosen.on(*job.read.grid) : chosen);
}

// FNV-1a, which saved findings depend on.
std::uint64_t hash_with_item(std::uint64_t hash, const BatchItem& item) {
  for (const char c : (item.text == item.name ? item.name : item_key(item)) + "\n")
    hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

}  // namespace

struct Sweep::State {
  State(SweepJob asked, ItemSource items, SweepOptions settings, const Control& control)
      : job(std::move(asked)),
        list(std::move(items)),
        options(std::move(settings)),
        resources{options.threads,
                  (options.memory > 0 ? options.memory : default_memory()) / 2,
                  options.kernel,
                  options.engine,
                  0,
                  options.beat},
        bench(Universe({.threads = 1,
                        .memory = resources.memory,
                        .kernel = options.kernel,
                        .should_stop = control.should_stop}),
              rule_of_sweep(job)),
        memory(bench.budget()) {
    if (options.part >= options.parts)
      throw InputError("parts count from 0, so the part must be less than their number");
    if (job.sieve.target != Sieve::Target::kAny && !(job.collisions && job.collisions->target))
      throw InputError("there is no target to ask the fate of");
    SoupSearch{
        .rule = bench.rule(), .most_lifespan = job.most_lifespan, .most_population = job.most_population}
        .check();
    const collisions::Screen trial(job.sieve, bench);
    if (!options.file.empty()) lock.emplace(options.file);
    if (job.collisions) enumeration.emplace(*job.collisions, bench);
    blank.rule = bench.rule();
    blank.job = (enumeration ? enumeration->name() : "a list") + collisions::name_of(job.sieve) +
                (job.index ? ", index" : "") + ", max " + std::to_string(job.most_lifespan) +
                ", max population " + std::to_string(job.most_population);
    blank.of_collisions = enumeration.has_value();
    blank.is_filtered = job.sieve.is_set();
    blank.is_index = job.index;
    findings = blank;
    if (std::filesystem::is_regular_file(options.file) && !std::filesystem::is_empty(options.file)) resume();
    findings.units = enumeration ? std::optional(enumeration->units()) : std::nullopt;
  }

  InputError refusal(const std::string& cause) const {
    return InputError("cannot resume from " + options.file.string() +
                      ", which belongs to another search and is left alone: " + cause);
  }

  void resume() {
    Findings saved = Findings::load(options.file, bench.budget().rest());
    try {
      add(std::move(saved));
    } catch (const InputError& cause) {
      throw refusal(cause.what());
    }
    is_same_list = findings.listed.first == 0;
  }

  void add(Findings piece) {
    std::size_t bytes = 0;
    for (const auto& [number, finding] : piece.kept) bytes += collisions::kept_bytes(finding);
    const std::lock_guard guard(mutex);
    try {
      memory.add(bytes);
    } catch (const MemoryError&) {
      throw MemoryError("out of memory after keeping " + with_commas(findings.kept.size()) +
                        " patterns; a narrower filter keeps fewer");
    }
    findings.merge(std::move(piece));
  }

  // Until the list is known to be the one that the file was made from, the file is not touched.
  void save() {
    const std::lock_guard guard(mutex);
    if (!lock || !is_same_list) return;
    const Stopwatch saving;
    findings.save(options.file);
    next_save = clock.seconds() + std::max(options.seconds_between_saves, 10 * saving.seconds());
  }

  void save_if_due() {
    if (clock.seconds() >= next_save) save();
  }

  // The next item of the list, if there is one.
  std::optional<BatchItem> read() {
    std::optional<BatchItem> item = list && !is_exhausted ? list() : std::nullopt;
    if (item) hash = hash_with_item(hash, *item);
    is_exhausted = !item;
    const std::pair so_far(position + (item ? 1 : 0), hash);
    const std::lock_guard guard(mutex);
    if (!is_same_list && (!item || so_far.first >= findings.listed.first)) {
      if (so_far != findings.listed) throw refusal("the list has changed");
      is_same_list = true;
    }
    if (is_same_list) findings.listed = so_far;
    if (!item) findings.units = position;
    return item;
  }

  bool is_wanted(std::uint64_t unit) {
    // The units of one stem differ greatly in size, so they are dealt out at random.
    const std::uint64_t share = enumeration ? hash_of(unit) : unit / kItemsInRun;
    return share % options.parts == options.part && !holding(mutex, [&] { return findings.has_done(unit); });
  }

  void work(const Lot& lot, collisions::Judge& judge, bool is_alone, Findings& piece,
            const Control& control) const {
    for (std::uint64_t unit = lot.first; unit < lot.first + lot.count; ++unit) {
      control.check();
      if (enumeration) {
        Findings part = blank;
        const auto enter = [&](const Spots& cells) {
          judge.enter((unit << kBitsWithinUnit) + part.patterns, cells, "", part);
        };
        enumeration->visit(unit, judge.bench(), enter);
        piece.merge(std::move(part));
      } else {
        enter_item(unit, lot.items.at(unit - lot.first), judge, is_alone, piece);
      }
      piece.add_done(unit, unit + 1);
    }
  }

  static void enter_item(std::uint64_t unit, const BatchItem& item, collisions::Judge& judge, bool is_alone,
                         Findings& piece) {
    try {
      judge.enter(unit, item, piece);
    } catch (const MemoryError& cause) {
      if (!is_alone) throw;
      ++piece.patterns;
      piece.errors.add(1, unit, item.name + ": " + cause.what(), Findings::kListed);
    }
  }

  const SweepJob job;
  ItemSource list;
  const SweepOptions options;
  const UniverseOptions resources;  // of all threads together
  collisions::Bench bench;          // its budget is for the stems and for what is kept
  std::optional<collisions::Enumeration> enumeration;
  Findings blank;

  // For one thread at a time.
  std::uint64_t position = 0;
  std::uint64_t hash = 0xcbf29ce484222325;
  bool is_exhausted = false;

  std::mutex mutex;  // guards the rest
  std::optional<OutputLock> lock;
  Findings findings;
  Reservation memory;
  bool is_same_list = true;
  Stopwatch clock;
  double next_save = options.seconds_between_saves;
};

Sweep::Sweep(SweepJob job, ItemSource list, SweepOptions options, const Control& control)
    : state_(std::make_unique<State>(std::move(job), std::move(list), std::move(options), control)) {}

Sweep::~Sweep() = default;

const Findings& Sweep::findings() const { return state_->findings; }

std::uint64_t Sweep::patterns() const {
  return holding(state_->mutex, [&] { return state_->findings.patterns; });
}

std::optional<Sweep::Lot> Sweep::next(std::uint64_t most_units) {
  State& state = *state_;
  Lot lot;
  while (lot.count < most_units) {
    std::optional<BatchItem> item = state.enumeration ? std::nullopt : state.read();
    if (state.enumeration ? state.position == state.enumeration->units() : !item) break;
    const std::uint64_t unit = state.position++;
    if (state.is_wanted(unit)) {
      if (lot.count++ == 0) lot.first = unit;
      if (item) lot.items.push_back(std::move(*item));
    } else if (lot.count > 0) {
      break;
    }
  }
  return lot.count > 0 ? std::optional(std::move(lot)) : std::nullopt;
}

Findings Sweep::work(const Lot& lot, const Control& control) const {
  const State& state = *state_;
  if (state.enumeration && lot.first + lot.count > state.enumeration->units())
    throw InputError("the lot is of another job");
  UniverseOptions own = state.resources;
  own.should_stop = control.should_stop;
  collisions::Judge judge(state.job, state.blank.rule, own);
  Findings piece = state.blank;
  state.work(lot, judge, true, piece, control);
  return piece;
}

void Sweep::add(Findings piece) {
  state_->add(std::move(piece));
  state_->save_if_due();
}

void Sweep::run(const Control& control) {
  State& state = *state_;
  const auto work_on = [&](const Lot& lot, Desk& desk, const Control& own) {
    if (!desk.tools)
      desk.tools = std::make_shared<collisions::Judge>(state.job, state.blank.rule, desk.options());
    collisions::Judge& judge = *static_cast<collisions::Judge*>(desk.tools.get());
    holding(state.mutex, [&] {
      const std::vector<Finding>& longest = state.findings.longest_lived;
      if (longest.size() == Findings::kSamples) judge.raise_record(longest.back().lifespan.value_or(0));
    });
    Findings piece = state.blank;
    try {
      state.work(lot, judge, desk.alone, piece, own);
    } catch (const Cancelled&) {
      state.add(std::move(piece));
      throw;
    }
    state.add(std::move(piece));
  };
  // Lots start small, so that a short list is shared out too.
  const auto next_lot = [&] {
    return next(state.enumeration ? 1 : std::min(state.position / 64 + 1, kItemsInRun));
  };
  try {
    for_each_item(
        state.resources, next_lot, [] { return false; }, work_on,
        [&] {
          control.check();
          state.save_if_due();
        });
  } catch (const WriteError&) {
    throw;  // the file itself failed
  } catch (...) {
    state.save();
    throw;
  }
}

Findings Sweep::finish() {
  const std::shared_ptr<void> let_go(nullptr, [this](void* /*none*/) { state_->lock.reset(); });
  state_->save();
  return std::exchange(state_->findings, state_->blank);
}

Findings sweep(SweepJob job, ItemSource list, SweepOptions options, const Control& control) {
  Sweep whole(std::move(job), std::move(list), std::move(options), control);
  whole.run(control);
  return whole.finish();
}

}  // namespace hashlife
