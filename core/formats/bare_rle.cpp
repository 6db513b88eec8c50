#include "formats/bare_rle.hpp"

#include "base/text.hpp"

namespace hashlife {

std::string rle_of(const Spots& cells) {
  std::string text;
  const auto add = [&](std::int64_t count, char letter) {
    if (count > 1) text += std::to_string(count);
    if (count > 0) text += letter;
  };
  Spot at = 0;
  for (auto cell = cells.begin(); cell != cells.end();) {
    const Spot start = place_of(*cell);
    add(y_of(start) - y_of(at), '$');
    add(x_of(start) - (y_of(start) == y_of(at) ? x_of(at) : 0), 'b');
    for (at = start; cell != cells.end() && place_of(*cell) == at; ++cell) at += spot_at(1, 0);
    add(x_of(at - start), 'o');
  }
  return text + '!';
}

std::optional<Spots> cells_of_bare_rle(std::string_view text, std::int64_t most_side,
                                       std::size_t most_cells) {
  if (!text.ends_with("o!")) return std::nullopt;
  Spots cells;
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t count = 0;
  for (const char c : text.substr(0, text.size() - 1)) {
    if (is_digit(c)) count = count * 10 + c - '0';
    if (is_digit(c) && count > 0 && count <= most_side) continue;
    if (c != 'b' && c != 'o' && c != '$') return std::nullopt;
    const std::int64_t run = std::max<std::int64_t>(std::exchange(count, 0), 1);
    if (c == 'o' && cells.size() + run > most_cells) return std::nullopt;
    for (std::int64_t i = 0; c == 'o' && i < run; ++i) cells.push_back(spot_at(x + i, y, 1));
    x = c == '$' ? 0 : x + run;
    y += c == '$' ? run : 0;
    if (std::max(x, y) > most_side) return std::nullopt;
  }
  return cells;
}

}  // namespace hashlife
