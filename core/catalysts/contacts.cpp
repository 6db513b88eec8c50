#include "catalysts/contacts.hpp"

#include <cstring>

#include "objects/separation.hpp"

namespace hashlife::catalysts {
namespace {

// For each block of cells round a dead one, the counts of more neighbours with which it may be born.
std::array<Contacts::Marks, 512> marks_by_block(const Rule& rule, Contacts::Marks all) {
  const Rule::Table table = table_at(rule, 0);
  unsigned neighbours = 0;
  for (int bit = 0; bit < 9; ++bit)
    neighbours |= bit != 4 && touch(rule, spot_at(1 - bit % 3, 1 - bit / 3)) ? 1U << bit : 0;
  std::array<Contacts::Marks, 512> marks{};
  for (unsigned own = 0; own < marks.size(); ++own) {
    unsigned block = 0;
    for (unsigned bit = 0; bit < 9; ++bit) block |= (own >> bit & 1) << (8 - bit);
    if ((block & neighbours) == 0) continue;
    const unsigned vacant = neighbours & ~block;
    for (unsigned more = vacant; more != 0; more = (more - 1) & vacant)
      marks[own] |= table[block | more] ? 1U << std::popcount(more) : 0;
    if (table[block]) marks[own] = all;
  }
  return marks;
}

bool are_clear_of_each_other(const Placement& a, const Placement& b) {
  if (!a.zone().meets(b.zone())) return true;
  for (int y = std::max(a.y, b.y); y < std::min(a.y + a.form->height, b.y + b.form->height); ++y) {
    if ((slid(a.form->cell_rows[y - a.y], a.x - b.x) & b.form->zone_rows[y - b.y]) != 0) return false;
  }
  return true;
}

}  // namespace

Contacts::Contacts(const Problem& problem, Budget& budget)
    : problem_(problem), marks_(budget), barred_(budget), changes_(budget), scratch_(budget) {
  if (problem.rule.is_wide()) {
    marks_of_block_.fill(kAll);
  } else {
    marks_of_block_ = marks_by_block(problem.rule, kAll);
  }
  // Light sets the size, with room for a zone beyond its reach, and for a row to be read beyond that.
  const Box reach = Box::round(problem.start).grown(problem.range * (problem.last_contact + 2) + kRowCells);
  left_ = static_cast<int>(reach.left) - kRowCells;
  top_ = static_cast<int>(reach.top);
  pitch_ = static_cast<std::size_t>(reach.width() / kRowCells + 4) * kRowCells;
  const std::uint64_t cells = pitch_ * static_cast<std::uint64_t>(reach.height());
  if (cells > budget.room() / sizeof(Marks))
    throw MemoryError("out of memory for all the cells that the reaction might reach; end the search sooner");
  marks_.resize(static_cast<std::size_t>(cells));
  barred_.resize(marks_.size() / kRowCells);
  for (const Spot cell : problem.start) set(static_cast<int>(x_of(cell)), static_cast<int>(y_of(cell)), kAll);
  for (const Form& form : problem.forms) {
    widest_ = std::max({widest_, form.width, form.height});
    for (const Form::Edge& edge : form.edges) {
      budget.tick();
      if (!edge.is_anchor || problem.rule.is_wide()) add_approach(form, edge);
    }
  }
}

void Contacts::add_approach(const Form& form, const Form::Edge& edge) {
  auto group = std::ranges::find_if(approaches_, [&](const Approaches& some) {
    return some.kind == form.kind && some.count == edge.count && some.all.size() < kRowCells;
  });
  if (group == approaches_.end()) group = approaches_.insert(group, {form.kind, edge.count});
  Approach& approach = group->all.emplace_back(Approach{{}, &form, -edge.x, -edge.y});
  Row& patch = group->patches.emplace_back();
  for (int i = 0, y = edge.y - kPatch / 2; i < kPatch; ++i, ++y) {
    if (y >= 0 && y < form.height)
      patch |= (slid(form.zone_rows[y], kPatch / 2 - edge.x) & 0xff) << kPatch * i;
  }
  std::vector<Form::Edge> nearest(std::min(form.edges.size(), approach.nearest.size() + 1));
  const auto distance = [&](const Form::Edge& other) {
    return std::abs(other.x - edge.x) + std::abs(other.y - edge.y);
  };
  std::ranges::partial_sort_copy(form.edges, nearest, {}, distance, distance);
  for (std::size_t i = 1; i < nearest.size(); ++i) {
    approach.nearest[i - 1] = {(nearest[i].y - edge.y) * static_cast<int>(pitch_) + nearest[i].x - edge.x,
                               static_cast<Marks>(1U << nearest[i].count)};
  }
}

inline Row Contacts::barred_row(int x, int y) const {
  const std::size_t at = index_of(x, y);
  const Row* const words = &barred_[at / kRowCells];
  return words[0] >> at % kRowCells | words[1] << 1 << (kRowCells - 1 - at % kRowCells);
}

// Of the square round a cell, a byte to a row.
inline Row Contacts::barred_patch(int x, int y) const {
  const std::size_t at = index_of(x - kPatch / 2, y - kPatch / 2);
  const auto* bytes = reinterpret_cast<const std::byte*>(barred_.data()) + at / 8;
  Row patch = 0;
  for (int i = 0; i < kPatch; ++i, bytes += pitch_ / 8) {
    std::uint16_t cells = 0;
    std::memcpy(&cells, bytes, sizeof cells);
    patch |= (Row{cells} >> at % 8 & 0xff) << kPatch * i;
  }
  return patch;
}

inline void Contacts::set(int x, int y, Marks marks) {
  const std::size_t at = index_of(x, y);
  barred_[at / kRowCells] ^= static_cast<Row>((marks_[at] ^ marks) & 1) << at % kRowCells;
  marks_[at] = marks;
}

inline void Contacts::mark(int x, int y, Marks marks, int time) {
  const Marks before = marks_[index_of(x, y)];
  changes_.push_back({x, y, time, before, static_cast<Marks>(before | marks)});
  set(x, y, before | marks);
}

void Contacts::occupy(const Placement& place) {
  for (const Spot cell : place.form->cells)
    mark(place.x + static_cast<int>(x_of(cell)), place.y + static_cast<int>(y_of(cell)), kAll);
}

void Contacts::undo_to(std::size_t count) {
  for (; changes_.size() > count; changes_.pop_back())
    set(changes_.back().x, changes_.back().y, changes_.back().before);
}

void Contacts::redo(std::span<const Change> changes) {
  for (const Change& change : changes) mark(change.x, change.y, change.after, change.time);
}

inline bool Contacts::is_free(const Placement& place) const {
  const Form& form = *place.form;
  for (int y = 0; y < form.height; ++y) {
    if ((barred_row(place.x, place.y + y) & form.zone_rows[y]) != 0) return false;
  }
  const Marks* const marks = &marks_[index_of(place.x, place.y)];
  const Box& area = problem_.area;
  return std::ranges::none_of(form.edges,
                              [&](const Form::Edge& edge) {
                                return (marks[edge.y * pitch_ + edge.x] >> edge.count & 1) != 0;
                              }) &&
         place.x + form.box.left >= area.left && place.x + form.box.right <= area.right &&
         place.y + form.box.top >= area.top && place.y + form.box.bottom <= area.bottom;
}

// Calls visit(placement, count) for each that has an edge here, with one of these counts.
template <class Visit>
void Contacts::for_each_free(int x, int y, Marks counts, const Wanted& wanted, const Visit& visit) const {
  const Row barred = barred_patch(x, y);
  const Marks* const here = &marks_[index_of(x, y)];
  for (const auto& [kind, count, all, patches] : approaches_) {
    if ((counts >> count & 1) == 0 || wanted.left[kind] == 0) continue;
    // Few fit, and there is no telling which, so they are picked without a branch.
    Row fitting = 0;
    for (std::size_t i = patches.size(); i-- > 0;)
      fitting = 2 * fitting + ((patches[i] & barred) == 0 ? 1 : 0);
    for (; fitting != 0; fitting &= fitting - 1) {
      const Approach& approach = all[std::countr_zero(fitting)];
      unsigned blocked = 0;
      for (const Probe& probe : approach.nearest) blocked |= here[probe.offset] & probe.mark;
      const Placement place{approach.form, x + approach.x, y + approach.y};
      if (blocked == 0 && place.zone().meets(wanted.cone) && is_free(place)) visit(place, count);
    }
  }
}

void Contacts::list_due(const Change& change, const Wanted& wanted, List& list) {
  const int x = change.x;
  const int y = change.y;
  const int time = change.time;
  const auto fresh = static_cast<Marks>(change.after & ~change.before);
  const auto changes = static_cast<std::uint32_t>(changes_.size());
  for_each_free(x, y, fresh, wanted, [&](const Placement& place, unsigned /*count*/) {
    list.due.push_back({time, changes, static_cast<std::uint32_t>(list.placements.size()), 1});
    list.placements.push_back(place);
  });
  // Those that could be a part of a fresh sum, but are not due by themselves.
  const auto parts = static_cast<Marks>((std::bit_floor<unsigned>(fresh) - 1) & ~(change.after | 1U));
  if (wanted.most < 2 || problem_.is_quick || parts == 0) return;
  sharers_.clear();
  group_.clear();
  for_each_free(x, y, parts, wanted,
                [&](const Placement& place, unsigned count) { sharers_.emplace_back(place, count); });
  list_groups(0, 0, fresh, {time, changes, 0, 0}, wanted.most, list);
}

// Adds sharers to the group, from `first` on, until its count is one of `sums`.
void Contacts::list_groups(std::size_t first, unsigned sum, Marks sums, const Due& due, unsigned most,
                           List& list) {
  if ((sums >> sum & 1) != 0) {
    list.due.push_back({due.time, due.changes, static_cast<std::uint32_t>(list.placements.size()),
                        static_cast<std::uint32_t>(group_.size())});
    list.placements.insert(list.placements.end(), group_.begin(), group_.end());
    return;
  }
  if (sums >> sum == 0 || group_.size() == most) return;
  for (std::size_t i = first; i < sharers_.size(); ++i) {
    list.due.get_allocator().budget->tick();
    const auto is_clear = [&](const Placement& other) {
      return are_clear_of_each_other(sharers_[i].first, other);
    };
    if (!std::ranges::all_of(group_, is_clear)) continue;
    group_.push_back(sharers_[i].first);
    list_groups(i + 1, sum + sharers_[i].second, sums, due, most, list);
    group_.pop_back();
  }
}

void Contacts::scan(const Film& film, const Frame& frame, const Frame& before, int time, const Box& cone) {
  Frame both = frame;
  both.cover(before);
  const int range = problem_.range;
  const Box wanted = cone.grown(widest_ - 1);
  const int top = std::max(both.top - range, static_cast<int>(wanted.top)) - range;
  const int height = std::min(both.bottom + range, static_cast<int>(wanted.bottom) + 1) + range - top;
  if (height <= 2 * range) return;
  Row* const cells = scratch_.room_for(2 * static_cast<std::size_t>(height));
  Row* const near = cells + height;
  for (int left = both.left - 2 * range; left < both.right; left += kRowCells - 2 * range) {
    const int west = std::max(range, static_cast<int>(wanted.left) - left);
    const int east = std::min(kRowCells - 1 - range, static_cast<int>(wanted.right) - left);
    if (west > east) continue;
    const Row inner = ~Row{0} >> (kRowCells - 1 - east + west) << west;
    film.copy(frame, left, top, height, cells);
    film.copy(before, left, top, height, near);
    for (int y = 0; y < height; ++y) near[y] ^= cells[y];
    for (int i = 0; i < range; ++i) {
      for (int y = 0; y < height; ++y) near[y] |= near[y] << 1 | near[y] >> 1;
    }
    for (int y = range; y < height - range; ++y) {
      Row places = 0;
      for (int i = -range; i <= range; ++i) places |= near[y + i];
      if (places == 0) continue;
      for (places &= inner & ~barred_row(left, top + y); places != 0; places &= places - 1) {
        const int x = std::countr_zero(places);
        const auto three = [&](int row) { return cells[row] >> (x - 1) & 7; };
        const Marks marks = marks_of_block_[three(y - 1) | three(y) << 3 | three(y + 1) << 6];
        if ((marks & ~marks_[index_of(left + x, top + y)]) != 0) mark(left + x, top + y, marks, time);
      }
    }
  }
}

}  // namespace hashlife::catalysts
