#include <cmath>
#include <tuple>

#include "render/scheme.hpp"
#include "render/sheet.hpp"

namespace hashlife {
namespace {

// The printable ASCII characters, five pixels wide. Each digit, in base 32, is a row, from the top.
// clang-format off
constexpr std::array<std::string_view, 95> kGlyphRows{
    "",        "4444404", "AA",        "AAVAVAA", "4FKE5U4", "OP248J3", "CIK8LID", "44",        // space to '
    "2488842", "8422248", "04LEL4",    "044V44",  "00000C48", "000V",   "00000CC", "11248GG",   // ( to /
    "EHJLPHE", "4C4444E", "EH1248V",   "EH161HE", "26AIV22", "VGU11HE", "68GUHHE", "V124888",   // 0 to 7
    "EHHEHHE", "EHHF12C", "0CC00CC",   "0CC00C48", "248G842", "00V0V",  "8421248", "EH12404",   // 8 to ?
    "EHNLNGE", "EHHVHHH", "UHHUHHU",   "EHGGGHE", "UHHHHHU", "VGGUGGV", "VGGUGGG", "EHGNHHF",   // @ to G
    "HHHVHHH", "E44444E", "72222IC",   "HIKOKIH", "GGGGGGV", "HRLLHHH", "HHPLJHH", "EHHHHHE",   // H to O
    "UHHUGGG", "EHHHLID", "UHHUKIH",   "EHGE1HE", "V444444", "HHHHHHE", "HHHHHA4", "HHHLLLA",   // P to W
    "HHA4AHH", "HHA4444", "V1248GV",   "E88888E", "GG84211", "E22222E", "4AH",     "0000000V",  // X to _
    "84",      "00E1FHF", "GGUHHHU",   "00EHGHE", "11FHHHF", "00EHVGE", "698S888", "00FHHHF1E", // ` to g
    "GGUHHHH", "40C444E", "2062222IC", "GGIKOKI", "C44444E", "00QLLLL", "00UHHHH", "00EHHHE",   // h to o
    "00UHHHUGG", "00FHHHF11", "00MPGGG", "00FGE1U", "88S8896", "00HHHHF", "00HHHA4", "00HHLLA", // p to w
    "00HA4AH", "00HHHHF1E", "00V248V", "2448442", "4444444", "8442448", "008L2"};               // x to ~
// clang-format on

// The nearest hexagon to a point, and how far the point is from its edge.
struct NearestHexagon {
  unsigned ink = 0;
  double depth = -1;

