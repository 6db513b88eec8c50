#pragma once

#include <iosfwd>

#include "hashlife/counts.hpp"
#include "hashlife/format.hpp"
#include "hashlife/geometry.hpp"
#include "hashlife/rule.hpp"

namespace hashlife {

class Pattern;
class Universe;

/// Lets a caller follow or stop long work. Both functions are called on the thread that does it.
struct Control {
  /// Asked every few milliseconds; true ends the work with `Cancelled`. It must not use the universe.
  std::function<bool()> should_stop;
  /// Told of whole generations on the way, usually every second or so. It may keep, query or save them.
  std::function<void(const Pattern&)> reached;

  /// Throws `Cancelled` if the work should stop.
  void check() const;
};

/// Cells, with their rule, generation and comments. A pattern is an immutable value that is cheap to copy,
/// and keeps its nodes and its universe alive. Patterns may be used from several threads; those of one
/// universe take turns.
class Pattern {
 public:
  const Rule& rule() const;
  const BigInt& generation() const;
  /// Whole lines, each starting `#N` (name), `#O` (author) or `#C`.
  const std::vector<std::string>& comments() const;
  /// The start of the first `#N` line; `otherwise` if there is none.
  std::string title(const std::string& otherwise) const;
  Universe universe() const;

  /// True if every cell is in state 0.
  bool empty() const;
  /// The number of live cells: those whose states `Rule::is_alive` accepts.
  BigInt population() const;
  /// The smallest rectangle round the live cells; none if there are none.
  std::optional<Rect> bounds() const;
  /// 32 hexadecimal digits that depend on the cells, their states and positions alone, and never on the
  /// version.
  std::string digest() const;
  bool alive(const Point& cell) const;
  /// The live cells in reading order. Throws `InputError` beyond 50 million.
  std::vector<Point> cells() const;
  /// Up to `most` of the live cells, from the top left, in reading order; quick however many there are.
  std::vector<Point> some_cells(std::size_t most) const;

  unsigned state(const Point& cell) const;
  /// The number of cells in each state; that for state 0 is left at 0.
  std::vector<BigInt> state_counts() const;
  /// Like `cells` and `bounds`, for all the cells that are not in state 0.
  std::vector<Cell> state_cells() const;
  std::optional<Rect> extent() const;
  /// Two-state patterns of some of the cells: the live ones, those not in state 0, those in one state, and
  /// those whose states have one bit set. They have the rule's `base()` if that has two states, and otherwise
  /// Life.
  Pattern live_cells() const;
  Pattern occupied() const;
  Pattern in_state(unsigned state) const;
  Pattern plane(unsigned bit) const;

  /// The pattern exactly `generations` later. Throws `Cancelled`, `MemoryError`, or `InputError` at the depth
  /// limit; this pattern and the universe stay usable, and the work done so far stays in the memo.
  Pattern advance(const BigInt& generations, const Control& control = {}) const;

  /// Throws `InputError` if a cell's state is not in the rule; a two-state rule takes a History's live cells.
  Pattern with_rule(Rule rule) const;
  Pattern with_generation(BigInt generation) const;
  /// A line that does not start with `#N`, `#O` or `#C` is given `#C`.
  Pattern with_comments(const std::vector<std::string>& comments) const;

  Pattern shifted(const Point& by) const;
  /// Turned or mirrored about the cell (0,0).
  Pattern oriented(Orientation orientation) const;
  Pattern cropped(const Rect& window) const;

  /// Union, intersection, symmetric difference and difference of the cells. All else comes from the left
  /// side, as does the state of a cell that both have. With many states, `^` keeps the cells whose states
  /// differ. A History mark counts as empty where the other side has a live cell.
  friend Pattern operator|(const Pattern& a, const Pattern& b);
  friend Pattern operator&(const Pattern& a, const Pattern& b);
  friend Pattern operator^(const Pattern& a, const Pattern& b);
  friend Pattern operator-(const Pattern& a, const Pattern& b);
  /// True if the same states are in the same places, whatever the rules, generations and universes.
  friend bool operator==(const Pattern& a, const Pattern& b);

  /// Replaces the file, atomically. Returns notes on what the format could not hold.
  std::vector<std::string> save(const std::filesystem::path& path, const WriteOptions& options = {}) const;
  std::vector<std::string> write(std::ostream& out, const WriteOptions& options = {}) const;
  std::string to_string(Format format = Format::kRle) const;

 private:
  friend class Access;
  friend class Universe;
  struct Data;

  explicit Pattern(Data data);

  std::shared_ptr<const Data> data_;
};

}  // namespace hashlife
