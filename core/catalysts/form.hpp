#pragma once

#include "base/spot.hpp"
#include "hashlife/rule.hpp"

namespace hashlife::catalysts {

/// 64 cells of a row, with west in the low bit.
using Row = std::uint64_t;

/// The cells, and all that touch one in this rule. They have no states.
Spots zone_of(const Spots& cells, const Rule& rule);

/// A catalyst, or a wanted pattern, in one orientation. It is *present* if its zone holds just its cells.
/// Places count from the top left corner of the zone.
struct Form {
  /// A cell at which a reaction can first meet it.
  struct Edge {
    int x;
    int y;
    unsigned count;  ///< of its own cells that touch there; always 1 in a wide rule
    bool is_anchor;
  };

  /// `anchored` are cells of the zone, in the same coordinates as `shape`.
  Form(const Spots& shape, const Spots& anchored, const Rule& rule, unsigned of_kind = 0);

  unsigned kind;
  Spots cells;
  Spots zone;
  Box box;  ///< round its cells
  int width;
  int height;
  bool has_anchors;
  std::vector<Row> cell_rows;
  std::vector<Row> zone_rows;
  std::vector<Row> anchor_rows;
  std::vector<Edge> edges;
};

/// A form, with the corner of its zone at (x,y).
struct Placement {
  const Form* form;
  int x;
  int y;

  Spot corner() const { return spot_at(x, y); }
  Box zone() const { return {x, y, x + form->width - 1, y + form->height - 1}; }
  Box box() const { return form->box.moved(corner()); }
  Spots cells() const { return moved(form->cells, corner()); }
};

}  // namespace hashlife::catalysts