  NearestHexagon(const CellGrid& grid, double x, double y) {
    const auto above = static_cast<int>(std::floor(y / grid.side / CellGrid::kHexagonPitch - 0.5));
    for (const int row : {above, above + 1}) {
      const auto column = static_cast<int>(std::lround((x - grid.hexagon_middle(0, row).x) / grid.side));
      const Svg::Spot middle = grid.hexagon_middle(column, row);
      const double across = std::abs(x - middle.x);
      const double inside =
          grid.side / 2.0 - std::max(across, across / 2 + std::abs(y - middle.y) * CellGrid::kHexagonPitch);
      if (inside > depth) std::tie(depth, ink) = std::pair(inside, grid.ink(column, row));
    }
  }
};

}  // namespace

std::vector<std::string_view> letters_of(std::string_view text) {
  std::vector<std::string_view> letters;
  for (std::size_t first = 0, end = 0; first < text.size(); first = end) {
    for (++end; end < text.size() && (text[end] & 0xc0) == 0x80;) ++end;
    letters.push_back(text.substr(first, end - first));
  }
  return letters;
}

std::vector<std::string> lines_of_label(std::string_view label) {
  constexpr std::size_t kMostLabelLetters = 80;
  std::vector<std::string> lines;
  while (!label.empty()) {
    const std::string_view line = label.substr(0, label.find('\n'));
    label.remove_prefix(std::min(line.size() + 1, label.size()));
    const std::vector<std::string_view> letters = letters_of(line);
    constexpr std::size_t kKept = (kMostLabelLetters - 3) / 2;
    lines.push_back(letters.size() <= kMostLabelLetters
                        ? std::string(line)
                        : std::string(line.begin(), letters[kKept].begin()) + "..." +
                              std::string(letters[letters.size() - kKept].begin(), line.end()));
  }
  return lines;
}

PixelSheet::PixelSheet(Framing::Size size, const std::vector<Colour>& reserved)
    : picture_{size[0], size[1], std::vector<std::uint8_t>(std::size_t{size[0]} * size[1]), {}} {
  for (const Colour colour : reserved) byte_of(colour);
}

// When the palette is full, a new colour is drawn as the nearest.
std::uint8_t PixelSheet::byte_of(Colour colour) {
  const auto [place, is_new] = bytes_.try_emplace({colour.red, colour.green, colour.blue});
  if (!is_new) return place->second;
  std::vector<Colour>& palette = picture_.palette;
  if (palette.size() < 256) palette.push_back(colour);
  const auto distance = [&](Colour other) {
    return std::abs(other.red - colour.red) + std::abs(other.green - colour.green) +
           std::abs(other.blue - colour.blue);
  };
  return place->second = std::ranges::min_element(palette, {}, distance) - palette.begin();
}

void PixelSheet::fill(const SheetBox& box, Colour colour) {
  const std::uint8_t byte = byte_of(colour);
  for (std::size_t y = box.y; y < box.y + box.height; ++y)
    std::fill_n(&picture_.shades[y * picture_.width + box.x], box.width, byte);
}

void PixelSheet::cells(const SheetBox& box, const CellGrid& grid) {
  // The slanting edges of hexagons are smoothed, in this many steps from the line's colour to the cell's.
  constexpr int kSteps = 4;
  std::vector<std::optional<std::uint8_t>> known(grid.colours.size() * (kSteps + 1));
  const auto byte = [&](unsigned ink, int step) {
    std::optional<std::uint8_t>& value = known[ink * (kSteps + 1) + step];
    if (!value)
      value =
          byte_of(colour_between(grid.lines.value_or(grid.colours[ink]), grid.colours[ink], step, kSteps));
    return *value;
  };
  const bool ruled = grid.lines && grid.lines != grid.colours[0];
  const auto on_line = [&](unsigned pixel) {
    return grid.lines && (pixel % grid.side == grid.side - 1 || (ruled && pixel == 0));
  };
  for (unsigned y = 0; y < box.height; ++y) {
    std::uint8_t* const row = &picture_.shades[std::size_t{box.y + y} * picture_.width + box.x];
    for (unsigned x = 0; x < box.width; ++x) {
      if (grid.hexagonal) {
        const NearestHexagon nearest(grid, x + 0.5, y + 0.5);
        row[x] = byte(nearest.ink, std::clamp(static_cast<int>(nearest.depth * kSteps), 0, kSteps));
      } else {
        row[x] = byte(grid.ink(x / grid.side, y / grid.side), on_line(x) || on_line(y) ? 0 : kSteps);
      }
    }
  }
}

// Each row of pixels is crossed by a few lines, and a pixel is tinted by the share of them that it has
// inside.
void PixelSheet::polygon(std::span<const Svg::Spot> corners, Colour colour) {
  constexpr int kLines = 4;
  const auto within = [](double at, unsigned side) {
    return static_cast<unsigned>(std::clamp<double>(at, 0, side));
  };
  const auto [top, bottom] = std::ranges::minmax(corners, {}, &Svg::Spot::y);
  for (unsigned y = within(top.y, picture_.height); y < within(bottom.y + 1, picture_.height); ++y) {
    std::map<unsigned, double> covered;
    for (int line = 0; line < kLines; ++line) {
      const double level = y + (line + 0.5) / kLines;
      std::vector<double> crossings;
      for (Svg::Spot from = corners.back(); const Svg::Spot to : corners) {
        if ((from.y < level) != (to.y < level))
          crossings.push_back(from.x + (to.x - from.x) * (level - from.y) / (to.y - from.y));
        from = to;
      }
      std::ranges::sort(crossings);
      for (std::size_t i = 0; i < crossings.size(); i += 2) {
        const double left = crossings[i];
        const double right = crossings[i + 1];
        for (unsigned x = within(left, picture_.width); x < within(right + 1, picture_.width); ++x)
          covered[x] += std::min(right, x + 1.0) - std::max<double>(left, x);
      }
    }
    for (const auto& [x, lines] : covered) {
      std::uint8_t& byte = picture_.shades[std::size_t{y} * picture_.width + x];
      byte = byte_of(
          colour_between(picture_.palette[byte], colour, static_cast<int>(std::lround(lines)), kLines));
    }
  }
}

void PixelSheet::text(const SheetBox& box, std::string_view line, unsigned scale, Colour colour) {
  const std::vector<std::string_view> letters = letters_of(line);
  unsigned left = box.x + (box.width - letters.size() * kLetterWidth * scale + scale) / 2;
  for (const std::string_view letter : letters) {
    const bool has_glyph = letter[0] >= ' ' && letter[0] <= '~';
    unsigned top = box.y + scale;
    for (const char digit : kGlyphRows[(has_glyph ? letter[0] : '?') - ' ']) {
      const int bits = digit <= '9' ? digit - '0' : digit - 'A' + 10;
      for (unsigned x = 0; x < 5; ++x) {
        if ((bits & 16 >> x) != 0) fill({left + x * scale, top, scale, scale}, colour);
      }
      top += scale;
    }
    left += kLetterWidth * scale;
  }
}

}  // namespace hashlife
