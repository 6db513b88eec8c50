// Patterns drawn in characters: `.cells` files, which start with '!' comments, and bare pictures.

#include "base/text.hpp"
#include "formats/formats.hpp"
#include "formats/run_count.hpp"
#include "tree/builder.hpp"
#include "tree/measure.hpp"

namespace hashlife {
namespace {

constexpr std::string_view kAlive = "O*oXx@#";
constexpr std::string_view kDrawing = "O*oXx@#. \t";

struct Tag {
  char kind;
  std::string_view prefix;
};
constexpr std::array<Tag, 2> kTags{{{'N', "!Name: "}, {'O', "!Author: "}}};
// Ours: the format has no rule, and without one the cells would later be run as Life.
constexpr std::string_view kRuleTag = "!Rule: ";

bool is_drawing(std::string_view line) { return made_of(line, kDrawing); }

std::optional<Rule> rule_spelt(std::string_view text) {
  try {
    return trimmed(text).empty() ? std::nullopt : std::optional(Rule::parse(text));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// Other people write such things as "Conway Life (23/3)" after that tag. Unless the parts that are rules
// agree, the whole is taken as the name, and is refused later if it is unknown.
std::string rule_in_words(std::string_view text) {
  if (text.size() > 200 || words(text).size() < 2 || rule_spelt(text)) return std::string(text);
  std::vector<std::string_view> parts = words(text, "();");
  std::ranges::copy_if(words(text, " \t();,"), std::back_inserter(parts),
                       [](std::string_view word) { return word.find('/') != std::string_view::npos; });
  std::optional<Rule> found;
  for (const std::string_view part : parts) {
    const std::optional<Rule> rule = rule_spelt(part);
    if (rule && found && *rule != *found) return std::string(text);
    if (rule) found = rule;
  }
  return found ? found->name() : std::string(text);
}

// Where David Bell's dblife puts a pattern, such as 5k10h@ or 5k10h@!.
bool is_dblife_move(std::string_view line) {
  if (line.ends_with('!')) line = trimmed(line.substr(0, line.size() - 1));
  return line.ends_with('@') && made_of(line, "0123456789hjkl@ ") &&
         line.find_first_of("hjkl") != std::string_view::npos;
}

void read_bang_comment(Reading& in, std::string_view line) {
  if (starts_with_any_case(line, lower_case(kRuleTag))) {
    const std::string_view text = trimmed(line.substr(kRuleTag.size()));
    if (!text.empty()) return in.set_rule(rule_in_words(text));
  }
  for (const Tag& tag : kTags) {
    if (line.starts_with(tag.prefix)) return in.add_comment(line.substr(tag.prefix.size()), tag.kind);
  }
  in.add_comment(line.substr(line.starts_with("! ") ? 2 : 1));
}

// Blanks are dead cells if `blanks_are_cells`, and otherwise nothing.
void read_row(std::string_view row, const BigInt& y, bool blanks_are_cells, TreeBuilder& builder) {
  BigInt x;
  RunCount count;
  for (const char c : row) {
    if (is_digit(c) && (c != '0' || count.pending())) {
      count.add_digit(c);
    } else if (!is_drawing({&c, 1})) {
      throw InputError("unexpected " + in_quotes({&c, 1}) +
                       " in a row of cells; draw with '.' and 'O' or '*'");
    } else if (blanks_are_cells || !is_blank(c)) {
      const BigInt length = count.take();
      if (kAlive.find(c) != std::string_view::npos) builder.add_run(x, y, length);
      x += length;
    }
  }
  if (count.pending()) throw InputError("the row is cut short: it ends on a count");
}

// True for a picture like ". O ." in which a blank follows every cell.
bool is_spaced_out(std::string_view text) {
  bool has_gap = false;
  while (!text.empty()) {
    const std::string_view row = trimmed(take_line(text));
    if (!is_drawing(row)) continue;
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (is_blank(row[i]) != (i % 2 == 1)) return false;
    }
    has_gap = has_gap || (row.size() > 1 && row.find('.') != std::string_view::npos);
  }
  return has_gap;
}

}  // namespace

bool is_cells(Head head) { return head[0].starts_with('!') && !has_rle_header(head); }

bool is_picture(Head head) {
  const auto first =
      std::ranges::find_if(head, [](const std::string& line) { return is_drawing(line) && line != "#"; });
  if (first == head.end() || first - head.begin() > 100) return false;
  // Under a title, it takes more than a stray row of dots to make a picture.
  return (first == head.begin() && head.size() == 1) || (first + 1 != head.end() && is_drawing(first[1])) ||
         (first + 1 == head.end() && head[0].starts_with('#'));
}

void read_cells(Reading& in) {
  in.parsed.format = Format::kCells;
  TreeBuilder builder(in.store);
  BigInt y;
  bool started = false;
  std::string storage;
  while (const auto raw = in.lines.next()) {
    const std::string_view line = unpasted(*raw, storage);
    started = started || !line.empty();
    if (line.starts_with('!')) {
      read_bang_comment(in, line);
    } else if (is_dblife_move(line)) {
      in.note("dblife's position " + in_quotes(line) + " is read as an empty row, as in Golly");
      y += 1;
    } else if (started && !closes_paste(line)) {
      read_row(line, y, false, builder);
      y += 1;
    }
  }
  in.parsed.root = builder.finish();
}

void read_picture(Reading& in) {
  in.parsed.format = Format::kPicture;
  const bool spaced_out = is_spaced_out(in.lines.head());
  if (spaced_out) in.note("the blanks between the cells of the picture are not read as cells");
  TreeBuilder builder(in.store);
  BigInt y;
  while (const auto line = in.lines.next()) {
    const std::string_view text = trimmed(*line);
    if (closes_paste(text) || (y.is_zero() && text.empty())) continue;
    if (text.starts_with('!')) {
      read_bang_comment(in, text);
    } else if (text.starts_with('#') && (!is_drawing(text) || (text == "#" && y.is_zero()))) {
      in.add_hash_comment(text);
    } else if (y.is_zero() && !is_drawing(text)) {
      in.add_stray_text(text);
    } else {
      if (!is_drawing(text))
        throw InputError("a row of a picture may hold only '.' and 'O' or '*', not " + in_quotes(text));
      read_row(*line, y, !spaced_out, builder);
      y += 1;
    }
  }
  in.parsed.root = builder.finish();
}

void write_cells(Writing& out) {
  const Document& document = out.document;
  const Rect box = bounds(out.store, document.root).value_or(Rect{});
  check_area(box);
  const Grid& grid = document.rule.grid();
  out.cannot_hold(box.corner() != Point{}, "the position");
  out.cannot_hold(!document.generation.is_zero(), "the generation");
  out.cannot_hold(grid.bounded(), "the grid");
  const std::string rule = document.rule.on({}).name();
  out.cannot_hold(rule != Rule().name(), "the rule, except as a comment that other programs ignore");
  out.write_comments([](char kind) {
    const auto tag = std::ranges::find(kTags, kind, &Tag::kind);
    return std::string(tag != kTags.end() ? tag->prefix : "! ");
  });
  if (rule != Rule().name() || document.comments.empty()) out << kRuleTag << rule << "\n";
  write_rows(out, box, {".", "O", "", "", "\n", ""});
}

}  // namespace hashlife
