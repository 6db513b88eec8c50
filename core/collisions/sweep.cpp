#include "hashlife/sweep.hpp"

#include "base/flat_map.hpp"
#include "collisions/sieve.hpp"
#include "collisions/sweep_judge.hpp"
#include "hashlife/census.hpp"
#include "search/item_keys.hpp"

namespace hashlife {
namespace {

// Saved parts depend on this. A list has no pieces. Units of collisions differ greatly in size, but
// neighbours less so, and each run of them is dealt one to a part.
std::uint64_t part_of(std::uint64_t unit, std::size_t pieces, std::uint64_t parts) {
  constexpr std::uint64_t kItemsInRun = 256;
  if (pieces == 0) return unit / kItemsInRun % parts;
  return pieces == 2 ? hash_of(unit) % parts : (unit % parts + hash_of(unit / parts) % parts) % parts;
}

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

// Version 1 did not see some ships settle. Such a pattern added nothing to the census, so it can be run
// again. A unit must be just one pattern.
void forget_old_unsettled(Findings& findings) {
  Ranges units;
  std::erase_if(findings.unsettled.samples, [&](const auto& sample) {
    const std::uint64_t unit = sample.first >> (findings.of_collisions ? collisions::kBitsWithinUnit : 0);
    if (!findings.of_version_1.contains(unit)) return false;
    units.add({unit, 1});
    findings.kept.erase(sample.first);
    return true;
  });
  findings.patterns -= units.size();
  findings.unsettled.count -= units.size();
  findings.done = findings.done.without(units);
  findings.of_version_1 = findings.of_version_1.without(units);
}

}  // namespace

struct Sweep::Plan {
  Plan(SweepJob given, const UniverseOptions& options, const Rule& rule)
      : job(std::move(given)), world(Universe(options), rule) {}

  SweepJob job;
  collisions::SmallWorld world;  // its budget is for the stems and for what is kept
  Reservation kept{world.budget()};
  std::optional<collisions::Enumeration> enumeration;
  Findings blank;
  ItemKeys keys{job.read};
  std::string pieces_with_target;  // if its target is taken as a ship, which version 1 never did
};

Sweep::Sweep(SweepJob job, ItemSource list, SearchOptions options) : SearchFor({}, std::move(options)) {
  const Rule rule = rule_of_sweep(job);
  if (job.sieve.target != Sieve::Target::kAny && !(job.collisions && job.collisions->target))
    throw InputError("there is no target to ask the fate of");
  SoupSearch{.rule = rule, .most_lifespan = job.most_lifespan, .most_population = job.most_population}
      .check();
  options_.resources.memory /= 2;
  UniverseOptions own = options_.resources;
  own.threads = 1;
  plan_ = std::make_unique<Plan>(job, own, rule);
  const collisions::Screen trial(job.sieve, plan_->world);
  auto& enumeration = plan_->enumeration;
  const std::string terms = collisions::name_of(job.sieve) + (job.index ? ", index" : "") + ", max " +
                            std::to_string(job.most_lifespan) + ", max population " +
                            std::to_string(job.most_population);
  std::size_t pieces = 0;
  if (const std::optional<CollisionPlan>& given = job.collisions) {
    const bool tells_target = job.sieve.target != Sieve::Target::kAny || given->lanes != Between();
    const CollisionPlan plan = tells_target ? *given : collisions::with_target_as_ship(*given, plan_->world);
    pieces = enumeration.emplace(plan, plan_->world).pieces();
    if (given->target && !plan.target)
      plan_->pieces_with_target = collisions::Pieces(*given, plan_->world).name();
  }
  result_ = plan_->blank = {{},
                            rule,
                            (enumeration ? enumeration->name() : "a list") + terms,
                            enumeration.has_value(),
                            job.sieve.is_set(),
                            job.index};
  resume();
  is_same_list_ = result_.listed.first == 0;
  const std::optional<std::uint64_t> units = enumeration ? std::optional(enumeration->units()) : std::nullopt;
  try {
    if (trial.wants_label() && result_.is_version_1())
      throw InputError("version 1 never found growth or notable patterns, although they were wanted");
    result_.check_open(units);
    if (pieces > 2 && options_.parts > 1 && !result_.of_version_1.empty())
      throw InputError(
          "version 1 shared these collisions out in another way; merge its parts, and resume their sum as a "
          "whole");
  } catch (const InputError& cause) {
    throw InputError("cannot resume from " + options_.file.string() +
                     ", which is left alone: " + cause.what());
  }
  if (pieces <= 2 && result_.unsettled.count <= Findings::kListed) forget_old_unsettled(result_);
  result_.units = units;
  const auto is_in_part = [this, pieces](std::uint64_t unit) {
    return part_of(unit, pieces, options_.parts) == options_.part;
  };
  source_ = {Ranges({0, units.value_or(0)}).without(result_.done), enumeration ? nullptr : std::move(list),
             enumeration ? 1U : 16U, std::min(0.1, options_.seconds_between_saves), is_in_part};
}

Sweep::~Sweep() = default;

std::unique_ptr<Search::Judge> Sweep::new_judge(const UniverseOptions& resources) const {
  std::unique_lock lock(mutex_);
  const std::uint64_t record = result_.lifespan_to_match();
  lock.unlock();
  const auto& enumeration = plan_->enumeration;
  return collisions::sweep_judge(plan_->job, enumeration ? &*enumeration : nullptr, plan_->blank, record,
                                 resources);
}

bool Sweep::is_wanted(std::uint64_t unit, const std::optional<BatchItem>& item) {
  // FNV-1a, which saved findings depend on.
  for (const char c : !item ? "" : (item->text == item->name ? item->name : plan_->keys.of(*item)) + "\n")
    hash_ = (hash_ ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  const std::pair so_far(unit + (item ? 1 : 0), hash_);
  if (!is_same_list_ && (!item || so_far.first >= result_.listed.first)) {
    if (so_far != result_.listed) refuse_file("the list has changed");
    is_same_list_ = true;
  }
  if (is_same_list_) result_.listed = so_far;
  if (!item) result_.units = unit;
  return !result_.done.contains(unit);
}

void Sweep::merge(Findings piece) {
  const std::string& pieces = plan_->pieces_with_target;
  if (!pieces.empty() && piece.is_version_1() && piece.job.starts_with(pieces + ", "))
    throw InputError(
        "version 1 told the target from the ships that are like it, and so counted some collisions twice");
  try {
    plan_->kept.add(piece.bytes());
  } catch (const MemoryError&) {
    throw MemoryError("out of memory after keeping " + with_commas(result_.kept.size()) +
                      " patterns; a narrower filter keeps fewer");
  }
  result_.merge(std::move(piece));
}

// Until the list is known to be the one that the file was made from, the file is not touched.
void Sweep::save(bool is_last) {
  if (is_same_list_) SearchFor::save(is_last);
}

Findings sweep(SweepJob job, ItemSource list, SearchOptions options, const Control& control) {
  options.resources.should_stop = control.should_stop;
  Sweep whole(std::move(job), std::move(list), std::move(options));
  whole.run(control);
  return std::move(whole).result();
}

}  // namespace hashlife
