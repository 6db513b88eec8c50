#include "base/text.hpp"
#include "formats/formats.hpp"
#include "formats/wechsler.hpp"
#include "hashlife/error.hpp"
#include "tree/states.hpp"

namespace hashlife {
namespace {

bool has_cells(std::string_view code) {
  const std::size_t body = code.find('_');
  return body != std::string_view::npos && body > 2 && code[0] == 'x' && made_of(code.substr(1, 1), "spq") &&
         all_digits(code.substr(2, body - 2));
}

bool is_label(std::string_view code) {
  return code.starts_with("ov_") || code.starts_with("zz_") ||
         (code.starts_with("yl") && code.size() > 2 && is_digit(code[2]));
}

Spots cells_of_body(std::string_view body, Reading& in) {
  if (body.find('_') == std::string_view::npos) return wechsler_cells(body);
  const std::optional<Rule>& rule = in.given_rule();
  if (!rule || rule->family() != Rule::Family::kGenerations)
    throw InputError("an apgcode with many states can be read only if its Generations rule is given");
  in.coding = Coding::for_states(rule->states());
  return layered_cells(body, rule->states());
}

}  // namespace

bool is_apgcode(Head head) {
  const auto line =
      std::ranges::find_if(head, [](const std::string& text) { return !text.starts_with('#'); });
  return line != head.end() && (has_cells(*line) || is_label(*line));
}

void read_apgcode(Reading& in) {
  in.parsed.format = Format::kApgcode;
  std::vector<Cell> all;
  bool found = false;
  std::string storage;
  while (const auto raw = in.lines.next()) {
    const std::string_view code = unpasted(*raw, storage);
    if (code.starts_with('#')) in.add_hash_comment(code);
    if (code.empty() || code.starts_with('#')) continue;
    if (std::exchange(found, true))
      throw InputError("there is more after the apgcode; give one pattern at a time");
    if (!has_cells(code))
      throw InputError("the apgcode " + in_quotes(code) + " is only a label: it holds no cells");
    const std::size_t body = code.find('_');
    const Spots cells = cells_of_body(code.substr(body + 1), in);
    if (code[1] == 's' && read_integer(code.substr(2, body - 2), "the population") != cells.size()) {
      throw InputError("the apgcode " + in_quotes(code) + " is damaged or cut short: it has " +
                       std::to_string(cells.size()) + " cells");
    }
    for (const Spot cell : cells)
      all.push_back({point_of(cell), static_cast<std::uint8_t>(in.seen(state_of(cell)))});
  }
  in.parsed.root = tree_of_cells(in.store, std::move(all), in.coding);
}

}  // namespace hashlife
