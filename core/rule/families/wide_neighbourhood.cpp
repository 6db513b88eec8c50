#include <numeric>

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "rule/families/larger_than_life.hpp"

namespace hashlife {
namespace {

constexpr std::string_view kShapeNames = "MNC2BD+X*#HA3GL";
constexpr std::string_view kWeightDigits = "0123456789ABCDEF";

bool is_in_shape(char shape, int x, int y, int range) {
  const int across = std::abs(x);
  const int down = std::abs(y);
  switch (shape) {
    case 'N': return across + down <= range;
    case 'C': return x * x + y * y <= range * range + range;
    case '2': return x * x + y * y <= range * range;
    case 'B': return (across + down) % 2 == 1;
    case 'D': return (across + down) % 2 == 0;
    case '+': return x * y == 0;
    case 'X': return across == down;
    case '*': return x * y == 0 || across == down;
    case '#': return across == 1 || down == 1;
    case 'H': return std::abs(x - y) <= range;
    case 'A': return x * y == 0 || x == y;
    case '3': return (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0);
    case 'L': return down <= range && across <= 2 * range - down + (y < 0 ? 1 : 0);
    default: return true;
  }
}

WideNeighbourhood named_shape(char shape, int range) {
  const int most = shape == 'G' ? 50 : shape == 'L' ? 250 : range;
  if (range > most)
    throw InputError("with N" + std::string(1, shape) + " the range is at most " + std::to_string(most));
  WideNeighbourhood around;
  around.reach = shape == 'L' ? 2 * range : range;
  around.is_hexagonal = shape == 'H' || shape == 'A' || shape == '3';
  around.is_triangular = shape == 'L';
  for (int y = -around.reach; y <= around.reach; ++y) {
    for (int x = -around.reach; x <= around.reach; ++x) {
      const int plain = (x != 0 || y != 0) && is_in_shape(shape, x, y, range) ? 1 : 0;
      around.weights.push_back(shape == 'G' ? (range + 1 - std::abs(x)) * (range + 1 - std::abs(y)) : plain);
    }
  }
  return around;
}

std::vector<int> hex_values(std::string_view digits) {
  if (!made_of(digits, kWeightDigits))
    throw InputError("weights are hexadecimal digits, unlike " + in_quotes(digits));
  std::vector<int> values;
  for (const char digit : digits) values.push_back(static_cast<int>(kWeightDigits.find(digit)));
  return values;
}

std::vector<int> custom_weights(const std::vector<int>& digits, std::size_t places) {
  if (digits.size() != places / 4)
    throw InputError("at this range N@ takes " + std::to_string(places / 4) + " digits, not " +
                     std::to_string(digits.size()));
  std::vector<int> weights;
  for (std::size_t bit = 0; bit + 1 < places; ++bit) {
    if (bit == places / 2) weights.push_back(0);
    weights.push_back((digits[bit / 4] >> (3 - bit % 4)) % 2);
  }
  return weights;
}

// The top bit of each is a minus sign.
std::vector<int> signed_weights(const std::vector<int>& digits, std::size_t places) {
  if (digits.size() != places && digits.size() != 2 * places) {
    throw InputError("at this range NW takes " + std::to_string(places) + " or " +
                     std::to_string(2 * places) + " digits, not " + std::to_string(digits.size()));
  }
  const std::size_t each = digits.size() / places;
  std::vector<int> weights;
  for (std::size_t i = 0; i < digits.size(); i += each) {
    const int size = each == 1 ? digits[i] % 8 : digits[i] % 8 * 16 + digits[i + 1];
    weights.push_back(digits[i] < 8 ? size : -size);
  }
  return weights;
}

WideNeighbourhood listed_shape(std::string_view text, int range, unsigned states) {
  WideNeighbourhood around;
  around.reach = range;
  around.is_hexagonal = text.ends_with('H');
  around.is_triangular = text.ends_with('L');
  if (around.is_hexagonal || around.is_triangular) text.remove_suffix(1);
  const std::size_t side = 2 * range + 1;
  const std::size_t comma = text[0] == 'W' ? std::min(text.find(','), text.size()) : text.size();
  around.weights =
      (text[0] == 'W' ? signed_weights : custom_weights)(hex_values(text.substr(1, comma - 1)), side * side);
  // The H only says how to draw it.
  for (int y = -range; y <= range; ++y) {
    for (int x = -range; x <= range; ++x)
      around.is_hexagonal =
          around.is_hexagonal && (is_in_shape('H', x, y, range) || around.weight(x, y) == 0);
  }
  if (comma == text.size()) return around;
  around.state_weights = hex_values(text.substr(comma + 1));
  if (around.state_weights.size() != states)
    throw InputError("it needs a weight for each of its " + std::to_string(states) + " states, or none");
  return around;
}

}  // namespace

WideNeighbourhood WideNeighbourhood::parse(std::string_view text, int range, unsigned states) {
  const bool is_listed = text.starts_with('@') || text.starts_with('W');
  if (!is_listed && (text.size() != 1 || !made_of(text, kShapeNames)))
    throw InputError("N must be followed by one of " + std::string(kShapeNames) + "@W, not " +
                     in_quotes(text));
  WideNeighbourhood around = is_listed ? listed_shape(text, range, states) : named_shape(text[0], range);
  if (around.state_weights.empty()) around.state_weights = {0, 1};
  around.state_weights.resize(states);
  return around;
}

std::int64_t WideNeighbourhood::total() const {
  std::int64_t sum = 0;
  for (const int weight : weights) sum += std::max(weight, 0);
  return sum * std::ranges::max(state_weights);
}

std::int64_t WideNeighbourhood::empty_count() const {
  return std::accumulate(weights.begin(), weights.end(), std::int64_t{0}) * state_weights[0];
}

}  // namespace hashlife
