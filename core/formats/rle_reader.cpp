#include "base/text.hpp"
#include "formats/formats.hpp"
#include "formats/run_count.hpp"
#include "rule/families/rule_file.hpp"
#include "tree/states.hpp"

namespace hashlife {
namespace {

constexpr std::string_view kDataCharacters = "0123456789bo$!.ABCDEFGHIJKLMNOPQRSTUVWXYpqrstuvwxyz \t";

// A rule of range 500 may list a million weights.
constexpr std::size_t kLongestValue = std::size_t{4} << 20;

// Takes `key =` off the front of `text`, with any comma before it, and returns the key in lower case.
std::optional<std::string> take_key(std::string_view& text) {
  std::string_view rest = trimmed(text);
  if (rest.starts_with(',')) rest = trimmed(rest.substr(1));
  const auto is_letter = [](char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; };
  const std::string_view key(rest.begin(), std::ranges::find_if_not(rest, is_letter));
  rest = trimmed(rest.substr(key.size()));
  if (key.empty() || !rest.starts_with('=')) return std::nullopt;
  text = trimmed(rest.substr(1));
  return lower_case(key);
}

// Where the header starts in a line: at its start, or after words such as "Code: Select all".
std::size_t find_header(std::string_view line) {
  if (line.starts_with('#')) return std::string_view::npos;
  for (std::size_t at = 0; at < std::min<std::size_t>(line.size(), 200); ++at) {
    std::string_view rest = line.substr(at);
    if (to_lower(line[at]) != 'x' || take_key(rest) != "x") continue;
    if (at == 0) return 0;
    rest.remove_prefix(std::min(rest.find_first_not_of("0123456789"), rest.size()));
    if (take_key(rest) == "y") return at;
  }
  return std::string_view::npos;
}

// True for a line that can only be cell data, as opposed to a word such as "bob" or a row of a picture.
bool is_surely_data(std::string_view line) {
  const std::string_view data = line.substr(0, std::min(line.find('!'), line.find('[')));
  const auto has = [&](std::string_view any) { return data.find_first_of(any) != std::string_view::npos; };
  if (made_of(data, "0123456789bo$ \t"))
    return has("$") ? has("bo") : has("bo") && has("0123456789") && !has(" \t");
  return made_of(data, kDataCharacters) && has("$") && !has(" \t") && has("boA");
}

// Prose may have a line that starts like a header. The true one is the last before the cells; this is its
// number.
std::size_t header_line(std::string_view text) {
  std::size_t found = 0;
  std::string storage;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = unpasted(take_line(text), storage);
    const bool is_header = find_header(line) != std::string_view::npos;
    if (is_header) found = number;
    if (line.empty() || line.starts_with('#')) continue;
    if (is_header ? line.find('$') != std::string_view::npos || line.ends_with('!')
                  : found > 0 && made_of(line.substr(0, line.find('!')), kDataCharacters))
      break;
  }
  return found;
}

class RleReader {
 public:
  explicit RleReader(Reading& in) : in_(in), builder_(in.store) {}

  void read(bool expects_header) {
    std::string storage;
    bool at_top = true;
    if (expects_header) header_line_ = header_line(in_.lines.head());
    while (const auto raw = in_.lines.next()) {
      const std::string_view line = unpasted(*raw, storage);
      if (ended_ && (!in_.definition.empty() || line.starts_with("@RULE"))) {
        read_definition(line);
        continue;
      }
      if (line.empty()) continue;
      if (ended_) {
        read_after_end(line);
      } else if (line.starts_with('#')) {
        read_hash_line(line, at_top);
      } else if (expects_header) {
        expects_header = !read_header(line);
      } else if (line.starts_with("[[") || (!started_ && line.starts_with("```"))) {
        if (line[0] == '[') in_.add_comment(line);
      } else if (closes_paste(line)) {
        end_without_mark();
      } else if (!read_loose_rule(line)) {
        read_data(line);
      }
      at_top = at_top && (line.starts_with("#CXRLE") || !line.starts_with('#'));
    }
    if (!ended_) end_without_mark();
    count_.note_zeros(in_);
    in_.coding = builder_.coding();
    in_.parsed.root = builder_.finish(in_.coding);
    in_.parsed.has_position = position_.has_value();
  }

 private:
  void read_hash_line(std::string_view line, bool at_top) {
    const auto fields = words(line.substr(0, 50000));
    if (fields[0] == "#CXRLE") {
      if (at_top && !started_) return read_position(line.substr(fields[0].size()));
      in_.note("a #CXRLE line that is not at the very top is ignored, as in Golly");
    } else if (fields[0] == "#r" && fields.size() > 1) {
      return set_rule(line.substr(2));
    } else if (fields[0] == "#R" && fields.size() == 2 && fields[1].find('/') != std::string_view::npos) {
      if (!in_.has_rule()) set_rule(fields[1]);
      return in_.note("the #R line is taken as the rule, unless the header has one; Golly ignores it");
    } else if ((fields[0] == "#P" || fields[0] == "#R") && fields.size() == 3) {
      in_.note("the position in a #P or #R line is ignored, as in Golly");
    }
    in_.add_hash_comment(line);
  }

