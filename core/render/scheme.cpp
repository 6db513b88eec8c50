#include "render/scheme.hpp"

#include <charconv>
#include <numbers>

#include "hashlife/error.hpp"
#include "render/inks.hpp"

namespace hashlife {
namespace {

constexpr Colour kPaperWhite{255, 255, 255};
constexpr Colour kInkBlack{0, 0, 0};

bool is_pale(Colour colour) { return 3 * colour.red + 6 * colour.green + colour.blue > 1280; }

Colour colour_named(const std::string& text) {
  static const std::map<std::string, Colour> kNames{
      {"black", kInkBlack},      {"white", kPaperWhite},    {"grey", {128, 128, 128}},
      {"gray", {128, 128, 128}}, {"red", {255, 0, 0}},      {"green", {0, 128, 0}},
      {"blue", {0, 0, 255}},     {"yellow", {255, 255, 0}}, {"orange", {255, 165, 0}},
      {"purple", {128, 0, 128}}, {"cyan", {0, 255, 255}},   {"magenta", {255, 0, 255}},
      {"navy", {0, 0, 128}}};
  if (const auto known = kNames.find(text); known != kNames.end()) return known->second;
  const std::string digits = text.substr(text.starts_with('#') ? 1 : 0);
  const char* const end = digits.data() + digits.size();
  unsigned value = 0;
  if ((digits.size() != 3 && digits.size() != 6) || std::from_chars(digits.data(), end, value, 16).ptr != end)
    throw InputError("'" + text + "' is not a colour: give #rrggbb, #rgb or a plain name such as red");
  const auto channel = [&](unsigned place) {
    return static_cast<std::uint8_t>(digits.size() == 6 ? value >> 8 * place
                                                        : (value >> 4 * place & 15) * 17);
  };
  return {channel(2), channel(1), channel(0)};
}

// Light becomes dark and dark becomes light, and each state keeps its hue.
std::vector<Colour> colours_on_white(const Rule& rule) {
  if (!rule.many_states()) return {kPaperWhite, kInkBlack};
  std::vector<Colour> colours = rule.colours();
  if (is_pale(colours[0])) return colours;
  colours[0] = kPaperWhite;
  for (unsigned state = 1; state < colours.size(); ++state) {
    const auto [red, green, blue] = colours[state];
    const int lift = 255 - std::max({red, green, blue}) - std::min({red, green, blue});
    const auto lifted = [&](int channel) { return static_cast<std::uint8_t>(channel + lift); };
    const Colour flipped{lifted(red), lifted(green), lifted(blue)};
    colours[state] = rule.is_alive(state) ? colour_between(flipped, kInkBlack, 1, 6)
                                          : colour_between(flipped, kPaperWhite, 1, 2);
  }
  return colours;
}

}  // namespace

Colour colour_between(Colour from, Colour to, int part, int whole) {
  const auto channel = [&](int a, int b) { return static_cast<std::uint8_t>(a + (b - a) * part / whole); };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

std::vector<Colour> shaded_palette(const std::vector<Colour>& states) {
  const auto shades = static_cast<int>(shades_of_each_state(states.size()));
  std::vector<Colour> palette{states[0]};
  for (std::size_t state = 1; state < states.size(); ++state) {
    // Even the faintest is a third of the way to the state's colour.
    for (int shade = 1; shade <= shades; ++shade)
      palette.push_back(colour_between(states[0], states[state], shades + 2 * shade, 3 * shades));
  }
  palette.resize(256);
  return palette;
}

std::vector<Colour> palette_for(const Rule& rule) {
  if (rule.many_states()) return shaded_palette(rule.colours());
  // From night blue through teal to pale gold, brighter all the way.
  constexpr std::array<Colour, 4> kStops{{{13, 17, 30}, {46, 112, 196}, {84, 206, 190}, {255, 246, 200}}};
  std::vector<Colour> palette;
  for (int shade = 0; shade < 256; ++shade) {
    const int stop = std::min(shade / 85, 2);
    palette.push_back(colour_between(kStops[stop], kStops[stop + 1], shade - 85 * stop, 85));
  }
  return palette;
}

ColourScheme::ColourScheme(const Style& style, const Rule& rule) : palette(palette_for(rule)) {
  bool recoloured = style.theme == Style::Theme::kLight;
  std::vector<Colour> states = recoloured           ? colours_on_white(rule)
                               : rule.many_states() ? rule.colours()
                                                    : std::vector{palette.front(), palette.back()};
  std::map<std::string, std::optional<Colour>> others{
      {"text", {}}, {"lines", {}}, {"highlight", {}}, {"envelope", {}}};
  for (const auto& [key, value] : style.colours) {
    if (others.contains(key)) {
      others[key] = colour_named(value);
      continue;
    }
    const std::optional<BigInt> state = key == "background" ? 0
                                        : key == "cells"    ? 1
                                                            : BigInt::from_decimal(key);
    if (!state || *state < 0 || *state >= rule.states()) {
      throw InputError("there is no '" + key + "' to colour: name a state from 0 to " +
                       std::to_string(rule.states() - 1) +
                       ", background, cells, highlight, envelope, lines or text");
    }
    states[state->low_bits()] = colour_named(value);
    recoloured = true;
  }
  if (recoloured) palette = shaded_palette(states);
  const bool pale = is_pale(background());
  const Colour contrast = pale ? kInkBlack : kPaperWhite;
  text = others["text"].value_or(contrast);
  lines = others["lines"].value_or(colour_between(background(), contrast, 1, 5));
  highlight = others["highlight"].value_or(pale ? Colour{213, 40, 30} : Colour{255, 95, 85});
  envelope = others["envelope"].value_or(colour_between(background(), {46, 112, 196}, pale ? 3 : 5, 10));
}

Colour ColourScheme::of_period(std::size_t place) {
  // The first few are told apart by colour-blind readers too; the rest go round the hues.
  constexpr std::array<Colour, 6> kFirst{
      {{230, 159, 0}, {0, 114, 178}, {0, 158, 115}, {204, 121, 167}, {86, 180, 233}, {213, 70, 0}}};
  if (place < kFirst.size()) return kFirst[place];
  const auto channel = [&](double third) {
    const double turns = static_cast<double>(place) / std::numbers::phi + third / 3;
    return static_cast<std::uint8_t>((place % 2 == 0 ? 110 : 165) +
                                     85 * std::cos(2 * std::numbers::pi * turns));
  };
  return {channel(0), channel(1), channel(2)};
}

}  // namespace hashlife
