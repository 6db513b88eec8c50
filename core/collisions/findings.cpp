#include "hashlife/findings.hpp"

#include <cmath>

#include "ash/quick_settle.hpp"
#include "base/text.hpp"
#include "collisions/small_patterns.hpp"
#include "hashlife/error.hpp"
#include "hashlife/object_names.hpp"
#include "pattern/access.hpp"
#include "pattern/describe.hpp"
#include "search/touching.hpp"

namespace hashlife {
namespace {

std::uint64_t objects_left(const Finding& finding) {
  if (!finding.lifespan) return ~std::uint64_t{0};
  std::uint64_t count = 0;
  for (const std::string_view entry : words(finding.objects))
    count += std::strtoull(&entry[entry.rfind(':') + 1], nullptr, 10);
  return count;
}

std::vector<RuledFinding> ruled(const std::vector<const Finding*>& findings, const Rule& rule) {
  return each(findings, [&](const Finding* finding) { return RuledFinding{*finding, rule}; });
}

}  // namespace

void Findings::check_open(std::optional<std::uint64_t> units_today) const {
  const bool is_renumbered = of_collisions && units_today && units != units_today;
  if (!is_version_1() || (!is_renumbered && touches_as_of_old(rule))) return;
  throw InputError(std::string("findings of version 1 cannot take more here, since ") +
                   (is_renumbered ? "it numbered these collisions in another way" : kTouchedOtherwise) +
                   "; they can still be read, and merged with others of version 1");
}

std::size_t Findings::bytes() const {
  std::size_t sum = 0;
  for (const auto& [number, finding] : kept) sum += bytes_of(finding);
  return sum;
}

std::vector<const Finding*> Findings::results() const {
  std::vector<std::pair<std::array<std::uint64_t, 3>, const Finding*>> ranked;
  ranked.reserve(kept.size());
  for (const auto& [number, finding] : kept)
    ranked.push_back({{objects_left(finding), finding.lifespan.value_or(0), number}, &finding});
  if (of_collisions) std::ranges::sort(ranked);
  return each(ranked, GET(it.second));
}

void Findings::merge(Findings other) {
  if (rule != other.rule)
    throw InputError("their rules differ: " + rule.name() + " and " + other.rule.name());
  if (job != other.job) throw InputError("one is of '" + job + "', and the other of '" + other.job + "'");
  if (!done.empty() && !other.done.empty() && is_version_1() != other.is_version_1())
    is_version_1() ? check_open(other.units) : other.check_open(units);
  if ((listed.first == other.listed.first && listed != other.listed) ||
      (units && other.units && units != other.units))
    throw InputError("they are of different lists");
  add(std::move(static_cast<Totals&>(other)), "unit");
  if (other.units) units = other.units;
  listed = std::max(listed, other.listed);
  patterns += other.patterns;
  unsettled.add(std::move(other.unsettled), kListed);
  errors.add(std::move(other.errors), kListed);
  cut_short.add(std::move(other.cut_short), kSamples);
  open_ended += other.open_ended;
  of_version_1.add(other.of_version_1);
  kept.merge(other.kept);
}

std::vector<Course> ships_of(const Universe& universe, const Rule& rule, const Finding& finding,
                             const Control& control) {
  if (!finding.lifespan || finding.objects.find("xq") == std::string::npos) return {};
  const Access access(universe, control.should_stop);
  const Spots cells = collisions::cells_of_rle(finding.rle);
  if (const auto end = settle_quickly(universe, rule, cells, *finding.lifespan)) return end->ships;
  const auto end = settle_with_ships(universe.from_cells(points_of(cells), rule), *finding.lifespan);
  return end ? end->ships : std::vector<Course>();
}

Pattern laid_out(const Universe& universe, const Rule& rule, std::span<const Finding* const> findings) {
  constexpr std::int64_t kGap = 100;
  const auto cells_of = [&](const Finding* finding) { return collisions::cells_of_rle(finding->rle); };
  std::int64_t pitch = 0;
  for (const Finding* const finding : findings) {
    const Box box = Box::round(cells_of(finding));
    pitch = std::max({pitch, box.width(), box.height()});
  }
  pitch = (pitch + kGap + 9) / 10 * 10;
  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(findings.size())));
  Pattern all = universe.from_cells({}, rule);
  for (std::size_t first = 0; first < findings.size(); first += columns) {
    std::vector<Point> row;
    for (std::size_t i = first; i < std::min(first + columns, findings.size()); ++i) {
      const Point corner{BigInt(i - first) * pitch, BigInt(first / columns) * pitch};
      for (const Spot cell : cells_of(findings[i])) row.push_back(point_of(cell) + corner);
    }
    all = all | universe.from_cells(row, rule);
  }
  return all;
}

