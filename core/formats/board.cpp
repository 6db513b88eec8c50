// 0/1 boards. A board has a shape, so it becomes a bounded plane of that size.

#include "base/text.hpp"
#include "formats/formats.hpp"
#include "hashlife/error.hpp"
#include "tree/builder.hpp"
#include "tree/edit.hpp"
#include "tree/measure.hpp"

namespace hashlife {
namespace {

std::string_view unquoted(std::string_view field) {
  field = trimmed(field);
  const bool quoted = field.size() >= 2 && (field[0] == '"' || field[0] == '\'') && field.back() == field[0];
  return quoted ? trimmed(field.substr(1, field.size() - 2)) : field;
}

// A value as spreadsheets and scripts write it: 1, "1", 1.0, 1.000e+00, TRUE.
std::optional<bool> cell_value(std::string_view field) {
  if (field == "0" || field == "1") return field == "1";
  std::string text = lower_case(unquoted(field.substr(0, 100)));
  if (text == "true" || text == "false") return text == "true";
  if (text.ends_with("e+00")) text.resize(text.size() - 4);
  const bool whole = text.size() == 1 ||
                     (text.size() > 2 && made_of(text.substr(1, 1), ".,") && made_of(text.substr(2), "0"));
  if (whole && (text[0] == '0' || text[0] == '1')) return text[0] == '1';
  return std::nullopt;
}

class BoardBuilder {
 public:
  explicit BoardBuilder(Reading& in) : in_(in), builder_(in.store) {}

  std::size_t rows() const { return rows_; }

  void add(std::string_view field) {
    const std::optional<bool> alive = cell_value(field);
    if (!alive) {
      throw InputError("row " + std::to_string(rows_ + 1) + ", column " + std::to_string(column_ + 1) +
                       " is " + in_quotes(field) + ", not 0 or 1");
    }
    if (*alive) builder_.add_run(column_, rows_, 1);
    ++column_;
  }

  void end_row() {
    if (rows_ == 0) width_ = column_;
    if (column_ != width_) {
      throw InputError("the board is ragged: row " + std::to_string(rows_ + 1) + " has " +
                       std::to_string(column_) + " values, and row 1 has " + std::to_string(width_));
    }
    column_ = 0;
    ++rows_;
  }

  void finish() {
    Parsed& parsed = in_.parsed;
    if (width_ == 0) {
      parsed.board.empty_rows = rows_;
      return;
    }
    const Grid grid = Grid::plane(width_, rows_);
    parsed.rule = parsed.rule.on(grid);
    parsed.has_position = true;
    parsed.root = shifted(in_.store, builder_.finish(), {grid.left(), grid.top()});
  }

 private:
  Reading& in_;
  TreeBuilder builder_;
  std::size_t rows_ = 0;
  std::size_t column_ = 0;
  std::size_t width_ = 0;
};

// Walks an array of arrays a token at a time, so that a board of any size streams through.
class JsonRows {
 public:
  explicit JsonRows(BoardBuilder& board) : board_(board) {}

  bool started() const { return depth_ > 0 || closed_; }
  bool closed() const { return closed_; }

  void read(std::string_view line) {
    while (!(line = trimmed(line)).empty()) {
      const std::string_view token = line.substr(0, std::max<std::size_t>(1, line.find_first_of("[], \t")));
      line.remove_prefix(token.size());
      if (!accept(token))
        throw InputError("unexpected " + in_quotes(token) + ": a JSON board is an array of rows of 0 and 1");
    }
  }

 private:
  bool accept(std::string_view token) {
    if (closed_) return token == ";";
    if (token == ",") return std::exchange(after_value_, false);
    if (token == "[") return ++depth_ <= 2 && !after_value_;
    if (token == "]") {
      if (--depth_ == 1) board_.end_row();
      closed_ = depth_ == 0;
      after_value_ = true;
      return depth_ >= 0;
    }
    if (depth_ != 2 || std::exchange(after_value_, true)) return false;
    board_.add(token);
    return true;
  }

