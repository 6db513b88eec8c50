#include "formats/formats.hpp"

#include "tree/runs.hpp"

namespace hashlife {

namespace {

std::string state_letters(unsigned state, unsigned states) {
  if (states == 2) return state == 0 ? "b" : "o";
  if (state == 0) return ".";
  const auto last = static_cast<char>('A' + (state - 1) % 24);
  return state <= 24 ? std::string{last} : std::string{static_cast<char>('p' + (state - 25) / 24), last};
}

}  // namespace

void write_rle(Writing& out) {
  constexpr std::size_t kLineWidth = 70;
  out.check_population();
  const Document& document = out.document;
  const Coding coding = Coding::of(document.rule);
  const unsigned states = document.rule.states();
  const Rect box = coding.bounds(out.store, document.root).value_or(Rect{});
  out << "#CXRLE Pos=" << box.x << "," << box.y;
  if (!document.generation.is_zero()) out << " Gen=" << document.generation;
  out << "\n";
  if (level_covering(box) > 32)
    out.notes.emplace_back("Golly misplaces RLE beyond 32-bit coordinates; Macrocell has no such limit");
  out.write_comments(hash_prefix);
  out << "x = " << box.width << ", y = " << box.height << ", rule = " << document.rule.name() << "\n";

  std::size_t column = 0;
  const auto put = [&](const BigInt& count, std::string_view letters) {
    if (count.is_zero()) return;
    std::string token = count == 1 ? std::string() : count.to_string();
    token += letters;
    if (column > 0 && column + token.size() > kLineWidth) {
      out << "\n";
      column = 0;
    }
    out << token;
    column += token.size();
  };
  Point at = box.corner();
  for_each_run(out.store, document.root, coding,
               [&](const BigInt& x, const BigInt& y, std::uint64_t length, unsigned state) {
                 if (y != at.y) {
                   put(y - at.y, "$");
                   at = {box.x, y};
                 }
                 put(x - at.x, state_letters(0, states));
                 put(length, state_letters(state, states));
                 at.x = x + length;
               });
  put(1, "!");
  out << "\n";
  if (const std::string_view text = out.definition_to_carry(); !text.empty())
    out << "\n" << text << (text.ends_with('\n') ? "" : "\n");
}

}  // namespace hashlife
