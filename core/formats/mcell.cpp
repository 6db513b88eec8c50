#include "base/text.hpp"
#include "formats/formats.hpp"
#include "formats/run_count.hpp"
#include "tree/states.hpp"

namespace hashlife {
namespace {

// The start of the table of MCell's HistoricalLife.
constexpr std::string_view kHistoricalLife =
    "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

void set_mcell_rule(Reading& in, std::string_view text) {
  in.set_rule(text.starts_with(kHistoricalLife) ? "LifeHistory" : text);
}

void read_cell_line(Reading& in, std::string_view data, StateBuilder& builder, Point& at) {
  RunCount count;
  unsigned raised = 0;
  for (const char c : data) {
    if (is_digit(c)) {
      count.add_digit(c);
    } else if (c == '$') {
      at = {0, at.y + count.take()};
    } else if (c == '.' || (c >= 'A' && c <= 'X')) {
      const BigInt length = count.take();
      if (c != '.') builder.add_run(at.x, at.y, length, in.seen(std::exchange(raised, 0) + c - 'A' + 1));
      at.x += length;
    } else if (c >= 'a' && c <= 'j') {
      raised = 24 * (c - 'a' + 1);
    } else if (!is_blank(c)) {
      throw InputError("unexpected " + in_quotes({&c, 1}) + " in the cell data");
    }
  }
  if (count.pending()) throw InputError("the line is cut short: it ends on a count");
  count.note_zeros(in);
}

// The board becomes a bounded grid, with the pattern in its middle.
void place_on_board(Reading& in, std::string board, bool wraps) {
  std::ranges::replace(board, 'x', ',');
  Parsed& parsed = in.parsed;
  if (!parsed.rule.grid().bounded()) parsed.rule = parsed.rule.on(Grid::parse((wraps ? "T" : "P") + board));
  const Grid& grid = parsed.rule.grid();
  const Rect box = in.coding.bounds(in.store, parsed.root).value_or(Rect{});
  parsed.root = in.coding.shifted(
      in.store, parsed.root,
      {grid.left() + (grid.width + 1 - box.width) / 2, grid.top() + (grid.height + 1 - box.height) / 2});
}

}  // namespace

bool is_mcell(Head head) { return starts_with_any_case(head[0], "#mcell"); }

void read_mcell(Reading& in) {
  in.parsed.format = Format::kMCell;
  StateBuilder builder(in.store);
  Point at;
  std::string board;
  bool wraps = false;
  std::string storage;
  while (const auto raw = in.lines.next()) {
    const std::string_view line = unpasted(*raw, storage);
    const std::string_view tag = line.substr(0, line.find_first_of(" \t"));
    const std::string_view value = trimmed(line.substr(tag.size()));
    if (tag == "#L") {
      read_cell_line(in, value, builder, at);
    } else if (tag == "#RULE" || tag == "#GOLLY") {
      if (!in.has_rule()) set_mcell_rule(in, value);
    } else if (tag == "#GAME" && lower_case(value) != "life" && lower_case(value) != "generations" &&
               !in.has_rule()) {
      // Golly's own files name a rule of Golly's next.
      const std::string game = in_quotes(value);
      const auto next = in.lines.next().value_or("");
      if (!next.starts_with("#GOLLY") && !next.starts_with("#RULE"))
        throw InputError("the MCell game " + game + " is not supported");
      set_mcell_rule(in, trimmed(next.substr(std::min(next.find_first_of(" \t"), next.size()))));
    } else if (tag == "#BOARD") {
      board = lower_case(value);
    } else if (tag == "#WRAP") {
      wraps = value == "1";
    } else if (tag == "#D" || tag == "#N") {
      in.add_hash_comment(line);
    } else if (tag == "#DIV") {
      in.note("MCell's diversities (#DIV) are ignored, as in Golly");
    } else if (!line.empty() && line[0] != '#' && !closes_paste(line)) {
      throw InputError("an MCell line must start with '#', unlike " + in_quotes(line));
    }
  }
  in.coding = builder.coding();
  in.parsed.root = builder.finish(in.coding);
  if (!board.empty()) place_on_board(in, board, wraps);
}

}  // namespace hashlife
