// A figure is a grid of tiles, each a panel above its label, with the key to a map of periods below them all.
// Each layer of a panel is drawn by `render`, a byte to a cell, so a figure costs its pixels whatever the
// size of the pattern.
//
// For hexagons, every second row is first moved a further cell to the left. The rest then frames and draws
// rectangles as usual, and the sheet adds the half cell.

#include "hashlife/figure.hpp"

#include <cmath>
#include <set>

#include "hashlife/error.hpp"
#include "hashlife/universe.hpp"
#include "render/callouts.hpp"
#include "render/frames.hpp"
#include "render/scheme.hpp"
#include "render/sheet.hpp"

namespace hashlife {
namespace {

constexpr unsigned kLeastOutlinedCell = 4;
constexpr unsigned kLeastSpacedCell = 6;
constexpr unsigned kTileGap = 10;

std::vector<Pattern*> layers_of(Panel& panel) {
  std::vector<Pattern*> layers{&panel.pattern};
  if (panel.highlight) layers.push_back(&*panel.highlight);
  if (panel.envelope) layers.push_back(&*panel.envelope);
  for (CellPeriod& period : panel.periods) layers.push_back(&period.cells);
  return layers;
}

std::optional<Rect> extent_of_panel(Panel& panel) {
  std::optional<Rect> box;
  for (const Pattern* layer : layers_of(panel)) {
    if (const std::optional<Rect> own = layer->extent()) box = box.value_or(*own).joined(*own);
  }
  return box;
}

[[noreturn]] void refuse_small_cells() {
  throw InputError("grid lines and hexagons need " + std::to_string(kLeastOutlinedCell) +
                   " or more pixels to a cell: give a larger zoom or size, or a smaller window");
}

Pattern sheared_for_hexagons(const Pattern& pattern) {
  const std::optional<Rect> box = pattern.extent();
  if (!box) return pattern;
  if (box->height > Viewport::kMostSide / 3) refuse_small_cells();
  Pattern sheared = pattern.cropped({});
  for (BigInt pair = box->y >> 1; pair * 2 < box->bottom(); pair += 1)
    sheared = sheared | pattern.cropped({box->x, pair * 2, box->width, 2}).shifted({-pair, 0});
  return sheared;
}

}  // namespace

struct Figure::Plan {
  Plan(std::vector<Panel> given, Style wanted, const Framing& framing, Layout layout,
       unsigned wanted_columns);

  void frame(Framing framing, Layout layout);
  std::vector<Pattern> with_room_for_callouts(std::vector<Pattern> layers, const Framing& framing) const;
  void arrange();
  CellGrid cells_of(const Panel& panel) const;
  Svg::Spot middle_of(const Point& cell) const;
  Colour colour_of_period(unsigned period) const;
  void draw(Sheet& sheet, std::size_t page, const Control& control) const;
  Picture picture(std::size_t page, const Control& control) const;

