#include "formats/reading.hpp"

#include "base/text.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kMostCommentBytes = std::size_t{1} << 20;
constexpr std::size_t kMostDigits = 20000;

}  // namespace

std::string comment_line(char kind, std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  std::string line{'#', kind};
  if (!text.empty()) line.append(" ").append(text);
  std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\r' || c == '\0'; }, ' ');
  return line;
}

void Reading::add_hash_comment(std::string_view line) {
  if (read_rule_comment(line)) return;
  line.remove_prefix(1);
  const char kind = line.empty() ? ' ' : line[0];
  const bool lettered = line.size() == 1 || (line.size() > 1 && is_blank(line[1]));
  // "#Ctext" is a comment with no space; "#Comment" and "#Name" are words.
  const bool tagged =
      lettered ? made_of({&kind, 1}, "NOCcD") : kind == 'C' && (line[1] < 'a' || line[1] > 'z');
  if (tagged) line.remove_prefix(1);
  if (!line.empty() && is_blank(line[0])) line.remove_prefix(1);
  add_comment(line, tagged && (kind == 'N' || kind == 'O') ? kind : 'C');
}

void Reading::add_comment(std::string_view text, char kind) {
  comment_bytes_ += text.size() + sizeof(std::string);
  if (comment_bytes_ <= kMostCommentBytes) {
    parsed.comments.push_back(comment_line(kind, text));
  } else if (comment_bytes_ - text.size() - sizeof(std::string) <= kMostCommentBytes) {
    note("comments beyond the first " + size_text(kMostCommentBytes) + " are dropped");
  }
}

void Reading::add_stray_text(std::string_view text) {
  add_comment(text);
  note("the text above the pattern is taken as a comment");
}

void Reading::note(const std::string& text) {
  constexpr std::size_t kMostNotes = 20;
  std::vector<std::string>& notes = parsed.notes;
  if (notes.size() < kMostNotes && std::ranges::find(notes, text) == notes.end()) notes.push_back(text);
}

BigInt read_integer(std::string_view text, std::string_view what) {
  if (text.size() > kMostDigits) {
    throw InputError(std::string(what) + " has more than " + std::to_string(kMostDigits) + " digits");
  }
  if (const auto value = BigInt::from_decimal(text)) return *value;
  throw InputError(std::string(what) + " should be a whole number, not " + in_quotes(text));
}

BigInt read_generation(std::string_view text) {
  std::string digits(trimmed(text));
  std::erase(digits, ',');
  BigInt generation = read_integer(digits, "the generation");
  if (generation.is_negative()) throw InputError("the generation is negative");
  return generation;
}

std::string_view unpasted(std::string_view line, std::string& storage) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kInvisible{
      {{"\xc2\xa0", " "}, {"\xe2\x80\x8b", ""}, {"\xef\xbb\xbf", ""}}};
  const auto is_invisible = [&](const auto& entry) { return line.starts_with(entry.first); };
  if (line.find('\xc2') != std::string_view::npos || line.find('\xe2') != std::string_view::npos ||
      line.find('\xef') != std::string_view::npos) {
    for (storage.clear(); !line.empty();) {
      const auto found = std::ranges::find_if(kInvisible, is_invisible);
      storage += found != kInvisible.end() ? found->second : line.substr(0, 1);
      line.remove_prefix(found != kInvisible.end() ? found->first.size() : 1);
    }
    line = storage;
  }
  while (!line.empty() && (is_blank(line[0]) || line[0] == '>')) line.remove_prefix(1);
  if (line.ends_with('\x1a')) line.remove_suffix(1);  // the end-of-file mark of DOS
  if (!line.starts_with('#') && line.find('[') != std::string_view::npos) {
    const std::string start = lower_case(line.substr(0, 1000));
    for (const std::string_view tag : {"[code]", "[rle]"}) {
      if (const std::size_t at = start.find(tag); at != std::string::npos)
        return trimmed(line.substr(at + tag.size()));
    }
  }
  return trimmed(line);
}

bool closes_paste(std::string_view text) { return text.starts_with("[/") || text.starts_with("```"); }

}  // namespace hashlife