  BoardBuilder& board_;
  int depth_ = 0;
  bool after_value_ = false;
  bool closed_ = false;
};

// An empty separator makes each character a value.
std::vector<std::string_view> fields_of(std::string_view row, std::string_view separator) {
  if (separator == " ") return words(row);
  std::vector<std::string_view> fields;
  if (separator.empty()) {
    for (const char& c : trimmed(row)) fields.emplace_back(&c, 1);
    return fields;
  }
  fields = split(row, separator[0]);
  while (!fields.empty() && unquoted(fields.back()).empty()) fields.pop_back();
  if (separator == "|" && !fields.empty() && trimmed(fields[0]).empty()) fields.erase(fields.begin());
  return fields;
}

bool is_blank_row(std::string_view line) { return made_of(line, " \t,;\"|"); }

// A row whose first cell is a spreadsheet's error also starts with '#'.
bool is_remark(std::string_view line) {
  constexpr std::array<std::string_view, 9> kErrors{"#DIV/0!", "#N/A",    "#NAME?",  "#NULL!", "#NUM!",
                                                    "#REF!",   "#VALUE!", "#SPILL!", "#ERROR!"};
  return line.starts_with('#') &&
         std::ranges::none_of(kErrors, [&](std::string_view error) { return line.starts_with(error); });
}

// The separator under which a line is a row of the board. It may hold bad values, to be reported, but a line
// that is half words is a title.
std::optional<std::string> separator_of(std::string_view line) {
  line = trimmed(line.substr(0, 1000));
  if (is_remark(line) || is_blank_row(line)) return std::nullopt;
  if (made_of(line, "01")) return line.size() > 1 ? "" : ",";
  for (const std::string_view separator : {"\t", ";", "|", ",", " "}) {
    if (line.find(separator) == std::string_view::npos) continue;
    const auto fields = fields_of(line, separator);
    const auto good =
        std::ranges::count_if(fields, [](std::string_view field) { return cell_value(field).has_value(); });
    const bool all_numbers = good > 0 && made_of(line, "0123456789.-\t;|, ");
    if (2 * static_cast<std::size_t>(good) > fields.size() || all_numbers) return std::string(separator);
  }
  return cell_value(line) ? std::optional<std::string>(",") : std::nullopt;
}

// Where the outer bracket is in a line such as `board = [[0,1],`.
std::size_t find_array(std::string_view line) {
  return line.starts_with('#') || line.starts_with("//") ? std::string_view::npos : line.find('[');
}

}  // namespace

bool is_json_board(Head head) {
  std::string text;
  for (const std::string& line : head.first(std::min<std::size_t>(head.size(), 10))) {
    const std::size_t at = text.empty() ? find_array(line) : 0;
    if (at != std::string::npos) text += line.substr(at, 100);
  }
  std::erase_if(text, is_blank);
  if (text == "[]" || text == "[" || text == "[[") return true;
  if (text.starts_with("[["))
    return made_of(text.substr(2, 1), "0123456789-]\"'[") || starts_with_any_case(text, "[[true") ||
           starts_with_any_case(text, "[[false") || text.starts_with("[[null");
  return head[0].starts_with('[') && text.size() > 1 && is_digit(text[1]);
}

bool is_separated_board(Head head) {
  const Head top = head.first(std::min<std::size_t>(head.size(), 100));
  return std::ranges::any_of(top, [](const std::string& line) { return separator_of(line).has_value(); });
}

void read_json_board(Reading& in) {
  in.parsed.format = Format::kJson;
  BoardBuilder board(in);
  JsonRows rows(board);
  while (const auto line = in.lines.next()) {
    const std::string_view text = trimmed(*line);
    if (text.starts_with("```")) continue;
    const std::size_t at = rows.started() ? 0 : find_array(text);
    if (at > 0 && !text.empty()) in.add_stray_text(text.substr(0, at));
    if (at != std::string_view::npos) rows.read(text.substr(at));
  }
  if (!rows.closed())
    throw InputError("the file is cut short: the array is not closed, in row " +
                     std::to_string(board.rows() + 1));
  board.finish();
}

void read_separated_board(Reading& in) {
  BoardBuilder board(in);
  std::optional<std::string> separator;
  while (const auto line = in.lines.next()) {
    if (is_blank_row(*line) || starts_with_any_case(*line, "sep=") || *line == "\x1a") continue;
    if (line->starts_with("```")) continue;
    if (!separator) separator = separator_of(*line);
    if (is_remark(trimmed(*line))) {
      in.add_hash_comment(trimmed(*line));
    } else if (!separator && !trimmed(*line).starts_with('#')) {
      in.add_stray_text(*line);
    } else {
      const auto fields = fields_of(*line, separator.value_or(","));
      if (separator == " " && fields.size() == 2)
        in.note("pairs of 0 and 1 are read as a board; for x and y, add a '#Life 1.06' line");
      for (const std::string_view field : fields) board.add(field);
      board.end_row();
    }
  }
  if (board.rows() == 0) throw InputError("no row of 0 and 1 was found");
  in.parsed.format = separator == "\t" ? Format::kTsv : Format::kCsv;
  if (separator != "\t") in.parsed.board.separator = separator.value_or(",");
  board.finish();
}

void write_board(Writing& out, Format format) {
  const Document& document = out.document;
  const Grid& grid = document.rule.grid();
  const Rect box = bounds(out.store, document.root).value_or(Rect{});
  const Rect area = box.empty() ? grid.area(box) : grid.area(box).joined(box);
  check_area(area);
  const bool is_plane = grid.shape == Grid::Shape::kPlane && area == grid.area({});
  out.cannot_hold(!is_plane && !box.empty(),
                  "the position or the grid: read back, it is a plane of this size with dead edges");
  out.cannot_hold(document.rule.table() != Rule().table(), "the rule");
  out.cannot_hold(!document.generation.is_zero(), "the generation");
  out.cannot_hold(!document.comments.empty(), "comments");
  if (format != Format::kJson) {
    const std::string_view separator =
        format == Format::kTsv ? "\t" : std::string_view(out.options.board.separator);
    if (area.empty()) return void(out << "0\n");  // an empty file would be no board at all
    return write_rows(out, area, {"0", "1", separator, "", "\n", ""});
  }
  out << "[";
  for (std::size_t row = 0; area.empty() && row < out.options.board.empty_rows; ++row)
    out << (row > 0 ? ",[]" : "[]");
  write_rows(out, area, {"0", "1", ",", "[", "]", ","});
  out << "]\n";
}

}  // namespace hashlife
