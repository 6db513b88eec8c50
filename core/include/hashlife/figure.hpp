#pragma once

// Pictures to publish: `render.hpp` with colours, lines, labels and overlays, as PNG, SVG or GIF.

#include "hashlife/render.hpp"

namespace hashlife {

struct Style {
  enum class Theme : std::uint8_t { kDark, kLight };

  Theme theme = Theme::kDark;
  /// Colours that replace the theme's. A key is a state's number, `background`, `cells` (state 1),
  /// `highlight`, `envelope`, `lines` or `text`. A value is `#rgb`, `#rrggbb` or a plain name such as `red`.
  std::map<std::string, std::string> colours;
  bool grid_lines = false;  ///< this and `hexagonal` need four pixels to a cell
  bool hexagonal = false;   ///< a cell touches its N, S, E, W, NW and SE neighbours, as in Golly's rules
};

/// The cells of an oscillator that have one period. Those with period 1 are its stator.
struct CellPeriod {
  unsigned period;
  Pattern cells;
};

constexpr unsigned kMostMappedPeriod = 100'000;

/// In order of period. Throws `InputError` unless the pattern, as it stands, is an oscillator or still life.
std::vector<CellPeriod> cell_periods(const Pattern& pattern, const Control& control = {});

/// Every cell that is alive now or in the next `generations`, as a two-state pattern.
Pattern envelope_of(const Pattern& pattern, const BigInt& generations, const Control& control = {});

/// Words and arrows at given cells. The view takes them in, and with a window they must be in it.
struct Callouts {
  struct Text {
    Point cell;  ///< under its middle
    std::string words;
  };
  /// It stops short of a text at either end.
  struct Arrow {
    Point from;
    Point to;
  };

  std::vector<Text> texts;
  std::vector<Arrow> arrows;
};

/// One pattern in a figure, and what is drawn with it.
struct Panel {
  Pattern pattern;
  std::string label;                 ///< goes below; it may have several lines
  std::optional<Pattern> highlight;  ///< strong where the pattern has the cell too, and pale elsewhere
  std::optional<Pattern> envelope;   ///< tinted behind the cells
  std::vector<CellPeriod> periods;   ///< drawn in place of the cells, with a key
  Callouts callouts;
};

/// What to add to each frame of a pattern.
struct Annotations {
  std::string caption;
  bool generation = false;  ///< a label that gives it
  std::optional<Pattern> highlight;
  std::optional<BigInt> envelope;  ///< over this many generations from the first frame
  bool periods = false;
  Callouts callouts;  ///< they travel with a view that follows
};

std::vector<Panel> panels_of(const Pattern& pattern, const Animation& animation,
                             const Annotations& annotations, const Control& control = {});

/// Panels at one scale. The framing is that of each panel, without its label.
class Figure {
 public:
  enum class Layout : std::uint8_t {
    kFrames,   ///< one after another, or a single picture
    kSheet,    ///< side by side, each showing the same place
    kGallery,  ///< side by side, each centred on its own cells unless there is a window
  };

  /// With 0 `columns` a sheet is about as wide as it is high. Throws `InputError` for a bad style or size.
  Figure(std::vector<Panel> panels, const Style& style, const Framing& framing,
         Layout layout = Layout::kFrames, unsigned columns = 0);

  /// Suits the small panels of a sheet.
  static Framing sheet_framing() { return {.room = {240, 240}, .most_magnify = 12}; }

  Framing::Size size() const;
  /// The scale, and the size of a panel.
  const Viewport& view() const;
  /// The cells in view. With hexagons, or in a gallery, the cells of the first panel that were framed.
  Rect window() const;

  /// These two are of the whole sheet, or the first frame. A picture has at most 256 colours.
  Picture picture(const Control& control = {}) const;
  std::string svg(const Control& control = {}) const;
  /// A GIF that loops.
  std::string gif(unsigned frame_milliseconds, const Control& control = {}) const;

 private:
  struct Plan;
  std::shared_ptr<const Plan> plan_;
};

/// Different patterns side by side, each above its label.
inline Figure contact_sheet(std::vector<Panel> panels, const Style& style = {}, unsigned columns = 0) {
  return {std::move(panels), style, Figure::sheet_framing(), Figure::Layout::kGallery, columns};
}

}  // namespace hashlife
