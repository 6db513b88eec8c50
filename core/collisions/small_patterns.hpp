#pragma once

// Collisions are too many and too small for trees, so they are lists of cells.

#include "formats/bare_rle.hpp"
#include "hashlife/universe.hpp"
#include "objects/shapes.hpp"

namespace hashlife::collisions {

/// Where it matters, the cells of a target are told from those of ships by this state.
constexpr unsigned kTargetState = 2;
constexpr std::size_t kMostListedCells = 2'000'000;

/// The two-state rule that the live cells of `rule` follow, in a form that its name gives back. Throws
/// `InputError` if objects cannot be told apart and followed in it.
Rule steady_rule(const Rule& rule);

/// Moved so that its bounds start at (0,0). Throws `InputError` beyond 2,000,000 cells, or 2^26 across.
Spots listed_cells(const Pattern& pattern);
/// Throws `InputError` for anything that `rle_of` could not have written.
Spots cells_of_rle(std::string_view rle);
/// In state 1.
Spots all_alive(Spots cells);

/// Every place within `reach` of a cell, their own included.
Spots halo_of(const Spots& cells, std::int64_t reach);
/// The shortest move that puts `part` onto cells of `whole`, with no other cell within `reach` of it.
std::optional<Spot> nearest_copy(const Spots& part, const Spots& whole, std::int64_t reach);

/// One rule in one universe, with the shapes that have been met there. It is for one thread.
class SmallWorld {
 public:
  SmallWorld(Universe universe, const Rule& rule);

  const Universe& universe() const { return universe_; }
  Budget& budget() const { return shapes_.budget(); }
  const std::shared_ptr<const Program>& program() const { return program_; }
  Shapes& shapes() { return shapes_; }
  const Rule& rule() const { return program_->rule; }
  const std::vector<Symmetry>& symmetries() const { return shapes_.lattice().symmetries; }
  /// The cells of pattern text, whatever rule it names.
  Spots read(std::string_view text) const;

 private:
  Universe universe_;
  std::shared_ptr<const Program> program_;
  Shapes shapes_;
};

}  // namespace hashlife::collisions
