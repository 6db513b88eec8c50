#pragma once

#include <string>
#include <string_view>
#include <vector>

// ASCII text helpers that ignore the locale and leave other bytes alone.
namespace hashlife {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// True for one or more digits and nothing else.
bool all_digits(std::string_view text);
/// True if every character of `text` is in `allowed`.
bool made_of(std::string_view text, std::string_view allowed);
std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
/// `prefix` is given in lower case.
bool starts_with_any_case(std::string_view text, std::string_view prefix);
/// Takes the first line off `text` and returns it.
std::string_view take_line(std::string_view& text);
/// Keeps empty fields.
std::vector<std::string_view> split(std::string_view text, char separator);
/// The non-empty fields between any of `separators`.
std::vector<std::string_view> words(std::string_view text, std::string_view separators = " \t");
/// Users' text for a message: in quotes, shortened, with control bytes spelled out.
std::string in_quotes(std::string_view text);

}  // namespace hashlife
