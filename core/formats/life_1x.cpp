// Life 1.05 (blocks of '.' and '*') and Life 1.06 (a cell to a line). As in Golly, the two may be mixed.

#include "base/text.hpp"
#include "formats/formats.hpp"
#include "hashlife/error.hpp"
#include "tree/builder.hpp"
#include "tree/runs.hpp"

namespace hashlife {
namespace {

bool is_banner(std::string_view line) {
  const auto fields = words(line.substr(0, 100));
  return starts_with_any_case(line, "#life1.0") || (!fields.empty() && lower_case(fields[0]) == "#life" &&
                                                    (fields.size() == 1 || fields[1].starts_with("1.0")));
}

// The first word of a line, or its first two characters if a position or a rule follows them with no blank.
std::string_view tag_of(std::string_view line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  const bool is_position =
      word.size() > 2 && word.starts_with("#P") && made_of(word.substr(2), "+-0123456789,;");
  const bool is_rule = word.starts_with("#R") && word.find('/') != std::string_view::npos &&
                       made_of(word.substr(2), "BSbs012345678/");
  return is_position || is_rule ? word.substr(0, 2) : word;
}

Point read_point(std::string_view text) {
  if (text.size() > 50000) throw InputError("the line is too long for two coordinates");
  const auto fields = words(text, " \t,;");
  if (fields.size() != 2) {
    throw InputError("expected two coordinates, but " + in_quotes(trimmed(text)) + " has " +
                     std::to_string(fields.size()));
  }
  Point point{read_integer(fields[0], "x"), read_integer(fields[1], "y")};
  if (!point.x.to_int64() || !point.y.to_int64()) check_depth(level_covering({point.x, point.y, 1, 1}));
  return point;
}

}  // namespace

bool is_life_1x(Head head) {
  if (has_rle_header(head)) return false;
  bool has_block = false;
  for (const std::string& line : head.first(std::min<std::size_t>(head.size(), 1000))) {
    if (is_banner(line)) return true;
    if (has_block && !line.starts_with('#')) return made_of(line, ".*");
    has_block = has_block || (tag_of(line) == "#P" && line != "#P");
  }
  return false;
}

bool is_coordinate_list(Head head) {
  bool beyond_a_board = false;
  for (const std::string& line : head) {
    if (line.starts_with('#') || (&line == &head.back() && beyond_a_board)) continue;
    if (words(line).size() != 2 || !made_of(line, "+-0123456789 \t")) return false;
    beyond_a_board = beyond_a_board ||
                     std::ranges::any_of(words(line), [](auto word) { return word != "0" && word != "1"; });
  }
  return beyond_a_board;
}

void read_life_1x(Reading& in) {
  in.parsed.format = Format::kLife106;
  in.parsed.has_position = true;
  UnorderedBuilder builder(in.store);
  Point row_start;
  bool has_banner = false;
  bool has_cells = false;
  std::string storage;
  while (const auto raw = in.lines.next()) {
    const std::string_view line = unpasted(*raw, storage);
    if (line.empty() || closes_paste(line)) continue;
    const std::string_view tag = tag_of(line);
    if (line[0] == '#' && is_banner(line)) {
      has_banner = true;
      if (line.find("1.05") != std::string_view::npos) in.parsed.format = Format::kLife105;
    } else if (tag == "#P") {
      row_start = line == tag ? Point{} : read_point(line.substr(2));
    } else if (tag == "#R" || tag == "#r" || line == "#N") {
      in.set_rule(line == "#N" ? "B3/S23" : trimmed(line.substr(2)));
    } else if (line[0] == '#') {
      in.add_hash_comment(line);
    } else if (made_of(line, ".*")) {
      in.parsed.format = Format::kLife105;
      for (std::size_t x = line.find('*'); x != std::string_view::npos; x = line.find('*', x + 1)) {
        builder.add({row_start.x + x, row_start.y});
      }
      row_start.y += 1;
      has_cells = true;
    } else if (!has_banner && !has_cells && !made_of(line, "+-0123456789 \t")) {
      in.add_stray_text(line);
    } else if (line[0] == '.' || line[0] == '*') {
      throw InputError("a row of Life 1.05 may hold only '.' and '*', not " + in_quotes(line));
    } else {
      builder.add(read_point(line));
      has_cells = true;
    }
  }
  if (!has_banner && in.parsed.format == Format::kLife106)
    in.note("there is no banner; the lines are read as x and y, as in Life 1.06");
  in.parsed.root = builder.finish();
}

void write_life_106(Writing& out) {
  const Document& document = out.document;
  out.check_population();
  out.cannot_hold(!document.generation.is_zero(), "the generation");
  out << "#Life 1.06\n";
  if (document.rule.name() != Rule().name()) out << "#R " << document.rule.name() << "\n";
  out.write_comments([](char /*kind*/) { return "#D "; });
  for_each_run(out.store, document.root, [&](const BigInt& x, const BigInt& y, std::uint64_t length) {
    for (std::uint64_t i = 0; i < length; ++i) out << x + i << " " << y << "\n";
  });
}

}  // namespace hashlife