  void read_position(std::string_view text) {
    while (const auto key = take_key(text)) {
      std::string value;
      do {  // "Pos=-5, 7" has a blank inside
        const std::string_view word = text.substr(0, text.find_first_of(" \t"));
        value += word;
        text = trimmed(text.substr(word.size()));
      } while (value.ends_with(',') && !text.empty());
      if (key == "gen") in_.parsed.generation = read_generation(value);
      if (key != "pos") continue;
      const auto parts = split(value, ',');
      if (parts.size() != 2)
        throw InputError("Pos should be two numbers, as in Pos=-5,7, not " + in_quotes(value));
      position_ = {read_integer(parts[0], "the x of Pos"), read_integer(parts[1], "the y of Pos")};
    }
    if (!text.empty()) throw InputError("unexpected " + in_quotes(text) + " in the #CXRLE line");
  }

  void set_rule(std::string_view text) {
    if (started_) throw InputError("the rule must come before the cells");
    in_.set_rule(trimmed(text));
  }

  // A header that was wrapped leaves its rule on a line of its own.
  bool read_loose_rule(std::string_view line) {
    std::string_view rest = line;
    if (started_ || take_key(rest) != "rule") return false;
    read_fields(line);
    return true;
  }

  bool read_header(std::string_view line) {
    const std::size_t at = in_.lines.number() < header_line_ ? std::string_view::npos : find_header(line);
    if (at == std::string_view::npos && is_surely_data(line) && line.find('$') != std::string_view::npos) {
      read_data(line);  // the header that was seen belongs to a second pattern, after this one
      return true;
    }
    if (at > 0 && !line.starts_with("```")) in_.add_stray_text(line.substr(0, at));
    if (at != std::string_view::npos) read_fields(line.substr(at));
    return at != std::string_view::npos;
  }

  // A value runs up to the next key, or to cell data that was pasted on the same line.
  static std::string_view take_value(std::string_view& text) {
    std::size_t end = 0;
    while (end < text.size()) {
      std::string_view rest = text.substr(end);
      const std::string_view word = rest.substr(0, rest.find_first_of(" \t,", 1));
      // N# is a neighbourhood of Larger than Life.
      const std::size_t skipped = starts_with_any_case(word, ",n#") ? 3 : 0;
      if (end > 0 && (take_key(rest) || word.find_first_of("$!#[", skipped) != std::string_view::npos)) break;
      end += word.size();
      if (end > kLongestValue) throw InputError("the header is too long");
    }
    std::string_view value = trimmed(text.substr(0, end));
    text.remove_prefix(end);
    if (value.ends_with(',')) value.remove_suffix(1);
    return trimmed(value);
  }

  void read_fields(std::string_view text) {
    while (const auto key = take_key(text)) {
      const std::string_view value = take_value(text);
      if (key == "x") size_.x = read_integer(value, "the header's x");
      if (key == "y") size_.y = read_integer(value, "the header's y");
      if (key == "rule") set_rule(value);
    }
    text = trimmed(text);
    if (text.starts_with('#') || text.starts_with("[[")) return in_.add_comment(text);
    if (!text.empty() && text != ",") read_data(text);
  }

  Point first_cell() const {
    if (position_) return *position_;
    const Grid& grid = in_.parsed.rule.grid();
    const auto fits = [](const BigInt& size, const BigInt& side) {
      return size > 0 && (side.is_zero() || size <= side);
    };
    if (grid.bounded() && fits(size_.x, grid.width) && fits(size_.y, grid.height))
      return {-(size_.x >> 1), -(size_.y >> 1)};
    return {grid.left(), grid.top()};
  }

  void add_cells(unsigned state) {
    const BigInt length = count_.take();
    if (state != 0) builder_.add_run(at_.x, at_.y, length, state);
    at_.x += length;
  }

  // Takes runs of `b` and `o` below 32 cells, which are nearly all of a dense file, a word at a time and with
  // no branch on which is which. Returns how many characters it took.
  std::size_t read_short_runs(std::string_view text) {
    std::uint64_t word = 0;
    unsigned filled = 0;
    unsigned count = 0;
    const auto flush = [&] {
      if (word != 0) builder_.add_bits(at_.x, at_.y, std::exchange(word, 0));
      at_.x += std::exchange(filled, 0);
    };
    std::size_t taken = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const unsigned digit = text[i] - '0';
      const unsigned is_alive = text[i] == 'o' ? ~0U : 0;
      const unsigned is_letter = is_alive | (text[i] == 'b' ? ~0U : 0);
      const unsigned length = std::max(count, 1U) & is_letter;
      count = (10 * count + digit) & ~is_letter;
      if ((((count - 1 > 30 ? ~0U : 0) | (digit > 9 ? ~0U : 0)) & ~is_letter) != 0) break;
      word |= std::uint64_t{((1U << length) - 1) & is_alive} << filled;
      filled += length;
      taken = is_letter != 0 ? i + 1 : taken;
      if (filled > 32) flush();
    }
    flush();
    return taken;
  }

