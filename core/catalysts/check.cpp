#include "catalysts/check.hpp"

#include <tuple>

namespace hashlife::catalysts {
namespace {

bool is_present_in(const Spots& cells, const Placement& place) {
  return std::ranges::all_of(place.form->zone, [&](Spot own) {
    return std::ranges::binary_search(cells, own + place.corner() + 1) ==
           std::ranges::binary_search(place.form->cells, own + 1);
  });
}

// One catalyst's absences, as the generations go by.
struct AbsenceLog {
  void add(const Spots& cells, unsigned time) {
    if (is_present_in(cells, place)) return;
    if (absences.empty() || absences.back().start + absences.back().length != time) {
      absences.push_back({time});
      survivors = place.cells();
    }
    std::erase_if(survivors, [&](Spot cell) { return !std::ranges::binary_search(cells, cell); });
    ++absences.back().length;
    absences.back().is_transparent = survivors.empty();
  }

  Placement place;
  std::vector<Absence> absences;
  Spots survivors;
};

// The logs go up to the end of the rest.
bool keeps_to_limits(std::span<const AbsenceLog> logs, int recovered, const Problem& problem) {
  int contact = recovered;
  int back = 0;
  unsigned transparent = 0;
  for (const auto& [place, absences, survivors] : logs) {
    if (absences.empty() || static_cast<int>(absences[0].start) > problem.last_contact) return false;
    const auto longest = static_cast<int>(std::ranges::max(absences, {}, &Absence::length).length);
    if (longest > problem.kinds[place.form->kind].recovery) return false;
    contact = std::min(contact, static_cast<int>(absences[0].start));
    back = std::max(back, static_cast<int>(absences.back().start + absences.back().length));
    transparent += std::ranges::any_of(absences, &Absence::is_transparent) ? 1 : 0;
  }
  return contact >= problem.window_start && contact <= problem.window_end && back == recovered &&
         back <= problem.deadline(contact) && problem.transparent.holds(transparent);
}

}  // namespace

std::optional<Catalysis> checked(const Claim& claim, Finding finding, const Problem& problem,
                                 Shapes& shapes) {
  std::vector<AbsenceLog> logs;
  Spots still;
  for (const Placement& place : claim.placed) {
    logs.push_back({place});
    std::ranges::copy(place.cells(), std::back_inserter(still));
  }
  std::ranges::sort(still);
  Spots whole;
  std::ranges::merge(still, problem.start, std::back_inserter(whole));
  if (std::ranges::adjacent_find(whole) != whole.end() || shapes.stepped(still) != still) return std::nullopt;

  const int rested = claim.recovered + problem.rest - 1;
  Spots cells = whole;
  for (int time = 0; time <= std::max(rested, claim.sighting ? claim.sighting->second : 0); ++time) {
    shapes.budget().check();
    if (time <= rested) {
      for (AbsenceLog& log : logs) log.add(cells, time);
    }
    if (claim.sighting && time == claim.sighting->second && !is_present_in(cells, claim.sighting->first))
      return std::nullopt;
    cells = shapes.stepped(cells);
  }
  if (!keeps_to_limits(logs, claim.recovered, problem)) return std::nullopt;

  const Box box = Box::round(whole);
  finding.rle = rle_of(shape_of(whole));
  Catalysis result{std::move(finding),
                   problem.origin_x + box.left,
                   problem.origin_y + box.top,
                   {},
                   static_cast<unsigned>(claim.recovered)};
  for (const auto& [place, absences, survivors] : logs) {
    result.catalysts.push_back({absences, problem.kinds[place.form->kind].name,
                                rle_of(shape_of(place.form->cells)), problem.origin_x + place.box().left,
                                problem.origin_y + place.box().top});
  }
  std::ranges::sort(result.catalysts, {}, [](const PlacedCatalyst& one) {
    return std::tie(one.absences[0].start, one.y, one.x, one.rle);
  });
  if (claim.sighting) {
    const auto& [place, time] = *claim.sighting;
    result.wanted = {static_cast<unsigned>(time), problem.origin_x + place.box().left,
                     problem.origin_y + place.box().top};
  }
  return result;
}

}  // namespace hashlife::catalysts
