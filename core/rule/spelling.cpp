#include "rule/spelling.hpp"

#include "base/text.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

constexpr std::string_view kBase64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// The bits of a 3x3 block that make up an index into a MAP of this length, most significant first. Golly has
// one hexagonal order for two states and another for more.
std::vector<unsigned> map_index_bits(std::size_t length, bool many_states) {
  if (length == 86) return {8, 7, 6, 5, 4, 3, 2, 1, 0};
  if (length == 22 && many_states) return {8, 7, 5, 4, 3, 1, 0};
  if (length == 22) return {1, 0, 5, 4, 3, 8, 7};
  if (length == 6) return {7, 5, 4, 3, 1};
  throw InputError("MAP must be followed by 86, 22 or 6 base64 characters, not " + std::to_string(length));
}

NamedTable parse_map(std::string code, bool many_states) {
  if (code.ends_with("==")) code.resize(code.size() - 2);
  const std::vector<unsigned> index_bits = map_index_bits(code.size(), many_states);
  if (!made_of(code, kBase64)) throw InputError("MAP takes only the base64 characters A-Z a-z 0-9 + /");
  code.back() = kBase64[kBase64.find(code.back()) & 0b110000U];  // its last four bits are spare
  NamedTable rule{"MAP" + code, {}, 0};
  for (const unsigned bit : index_bits) rule.neighbours |= (1U << bit) & ~Rule::kCentre;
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

bool looks_like_birth_survival(std::string_view lower) {
  if (lower.empty()) return false;
  const std::string_view rest = lower.substr(lower[0] == 'b' || lower[0] == 's' ? 1 : 0);
  return rest.empty() || is_digit(rest[0]) || rest[0] == '/' ||
         (rest[0] == 's' && made_of(rest, "s012345678"));
}

std::string map_of_length(const Rule::Table& table, std::size_t length) {
  const std::vector<unsigned> index_bits = map_index_bits(length, true);
  std::vector<unsigned> digits(length);
  for (unsigned index = 0; index < 1U << index_bits.size(); ++index) {
    unsigned block = 0;
    for (std::size_t i = 0; i < index_bits.size(); ++i)
      block |= ((index >> (index_bits.size() - 1 - i)) & 1U) << index_bits[i];
    digits[index / 6] |= (table[block] ? 1U : 0U) << (5 - index % 6);
  }
  std::string name = "MAP";
  for (const unsigned digit : digits) name += kBase64[digit];
  return name;
}

}  // namespace

std::optional<NamedTable> parse_table(const std::string& text, bool many_states) {
  const std::string lower = lower_case(text);
  if (lower == "life") return parse_birth_survival("b3/s23");
  if (lower.starts_with("map")) return parse_map(text.substr(3), many_states);
  if (!many_states && lower.starts_with('w') && all_digits(lower.substr(1)))
    return parse_wolfram(lower.substr(1));
  if (looks_like_birth_survival(lower)) return parse_birth_survival(lower);
  return std::nullopt;
}

std::optional<NamedTable> parse_table_before(const std::string& text, std::string_view suffix) {
  if (text.size() <= suffix.size() || !lower_case(text).ends_with(lower_case(suffix))) return std::nullopt;
  std::optional<NamedTable> rule = parse_table(text.substr(0, text.size() - suffix.size()), true);
  if (rule && rule->table[0] && !rule->table[511])
    throw InputError("with B0, " + std::string(suffix) +
                     " rules must keep a cell alive when all its neighbours are");
  return rule;
}

std::string map_name(const Rule::Table& table) { return map_of_length(table, 86); }

std::string hexagonal_map_name(const Rule::Table& table) { return map_of_length(table, 22); }

std::string_view unsupported_family(std::string_view text) {
  const std::string lower = lower_case(text);
  const auto has = [&](char c) { return lower.find(c) != std::string::npos; };
  const std::size_t last_l = lower.rfind('l');
  if (has('|')) return "it alternates between two rules";
  if (lower.starts_with("3d") && has('/')) return "it is three-dimensional";
  if (lower.starts_with("2pca")) return "it is a partitioned automaton (PCA)";
  if (lower.starts_with('m') && (has(',') || has(';'))) return "it is a Margolus rule, on blocks of cells";
  if (has(',') && made_of(lower, "0123456789,") && std::ranges::count(lower, ',') > 4)
    return "it is one of MCell's rule tables";
  if (!looks_like_birth_survival(lower) || !has('/')) return "";
  if (lower.ends_with("ht"))
    return "it is LifeViewer's notation for a tripod; write it like R1,C2,S1-2,B2,N3";
  if (last_l != std::string::npos && last_l + 2 >= lower.size() &&
      made_of(lower.substr(0, last_l), "0123456789xyzbsc/"))
    return "it is LifeViewer's notation for a triangular grid; write it like R1,C2,S3-4,B4-6,NL";
  return "";
}

}  // namespace hashlife
