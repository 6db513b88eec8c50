#include <algorithm>
#include <charconv>
#include <cmath>

#include "cli/command.hpp"
#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

[[noreturn]] void refuse(std::string_view name, const std::string& cause) {
  throw InputError(std::string(name) + ": " + cause);
}

}  // namespace

std::vector<std::string> Arguments::all(std::string_view name) const {
  std::vector<std::string> values;
  for (const auto& [given, value] : given_) {
    if (given == name) values.push_back(value);
  }
  return values;
}

std::string Arguments::text(std::string_view name, const std::string& otherwise) const {
  return has(name) ? all(name).back() : otherwise;
}

std::optional<BigInt> Arguments::count(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  try {
    return parse_count(text(name));
  } catch (const InputError& cause) {
    refuse(name, cause.what());
  }
}

std::optional<unsigned> Arguments::number(std::string_view name, unsigned least, unsigned most) const {
  const std::optional<BigInt> value = count(name);
  if (!value) return std::nullopt;
  if (*value < least || *value > most)
    refuse(name, "must be from " + with_commas(least) + " to " + with_commas(most));
  return static_cast<unsigned>(value->low_bits());
}

std::optional<double> Arguments::seconds(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  const std::string given = text(name);
  double value = 0;
  const auto [end, error] = std::from_chars(given.data(), given.data() + given.size(), value);
  if (error != std::errc() || end != given.data() + given.size() || !std::isfinite(value) || value < 0) {
    refuse(name, "'" + given + "' is not a number of seconds, like 90 or 0.5");
  }
  return value;
}

std::size_t Arguments::choice(std::string_view name, const std::vector<std::string>& choices) const {
  const auto found = std::ranges::find(choices, text(name, choices[0]));
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  std::string list;
  for (const std::string& option : choices) list += (list.empty() ? "" : ", ") + option;
  refuse(name, "'" + text(name) + "' is not one of " + list);
}

std::vector<std::string> parts_of(std::string_view text, std::string_view separators) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (separators.find(c) != std::string_view::npos) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

std::vector<BigInt> integers(std::string_view name, std::string_view text, std::string_view form) {
  const std::vector<std::string> parts = parts_of(text);
  if (parts.size() != parts_of(form).size())
    refuse(name, "expected " + std::string(form) + ", not '" + std::string(text) + "'");
  std::vector<BigInt> values;
  try {
    std::ranges::transform(parts, std::back_inserter(values), parse_integer);
  } catch (const InputError& cause) {
    refuse(name, cause.what());
  }
  return values;
}

}  // namespace hashlife::cli
