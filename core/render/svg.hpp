#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace hashlife {

/// An SVG picture, built a shape at a time. Text is escaped; colours and attributes are the caller's
/// own.
class Svg {
 public:
  struct Spot {
    double x;
    double y;
  };

  static constexpr std::string_view kBlue = "#2a6fbb";
  static constexpr std::string_view kOrange = "#d9730d";
  static constexpr std::string_view kGrey = "#8a94a0";
  static constexpr std::string_view kFaint = "#e3e6ea";

  Svg(double width, double height, std::string_view background = "white");

  void rectangle(Spot corner, double width, double height, std::string_view colour);
  void line(std::span<const Spot> spots, std::string_view colour, std::string_view attributes = "");
  void text(Spot at, std::string_view content, std::string_view attributes = "");
  void path(std::string_view steps, std::string_view colour, std::string_view attributes = "");
  /// What `draw` adds is measured from `corner`, and cut off at the edges.
  void within(Spot corner, double width, double height, const std::function<void()>& draw);
  std::string finish() const { return source_ + "</svg>\n"; }

  /// A number with this many significant digits.
  static std::string number(double value, int digits = 6);

 private:
  std::string source_;
};

}  // namespace hashlife