DESCRIBE(RuledFinding, {"Finding", "One pattern, and what became of it."},
         {{"item/", GET(if_any(it.finding.name)), "", kIfAny},
          {"/name", GET(it.finding.id()), "a list's name for it, or else its RLE"},
          {"rle/",
           GET((it.rule == Rule() ? "" : "x = 0, y = 0, rule = " + it.rule.name() + "\n") + it.finding.rle)},
          {"/rle", GET(it.finding.rle), "on one line, with no header"},
          {"lifespan", GET(it.finding.lifespan), "None if it does not settle"},
          {"census", GET(it.finding.census(it.rule))},
          {"/products", GET(it.finding.products(it.rule)), "the census in words"},
          {"move",
           GET(it.finding.move ? std::optional(Point{it.finding.move->first, it.finding.move->second})
                               : std::nullopt),
           "of the target, if it is there at the end", kIfAny},
          {"/rule", GET(it.rule)}})

DESCRIBE(
    Findings, {"Findings", "A census of many patterns, with those that were kept.", Description::kProperties},
    {{"rule", GET(it.rule), "The rule that the patterns ran in"},
     {"job/", GET(it.job), "", kDetail},
     {"complete", GET(it.is_complete()),
      "False for one part of a search, or one that was stopped or has reactions that were cut short",
      kDetail},
     {"finished", GET(it.is_finished()), "False for one part of a search, or one that was stopped", kDetail},
     {"/count", GET(it.patterns), "How many patterns were tried, whether or not they were kept"},
     {"collisions/", GET(only_if(it.of_collisions, it.patterns)), "", kIfAny},
     {"patterns/", GET(only_if(!it.of_collisions, it.patterns)), "", kIfAny},
     {"soups/", GET(only_if(!it.of_collisions, it.patterns)), "", kDetail | kIfAny},
     {"objects/", GET(it.object_count())},
     {"cut_short_count", GET(it.cut_short.count),
      "How many reactions were too long or too large to hit at every timing", kDetail},
     {"cut_short", GET(it.cut_short.ids()), "The first ten of those", kDetail},
     {"open_ended", GET(it.open_ended),
      "How many reactions send out ships, which can be hit later than was tried", kDetail},
     {"unsettled_count/", GET(it.unsettled.count), "", kDetail},
     {"unsettled", GET(it.unsettled.ids()), "The names of the first 10,000 that passed a limit", kDetail},
     {"errors_count/", GET(it.errors.count), "", kDetail},
     {"errors", GET(it.errors.ids()), "The first 10,000 items that could not be run, each with the cause",
      kDetail},
     {"longest_lived/",
      GET(each(it.longest_lived, GET(LongLived{it.number, it.lifespan.value_or(0), it.id()}))), "", kDetail},
     {"/longest_lived", GET(ruled(each(it.longest_lived, GET(&it)), it.rule)),
      "The ten that took longest to settle"},
     {"kept", GET(it.kept.size()), "How many were kept", kDetail},
     {"/results", GET(ruled(it.results(), it.rule)),
      "Those that were kept: of a list in its order, and of collisions the simplest first"},
     {"census/objects", GET(it.census(it.rule)),
      "The count of each object by apgcode, over all that were tried, the commonest first", kDetail},
     {"names", GET(names_in(it.census(it.rule))), "The common names of those that behave as in Life"},
     {"speeds", GET(speeds_in(it.census(it.rule), it.rule)), "The speed of each ship, by apgcode"},
     {"samples", GET(it.by_object(&Tally::ids)),
      "For each apgcode, the names of the first few patterns that gave it"}})

}  // namespace hashlife
