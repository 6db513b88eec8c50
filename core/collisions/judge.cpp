#include "collisions/judge.hpp"

#include "pattern/two_state.hpp"
#include "search/batch_items.hpp"

namespace hashlife::collisions {
namespace {

UniverseOptions half_of(UniverseOptions resources) {
  resources.threads = 1;
  resources.memory /= 2;
  return resources;
}

std::string text_of(const Counts& census) {
  std::vector<const Counts::value_type*> entries;
  for (const Counts::value_type& entry : census) entries.push_back(&entry);
  std::ranges::stable_sort(entries, std::greater(), [](const auto* entry) { return entry->second; });
  std::string text;
  for (const auto* const entry : entries)
    text.append(text.empty() ? "" : " ")
        .append(entry->first)
        .append(":")
        .append(std::to_string(entry->second));
  return text;
}

}  // namespace

Judge::Judge(const SweepJob& job, const Rule& rule, const UniverseOptions& resources)
    : job_(job),
      bench_(Universe(half_of(resources)), rule),
      runner_({.rule = rule, .most_lifespan = job.most_lifespan, .most_population = job.most_population},
              half_of(resources)),
      screen_(job.sieve, bench_),
      phases_(bench_),
      keeps_(job.collisions || job.index || job.sieve.is_set()) {}

std::optional<SettledCells> Judge::settle_exactly(const Spots& cells) {
  if (auto end = settle_quickly(bench_.universe(), bench_.rule(), cells, job_.most_lifespan)) return end;
  const std::optional<Settled> settled =
      settle(bench_.universe().from_cells(points_of(cells), bench_.rule()), job_.most_lifespan);
  if (!settled) return std::nullopt;
  SettledCells end{settled->lifespan.low_bits(), {}, {}};
  for (const Point& cell : settled->ash.cells())
    end.ash.push_back(spot_at(cell.x.int64(), cell.y.int64(), 1));
  return end;
}

std::string Judge::fingerprints_of(const Spots& cells) {
  std::string all;
  const auto add = [&](std::uint64_t /*generation*/, const Spots& phase) {
    all += fingerprint(phase, bench_.symmetries());
    return true;
  };
  phases_.follow(cells, add);
  all.shrink_to_fit();
  return all;
}

void Judge::enter(std::uint64_t number, const Spots& cells, const std::string& name, Findings& findings) {
  const Spots alive = all_alive(cells);
  Spots target;
  for (const Spot cell : cells) {
    if (state_of(cell) == kTargetState) target.push_back(place_of(cell) + 1);
  }
  const std::optional<SoupRunner::Fate> fate = runner_.run(alive);
  Counts census;
  if (fate) {
    for (const std::uint32_t place : fate->objects) ++census[runner_.apgcodes()[place]];
  }
  Finding finding{.number = number, .rle = rle_of(cells)};
  if (name != finding.rle) finding.name = name;
  bool is_kept = keeps_ && screen_.may_pass(census, target);
  const std::optional<SettledCells> end =
      fate && (is_kept || fate->settled_by >= record_) ? settle_exactly(alive) : std::nullopt;
  if (end || is_kept) finding.objects = text_of(census);
  if (end) finding.lifespan = end->lifespan;
  if (end && !target.empty()) finding.move = screen_.move_of(target, census, end->ash, end->lifespan);
  is_kept = is_kept && screen_.passes(finding, end ? end->ash : Spots());
  std::string fingerprints = is_kept && job_.index ? fingerprints_of(alive) : "";

  // Nothing from here on can be stopped, so a pattern is entered whole or not at all.
  ++findings.patterns;
  for (const auto& [apgcode, count] : census)
    findings.objects[apgcode].add(count, number, finding.id(), Findings::kSamples);
  if (!fate) findings.unsettled.add(1, number, finding.id(), Findings::kListed);
  if (finding.lifespan >= record_) findings.add_long_lived(finding);
  if (findings.longest_lived.size() == Findings::kSamples)
    raise_record(findings.longest_lived.back().lifespan.value_or(0));
  finding.fingerprints = std::move(fingerprints);
  if (is_kept) findings.kept.emplace_hint(findings.kept.end(), number, std::move(finding));
}

void Judge::enter(std::uint64_t number, const BatchItem& item, Findings& findings) {
  try {
    std::optional<Spots> cells = plain_cells(item, job_.read);
    if (!cells) {
      const Pattern pattern = as_two_state(read_item(bench_.universe(), item, job_.read).pattern, "a census");
      if (pattern.rule() != bench_.rule()) {
        throw InputError("it is in " + pattern.rule().name() + ", and the census in " + bench_.rule().name() +
                         "; give a rule for all");
      }
      cells = listed_cells(pattern);
    }
    enter(number, shape_of(std::move(*cells)), item.name, findings);
  } catch (const InputError& cause) {
    ++findings.patterns;
    findings.errors.add(1, number, item.name + ": " + cause.what(), Findings::kListed);
  }
}

}  // namespace hashlife::collisions
