#include "collisions/sweep_judge.hpp"

#include "ash/quick_settle.hpp"
#include "collisions/fingerprints.hpp"
#include "collisions/sieve.hpp"
#include "pattern/describe.hpp"
#include "pattern/two_state.hpp"
#include "search/batch_items.hpp"
#include "search/soup_runner.hpp"

namespace hashlife::collisions {
namespace {

class SweepJudge : public Search::Judge {
 public:
  SweepJudge(const SweepJob& job, const Enumeration* enumeration, const Findings& blank, std::uint64_t record,
             const UniverseOptions& resources)
      : job_(job),
        enumeration_(enumeration),
        blank_(blank),
        piece_(blank),
        record_(record),
        world_(Universe(resources), blank.rule),
        runner_(
            {.rule = blank.rule, .most_lifespan = job.most_lifespan, .most_population = job.most_population},
            resources),
        screen_(job.sieve, world_),
        phases_(world_) {}

  void judge(std::uint64_t unit, const BatchItem& item) override {
    if (enumeration_ != nullptr) {
      Findings whole = blank_;
      const auto left_out = enumeration_->visit(unit, world_, [&](const Spots& cells) {
        if (whole.patterns >> kBitsWithinUnit > 0)
          throw Error("one band of timings has too many collisions to number; give fewer timings or lanes");
        enter((unit << kBitsWithinUnit) + whole.patterns, cells, "", whole);
      });
      if (left_out && left_out->is_cut_short)
        whole.cut_short.add(1, unit, rle_of(left_out->form), Findings::kSamples);
      if (left_out && !left_out->is_cut_short) ++whole.open_ended;
      piece_.merge(std::move(whole));
    } else {
      try {
        enter(unit, shape_of(cells_of(item)), item.name, piece_);
      } catch (const InputError& cause) {
        give_up(unit, item, cause.what());
      }
    }
    piece_.done.add({unit, 1});
  }

  void give_up(std::uint64_t unit, const BatchItem& item, const std::string& cause) override {
    if (enumeration_ != nullptr) throw MemoryError(cause);
    ++piece_.patterns;
    piece_.errors.add(1, unit, item.name + ": " + cause, Findings::kListed);
    piece_.done.add({unit, 1});
  }

  std::string report() override {
    for (const Finding& finding : piece_.longest_lived) records_.add_long_lived(finding);
    record_ = std::max(record_, records_.lifespan_to_match());
    return std::exchange(piece_, blank_).to_text();
  }

 private:
  Spots cells_of(const BatchItem& item) const {
    if (std::optional<Spots> cells = plain_cells(item, job_.read)) return std::move(*cells);
    const Pattern pattern = as_two_state(read_item(world_.universe(), item, job_.read).pattern, "a census");
    if (pattern.rule() == world_.rule()) return listed_cells(pattern);
    throw InputError("it is in " + pattern.rule().name() + ", and the census in " + world_.rule().name() +
                     "; give a rule for all");
  }

  std::optional<SettledCells> settle_exactly(const Spots& cells) {
    if (auto end = settle_quickly(world_.universe(), world_.rule(), cells, job_.most_lifespan)) return end;
    const std::optional<Settled> settled =
        settle(world_.universe().from_cells(points_of(cells), world_.rule()), job_.most_lifespan);
    if (!settled) return std::nullopt;
    return SettledCells{settled->lifespan.low_bits(),
                        each(settled->ash.cells(), GET(spot_at(it.x.int64(), it.y.int64(), 1)))};
  }

  std::string fingerprints_of(const Spots& cells) {
    std::string all;
    phases_.follow(cells, [&](std::uint64_t /*generation*/, const Spots& phase) {
      all += fingerprint(phase, world_.symmetries());
      return true;
    });
    return all;
  }

  // Naming growth is slow, so labels are counted only where they are asked for.
  Counts census_of(const std::optional<SoupRunner::Fate>& fate, const std::vector<std::uint32_t>& growth) {
    Counts census;
    for (const std::uint32_t place : fate ? fate->objects : growth) ++census[runner_.apgcodes()[place]];
    if (!fate) return census;
    for (const std::uint32_t place : fate->notable_rows) {
      if (screen_.wants(runner_.apgcodes()[place])) ++census[runner_.apgcodes()[place]];
    }
    return census;
  }

  // The bounds of the cells start at (0,0). Those of a target have `kTargetState`.
  void enter(std::uint64_t number, const Spots& cells, const std::string& name, Findings& findings) {
    const Spots alive = all_alive(cells);
    Spots target;
    for (const Spot cell : cells) {
      if (state_of(cell) == kTargetState) target.push_back(place_of(cell) + 1);
    }
    std::vector<std::uint32_t> growth;
    const std::optional<SoupRunner::Fate> fate =
        runner_.run(alive, screen_.wants_label() ? &growth : nullptr);
    const Counts census = census_of(fate, growth);
    Finding finding{.number = number, .rle = rle_of(cells)};
    if (name != finding.rle) finding.name = name;
    bool is_kept = (job_.collisions || job_.index || job_.sieve.is_set()) && screen_.may_pass(census, target);
    // Most lifespans need not be found exactly.
    const std::uint64_t record =
        std::max({record_, piece_.lifespan_to_match(), findings.lifespan_to_match()});
    const std::optional<SettledCells> end =
        fate && (is_kept || fate->settled_by >= record) ? settle_exactly(alive) : std::nullopt;
    if (end || is_kept) {
      std::vector<CensusEntry> entries = each(census, GET(CensusEntry{it.first, "", it.second}));
      std::ranges::stable_sort(entries, std::greater(), &CensusEntry::count);
      finding.objects = census_text(entries);
    }
    if (end) finding.lifespan = end->lifespan;
    if (end && !target.empty()) finding.move = screen_.move_of(target, census, end->ash, end->lifespan);
    is_kept = is_kept && screen_.passes(finding, end ? end->ash : Spots());
    std::string fingerprints = is_kept && job_.index ? fingerprints_of(alive) : "";

    // Nothing from here on can be stopped, so a pattern is entered whole or not at all.
    ++findings.patterns;
    for (const auto& [apgcode, count] : census)
      findings.objects[apgcode].add(count, number, finding.id(), Findings::kSamples);
    if (!fate) findings.unsettled.add(1, number, finding.id(), Findings::kListed);
    if (finding.lifespan >= record) findings.add_long_lived(finding);
    finding.fingerprints = std::move(fingerprints);
    if (is_kept) findings.kept.emplace_hint(findings.kept.end(), number, std::move(finding));
  }

  const SweepJob& job_;
  const Enumeration* enumeration_;
  const Findings& blank_;
  Findings piece_;
  Totals records_;  // the longest-lived that it has reported
  std::uint64_t record_;
  SmallWorld world_;
  SoupRunner runner_;
  Screen screen_;
  SmallPhases phases_;
};

}  // namespace

std::unique_ptr<Search::Judge> sweep_judge(const SweepJob& job, const Enumeration* enumeration,
                                           const Findings& blank, std::uint64_t record,
                                           UniverseOptions resources) {
  resources.threads = 1;
  resources.memory /= 2;  // it has two universes
  return std::make_unique<SweepJudge>(job, enumeration, blank, record, resources);
}

}  // namespace hashlife::collisions
