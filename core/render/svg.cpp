#include "render/svg.hpp"

#include <array>
#include <boost/locale/utf.hpp>
#include <charconv>

namespace hashlife {
namespace {

// Whatever XML does not allow, or is not UTF-8, becomes a question mark.
std::string escaped(std::string_view text) {
  using Utf8 = boost::locale::utf::utf_traits<char>;
  std::string safe;
  for (const char *at = text.data(), *const end = at + text.size(); at != end;) {
    const char* const first = at;
    const auto code = Utf8::decode(at, end);
    const bool allowed = code >= ' ' && code <= 0x10ffff && (code | 1) != 0xffff;
    if (!allowed) at = first + 1;
    safe += !allowed      ? "?"
            : code == '&' ? "&amp;"
            : code == '<' ? "&lt;"
            : code == '>' ? "&gt;"
                          : std::string(first, at);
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
  return {
      text.data(),
      std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, digits).ptr};
}

Svg::Svg(double width, double height, std::string_view background)
    : source_("<svg" + attribute("xmlns", "http://www.w3.org/2000/svg") + attribute("width", width) +
              attribute("height", height) +
              attribute("viewBox", "0 0 " + number(width) + " " + number(height)) +
              R"( font-family="sans-serif" font-size="13" fill="#1c2430">)" + "\n") {
  rectangle({0, 0}, width, height, background);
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

void Svg::path(std::string_view steps, std::string_view colour, std::string_view attributes) {
  source_ += "<path" + attribute("fill", colour) + std::string(attributes) + attribute("d", steps) + "/>\n";
}

void Svg::within(Spot corner, double width, double height, const std::function<void()>& draw) {
  source_ += "<svg" + attribute("x", corner.x) + attribute("y", corner.y) + attribute("width", width) +
             attribute("height", height) + ">\n";
  draw();
  source_ += "</svg>\n";
}

void Svg::text(Spot at, std::string_view content, std::string_view attributes) {
  source_ += "<text" + attribute("x", at.x) + attribute("y", at.y) + " " + std::string(attributes) + ">" +
             escaped(content) + "</text>\n";
}

}  // namespace hashlife
