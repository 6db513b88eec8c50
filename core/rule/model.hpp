#pragma once

// A `Rule` is a model and a grid. The model is all that the rest of the library knows of a family of rules:
// its states, how far a cell sees, its symmetries, its definition, and which kernel runs it. Each family is
// one file in `families/`.

#include <span>

#include "hashlife/rule.hpp"

namespace hashlife {

using StateSet = std::bitset<256>;
struct DecisionTree;

/// The neighbours, as cells of an index into a `Rule::Table`.
constexpr unsigned kMooreNeighbours = 0b111'101'111;
constexpr unsigned kHexagonalNeighbours = 0b110'101'011;
constexpr unsigned kEdgeNeighbours = 0b010'101'010;

/// A turn or reflection of the cells about (0,0): (x,y) goes to (xx x + xy y, yx x + yy y).
struct Symmetry {
  int xx = 1;
  int xy = 0;
  int yx = 0;
  int yy = 1;

  static Symmetry of(Orientation orientation);
  /// The place, in reading order, to which each place of a 3x3 block goes; 9 if that is outside the block.
  Rule::Block block_images() const;
  friend bool operator==(const Symmetry&, const Symmetry&) = default;
};

/// What decides a cell's next state.
struct Surroundings {
  std::span<const std::uint8_t> states;  ///< of the square within `range` of the cell, in reading order
  bool odd_generation = false;
  bool odd_cell = false;  ///< on a triangular grid: x + y is odd, counted from the corner of a bounded grid

  unsigned centre() const { return states[states.size() / 2]; }
  /// The cells of a 3x3 block whose states `count`, as an index into a `Rule::Table`.
  template <class Predicate>
  unsigned index(const Predicate& counts) const {
    unsigned bits = 0;
    for (const unsigned state : states) bits = 2 * bits + (counts(state) ? 1 : 0);
    return bits;
  }
};

class RuleModel {
 public:
  /// The kernel that runs it.
  enum class Stepping : std::uint8_t {
    kBits,          ///< `table` as a circuit, on a bit to a cell
    kDecay,         ///< the same for the cells in state 1, and a counter for the others
    kHistory,       ///< the same for the odd states, and a few gates for the marks
    kSuper,         ///< the same, with more marks
    kInvestigator,  ///< the circuit twice, on the cells that count for birth and on those that count for
                    ///< survival
    kCellByCell,    ///< `decision_tree`, for only those cells that may change
    kWide           ///< sums over a large neighbourhood, on a byte to a cell; the model is a `LargerThanLife`
  };

  virtual ~RuleModel() = default;

  static const RuleModel& of(const Rule& rule) { return *rule.model_; }
  static Rule rule_of(std::shared_ptr<const RuleModel> model) { return Rule(std::move(model)); }

  /// Straight from the rule's definition. Under B0, states are as patterns hold them.
  virtual unsigned next(const Surroundings& cells) const = 0;
  virtual bool is_unchanged_by(Symmetry symmetry) const;
  /// Asked only of a model with the same family, states and table.
  virtual bool acts_like(const RuleModel& /*other*/) const { return true; }
  virtual std::vector<Colour> colours() const;
  /// The text of the rule's `.rule` file, if it has one.
  virtual std::string_view definition() const { return {}; }
  /// The same rule, quick to look up; null unless it is stepped cell by cell.
  virtual const DecisionTree* decision_tree() const { return nullptr; }
  /// The grid as this family has it. Throws `InputError` if it has no such grid.
  virtual Grid fitted(Grid grid) const { return grid; }

  /// The symmetries of the rule's own lattice under which it is the same, the identity first. Objects that
  /// these map onto each other are one object.
  std::vector<Symmetry> symmetries() const;
  /// A tree holds a cell as a square of bits that is 2^shift wide. The slow kernel gets the widest, and with
  /// it the fewest cells to step at a time.
  unsigned cell_shift() const {
    return states == 2 ? 0 : states > 16 || stepping == Stepping::kCellByCell ? 2 : 1;
  }

  Rule::Family family = Rule::Family::kTwoState;
  Stepping stepping = Stepping::kBits;
  std::string name;
  unsigned states = 2;
  unsigned range = 1;          ///< how far a cell sees, along each axis
  unsigned neighbours = 0;     ///< as `Rule::neighbours`
  bool is_hexagonal = false;   ///< the lattice has the 12 symmetries of a hexagon, not the 8 of a square
  bool is_triangular = false;  ///< as `Rule::is_triangular`
  Rule::Table table;
  std::array<bool, 2> background{};  ///< whether empty space is alive at even and at odd generations
  StateSet live = ~StateSet(1);      ///< the states that populations count
  /// Set if the other states are only marks: the two-state rule that the live cells then follow.
  std::shared_ptr<const RuleModel> base;

 protected:
  /// Also sets `background`, and from `neighbours`, `is_hexagonal`.
  void set_table(const Rule::Table& own);
  /// What `table` makes of these live cells, both sides being the cells that differ from the background.
  bool table_gives_life(unsigned index, bool odd_generation) const {
    return table[index ^ (background[odd_generation ? 1 : 0] ? 511 : 0)] !=
           background[odd_generation ? 0 : 1];
  }
};

using Model = std::shared_ptr<const RuleModel>;

/// Sets the colours of the states from 1 up to even steps from `first` to `last`.
void shade_live_states(std::vector<Colour>& colours, Colour first, Colour last);

}  // namespace hashlife
