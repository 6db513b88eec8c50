#include "catalysts/kinds.hpp"

#include <map>

#include "base/text.hpp"
#include "catalysts/built_in.hpp"
#include "pattern/two_state.hpp"

namespace hashlife::catalysts {
namespace {

using collisions::SmallWorld;
using Pose = std::pair<Spots, Spots>;  // cells, and anchors

constexpr unsigned kOwnRecovery = 20;
constexpr unsigned kTransparentRecovery = 60;

std::set<Pose> poses_of(const Spots& cells, const Spots& anchors, const SmallWorld& world) {
  std::set<Pose> poses;
  for (const Symmetry symmetry : world.symmetries()) {
    Pose pose{cells, anchors};
    for (Spots* const part : {&pose.first, &pose.second}) {
      for (Spot& cell : *part) cell = turned(cell, symmetry);
      std::ranges::sort(*part);
    }
    const Box box = Box::round(pose.first);
    const Spot to_corner = -spot_at(box.left, box.top);
    poses.emplace(moved(pose.first, to_corner), moved(pose.second, to_corner));
  }
  return poses;
}

Pose pose_of_built_in(const BuiltIn& known, const Rule& rule) {
  const Spots cells = collisions::cells_of_rle(known.rle);
  if (!known.front || rule != Rule()) return {cells, {}};
  Spots anchors = zone_of(cells, rule);
  std::erase_if(anchors, [front = *known.front](Spot at) { return front.meets(Box::round({at})); });
  return {cells, anchors};
}

Pose pose_of_pattern(const Pattern& pattern, const Rule& rule) {
  constexpr std::array kMarkedStates{3U, 4U, 5U};
  Pose pose{small_cells(pattern, rule, "a catalyst"), {}};
  if (!pattern.rule().has_marks()) return pose;
  const Point corner = pattern.bounds().value_or(Rect{}).corner();
  for (const Spot place : zone_of(pose.first, rule)) {
    if (std::ranges::count(kMarkedStates, pattern.state(corner + point_of(place))) > 0)
      pose.second.push_back(place);
  }
  return pose;
}

const BuiltIn& built_in_or_refusal(const std::string& name) {
  if (const BuiltIn* const known = built_in_named(name)) return *known;
  std::string names;
  for (const BuiltIn& known : built_ins()) names.append(names.empty() ? "" : ", ").append(known.name);
  throw InputError("no built-in catalyst is called " + in_quotes(name) + "; they are " + names);
}

const BuiltIn* built_in_like(const Spots& cells, const SmallWorld& world) {
  const std::set<Pose> poses = poses_of(cells, {}, world);
  for (const BuiltIn& known : built_ins()) {
    if (poses.contains({collisions::cells_of_rle(known.rle), {}})) return &known;
  }
  return nullptr;
}

Problem::Kind kind_of(const Catalyst& catalyst, const CatalystJob& job, SmallWorld& world) {
  const Rule& rule = world.rule();
  const auto* const name = std::get_if<std::string>(&catalyst.shape);
  Pose pose = name != nullptr ? pose_of_built_in(built_in_or_refusal(*name), rule)
                              : pose_of_pattern(std::get<Pattern>(catalyst.shape), rule);
  const BuiltIn* const known = built_in_like(pose.first, world);
  if (world.shapes().stepped(pose.first) != pose.first) {
    throw InputError("the catalyst " + (known != nullptr ? std::string(known->name) : rle_of(pose.first)) +
                     " is not a still life in " + rule.name());
  }
  const bool is_as_built_in = known != nullptr && (name != nullptr || pose.second.empty());
  if (is_as_built_in) pose = pose_of_built_in(*known, rule);
  pose = *poses_of(pose.first, job.is_quick ? pose.second : Spots(), world).begin();

  const bool wants_transparent = job.transparent.most > 0 && job.transparent != Between();
  const unsigned usual = known == nullptr                     ? kOwnRecovery
                         : wants_transparent && !known->front ? kTransparentRecovery
                                                              : known->recovery;
  const unsigned recovery = catalyst.recovery.value_or(job.recovery.value_or(usual));
  if (recovery < 1 || recovery > CatalystJob::kMostGenerations)
    throw InputError("a recovery must be from 1 to " + with_commas(CatalystJob::kMostGenerations));
  if (catalyst.most == 0U) throw InputError("the most copies of a catalyst must be 1 or more");
  return {known != nullptr ? std::string(known->name) : rle_of(pose.first),
          pose.first,
          pose.second,
          static_cast<int>(recovery),
          std::min(catalyst.most.value_or(job.most), job.most),
          is_as_built_in && !pose.second.empty() ? known->shortest : 1};
}

std::vector<Catalyst> still_built_ins(SmallWorld& world) {
  std::vector<Catalyst> still;
  for (const BuiltIn& known : built_ins()) {
    const Spots cells = collisions::cells_of_rle(known.rle);
    if (world.shapes().stepped(cells) == cells) still.push_back({std::string(known.name)});
  }
  if (still.empty())
    throw InputError("no built-in catalyst is a still life in " + world.rule().name() + "; give your own");
  return still;
}

}  // namespace

Spots small_cells(const Pattern& pattern, const Rule& rule, const std::string& what) {
  const Pattern plain = as_two_state(pattern, what);
  // An apgcode cannot name its rule, so Life yields to any other.
  if (!plain.rule().acts_like(rule) && !plain.rule().acts_like(Rule()))
    throw InputError(what + " is in " + plain.rule().name() + ", and the reaction in " + rule.name());
  const std::optional<Rect> box = plain.bounds();
  if (!box) throw InputError(what + " has no live cells");
  // On a hexagonal lattice, a turn can make it as wide as both its sides together.
  const bool is_hexagonal = RuleModel::of(rule).is_hexagonal;
  if ((is_hexagonal ? box->width + box->height : std::max(box->width, box->height)) > Catalyst::kWidest) {
    throw InputError(what + " may be up to " + std::to_string(Catalyst::kWidest) +
                     (is_hexagonal ? " cells in width and height together" : " cells across") +
                     ", and this is " + with_commas(box->width) + " x " + with_commas(box->height));
  }
  return collisions::listed_cells(plain);
}

std::vector<Problem::Kind> kinds_of(const CatalystJob& job, SmallWorld& world) {
  std::map<Spots, Problem::Kind> by_cells;
  for (const Catalyst& catalyst : job.catalysts.empty() ? still_built_ins(world) : job.catalysts) {
    const Problem::Kind kind = kind_of(catalyst, job, world);
    const Problem::Kind& first = by_cells.emplace(kind.cells, kind).first->second;
    if (first.recovery != kind.recovery || first.most != kind.most || first.anchors != kind.anchors ||
        first.shortest != kind.shortest)
      throw InputError("the catalyst " + kind.name + " is given twice, with different limits or anchors");
  }
  std::vector<Problem::Kind> kinds;
  kinds.reserve(by_cells.size());
  for (const auto& [cells, kind] : by_cells) kinds.push_back(kind);
  return kinds;
}

std::vector<Form> forms_of(const Spots& cells, const Spots& anchors, const SmallWorld& world, unsigned kind) {
  std::vector<Form> forms;
  for (const Pose& pose : poses_of(cells, anchors, world))
    forms.emplace_back(pose.first, pose.second, world.rule(), kind);
  return forms;
}

}  // namespace hashlife::catalysts
