// What a result's `fields()` is written with.
#pragma once

#include "hashlife/record.hpp"

/// The value of a field, as an expression in the result, `it`.
#define GET(...) []([[maybe_unused]] const auto& it) { return __VA_ARGS__; }

/// Defines `Result::fields()`, from its heading and its lines.
#define DESCRIBE(Result, ...)                     \
  const Fields<Result>& Result::fields() {        \
    static const Fields<Result> all(__VA_ARGS__); \
    return all;                                   \
  }

namespace hashlife {

constexpr unsigned kDetail = Description::Field::kDetail;
constexpr unsigned kIfAny = Description::Field::kIfAny;

template <class T>
std::optional<T> only_if(bool applies, const T& value) {
  return applies ? std::optional(value) : std::nullopt;
}
inline std::optional<std::string> if_any(const std::string& text) { return only_if(!text.empty(), text); }

template <class Things, class Convert>
auto each(const Things& things, const Convert& convert) {
  std::vector<std::decay_t<std::invoke_result_t<Convert, decltype(*things.begin())>>> all;
  all.reserve(things.size());
  for (const auto& thing : things) all.push_back(std::invoke(convert, thing));
  return all;
}

}  // namespace hashlife