  void read_data(std::string_view line) {
    if (!std::exchange(started_, true)) at_ = origin_ = first_cell();
    for (std::size_t i = 0; i < line.size(); ++i) {
      if (!count_.pending()) i += read_short_runs(line.substr(i));
      if (i == line.size()) break;
      const char c = line[i];
      if (is_digit(c)) {
        count_.add_digit(c);
      } else if (c == 'b' || c == 'o' || c == '.') {
        add_cells(c == 'o' ? 1 : 0);
      } else if (c == '$') {
        at_.y += count_.take();
        at_.x = origin_.x;
      } else if (c == '!' || closes_paste(line.substr(i))) {
        if (c != '!') return end_without_mark();
        if (count_.pending()) throw InputError("a run count stands before the final '!', with no letter");
        ended_ = true;
        return read_after_end(trimmed(line.substr(i + 1)));
      } else {
        i += read_rare(line.substr(i));
      }
    }
  }

  // Blanks and the letters of other states. Returns how many characters it took beyond the first.
  std::size_t read_rare(std::string_view text) {
    const auto is_state = [](char c) { return c >= 'A' && c <= 'X'; };
    const char c = text[0];
    if (is_blank(c)) {
      if (count_.pending()) throw InputError("a space follows a run count, so it is unclear what it counts");
    } else if (is_state(c)) {
      add_cells(in_.seen(c - 'A' + 1));
    } else if (c >= 'p' && c <= 'y' && text.size() > 1 && is_state(text[1])) {
      add_cells(in_.seen(24 * (c - 'p' + 1) + text[1] - 'A' + 1));
      return 1;
    } else if (c >= 'p' && c <= 'z') {
      if (c == 'z') in_.note("the letter z is read as a live cell; Golly skips it");
      add_cells(1);
    } else {
      throw InputError("unexpected " + in_quotes(text.substr(0, 1)) + " in the cell data, at " +
                       in_quotes(text.substr(0, 20)));
    }
    return 0;
  }

  void read_after_end(std::string_view text) {
    if (find_header(text) == 0) in_.note("the file holds more than one pattern; only the first is read");
    if (text.starts_with('#')) return in_.add_hash_comment(text);
    if (!text.empty() && !closes_paste(text)) in_.add_comment(text);
  }

  void read_definition(std::string_view line) {
    if (in_.definition.empty()) in_.definition_line = in_.lines.number();
    if (in_.definition.size() > RuleFile::kMostBytes)
      throw InputError("the @RULE is over " + size_text(RuleFile::kMostBytes));
    in_.definition.append(closes_paste(line) ? "" : line) += '\n';
  }

  void end_without_mark() {
    const BigInt rows = at_.y - origin_.y + (at_.x != origin_.x || count_.pending() ? 1 : 0);
    // Only programs write a position, and they never leave the mark out.
    if (count_.pending() || rows < size_.y || position_) {
      throw InputError(std::string("the file is cut short: it ends ") +
                       (count_.pending() ? "on a count, " : "") + "with no '!', in row " + rows.to_string() +
                       (size_.y > 0 ? " of " + size_.y.to_string() : ""));
    }
    in_.note("the cell data has no final '!'; if the file was cut short, its last cells are missing");
    ended_ = true;
  }

  Reading& in_;
  StateBuilder builder_;
  std::optional<Point> position_;
  Point size_;
  Point origin_;
  Point at_;
  RunCount count_;
  std::size_t header_line_ = 0;
  bool started_ = false;
  bool ended_ = false;
};

}  // namespace

bool has_rle_header(Head head) {
  return std::ranges::any_of(
      head, [](const std::string& line) { return find_header(line) != std::string_view::npos; });
}

bool is_bare_rle(Head head) {
  std::string data;
  for (const std::string& line : head) {
    if (line.starts_with('#') || line.starts_with("```") || line.starts_with("[[")) continue;
    data += line;
    if (is_surely_data(data) || data.find('!') != std::string::npos || data.size() > 10000) break;
  }
  const std::size_t end = data.find('!');
  if (is_surely_data(data)) return true;
  // In many states there is no b or o, and any other small letter stands before a capital.
  const auto is_prefix = [](char c) { return c >= 'p' && c <= 'y'; };
  const auto is_loose = [&](char c, char next) { return is_prefix(c) && (next < 'A' || next > 'X'); };
  const bool has_states = made_of(data, kDataCharacters) &&
                          data.find_first_of("boz \t") == std::string::npos &&
                          std::ranges::adjacent_find(data, is_loose) == data.end();
  return end != std::string::npos && end + 1 == data.size() && (has_states || made_of(data, "bo$!"));
}

void read_rle(Reading& in) { RleReader(in).read(true); }

void read_bare_rle(Reading& in) { RleReader(in).read(false); }

}  // namespace hashlife
