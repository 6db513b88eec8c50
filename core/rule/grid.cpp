#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "hashlife/rule.hpp"

namespace hashlife {
namespace {

constexpr std::string_view kShapeLetters = " PTKCS";
constexpr std::size_t kLongestGridText = 10000;

// One of the two sides in "K30*+1,20".
struct Side {
  BigInt length;
  bool twisted = false;
  BigInt shift;
};

[[noreturn]] void refuse(std::string_view grid, const std::string& cause) {
  throw InputError("bad grid " + in_quotes(grid) + ": " + cause);
}

Side parse_side(std::string_view text, std::string_view grid) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const auto length = BigInt::from_decimal(text.substr(0, digits));
  text.remove_prefix(digits);
  const bool twisted = text.starts_with('*');
  if (twisted) text.remove_prefix(1);
  const auto shift = BigInt::from_decimal(text.empty() ? "0" : text);
  if (!length || !shift || (!text.empty() && is_digit(text[0]))) {
    refuse(grid, "write a letter and the sides in whole numbers, like P30,20 or T64,64");
  }
  return {*length, twisted, *shift};
}

// A torus keeps the sign of its shift. A Klein bottle needs a shift of one at most, and on an odd side none.
BigInt reduced_shift(const Side& side, Grid::Shape shape) {
  if (side.shift.is_zero()) return 0;
  const BigInt remainder = side.shift.abs() % side.length;
  if (shape == Grid::Shape::kTorus) return side.shift.is_negative() ? -remainder : remainder;
  return remainder.is_zero() || side.length.is_odd() ? 0 : 1;
}

void check_sides(Grid::Shape shape, const Side& across, const Side& down, std::string_view text) {
  using enum Grid::Shape;
  const bool shifted = !across.shift.is_zero() || !down.shift.is_zero();
  if (shape != kKleinBottle && (across.twisted || down.twisted)) refuse(text, "only K takes a '*'");
  if (across.twisted && down.twisted) refuse(text, "K takes one '*'; use C to twist both sides");
  if (shifted && shape != kTorus && shape != kKleinBottle) refuse(text, "only T and K take a shift");
  if (!across.shift.is_zero() && !down.shift.is_zero()) refuse(text, "only one side may have a shift");
  if (shape == kKleinBottle && !(across.twisted ? down : across).shift.is_zero()) {
    refuse(text, "the shift must be on the side with the '*'");
  }
  if ((across.length.is_zero() || down.length.is_zero()) &&
      (shifted || (shape != kPlane && shape != kTorus))) {
    refuse(text, "only P and T, with no shift, may have an infinite side (0)");
  }
}

std::string side_name(const BigInt& length, bool twisted, const BigInt& shift) {
  const std::string sign = shift > 0 ? "+" : "";
  return length.to_string() + (twisted ? "*" : "") + (shift.is_zero() ? "" : sign + shift.to_string());
}

// -1 before a side's first cell, 1 after its last, else 0.
int beyond(const BigInt& index, const BigInt& length) {
  if (length.is_zero()) return 0;
  return index.is_negative() ? -1 : static_cast<int>(index >= length);
}

}  // namespace

Grid Grid::parse(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with(':')) text.remove_prefix(1);
  const std::string lower = lower_case(text);
  if (lower.empty() || lower == "infinite" || lower == "p" || lower == "t") return {};
  const std::size_t letter = lower_case(kShapeLetters).find(lower[0], 1);
  if (letter == std::string::npos) refuse(text, "it must be 'infinite' or start with P, T, K, C or S");
  if (text.size() > kLongestGridText) refuse(text, "it is too long");
  Grid grid;
  grid.shape = static_cast<Shape>(letter);
  const auto sides = split(text.substr(1), ',');
  if (sides.size() > (grid.shape == Shape::kSphere ? 1 : 2)) refuse(text, "it has too many sides");
  const Side across = parse_side(trimmed(sides[0]), text);
  const Side down = sides.size() == 2 ? parse_side(trimmed(sides[1]), text) : Side{across.length, false, 0};
  check_sides(grid.shape, across, down, text);
  if (across.length.is_zero() && down.length.is_zero()) return {};
  grid.width = across.length;
  grid.height = down.length;
  grid.shift_x = reduced_shift(across, grid.shape);
  grid.shift_y = reduced_shift(down, grid.shape);
  grid.mirror_x = across.twisted || grid.shape == Shape::kCrossSurface;
  grid.mirror_y =
      (grid.shape == Shape::kKleinBottle && !across.twisted) || grid.shape == Shape::kCrossSurface;
  return grid;
}

std::string Grid::name() const {
  if (!bounded()) return "";
  const std::string letter(1, kShapeLetters[static_cast<std::size_t>(shape)]);
  if (shape == Shape::kSphere) return letter + width.to_string();
  const bool starred = shape == Shape::kKleinBottle;
  return letter + side_name(width, starred && mirror_x, shift_x) + "," +
         side_name(height, starred && mirror_y, shift_y);
}

bool Grid::contains(const Point& cell) const {
  return beyond(cell.x - left(), width) == 0 && beyond(cell.y - top(), height) == 0;
}

Rect Grid::area(const Rect& within) const {
  return {width.is_zero() ? within.x : left(), height.is_zero() ? within.y : top(),
          width.is_zero() ? within.width : width, height.is_zero() ? within.height : height};
}

std::optional<Point> Grid::wrap(const Point& cell) const {
  const Point corner{left(), top()};
  auto [i, j] = cell - corner;
  const int across = beyond(i, width);
  const int down = beyond(j, height);
  if (across == 0 && down == 0) return cell;
  if (shape == Shape::kPlane) return std::nullopt;
  if (shape == Shape::kSphere || shape == Shape::kCrossSurface) {
    if (across != 0 && down != 0) return cell - Point{across, down};  // a corner meets itself
    if (shape == Shape::kSphere) return corner + Point{j - down, i - across};
  }
  if (down != 0) i = mirror_x ? width - 1 - i - shift_x : i + shift_x * down;
  if (across != 0) j = mirror_y ? height - 1 - j - shift_y : j + shift_y * across;
  return corner + Point{width.is_zero() ? i : i % width, height.is_zero() ? j : j % height};
}

}  // namespace hashlife
