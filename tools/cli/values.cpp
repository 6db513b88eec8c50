#include "cli/values.hpp"
#include <cmath>
#include <sstream>

#include <boost/algorithm/string.hpp>

namespace hashlife::cli {
namespace {

std::vector<BigInt> integers(const std::string& text, const std::string& form) {
  const std::vector<std::string> parts = parts_of(text);
  if (parts.size() != parts_of(form).size()) throw InputError("expected " + form + ", not '" + text + "'");
  std::vector<BigInt> values;
  std::ranges::transform(parts, std::back_inserter(values), parse_integer);
  return values;
}

}  // namespace

std::vector<std::string> parts_of(std::string_view text, std::string_view separators) {
  std::vector<std::string> parts;
  return boost::split(parts, text, boost::is_any_of(separators));
}

double parse_seconds(const std::string& text) {
  double value = 0;
  std::istringstream digits(text);  // libc++ has no `from_chars` for this
  if (!(digits >> std::noskipws >> value) || !digits.eof() || !std::isfinite(value) || value < 0)
    throw InputError("'" + text + "' is not a number of seconds, like 90 or 0.5");
  return value;
}

Point parse_point(const std::string& text) {
  const std::vector<BigInt> parts = integers(text, "X,Y");
  return {parts[0], parts[1]};
}

Rect parse_window(const std::string& text) {
  const std::vector<BigInt> parts = integers(text, "X,Y,WIDTH,HEIGHT");
  Rect window{parts[0], parts[1], parts[2], parts[3]};
  if (window.empty()) throw InputError("the width and the height must be 1 or more");
  return window;
}

Parser<unsigned> one_of(std::vector<std::string> choices) {
  return [choices = std::move(choices)](const std::string& text) {
    const auto found = std::ranges::find(choices, text);
    if (found == choices.end())
      throw InputError("'" + text + "' is not one of " + boost::join(choices, ", "));
    return static_cast<unsigned>(found - choices.begin());
  };
}

}  // namespace hashlife::cli
