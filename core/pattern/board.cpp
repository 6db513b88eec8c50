#include "hashlife/board.hpp"

#include "hashlife/error.hpp"
#include "hashlife/universe.hpp"

namespace hashlife {

void advance_board(std::vector<std::vector<int>>& board, const BigInt& generations, const Rule& rule) {
  if (rule.many_states()) throw InputError("a 0/1 board has two states, and " + rule.name() + " has more");
  const std::size_t width = board.empty() ? 0 : board[0].size();
  const Grid grid = rule.grid().bounded() ? rule.grid() : Grid::plane(width, board.size());
  std::vector<Point> cells;
  for (std::size_t y = 0; y < board.size(); ++y) {
    const std::string row = "row " + std::to_string(y + 1);
    if (board[y].size() != width) {
      throw InputError("the board is ragged: " + row + " has " + std::to_string(board[y].size()) +
                       " values, and row 1 has " + std::to_string(width));
    }
    for (std::size_t x = 0; x < width; ++x) {
      if (board[y][x] != 0 && board[y][x] != 1)
        throw InputError(row + ", column " + std::to_string(x + 1) + " is not 0 or 1");
      if (board[y][x] == 1) cells.push_back({grid.left() + x, grid.top() + y});
    }
  }
  if (width == 0) return;
  if (grid.width != width || grid.height != board.size())
    throw InputError("the grid " + grid.name() + " is not the board's size");
  cells = Universe().from_cells(cells, rule.on(grid)).advance(generations).cells();
  for (std::vector<int>& row : board) std::ranges::fill(row, 0);
  for (const Point& cell : cells)
    board[(cell.y - grid.top()).low_bits()][(cell.x - grid.left()).low_bits()] = 1;
}

}  // namespace hashlife