  std::vector<Panel> panels;
  Style style;
  ColourScheme scheme;  // of the first panel's rule
  std::set<unsigned> periods;
  std::size_t per_page;
  unsigned columns;
  unsigned gap;  // round each tile
  Viewport view;
  Rect window;
  unsigned text_scale = 2;
  Framing::Size tile{};
  Framing::Size key_entry{};
  unsigned key_columns = 1;
  unsigned key_top = 0;
  Framing::Size size{};
};

Figure::Plan::Plan(std::vector<Panel> given, Style wanted, const Framing& framing, Layout layout,
                   unsigned wanted_columns)
    : panels(std::move(given)),
      style(std::move(wanted)),
      scheme(style, panels[0].pattern.rule()),
      per_page(layout == Layout::kFrames ? 1 : panels.size()),
      columns(std::min<std::size_t>(wanted_columns, per_page)),
      gap(layout == Layout::kFrames ? 0 : kTileGap) {
  for (const Panel& panel : panels) {
    for (const CellPeriod& part : panel.periods) periods.insert(part.period);
  }
  frame(framing, layout);
  if ((style.grid_lines || style.hexagonal) && view.magnify < kLeastOutlinedCell) refuse_small_cells();
  arrange();
  for (const Panel& panel : panels)
    check_callouts(panel.callouts, view, [&](const Point& cell) { return middle_of(cell); });
}

void Figure::Plan::frame(Framing framing, Layout layout) {
  const bool centres = layout == Layout::kGallery && !framing.window;
  window = framing.window ? *framing.window : extent_of_panel(panels[0]).value_or(Rect{0, 0, 1, 1});
  std::vector<Pattern> all;
  for (Panel& panel : panels) {
    for (Pattern* layer : layers_of(panel)) {
      if (style.hexagonal) *layer = sheared_for_hexagons(framing.window ? layer->cropped(window) : *layer);
    }
    Point by;
    if (const std::optional<Rect> box = centres ? extent_of_panel(panel) : std::nullopt) {
      const Point middle = box->corner() + Point{box->width >> 1, box->height >> 1};
      by = {-middle.x, style.hexagonal ? -(middle.y >> 1 << 1) : -middle.y};
    }
    for (Pattern* layer : layers_of(panel)) all.push_back(*layer = layer->shifted(by));
    for (Point* cell : cells_of_callouts(panel.callouts))
      *cell = *cell + by - Point{style.hexagonal ? cell->y >> 1 : 0, 0};
  }
  if (!style.hexagonal) {
    view = framing.of(with_room_for_callouts(all, framing));
    if (!centres) window = view.area();
    return;
  }
  if (framing.window && !window.empty()) {
    const auto row = [&](const BigInt& y) { return Rect{window.x - (y >> 1), y, window.width, 1}; };
    framing.window = row(window.y).joined(row(window.bottom() - 1)).grown(1);
  }
  const std::optional<Framing::Size> wanted = framing.size;
  unsigned& height = framing.size ? (*framing.size)[1] : framing.room[1];
  height = static_cast<unsigned>(height / CellGrid::kHexagonPitch);
  view = framing.of(with_room_for_callouts(all, framing));
  view.height =
      wanted ? (*wanted)[1] : static_cast<unsigned>(std::ceil(view.height * CellGrid::kHexagonPitch));
}

// How many cells a text covers depends on the scale, which depends a little on that in turn.
std::vector<Pattern> Figure::Plan::with_room_for_callouts(std::vector<Pattern> layers,
                                                          const Framing& framing) const {
  std::optional<Viewport> scale;
  for (int round = 0; round < 3; ++round) {
    std::vector<Point> corners;
    for (const Panel& panel : panels)
      std::ranges::move(corners_of_callouts(panel.callouts, scale), std::back_inserter(corners));
    if (corners.empty()) break;
    layers.push_back(layers[0].universe().from_cells(corners));
    scale = framing.of(layers);
  }
  return layers;
}

void Figure::Plan::arrange() {
  std::size_t letters = 0;
  std::size_t lines = 0;
  for (const Panel& panel : panels) {
    const std::vector<std::string> label = lines_of_label(panel.label);
    lines = std::max(lines, label.size());
    for (const std::string& line : label) letters = std::max(letters, letters_of(line).size());
  }
  // Small letters are better than a tile that is mostly label.
  if (2 * letters * Sheet::kLetterWidth > std::max(view.width, 200U)) text_scale = 1;
  const std::size_t letter = Sheet::kLetterWidth * text_scale;
  const std::size_t line = Sheet::kLineHeight * text_scale;
  const std::size_t tile_width =
      std::max<std::size_t>(view.width, letters > 0 ? (letters + 1) * letter : 0) + gap;
  const std::size_t tile_height = view.height + (lines > 0 ? lines * line + line / 2 : 0) + gap;
  if (columns == 0) {
    const double even =
        std::sqrt(static_cast<double>(per_page * tile_width) / static_cast<double>(tile_height));
    const std::size_t rows = std::clamp<std::size_t>(static_cast<std::size_t>(even), 1, per_page);
    columns = (per_page + rows - 1) / rows;
  }
  std::size_t width = columns * tile_width + gap;
  std::size_t height = (per_page + columns - 1) / columns * tile_height + gap;
  key_top = height + line / 4;
  if (!periods.empty()) {
    key_entry = {static_cast<unsigned>((std::to_string(*periods.rbegin()).size() + 4) * letter),
                 static_cast<unsigned>(line)};
    width = std::max<std::size_t>(width, key_entry[0]);
    key_columns = std::min(width / key_entry[0], periods.size());
    height += (periods.size() + key_columns - 1) / key_columns * line + line / 2;
  }
  if (std::max(width, height) > Viewport::kMostSide) {
    throw InputError("the figure would be " + with_commas(width) + " by " + with_commas(height) +
                     " pixels, and the most on a side is " + with_commas(Viewport::kMostSide));
  }
  tile = {static_cast<unsigned>(tile_width), static_cast<unsigned>(tile_height)};
  size = {static_cast<unsigned>(width), static_cast<unsigned>(height)};
}

Colour Figure::Plan::colour_of_period(unsigned period) const {
  if (period == 1) return scheme.text;
  return ColourScheme::of_period(std::distance(periods.upper_bound(1), periods.find(period)));
}

CellGrid Figure::Plan::cells_of(const Panel& panel) const {
  const ColourScheme own(style, panel.pattern.rule());
  const double pitch = view.magnify * (style.hexagonal ? CellGrid::kHexagonPitch : 1);
  CellGrid grid{.columns = (view.width - 1) / view.magnify + 1,
                .rows = static_cast<unsigned>(std::ceil(view.height / pitch)),
                .colours = own.palette,
                .side = view.magnify,
                .hexagonal = style.hexagonal,
                .first_row = view.corner.y.is_odd() ? 1U : 0U};
  if (style.grid_lines || view.magnify >= kLeastSpacedCell)
    grid.lines = style.grid_lines ? own.lines : own.background();
  grid.inks.resize(std::size_t{grid.columns} * grid.rows);
  const auto paint = [&](const Pattern& layer, std::optional<Colour> colour) {
    if (colour) grid.colours.push_back(*colour);
    const Picture drawn = render(layer, {view.corner, grid.columns, grid.rows, view.shrink, 1});
    for (std::size_t i = 0; i < grid.inks.size(); ++i) {
      if (drawn.shades[i] != 0) grid.inks[i] = colour ? grid.colours.size() - 1 : drawn.shades[i];
    }
  };
  if (panel.envelope) paint(*panel.envelope, own.envelope);
  if (panel.periods.empty()) paint(panel.pattern, std::nullopt);
  for (const CellPeriod& part : panel.periods) paint(part.cells, colour_of_period(part.period));
  if (panel.highlight) {
    const Pattern marked = panel.pattern.universe().adopt(*panel.highlight).live_cells();
    paint(marked, colour_between(own.background(), own.highlight, 2, 5));
    paint(marked & panel.pattern.live_cells(), own.highlight);
  }
  return grid;
}

Svg::Spot Figure::Plan::middle_of(const Point& cell) const {
  const Point place = cell - view.corner;
  const double x = (place.x >> view.shrink).to_double();
  const double y = (place.y >> view.shrink).to_double();
  if (!style.hexagonal) return {(x + 0.5) * view.magnify, (y + 0.5) * view.magnify};
  const CellGrid grid{.side = view.magnify, .first_row = view.corner.y.is_odd() ? 1U : 0U};
  return grid.hexagon_middle(static_cast<int>(x), static_cast<int>(y));
}

void Figure::Plan::draw(Sheet& sheet, std::size_t page, const Control& control) const {
  const unsigned letter = Sheet::kLetterWidth * text_scale;
  const unsigned line = Sheet::kLineHeight * text_scale;
  for (unsigned i = 0; i < per_page; ++i) {
    control.check();
    const Panel& panel = panels[page * per_page + i];
    const unsigned left = gap + i % columns * tile[0];
    const SheetBox box{left + (tile[0] - gap - view.width) / 2, gap + i / columns * tile[1], view.width,
                       view.height};
    if (gap > 0 && !style.grid_lines)
      sheet.fill({box.x - 1, box.y - 1, box.width + 2, box.height + 2}, scheme.lines);
    sheet.cells(box, cells_of(panel));
    draw_callouts(
        sheet, box, panel.callouts, [&](const Point& cell) { return middle_of(cell); }, view.magnify, scheme);
    unsigned top = box.y + box.height + line / 4;
    for (const std::string& text : lines_of_label(panel.label)) {
      sheet.text({left, top, tile[0] - gap, line}, text, text_scale, scheme.text);
      top += line;
    }
  }
  unsigned place = 0;
  for (const unsigned period : periods) {
    const unsigned left =
        (size[0] - key_columns * key_entry[0] + letter) / 2 + place % key_columns * key_entry[0];
    const unsigned top = key_top + place++ / key_columns * line;
    const std::string name = "p" + std::to_string(period);
    sheet.fill({left, top + text_scale, 7 * text_scale, 7 * text_scale}, colour_of_period(period));
    sheet.text({left + letter * 3 / 2, top, static_cast<unsigned>(name.size()) * letter, line}, name,
               text_scale, scheme.text);
  }
}

Picture Figure::Plan::picture(std::size_t page, const Control& control) const {
  std::vector<Colour> reserved{scheme.background()};
  const Callouts& callouts = panels[0].callouts;
  if (size[1] != view.height || !callouts.texts.empty()) reserved.push_back(scheme.text);
  if (!callouts.arrows.empty()) reserved.push_back(scheme.highlight);
  PixelSheet sheet(size, reserved);
  draw(sheet, page, control);
  return sheet.finish();
}

Figure::Figure(std::vector<Panel> panels, const Style& style, const Framing& framing, Layout layout,
               unsigned columns) {
  if (panels.empty()) throw InputError("a figure needs at least one pattern");
  plan_ = std::make_shared<const Plan>(std::move(panels), style, framing, layout, columns);
}

Framing::Size Figure::size() const { return plan_->size; }
const Viewport& Figure::view() const { return plan_->view; }
Rect Figure::window() const { return plan_->window; }
Picture Figure::picture(const Control& control) const { return plan_->picture(0, control); }

std::string Figure::svg(const Control& control) const {
  SvgSheet sheet(plan_->size, plan_->scheme.background(), control);
  plan_->draw(sheet, 0, control);
  return sheet.finish();
}

std::string Figure::gif(unsigned frame_milliseconds, const Control& control) const {
  const auto draw = [&](std::size_t page) { return plan_->picture(page, control); };
  return encoded_gif(plan_->size, plan_->panels.size() / plan_->per_page, draw, frame_milliseconds);
}

}  // namespace hashlife
