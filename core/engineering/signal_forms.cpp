#include "engineering/signal_forms.hpp"

#include "collisions/small_patterns.hpp"
#include "engineering/circuit_parts.hpp"
#include "objects/standing.hpp"

namespace hashlife::engineering {

std::string SignalForms::name_of(std::size_t form) { return "FRBL"[form % 4] + std::string(form / 4, 'x'); }

Symmetry SignalForms::symmetry_of(std::size_t form) {
  Symmetry symmetry{1, 0, 0, form < 4 ? 1 : -1};
  for (std::size_t turn = 0; turn < form % 4; ++turn)
    symmetry = {-symmetry.yx, -symmetry.yy, symmetry.xx, symmetry.xy};
  return symmetry;
}

SignalForms::SignalForms(const Spots& signal, Shapes& shapes) {
  const Box box = Box::round(signal);
  const Spot centre = spot_at(box.left + box.width() / 2, box.top + box.height() / 2);
  const std::int64_t range = shapes.rule().range();
  for (std::size_t form = 0; form < 8; ++form) {
    Spots cells = moved(signal, -centre);
    for (Spot& cell : cells) cell = turned(cell, symmetry_of(form));
    std::ranges::sort(cells);
    const bool is_new = std::ranges::none_of(
        forms_, [&](const Form& old) { return shift_between(old.cells, cells).has_value(); });
    Form& own = forms_.emplace_back();
    if (!is_new) continue;
    own = {cells, collisions::halo_of(cells, range), cells};
    for (std::int64_t time = 0; time < kGliderTime; ++time) own.debris = shapes.stepped(own.debris);
    for (const auto& group : clustered(own.debris, own.debris, range, kGliderTime, shapes).periodic) {
      if (group.shape->travel == 0) continue;
      own.debris = cells_without(own.debris, hashlife::cells_of(group));
      has_glider_ = true;
    }
  }
}

void SignalForms::sight(const Spots& active, const Spots& cells, std::int64_t time,
                        std::vector<Sighting>& seen) const {
  for (std::size_t form = 0; form < forms_.size(); ++form) {
    const Form& own = forms_[form];
    if (own.cells.empty()) continue;
    // The place of a copy's last cell only moves on, so most places need no search.
    auto last = active.begin();
    for (const Spot first : active) {
      const Spot centre = first - own.cells[0];
      while (last != active.end() && *last < own.cells.back() + centre) ++last;
      if (last == active.end()) break;
      const auto is_alive = [&](Spot cell) {
        return std::ranges::binary_search(cells, place_of(cell) + centre + 1);
      };
      if (*last == own.cells.back() + centre && std::ranges::all_of(own.cells, is_alive) &&
          std::ranges::count_if(own.halo, is_alive) == std::ssize(own.cells))
        seen.push_back({time, form, centre});
    }
  }
}

}  // namespace hashlife::engineering
