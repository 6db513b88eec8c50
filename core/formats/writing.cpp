#include "formats/writing.hpp"

#include "hashlife/error.hpp"
#include "rule/families/rule_file.hpp"
#include "tree/measure.hpp"
#include "tree/runs.hpp"

namespace hashlife {
namespace {

constexpr std::int64_t kMostWrittenCells = 1'000'000'000;
// Golly reads what lies beyond 20,000 bytes, or after a byte 0xFF, as a new line.
constexpr std::size_t kLongestComment = 19000;

}  // namespace

void Writing::write_comments(const std::function<std::string(char)>& prefix,
                             const std::vector<std::string>& comments) {
  for (const std::string& comment : comments) {
    std::string_view text = comment_text(comment);
    do {
      std::string line = prefix(comment[1]);
      for (; !text.empty() && line.size() < kLongestComment; text.remove_prefix(1)) {
        line += text[0] == '\xff' ? std::string_view("\xc3\xbf") : text.substr(0, 1);
      }
      if (line.ends_with(' ')) line.pop_back();
      *this << line << "\n";
    } while (!text.empty());
  }
}

void Writing::check_population() const {
  const BigInt cells = population(Outline(store, document.root), Coding::of(document.rule));
  if (cells <= kMostWrittenCells) return;
  throw InputError("the pattern has " + with_commas(cells) +
                   " live cells, and this format is written for at most " + with_commas(kMostWrittenCells) +
                   "; write Macrocell (.mc) instead");
}

std::string_view Writing::definition_to_carry() const {
  const RuleFile* const file = RuleFile::of(document.rule);
  if (file == nullptr || file->is_in_golly) return {};
  return file->text;
}

void Writing::cannot_hold(bool has, const std::string& what) {
  if (has) notes.push_back("this format cannot hold " + what);
}

void check_area(const Rect& area) {
  if (area.width * area.height <= kMostWrittenCells) return;
  throw InputError("the pattern is " + with_commas(area.width) + " by " + with_commas(area.height) +
                   " cells, and this format is written for at most " + with_commas(kMostWrittenCells) +
                   " in all; write RLE (.rle) or Macrocell (.mc) instead");
}

void write_rows(Writing& out, const Rect& area, const RowText& text) {
  const std::int64_t width = area.width.int64();
  std::int64_t written = 0;
  const auto fill_to = [&](std::int64_t end, std::string_view cell) {
    for (; written < end; ++written) {
      const std::int64_t column = written % width;
      if (column == 0 && written > 0) out << text.between_rows;
      out << (column == 0 ? text.row_start : text.separator) << cell;
      if (column == width - 1) out << text.row_end;
    }
  };
  for_each_run(out.store, out.document.root, [&](const BigInt& x, const BigInt& y, std::uint64_t length) {
    const std::int64_t start = (y - area.y).int64() * width + (x - area.x).int64();
    fill_to(start, text.dead);
    fill_to(start + static_cast<std::int64_t>(length), text.alive);
  });
  fill_to(width * area.height.int64(), text.dead);
}

}  // namespace hashlife
