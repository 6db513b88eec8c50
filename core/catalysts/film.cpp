#include "catalysts/film.hpp"

namespace hashlife::catalysts {

Film::Film(collisions::SmallWorld& world)
    : world_(world), program_(*world.program()), rows_(world.budget()), strips_(world.budget()) {}

// At the end of the film.
inline Row* Film::room(int rows) { return rows_.room_for(length_.rows + rows + kSpareRows) + length_.rows; }

// Of the rows at the end of the film, to the frame that is being made there.
inline void Film::add_strip(Frame& frame, int left, int top, int height) {
  const Row* const rows = &rows_[length_.rows];
  Row columns = 0;
  for (int y = 0; y < height; ++y) columns |= rows[y];
  if (columns == 0) return;
  int first = 0;
  while (rows[first] == 0) ++first;
  while (rows[height - 1] == 0) --height;
  strips_.room_for(length_.strips + 1)[length_.strips] = {left, top + first, height - first,
                                                          length_.rows + first};
  ++length_.strips;
  length_.rows += height;
  ++frame.count;
  frame.cover({0, 0, left + std::countr_zero(columns), top + first,
               left + kRowCells - std::countl_zero(columns), top + height});
}

Frame Film::of(const Spots& cells) {
  Frame frame{static_cast<std::uint32_t>(length_.strips)};
  const Box box = Box::round(cells);
  const auto height = static_cast<int>(box.height());
  for (std::int64_t left = box.left; left <= box.right; left += kRowCells) {
    Row* const rows = room(height);
    std::fill_n(rows, height, 0);
    for (const Spot cell : cells) {
      if (const std::int64_t x = x_of(cell) - left; x >= 0 && x < kRowCells)
        rows[y_of(cell) - box.top] |= Row{1} << x;
    }
    add_strip(frame, static_cast<int>(left), static_cast<int>(box.top), height);
  }
  return frame;
}

Frame Film::with(const Frame& frame, const Placement& added) {
  Frame both = frame;
  both.first = static_cast<std::uint32_t>(length_.strips);
  Strip* const strips = strips_.room_for(length_.strips + frame.count);
  std::copy_n(strips + frame.first, frame.count, strips + both.first);
  length_.strips += frame.count;
  std::ranges::copy(added.form->cell_rows, room(added.form->height));
  add_strip(both, added.x, added.y, added.form->height);
  return both;
}

Frame Film::next(const Frame& frame) {
  if (program_.wide || frame.count > 2) world_.budget().check();  // such a step may be long
  if (program_.wide) return of(world_.shapes().stepped(cells(frame)));
  // A strip's outer columns cannot see all their neighbours, so they are left to the strips beside it.
  constexpr Row kInner = ~Row{0} >> 2 << 1;
  Frame later{static_cast<std::uint32_t>(length_.strips)};
  const int height = frame.bottom - frame.top + 2;
  for (int left = frame.left - 2; left < frame.right; left += kRowCells - 2) {
    Row* const rows = room(height + 2);
    copy(frame, left, frame.top - 2, height + 2, rows);
    step_rows(program_, rows, height);
    if (frame.right - frame.left > kRowCells - 4) {
      for (int y = 0; y < height; ++y) rows[y] &= kInner;
    }
    add_strip(later, left, frame.top - 1, height);
  }
  return later;
}

Spots Film::cells(const Frame& frame) const {
  Spots all;
  for (const Strip& strip : std::span(strips_.data() + frame.first, frame.count)) {
    for (int y = 0; y < strip.height; ++y) {
      for (Row row = rows_[strip.at + y]; row != 0; row &= row - 1)
        all.push_back(spot_at(strip.left + std::countr_zero(row), strip.top + y, 1));
    }
  }
  std::ranges::sort(all);
  return all;
}

void Film::copy(const Frame& frame, int x, int y, int height, Row* out) const {
  std::fill_n(out, height, 0);
  for (const Strip& strip : std::span(strips_.data() + frame.first, frame.count)) {
    const int by = strip.left - x;
    const int top = std::max(y, strip.top);
    const int count = std::min(y + height, strip.top + strip.height) - top;
    if (count <= 0 || std::abs(by) >= kRowCells) continue;
    const Row* const from = &rows_[strip.at + (top - strip.top)];
    Row* const to = out + (top - y);
    if (by >= 0) {
      for (int i = 0; i < count; ++i) to[i] |= from[i] << by;
    } else {
      for (int i = 0; i < count; ++i) to[i] |= from[i] >> -by;
    }
  }
}

bool Film::is_alive(const Frame& frame, int x, int y) const {
  return std::ranges::any_of(std::span(strips_.data() + frame.first, frame.count), [&](const Strip& strip) {
    const int column = x - strip.left;
    const int row = y - strip.top;
    return column >= 0 && column < kRowCells && row >= 0 && row < strip.height &&
           (rows_[strip.at + row] >> column & 1) != 0;
  });
}

Look Film::look(const Frame& frame, const Placement& place) const {
  const Form& form = *place.form;
  Look look;
  if (frame.count == 1 && std::abs(strips_[frame.first].left - place.x) < kRowCells) {
    const Strip& strip = strips_[frame.first];
    for (int y = 0, row = place.y - strip.top; y < form.height; ++y, ++row)
      look.add(form, y,
               row >= 0 && row < strip.height ? slid(rows_[strip.at + row], strip.left - place.x) : 0);
    return look;
  }
  std::array<Row, kRowCells> rows;
  copy(frame, place.x, place.y, form.height, rows.data());
  for (int y = 0; y < form.height; ++y) look.add(form, y, rows[y]);
  return look;
}

std::optional<Spot> Film::lost_anchor(const Frame& frame, const Placement& place) const {
  const Form& form = *place.form;
  std::array<Row, kRowCells> rows;
  copy(frame, place.x, place.y, form.height, rows.data());
  for (int y = 0; y < form.height; ++y) {
    if (const Row lost = (rows[y] ^ form.cell_rows[y]) & form.anchor_rows[y]; lost != 0)
      return spot_at(place.x + std::countr_zero(lost), place.y + y);
  }
  return std::nullopt;
}

}  // namespace hashlife::catalysts
