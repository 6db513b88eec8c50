#include "formats/wechsler.hpp"

#include <map>
#include <span>

#include "base/budget.hpp"
#include "base/text.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int kStripHeight = 5;
constexpr std::size_t kLongestWechsler = 1'000'000;

void append_gap(std::string& code, std::size_t gap) {
  for (; gap >= 40; gap -= 39) code += "yz";
  if (gap >= 4) code += {'y', kDigits[gap - 4]};
  if (gap > 0 && gap < 4) code += "0wx"[gap - 1];
}

}  // namespace

std::string wechsler_code(const Spots& cells) {
  std::size_t width = 0;
  std::size_t strips = 0;
  for (const Spot cell : cells) {
    width = std::max<std::size_t>(width, x_of(cell) + 1);
    strips = std::max<std::size_t>(strips, y_of(cell) / kStripHeight + 1);
  }
  std::vector<std::uint8_t> columns(within_size(std::uint64_t{width} * strips));
  for (const Spot cell : cells)
    columns[y_of(cell) / kStripHeight * width + x_of(cell)] |= 1U << (y_of(cell) % kStripHeight);
  std::string code;
  for (std::size_t strip = 0; strip < strips; ++strip) {
    if (strip > 0) code += 'z';
    std::size_t gap = 0;
    for (const std::uint8_t column : std::span(columns).subspan(strip * width, width)) {
      if (column == 0) {
        ++gap;
      } else {
        append_gap(code, std::exchange(gap, 0));
        code += kDigits[column];
      }
    }
  }
  return code.empty() ? "0" : code;
}

std::string layered_code(const Spots& cells, unsigned states) {
  if (states == 2) return wechsler_code(cells);
  std::vector<Spots> layers(1);
  for (const Spot cell : cells) {
    const unsigned value = state_of(cell) == 1 ? 1 : 4 * (states - state_of(cell)) - 2;
    for (std::size_t bit = 0; value >> bit != 0; ++bit) {
      if (bit == layers.size()) layers.emplace_back();
      if ((value >> bit) % 2 == 1) layers[bit].push_back(cell);
    }
  }
  std::string code;
  for (const Spots& layer : layers) code += (code.empty() ? "" : "_") + wechsler_code(layer);
  return code;
}

Spots layered_cells(std::string_view code, unsigned states) {
  constexpr std::size_t kMostLayers = 10;
  const std::vector<std::string_view> layers = split(code, '_');
  if (layers.size() > kMostLayers) throw InputError("the apgcode has more parts than any rule has use for");
  std::map<Spot, unsigned> values;
  for (std::size_t bit = 0; bit < layers.size(); ++bit) {
    for (const Spot cell : wechsler_cells(layers[bit])) values[place_of(cell)] |= 1U << bit;
  }
  Spots cells;
  for (const auto& [place, value] : values) {
    if (value != 1 && (value % 4 != 2 || value / 4 + 3 > states)) {
      throw InputError("the apgcode is not that of an object in a Generations rule with " +
                       std::to_string(states) + " states");
    }
    cells.push_back(place + (value == 1 ? 1 : states - 1 - value / 4));
  }
  return cells;
}

Spots wechsler_cells(std::string_view code) {
  if (code.size() > kLongestWechsler)
    throw InputError("the apgcode is longer than " + with_commas(kLongestWechsler) + " characters");
  if (code.empty() || !made_of(code, kDigits)) {
    throw InputError("the body of an apgcode holds only 0-9 and a-z, unlike " + in_quotes(code));
  }
  Spots cells;
  std::int64_t x = 0;
  std::int64_t y = 0;
  for (std::size_t i = 0; i < code.size(); ++i) {
    const auto digit = static_cast<int>(kDigits.find(code[i]));
    if (code[i] == 'z') {
      x = 0;
      y += kStripHeight;
    } else if (code[i] == 'y') {
      if (++i == code.size()) throw InputError("the apgcode is cut short: it ends on 'y'");
      x += 4 + static_cast<int>(kDigits.find(code[i]));
    } else if (code[i] >= 'w') {
      x += code[i] == 'w' ? 2 : 3;
    } else {
      for (int bit = 0; bit < kStripHeight; ++bit) {
        if (((digit >> bit) & 1) != 0) cells.push_back(spot_at(x, y + bit, 1));
      }
      ++x;
    }
  }
  std::ranges::sort(cells);
  return cells;
}

}  // namespace hashlife
