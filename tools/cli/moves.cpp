#include "cli/moves.hpp"

#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

Orientation orientation_of(const std::string& name, const std::string& value) {
  const std::string wanted =
      name == "--rotate" ? "rotate " + (parse_integer(value) % 360).to_string() : "flip " + value;
  if (wanted == "rotate 0") return {};
  for (const Orientation orientation : Orientation::all()) {
    if (name_of(orientation) == wanted) return orientation;
  }
  throw InputError(name + ": '" + value + "' is not " +
                   (name == "--rotate" ? "a multiple of 90" : "x, y, diagonal or antidiagonal"));
}

}  // namespace

Options move_options() {
  return {{"--shift", "X,Y", "Move right and down", Option::kRepeated},
          {"--rotate", "DEGREES", "Turn clockwise about the cell (0,0): 90, 180 or 270", Option::kRepeated},
          {"--flip", "AXIS", "Mirror: x negates x, y negates y, diagonal swaps them; or antidiagonal",
           Option::kRepeated}};
}

std::optional<Pattern> moved_by(Session& session, const Pattern& pattern, const std::string& name,
                                const std::string& value) {
  if (name == "--shift") {
    const std::vector<BigInt> by = integers(name, value, "X,Y");
    return pattern.shifted({by[0], by[1]});
  }
  if (name != "--rotate" && name != "--flip") return std::nullopt;
  const Orientation orientation = orientation_of(name, value);
  if (const std::string warning = turn_warning(pattern.rule(), orientation); !warning.empty())
    session.note(warning);
  return pattern.oriented(orientation);
}

Rect rect_of(const std::string& name, const std::string& value) {
  const std::vector<BigInt> parts = integers(name, value, "X,Y,WIDTH,HEIGHT");
  Rect rect{parts[0], parts[1], parts[2], parts[3]};
  if (rect.empty()) throw InputError(name + ": the width and the height must be 1 or more");
  return rect;
}

}  // namespace hashlife::cli
