#include "hashlife/spark.hpp"

#include "collisions/fingerprints.hpp"
#include "hashlife/error.hpp"
#include "pattern/access.hpp"
#include "pattern/describe.hpp"
#include "pattern/two_state.hpp"

namespace hashlife {
namespace {

// The symmetry that turns `cells` into `shape`.
std::optional<Symmetry> turn_onto(const Spots& cells, const Spots& shape,
                                  const std::vector<Symmetry>& symmetries) {
  if (cells.size() != shape.size()) return std::nullopt;
  const auto turn =
      std::ranges::find_if(symmetries, [&](Symmetry each) { return shape_of(cells, each) == shape; });
  return turn == symmetries.end() ? std::nullopt : std::optional(*turn);
}

// The top left corner of the cells, once they are turned.
Spot turned_corner(Spots cells, Symmetry turn) {
  for (Spot& cell : cells) cell = turned(cell, turn);
  std::ranges::sort(cells);
  const Box box = Box::round(cells);
  return spot_at(box.left, box.top);
}

}  // namespace

SparkSources find_spark(const Pattern& spark, const std::filesystem::path& index, const Control& control) {
  const Access access(spark, control);
  using namespace collisions;
  const Pattern live = as_two_state(spark, "a spark");
  const Rect box = live.bounds().value_or(Rect{});
  if (box.empty() || std::max(box.width, box.height) > kIndexedSide) {
    throw InputError("a spark must have cells, and fit in a square of side " + std::to_string(kIndexedSide) +
                     "; this one is " + with_commas(box.width) + " x " + with_commas(box.height));
  }
  const Spots shape = listed_cells(live);
  std::optional<SmallWorld> bench;
  std::string wanted;
  std::uint64_t searched = 0;
  const auto may_pass = [&](const Findings& so_far, const Finding& finding) {
    ++searched;
    if (!bench) wanted = fingerprint(shape, bench.emplace(spark.universe(), so_far.rule).symmetries());
    return has_fingerprint(finding.fingerprints, wanted);
  };
  Findings findings = Findings::load(index, access.budget().rest(), may_pass);
  if (!findings.is_index) throw InputError(index.string() + " holds findings, but was not saved as an index");
  if (live.rule() != Rule() && !live.rule().acts_like(findings.rule))
    throw InputError("the spark is in " + live.rule().name() + ", and the index in " + findings.rule.name());

  SparkSources found{findings.rule, searched, findings.is_complete(), {}};
  if (!bench) return found;
  SmallPhases phases(*bench);
  for (auto& entry : findings.kept) {
    Finding& finding = entry.second;
    const Spots start = cells_of_rle(finding.rle);
    const auto look = [&](std::uint64_t generation, const Spots& cells) {
      const std::optional<Symmetry> turn = turn_onto(cells, shape, bench->symmetries());
      if (!turn) return true;
      const Point corner = box.corner() + point_of(turned_corner(start, *turn) - turned_corner(cells, *turn));
      found.sources.push_back(
          {{finding.number, finding.name, rle_of(shape_of(start, *turn)), finding.lifespan, finding.objects},
           corner,
           generation,
           findings.rule});
      return false;
    };
    phases.follow(start, look);
  }
  std::ranges::stable_sort(found.sources, {}, &SparkSource::generation);
  return found;
}

DESCRIBE(SparkSource, {"SparkSource", "A collision that passes through a spark.", Description::kTuple},
         {{"/finding", GET(RuledFinding{it.finding, it.rule}),
           "turned so that it makes the spark as that was given"},
          {"/corner", GET(it.corner)},
          {"generation", GET(it.generation)},
          {"x/", GET(it.corner.x)},
          {"y/", GET(it.corner.y)}})

}  // namespace hashlife
