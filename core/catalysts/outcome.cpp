#include "catalysts/outcome.hpp"

#include "ash/quick_settle.hpp"
#include "catalysts/check.hpp"

namespace hashlife::catalysts {
namespace {

constexpr int kLongestAftermath = 10'000;

Spots cells_without(const Spots& cells, const Spots& taken) {
  Spots left;
  std::ranges::set_difference(cells, taken, std::back_inserter(left));
  return left;
}

}  // namespace

Outcomes::Outcomes(const Problem& problem, collisions::SmallWorld& world)
    : problem_(problem),
      world_(world),
      screen_(problem.products, world),
      film_(world),
      rows_(world.budget()) {}

// A catalyst does not count as the wanted pattern.
bool Outcomes::is_sighted(const Placement& place, const Frame& frame, const Frame& still) const {
  return film_.look(frame, place).is_present() && !film_.look(still, place).is_present();
}

// In the rows that have been copied, which start here.
std::optional<Placement> Outcomes::find_form(const Form& form, const Frame& frame, int left,
                                             const Frame& still) const {
  for (int y = 0; y + form.box.height() <= frame.bottom - frame.top; ++y) {
    Row corners = ~Row{0};
    for (auto cell = form.cells.begin(); corners != 0 && cell != form.cells.end(); ++cell)
      corners &= rows_[y + y_of(*cell) - form.box.top] >> (x_of(*cell) - form.box.left);
    for (; corners != 0; corners &= corners - 1) {
      const Placement place{&form, left + std::countr_zero(corners) - static_cast<int>(form.box.left),
                            frame.top + y - static_cast<int>(form.box.top)};
      if (is_sighted(place, frame, still)) return place;
    }
  }
  return std::nullopt;
}

std::optional<Placement> Outcomes::find_wanted(const Frame& frame, const Frame& still) {
  if (const std::optional<Spot> corner = problem_.wanted_at) {
    const Form& form = problem_.wanted[0];
    const Placement place{&form, static_cast<int>(x_of(*corner) - form.box.left),
                          static_cast<int>(y_of(*corner) - form.box.top)};
    return is_sighted(place, frame, still) ? std::optional(place) : std::nullopt;
  }
  const int height = frame.bottom - frame.top;
  for (int left = frame.left;; left += kRowCells - static_cast<int>(Catalyst::kWidest)) {
    film_.copy(frame, left, frame.top, height, rows_.room_for(height + 1));
    for (const Form& form : problem_.wanted) {
      if (const std::optional<Placement> place = find_form(form, frame, left, still)) return place;
    }
    if (left + kRowCells >= frame.right) return std::nullopt;
  }
}

bool Outcomes::settles_as_asked(const Spots& cells, int time, Finding& finding) {
  const std::optional<SettledCells> end =
      cells.empty() ? SettledCells{}
                    : settle_quickly(world_.universe(), problem_.rule, cells, kLongestAftermath);
  collisions::Counts counts;
  if (end) {
    finding.lifespan = time + end->lifespan;
    finding.objects = census_text(end->census);
    for (const CensusEntry& entry : end->census) counts[entry.apgcode] = entry.count.low_bits();
  }
  return screen_.may_pass(counts, {}) && screen_.passes(finding, end ? end->ash : Spots());
}

std::optional<Catalysis> Outcomes::of(std::span<const Placement> placed, int recovered) {
  film_.cut({});
  Frame frame = film_.of(problem_.start);
  Frame still;
  for (const Placement& place : placed) {
    frame = film_.with(frame, place);
    still = film_.with(still, place);
  }
  Claim claim{placed, recovered};
  const auto is_absent = [&](const Placement& place) { return !film_.look(frame, place).is_present(); };
  int time = 0;
  for (int contact = 0; !problem_.wanted.empty(); frame = film_.next(frame), ++time) {
    world_.budget().tick();
    if (contact == 0 && std::ranges::any_of(placed, is_absent)) contact = time;
    const std::optional<Between>& when = problem_.wanted_when;
    if (time > (when ? static_cast<int>(when->most) : problem_.deadline(contact) + problem_.rest - 1))
      return std::nullopt;
    if (when ? !when->holds(time) : contact == 0) continue;
    if (const std::optional<Placement> seen = find_wanted(frame, still)) {
      claim.sighting = {*seen, time};
      frame = film_.of(cells_without(film_.cells(frame), seen->cells()));
      break;
    }
  }
  for (; time < recovered + problem_.rest - 1; ++time) frame = film_.next(frame);
  // One that has been hit again by then stays, as a part of the mess.
  Spots left = film_.cells(frame);
  for (const Placement& place : placed) {
    if (!is_absent(place)) left = cells_without(left, place.cells());
  }
  Finding finding;
  if (!settles_as_asked(left, time, finding)) return std::nullopt;
  return checked(claim, std::move(finding), problem_, world_.shapes());
}

}  // namespace hashlife::catalysts
