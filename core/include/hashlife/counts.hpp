#pragma once

#include <map>
#include <vector>

#include "hashlife/big_int.hpp"

namespace hashlife {

/// The description of a result: see record.hpp.
template <class Result>
class Fields;

/// Things by name, in an order of their own.
template <class T>
using Named = std::vector<std::pair<std::string, T>>;

struct CensusEntry {
  std::string apgcode;
  std::string name;  ///< the common one, if it has one
  BigInt count;
};

/// `xs4_33:8 xq4_153:6`, and the way back. The entries that are read have no names.
std::string census_text(const std::vector<CensusEntry>& census);
std::vector<CensusEntry> parse_census(std::string_view text);
/// For people: `8 block, glider`, or `nothing`.
std::string census_in_words(const std::vector<CensusEntry>& census);
/// Of those that have one, by apgcode.
Named<std::string> names_in(const std::vector<CensusEntry>& census);

/// The numbers from `start` to `start + count - 1`.
struct Range {
  std::uint64_t start = 0;
  std::uint64_t count = 0;

  std::uint64_t end() const { return start + count; }
  friend bool operator==(const Range&, const Range&) = default;
};

/// A set of numbers below 2^63.
class Ranges {
 public:
  static constexpr std::uint64_t kLimit = std::uint64_t{1} << 63;

  Ranges() = default;
  explicit Ranges(Range range) { add(range); }

  /// Throws `InputError` if it passes the limit.
  void add(Range range);
  void add(const Ranges& others);
  Ranges without(const Ranges& others) const;
  Ranges shared_with(const Ranges& others) const { return without(without(others)); }

  bool empty() const { return ends_.empty(); }
  /// There must be one.
  std::uint64_t first() const { return ends_.begin()->first; }
  void drop_first();
  bool contains(std::uint64_t number) const;
  std::uint64_t size() const;
  /// In order, with gaps between them.
  std::vector<Range> list() const;
  /// The first few numbers.
  std::vector<std::uint64_t> numbers(std::size_t most = SIZE_MAX) const;

  friend bool operator==(const Ranges&, const Ranges&) = default;

 private:
  std::map<std::uint64_t, std::uint64_t> ends_;  // by their starts
};

}  // namespace hashlife
