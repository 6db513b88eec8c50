#include "render/callouts.hpp"

#include <cmath>
#include <tuple>

#include "hashlife/error.hpp"

namespace hashlife {
namespace {

// The patch of background that a text is written on.
struct TextPlate {
  // Small letters are for a panel that large ones would not fit.
  explicit TextPlate(const std::string& words, Framing::Size room = {~0U, ~0U})
      : lines(lines_of_label(words)) {
    for (const std::string& line : lines) letters = std::max<std::size_t>(letters, letters_of(line).size());
    if (width() > room[0] || height() > room[1]) scale = 1;
  }

  unsigned width() const { return (letters * Sheet::kLetterWidth + 3) * scale; }
  unsigned height() const { return static_cast<unsigned>(lines.size()) * Sheet::kLineHeight * scale; }

  // As near to `middle` as the panel allows.
  SheetBox box(Svg::Spot middle, const SheetBox& panel) const {
    const auto start = [](double at, unsigned length, unsigned room) {
      return static_cast<unsigned>(std::clamp<double>(std::round(at - length / 2.0), 0, room - length));
    };
    return {panel.x + start(middle.x, width(), panel.width),
            panel.y + start(middle.y, height(), panel.height), width(), height()};
  }

  std::vector<std::string> lines;
  unsigned letters = 0;
  unsigned scale = 2;
};

// How far it is from a spot inside a box to its edge, in a direction.
double way_out_of(const SheetBox& box, Svg::Spot spot, Svg::Spot direction) {
  const auto along = [](double at, double pace, unsigned start, unsigned length) {
    return pace == 0 ? HUGE_VAL : ((pace > 0 ? start + length : start) - at) / pace;
  };
  return std::min(along(spot.x, direction.x, box.x, box.width),
                  along(spot.y, direction.y, box.y, box.height));
}

// From `start` to `end`, which are distances from `origin` in a direction.
std::vector<Svg::Spot> outline_of_arrow(Svg::Spot origin, Svg::Spot direction, double start, double end) {
  constexpr double kHalfShaft = 1;
  const double head = std::min(12.0, end - start);
  const double barb = std::max(head * 0.4, kHalfShaft);
  const auto spot = [&](double along, double aside) {
    return Svg::Spot{origin.x + along * direction.x - aside * direction.y,
                     origin.y + along * direction.y + aside * direction.x};
  };
  return {spot(start, kHalfShaft), spot(end - head, kHalfShaft),  spot(end - head, barb),  spot(end, 0),
          spot(end - head, -barb), spot(end - head, -kHalfShaft), spot(start, -kHalfShaft)};
}

}  // namespace

std::vector<Point*> cells_of_callouts(Callouts& callouts) {
  std::vector<Point*> cells;
  cells.reserve(callouts.texts.size() + 2 * callouts.arrows.size());
  for (Callouts::Text& text : callouts.texts) cells.push_back(&text.cell);
  for (Callouts::Arrow& arrow : callouts.arrows) cells.insert(cells.end(), {&arrow.from, &arrow.to});
  return cells;
}

std::vector<Point> corners_of_callouts(const Callouts& callouts, const std::optional<Viewport>& scale) {
  const auto cells = [&](unsigned pixels) {
    return scale ? BigInt(pixels / 2 / scale->magnify) << scale->shrink : BigInt();
  };
  std::vector<Point> corners;
  for (const auto& [cell, words] : callouts.texts) {
    const TextPlate plate(words);
    const Point reach{cells(plate.width()), cells(plate.height())};
    corners.insert(corners.end(), {cell - reach, cell + reach});
  }
  for (const auto& [from, to] : callouts.arrows) corners.insert(corners.end(), {from, to});
  return corners;
}

void check_callouts(const Callouts& callouts, const Viewport& view, const CellPlacer& middle_of) {
  const auto check_seen = [&](const Point& cell, const std::string& what) {
    const auto is_in_picture = [&](Svg::Spot spot) { return spot.x <= view.width && spot.y <= view.height; };
    // Rows of hexagons overlap, so there are more of them than of squares.
    const Rect area = view.area();
    if (!Rect{area.x, area.y, area.width, area.height * 2}.contains(cell) || !is_in_picture(middle_of(cell)))
      throw InputError(what + " is outside the picture: give a larger window or size");
  };
  for (const auto& [cell, words] : callouts.texts) {
    const TextPlate plate(words, {view.width, view.height});
    if (plate.letters == 0) throw InputError("a text at a cell has no words");
    const std::string name = "the text '" + printable(plate.lines[0]) + "'";
    check_seen(cell, name);
    if (plate.width() > view.width || plate.height() > view.height)
      throw InputError(name + " is larger than the picture: give a larger zoom or size");
  }
  for (std::size_t number = 0; const auto& [from, to] : callouts.arrows) {
    const std::string name = "arrow " + std::to_string(++number);
    for (const Point& end : {from, to}) check_seen(end, "an end of " + name);
    if (middle_of(from).x == middle_of(to).x && middle_of(from).y == middle_of(to).y)
      throw InputError(name + " ends where it starts" + (from == to ? "" : ", at this zoom"));
  }
}

void draw_callouts(Sheet& sheet, const SheetBox& panel, const Callouts& callouts, const CellPlacer& middle_of,
                   unsigned side, const ColourScheme& scheme) {
  std::map<Point, SheetBox> plates;
  for (const auto& [cell, words] : callouts.texts) {
    const TextPlate plate(words, {panel.width, panel.height});
    SheetBox box = plates[cell] = plate.box(middle_of(cell), panel);
    sheet.fill(box, scheme.background());
    box.height = Sheet::kLineHeight * plate.scale;
    for (const std::string& line : plate.lines) {
      sheet.text(box, line, plate.scale, scheme.text);
      box.y += box.height;
    }
  }
  const auto on_sheet = [&](const Point& cell) {
    const Svg::Spot spot = middle_of(cell);
    return Svg::Spot{panel.x + spot.x, panel.y + spot.y};
  };
  for (const auto& [from, to] : callouts.arrows) {
    const Svg::Spot tail = on_sheet(from);
    const Svg::Spot tip = on_sheet(to);
    const double length = std::hypot(tip.x - tail.x, tip.y - tail.y);
    const Svg::Spot onward{(tip.x - tail.x) / length, (tip.y - tail.y) / length};
    double start = plates.contains(from) ? way_out_of(plates[from], tail, onward) : 0;
    // The tip touches its cell, and leaves it to be seen.
    double end =
        length - (plates.contains(to) ? way_out_of(plates[to], tip, {-onward.x, -onward.y}) : side / 2.0);
    if (end <= start) std::tie(start, end) = std::pair(0, length);
    sheet.polygon(outline_of_arrow(tail, onward, start, end), scheme.highlight);
  }
}

}  // namespace hashlife
