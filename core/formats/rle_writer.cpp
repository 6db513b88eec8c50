#include "formats/formats.hpp"
#include "tree/measure.hpp"
#include "tree/runs.hpp"

namespace hashlife {

void write_rle(Writing& out) {
  constexpr std::size_t kLineWidth = 70;
  out.check_population();
  const Document& document = out.document;
  const Rect box = bounds(out.store, document.root).value_or(Rect{});
  out << "#CXRLE Pos=" << box.x << "," << box.y;
  if (!document.generation.is_zero()) out << " Gen=" << document.generation;
  out << "\n";
  if (level_covering(box) > 32)
    out.notes.emplace_back("Golly misplaces RLE beyond 32-bit coordinates; Macrocell has no such limit");
  out.write_comments(hash_prefix);
  out << "x = " << box.width << ", y = " << box.height << ", rule = " << document.rule.name() << "\n";

  std::size_t column = 0;
  const auto put = [&](const BigInt& count, char letter) {
    if (count.is_zero()) return;
    std::string token = count == 1 ? std::string() : count.to_string();
    token += letter;
    if (column > 0 && column + token.size() > kLineWidth) {
      out << "\n";
      column = 0;
    }
    out << token;
    column += token.size();
  };
  Point at = box.corner();
  for_each_run(out.store, document.root, [&](const BigInt& x, const BigInt& y, std::uint64_t length) {
    if (y != at.y) {
      put(y - at.y, '$');
      at = {box.x, y};
    }
    put(x - at.x, 'b');
    put(length, 'o');
    at.x = x + length;
  });
  put(1, '!');
  out << "\n";
}

}  // namespace hashlife
