#include "hashlife/rule.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "rule/birth_survival.hpp"

namespace hashlife {
namespace {

constexpr std::string_view kBase64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// Names in common use, and the rules that they stand for.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kNames{{
    {"life", "b3/s23"},
    {"conway", "b3/s23"},
    {"conway'slife", "b3/s23"},
    {"highlife", "b36/s23"},
    {"seeds", "b2/s"},
    {"day&night", "b3678/s34678"},
    {"daynight", "b3678/s34678"},
    {"lifewithoutdeath", "b3/s012345678"},
    {"tlife", "b3/s2-i34q"},
}};

// The bits of a 3x3 block that make up an index into a MAP of this length, most significant first.
std::vector<unsigned> map_index_bits(std::size_t length) {
  if (length == 86) return {8, 7, 6, 5, 4, 3, 2, 1, 0};
  if (length == 22) return {1, 0, 5, 4, 3, 8, 7};  // the order of Golly's two-state algorithms
  if (length == 6) return {7, 5, 4, 3, 1};
  throw InputError("MAP must be followed by 86, 22 or 6 base64 characters, not " + std::to_string(length));
}

NamedTable parse_map(std::string code) {
  if (code.ends_with("==")) code.resize(code.size() - 2);
  const std::vector<unsigned> index_bits = map_index_bits(code.size());
  if (!made_of(code, kBase64)) throw InputError("MAP takes only the base64 characters A-Z a-z 0-9 + /");
  code.back() = kBase64[kBase64.find(code.back()) & 0b110000U];  // its last four bits are spare
  NamedTable rule{"MAP" + code, {}};
  for (unsigned block = 0; block < 512; ++block) {
    unsigned index = 0;
    for (const unsigned bit : index_bits) index = index * 2 + ((block >> bit) & 1U);
    rule.table[block] = ((kBase64.find(code[index / 6]) >> (5 - index % 6)) & 1U) != 0;
  }
  return rule;
}

NamedTable parse_wolfram(std::string_view digits) {
  const BigInt number = BigInt::from_decimal(digits.substr(0, 20)).value_or(0);
  if (number > 254 || number.is_odd()) throw InputError("W takes an even number from 0 to 254");
  NamedTable rule{"W" + number.to_string(), {}};
  for (unsigned block = 0; block < 512; ++block) {
    rule.table[block] = (block & Rule::kCentre) != 0 || number.bit(block >> 6);
  }
  return rule;
}

// Says which family a rule belongs to, if it is one that this program cannot run.
std::string_view unsupported_family(std::string_view lower) {
  if (lower.ends_with("history") || lower.ends_with("super") || lower.ends_with("investigator")) {
    return "History, Super and Investigator rules have many states";
  }
  if (lower.size() > 1 && lower[0] == 'r' && is_digit(lower[1]) &&
      lower.find(',') != std::string_view::npos) {
    return "Larger than Life rules reach beyond the nearest neighbours";
  }
  if (std::ranges::count(lower, '/') == 2 && !lower.ends_with('/'))
    return "Generations rules have many states";
  return "";
}

bool looks_like_birth_survival(std::string_view lower) {
  if (lower.empty()) return false;
  const std::string_view rest = lower.substr(lower[0] == 'b' || lower[0] == 's' ? 1 : 0);
  return rest.empty() || is_digit(rest[0]) || rest[0] == '/' ||
         (rest[0] == 's' && made_of(rest, "s012345678"));
}

NamedTable parse_table(std::string text) {
  std::erase_if(text, is_blank);
  std::string lower = lower_case(text);
  const std::string quoted = in_quotes(text);
  const bool is_map = lower.starts_with("map");
  if (!is_map && std::ranges::count(lower, '/') == 2 && lower.ends_with("/2")) {
    lower.resize(lower.size() - 2);  // a Generations rule with two states is an ordinary one
  }
  for (const auto& [name, meaning] : kNames) {
    if (lower == name) lower = meaning;
  }
  if (const auto family = unsupported_family(lower); !is_map && !family.empty()) {
    throw InputError("the rule " + quoted + " is not supported: " + std::string(family));
  }
  try {
    if (is_map) return parse_map(text.substr(3));
    if (lower.starts_with('w') && all_digits(lower.substr(1))) return parse_wolfram(lower.substr(1));
    if (looks_like_birth_survival(lower)) return parse_birth_survival(lower);
  } catch (const InputError& cause) {
    throw InputError("bad rule " + quoted + ": " + cause.what());
  }
  throw InputError("unknown rule " + quoted +
                   ": two-state rules are written like B3/S23, and rule tables are not supported");
}

const NamedTable& life() {
  static const NamedTable rule = parse_birth_survival("b3/s23");
  return rule;
}

}  // namespace

Rule::Rule() : Rule(life().name, life().table) {}

Rule Rule::parse(std::string_view text) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  auto [name, table] = parse_table(std::string(text.substr(0, colon)));
  return Rule(std::move(name), table).on(Grid::parse(text.substr(colon)));
}

std::vector<Orientation> Rule::symmetries() const {
  std::vector<Orientation> found;
  for (const Orientation orientation : Orientation::all()) {
    std::array<unsigned, 9> images{};
    for (int bit = 0; bit < 9; ++bit) {
      const Point image = orientation({bit % 3 - 1, bit / 3 - 1});
      images[bit] = 1U << (4 + image.x.int64() + 3 * image.y.int64());
    }
    Table turned;
    for (unsigned block = 0; block < 512; ++block) {
      unsigned image = 0;
      for (unsigned bit = 0; bit < 9; ++bit) image |= ((block >> bit) & 1U) * images[bit];
      turned[image] = table_[block];
    }
    if (turned == table_) found.push_back(orientation);
  }
  return found;
}

Rule Rule::on(Grid grid) const {
  Rule rule = *this;
  rule.grid_ = std::move(grid);
  return rule;
}

}  // namespace hashlife
