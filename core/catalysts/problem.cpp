#include "catalysts/problem.hpp"

#include "catalysts/kinds.hpp"
#include "collisions/sieve.hpp"
#include "objects/settler.hpp"
#include "pattern/two_state.hpp"

namespace hashlife::catalysts {
namespace {

// No catalyst gets this far from the reaction.
constexpr std::int64_t kBeyondReach = 1'000'000;

int generations_in(std::uint64_t count, const std::string& what) {
  if (count < 1 || count > CatalystJob::kMostGenerations)
    throw InputError(what + " must be from 1 to " + with_commas(CatalystJob::kMostGenerations));
  return static_cast<int>(count);
}

std::string pair_in_words(std::int64_t x, std::int64_t y) {
  return std::to_string(x) + "," + std::to_string(y);
}

}  // namespace

Rule rule_of_job(const CatalystJob& job) {
  const Rule rule = as_two_state(job.reaction, "a search for catalysts").rule();
  if (const std::string why = Settler::objection(rule); !why.empty())
    throw InputError("cannot search for catalysts: " + why);
  return collisions::steady_rule(rule);
}

Problem::Problem(const CatalystJob& job, collisions::SmallWorld& world)
    : rule(world.rule()),
      range(static_cast<int>(rule.range())),
      most(job.most),
      transparent(job.transparent),
      area{-kBeyondReach, -kBeyondReach, kBeyondReach, kBeyondReach},
      is_quick(job.is_quick),
      products(job.products) {
  constexpr std::int64_t kFurthestOrigin = 1'000'000'000'000'000'000;
  const std::optional<Rect> box = job.reaction.bounds();
  if (!box) throw InputError("the reaction has no live cells");
  if (std::max(box->width, box->height) > CatalystJob::kWidestReaction)
    throw InputError("the reaction may be up to " + with_commas(CatalystJob::kWidestReaction) + " across");
  if (std::max({box->x, -box->x, box->y, -box->y}) > kFurthestOrigin)
    throw InputError("the reaction must lie within 10^18 cells of (0, 0)");
  start = collisions::listed_cells(unmarked(job.reaction));
  origin_x = box->x.int64();
  origin_y = box->y.int64();

  if (most < 1 || most > CatalystJob::kMostCatalysts)
    throw InputError("the most catalysts must be from 1 to " + std::to_string(CatalystJob::kMostCatalysts));
  if (transparent.least > most) throw InputError("more catalysts must be transparent than may be placed");
  if (transparent.most >= most) transparent.most = Between::kNoEnd;
  kinds = kinds_of(job, world);
  for (unsigned kind = 0; kind < kinds.size(); ++kind) {
    std::ranges::move(forms_of(kinds[kind].cells, kinds[kind].anchors, world, kind),
                      std::back_inserter(forms));
  }
  if (job.area) {
    if (job.area->empty()) throw InputError("the area is empty");
    const Spot low = place_in_reach(job.area->corner());
    const Spot high = place_in_reach({job.area->right() - 1, job.area->bottom() - 1});
    area = {x_of(low), y_of(low), x_of(high), y_of(high)};
  }
  set_times(job);
  set_wanted(job, world);
}

Spot Problem::place_in_reach(const Point& point) const {
  const auto near = [](const BigInt& far) {
    return std::clamp<BigInt>(far, -kBeyondReach, kBeyondReach).int64();
  };
  return spot_at(near(point.x - origin_x), near(point.y - origin_y));
}

void Problem::set_times(const CatalystJob& job) {
  window_end = generations_in(job.window.most, "the end of the window");
  if (job.window.least > job.window.most) throw InputError("the window is empty");
  window_start = std::max(1, static_cast<int>(job.window.least));
  rest = generations_in(job.rest, "the rest");
  length = job.length ? generations_in(*job.length, "the length") : 2 * CatalystJob::kMostGenerations;
  const int longest = std::ranges::max(kinds, {}, &Kind::recovery).recovery;
  by = job.by ? generations_in(*job.by, "the generation by which all are back")
              : window_end + (job.length ? length : longest);
  if (by <= window_start) throw InputError("the catalysts would have to be back before the first contact");
  last_contact = job.length ? deadline(0) - 1 : std::min(window_end, by - 1);
  window_end = std::min(window_end, last_contact);
}

void Problem::set_wanted(const CatalystJob& job, const collisions::SmallWorld& world) {
  if (products.target != Sieve::Target::kAny) throw InputError("there is no target to ask the fate of");
  if (!job.want) {
    if (job.want_at || job.want_when)
      throw InputError("a place or a time is given for the wanted pattern, but no pattern");
    return;
  }
  const Spots cells = small_cells(*job.want, rule, "the wanted pattern");
  wanted = job.want_at ? std::vector{Form(cells, {}, rule)} : forms_of(cells, {}, world);
  if (job.want_at) wanted_at = place_in_reach(*job.want_at);
  wanted_when = job.want_when;
  if (!wanted_when) return;
  if (wanted_when->most == Between::kNoEnd)
    wanted_when->most = std::max<std::uint64_t>(wanted_when->least, deadline(0) + rest - 1);
  else
    generations_in(wanted_when->most, "the time of the wanted pattern");
  generations_in(std::max<std::uint64_t>(wanted_when->least, 1), "the time of the wanted pattern");
}

std::string Problem::name() const {
  std::string words =
      rle_of(start) + " at " + pair_in_words(origin_x, origin_y) + ", up to " + std::to_string(most) + " of";
  for (const Kind& kind : kinds) {
    words += " " + kind.name + " (recovery " + std::to_string(kind.recovery) + ", most " +
             std::to_string(kind.most);
    if (!kind.anchors.empty()) {
      const Box box = Box::round(kind.anchors);
      words += ", anchors " + rle_of(shape_of(kind.anchors)) + " at " + pair_in_words(box.left, box.top);
    }
    words += kind.shortest > 1 ? ", shortest " + std::to_string(kind.shortest) + ")" : ")";
  }
  words += ", window " + std::to_string(window_start) + ".." + std::to_string(window_end) +
           ", last contact " + std::to_string(last_contact) + ", by " + std::to_string(by);
  if (window_start + length < by) words += ", length " + std::to_string(length);
  words += ", rest " + std::to_string(rest) + ", transparent " + transparent.name();
  if (area.width() <= 2 * kBeyondReach || area.height() <= 2 * kBeyondReach)
    words += ", area " + pair_in_words(area.left, area.top) + " to " + pair_in_words(area.right, area.bottom);
  if (!wanted.empty()) words += ", showing " + rle_of(shape_of(wanted[0].cells));
  if (wanted_at) words += " at " + pair_in_words(x_of(*wanted_at), y_of(*wanted_at));
  if (wanted_when) words += " in " + wanted_when->name();
  words += collisions::name_of(products) + (is_quick ? ", quick" : "");
  // A wanted product is the user's own text, and this must be one field of a saved line.
  std::ranges::replace_if(words, [](char c) { return c == '\t' || c == '\n' || c == '\r'; }, ' ');
  return words;
}

}  // namespace hashlife::catalysts
