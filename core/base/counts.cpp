#include "hashlife/counts.hpp"
#include <algorithm>

#include "base/text.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

std::string census_text(const std::vector<CensusEntry>& census) {
  std::string text;
  for (const auto& [apgcode, name, count] : census)
    text.append(text.empty() ? "" : " ").append(apgcode).append(":").append(count.to_string());
  return text;
}

std::vector<CensusEntry> parse_census(std::string_view text) {
  std::vector<CensusEntry> census;
  for (const std::string_view entry : words(text)) {
    const std::size_t colon = entry.rfind(':');
    census.push_back({std::string(entry.substr(0, colon)), "", parse_count(entry.substr(colon + 1))});
  }
  return census;
}

std::string census_in_words(const std::vector<CensusEntry>& census) {
  std::string text;
  for (const auto& [apgcode, name, count] : census)
    text += (text.empty() ? "" : ", ") + (count == 1 ? "" : with_commas(count) + " ") +
            (name.empty() ? apgcode : name);
  return text.empty() ? "nothing" : text;
}

Named<std::string> names_in(const std::vector<CensusEntry>& census) {
  Named<std::string> names;
  for (const CensusEntry& entry : census) {
    if (!entry.name.empty()) names.emplace_back(entry.apgcode, entry.name);
  }
  return names;
}

void Ranges::add(Range range) {
  if (range.start >= kLimit || range.count >= kLimit - range.start)
    throw InputError("a range must end below 2^63");
  if (range.count == 0) return;
  auto next = ends_.upper_bound(range.start);
  const bool extends = next != ends_.begin() && std::prev(next)->second >= range.start;
  std::uint64_t& end = extends ? std::prev(next)->second : ends_[range.start];
  for (end = std::max(end, range.end()); next != ends_.end() && next->first <= end; next = ends_.erase(next))
    end = std::max(end, next->second);
}

void Ranges::add(const Ranges& others) {
  for (const Range range : others.list()) add(range);
}

Ranges Ranges::without(const Ranges& others) const {
  Ranges left;
  for (auto [start, end] : ends_) {
    auto other = others.ends_.upper_bound(start);
    if (other != others.ends_.begin()) --other;
    std::uint64_t next = start;
    for (; other != others.ends_.end() && other->first < end; ++other) {
      if (other->first > next) left.ends_[next] = other->first;
      next = std::max(next, other->second);
    }
    if (next < end) left.ends_[next] = end;
  }
  return left;
}

void Ranges::drop_first() {
  auto node = ends_.extract(ends_.begin());
  if (++node.key() < node.mapped()) ends_.insert(std::move(node));
}

bool Ranges::contains(std::uint64_t number) const {
  const auto after = ends_.upper_bound(number);
  return after != ends_.begin() && std::prev(after)->second > number;
}

std::uint64_t Ranges::size() const {
  std::uint64_t count = 0;
  for (const auto& [start, end] : ends_) count += end - start;
  return count;
}

std::vector<Range> Ranges::list() const {
  std::vector<Range> ranges;
  ranges.reserve(ends_.size());
  for (const auto& [start, end] : ends_) ranges.push_back({start, end - start});
  return ranges;
}

std::vector<std::uint64_t> Ranges::numbers(std::size_t most) const {
  std::vector<std::uint64_t> all;
  for (const auto& [start, end] : ends_) {
    for (std::uint64_t number = start; number < end && all.size() < most; ++number) all.push_back(number);
  }
  return all;
}

}  // namespace hashlife
