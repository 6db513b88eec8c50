#include "cli/moves.hpp"

#include <algorithm>
#include <array>

#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

struct Named {
  std::string_view name;
  Orientation orientation;
};

// y grows downwards, so a clockwise quarter turn takes (x,y) to (-y,x).
constexpr std::array<Named, 8> kOrientations{{{"identity", {}},
                                              {"rotate 90", {true, true, false}},
                                              {"rotate 180", {false, true, true}},
                                              {"rotate 270", {true, false, true}},
                                              {"flip x", {false, true, false}},
                                              {"flip y", {false, false, true}},
                                              {"flip diagonal", {true, false, false}},
                                              {"flip antidiagonal", {true, true, true}}}};

Orientation orientation_of(const std::string& name, const std::string& value) {
  const std::string wanted =
      name == "--rotate" ? "rotate " + (parse_integer(value) % 360).to_string() : "flip " + value;
  if (wanted == "rotate 0") return {};
  const auto* const found = std::ranges::find(kOrientations, wanted, &Named::name);
  if (found != kOrientations.end()) return found->orientation;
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
  const std::vector<Orientation> symmetries = pattern.rule().symmetries();
  if (std::ranges::find(symmetries, orientation) == symmetries.end()) {
    const bool is_certain = pattern.rule().family() != Rule::Family::kRuleFile;
    session.note((is_certain ? "the rule is not" : "the rule does not say that it is") +
                 std::string(" the same after ") + name_of(orientation) + ", so the pattern " +
                 (is_certain ? "will" : "may") + " evolve differently");
  }
  return pattern.oriented(orientation);
}

std::string name_of(Orientation orientation) {
  return std::string(std::ranges::find(kOrientations, orientation, &Named::orientation)->name);
}

Rect rect_of(const std::string& name, const std::string& value) {
  const std::vector<BigInt> parts = integers(name, value, "X,Y,WIDTH,HEIGHT");
  Rect rect{parts[0], parts[1], parts[2], parts[3]};
  if (rect.empty()) throw InputError(name + ": the width and the height must be 1 or more");
  return rect;
}

}  // namespace hashlife::cli
