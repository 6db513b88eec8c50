#include "render/svg.hpp"

#include <array>
#include <charconv>

namespace hashlife {
namespace {

// The length of the character at the start of `text` if it is well-formed UTF-8 that XML allows, else 0.
std::size_t character_length(std::string_view text) {
  const auto byte = [&](std::size_t i) -> unsigned {
    return i < text.size() ? static_cast<unsigned char>(text[i]) : 0;
  };
  if (byte(0) < 0x80) return byte(0) >= ' ' ? 1 : 0;
  const std::size_t length = byte(0) >= 0xf0 ? 4 : byte(0) >= 0xe0 ? 3 : 2;
  unsigned code = byte(0) & (0xffU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if (byte(i) >> 6 != 2) return 0;
    code = code << 6 | (byte(i) & 0x3f);
  }
  constexpr std::array<unsigned, 5> kLeast{0, 0, 0x80, 0x800, 0x10000};
  const bool allowed = byte(0) >= 0xc2 && code >= kLeast[length] && code <= 0x10ffff &&
                       code >> 11 != 0xd800 >> 11 && (code | 1) != 0xffff;
  return allowed ? length : 0;
}

std::string escaped(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    const char c = text[0];
    safe += length == 0 ? "?"
            : c == '&'  ? "&amp;"
            : c == '<'  ? "&lt;"
            : c == '>'  ? "&gt;"
                        : text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return safe;
}

std::string attribute(std::string_view name, std::string_view value) {
  return std::string(" ").append(name).append("=\"").append(value).append("\"");
}

std::string attribute(std::string_view name, double value) { return attribute(name, Svg::number(value)); }

}  // namespace

std::string Svg::number(double value, int digits) {
  std::array<char, 40> text{};
  return {text.data(),
          std::to_chars(text.begin(), text.end(), value, std::chars_format::general, digits).ptr};
}

Svg::Svg(double width, double height)
    : source_("<svg" + attribute("xmlns", "http://www.w3.org/2000/svg") + attribute("width", width) +
              attribute("height", height) +
              attribute("viewBox", "0 0 " + number(width) + " " + number(height)) +
              R"( font-family="sans-serif" font-size="13" fill="#1c2430">)" + "\n") {
  rectangle({0, 0}, width, height, "white");
}

void Svg::rectangle(Spot corner, double width, double height, std::string_view colour) {
  source_ += "<rect" + attribute("x", corner.x) + attribute("y", corner.y) + attribute("width", width) +
             attribute("height", height) + attribute("fill", colour) + "/>\n";
}

void Svg::line(std::span<const Spot> spots, std::string_view colour, std::string_view attributes) {
  std::string points;
  for (const Spot spot : spots) points += number(spot.x, 5) + "," + number(spot.y, 5) + " ";
  source_ += "<polyline" + attribute("points", points) + attribute("fill", "none") +
             attribute("stroke", colour) + " " + std::string(attributes) + "/>\n";
}

void Svg::text(Spot at, std::string_view content, std::string_view attributes) {
  source_ += "<text" + attribute("x", at.x) + attribute("y", at.y) + " " + std::string(attributes) + ">" +
             escaped(content) + "</text>\n";
}

}  // namespace hashlife
