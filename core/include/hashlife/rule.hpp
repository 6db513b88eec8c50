#pragma once

#include <bitset>
#include <filesystem>
#include <string_view>
#include <vector>

#include "hashlife/geometry.hpp"
#include "hashlife/stop.hpp"

namespace hashlife {

/// The surface that a pattern lives on. The default is the open plane.
struct Grid {
  enum class Shape : std::uint8_t { kOpen, kPlane, kTorus, kKleinBottle, kCrossSurface, kSphere };

  Shape shape = Shape::kOpen;
  BigInt width;           ///< 0 for no left and right edges
  BigInt height;          ///< 0 for no top and bottom edges
  BigInt shift_x;         ///< how far crossing the bottom edge moves a cell rightwards
  BigInt shift_y;         ///< how far crossing the right edge moves a cell downwards
  bool mirror_x = false;  ///< crossing the top or bottom edge mirrors x
  bool mirror_y = false;  ///< crossing the left or right edge mirrors y

  /// Reads `infinite`, or Golly's notation: `P30,20`, `T64,64`, `T30+5,20`, `K30*,20`, `C30,20`, `S30`.
  static Grid parse(std::string_view text);
  static Grid plane(BigInt width, BigInt height) {
    return {Shape::kPlane, std::move(width), std::move(height), 0, 0};
  }
  /// Golly's canonical notation; empty for the open plane.
  std::string name() const;

  bool bounded() const { return shape != Shape::kOpen; }
  BigInt left() const { return -(width >> 1); }
  BigInt top() const { return -(height >> 1); }
  bool contains(const Point& cell) const;
  /// The grid's cells, taking the extent of `within` in a direction that has no edges.
  Rect area(const Rect& within) const;
  /// True if copies of its cells, laid `depth` deep beyond its edges, evolve just as the cells themselves do,
  /// whatever the rule.
  bool has_deep_ghosts(unsigned depth) const {
    return shape == Shape::kTorus && width >= depth && height >= depth;
  }
  /// The cell that is seen at `cell`, which is in the grid or one step outside it; none beyond a plane.
  std::optional<Point> wrap(const Point& cell) const;

  friend bool operator==(const Grid&, const Grid&) = default;
};

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend bool operator==(const Colour&, const Colour&) = default;
};

class RuleModel;

/// A rule, and the grid that it runs on. The default is Life, B3/S23.
class Rule {
 public:
  enum class Family : std::uint8_t {
    kTwoState,
    kGenerations,
    kHistory,
    kRuleFile,
    kLargerThanLife,
    kJvN,
    kSuper,
    kInvestigator
  };
  /// Whether a cell is next alive, for each neighbourhood. From bit 8 down to bit 0: NW N NE W centre E SW S
  /// SE.
  using Table = std::bitset<512>;
  static constexpr unsigned kCentre = 16;
  /// The states of a cell and its neighbours, in reading order.
  using Block = std::array<std::uint8_t, 9>;
  /// In a History or Super rule, the state that is never born into and kills the cells beside it.
  static constexpr unsigned kBoundary = 6;

  Rule();
  /// Reads any usual spelling, with an optional `:grid`. Any other name is looked for as a `.rule` file in
  /// `folders`, and then in those of an installed Golly, and then among the common names of rules. Throws
  /// `InputError`, naming the cause.
  static Rule parse(std::string_view text, const std::vector<std::filesystem::path>& folders = {},
                    const Limits& limits = {});
  /// From the text of a `.rule` file.
  static Rule from_definition(std::string_view text, const Limits& limits = {});
  static Rule from_file(const std::filesystem::path& path, const Limits& limits = {});

  /// Golly's canonical spelling, grid included.
  std::string name() const;
  Family family() const;
  unsigned states() const;
  bool many_states() const { return states() > 2; }
  /// How far a cell sees, along each axis, and so how far a signal may move in a generation.
  unsigned range() const;
  /// True if a 3x3 block does not decide a cell, so that `table`, `neighbours` and `next` say nothing of the
  /// rule. So it is with nearly all Larger than Life rules, a few of range 1 among them.
  bool is_wide() const;
  /// True if the cells are triangles, which point up and down in turn. A pattern then acts the same only if
  /// it is moved by an even dx + dy.
  bool is_triangular() const;
  /// True if the cells are hexagons: each row lies half a cell to the left of the one above.
  bool is_hexagonal() const;
  /// For Generations, History, Super and Investigator, of the rule that they are built on. All false for a
  /// wide rule, JvN and a many-state rule file.
  const Table& table() const;
  /// The cells of a `Table` index that are neighbours: fewer than eight for hexagonal and von Neumann rules.
  unsigned neighbours() const;
  const Grid& grid() const { return grid_; }
  /// Larger than Life takes only a plane or a plain torus, and lengthens a side that is under twice its
  /// range.
  Rule on(Grid grid) const;
  /// True if some states are only marks on dead cells, as in History and Super rules.
  bool has_marks() const;
  /// The two-state rule that the live cells of a rule with marks follow. Any other rule is its own base.
  Rule base() const;
  /// The text of the rule's `.rule` file; empty if it has none.
  std::string definition() const;
  /// One for each state.
  std::vector<Colour> colours() const;

  /// True for the states that populations count: the odd ones in a rule with marks, and otherwise all but 0.
  bool is_alive(unsigned state) const;
  /// The centre's next state, straight from the rule's definition. Under B0, states are as patterns hold
  /// them. Throws `InputError` for a wide rule.
  unsigned next(const Block& block, const BigInt& generation = 0) const;

  /// True if empty space is alive at this generation, as B0 rules have it. A pattern holds the cells that
  /// differ from the background, as in Golly.
  bool background(const BigInt& generation) const;
  /// True if the background alternates between dead and alive.
  bool strobes() const;

  /// The orientations under which the rule is the same: all eight if it is isotropic. For a many-state rule
  /// file, those that it declares.
  std::vector<Orientation> symmetries() const;

  /// True if the two treat cells alike, however they are spelled and whatever their grids.
  bool acts_like(const Rule& other) const;
  friend bool operator==(const Rule& a, const Rule& b) { return a.acts_like(b) && a.grid_ == b.grid_; }

 private:
  friend class RuleModel;
  explicit Rule(std::shared_ptr<const RuleModel> model) : model_(std::move(model)) {}

  std::shared_ptr<const RuleModel> model_;
  Grid grid_;
};

}  // namespace hashlife
