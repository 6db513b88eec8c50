#pragma once

#include "hashlife/pattern.hpp"

namespace hashlife {

/// One pattern of a search, and what became of it. Of a soup only the number and the lifespan are kept.
struct Finding {
  std::uint64_t number = 0;               ///< orders the patterns; in a list it is the position
  std::string name;                       ///< a list's name for it; empty if that is just `rle`
  std::string rle;                        ///< on one line, with no header
  std::optional<std::uint64_t> lifespan;  ///< as `settle` gives it; none if it does not settle
  std::string objects;                    ///< `xs4_33:8 xq4_153:6`, the commonest first
  std::optional<std::pair<std::int64_t, std::int64_t>> move;  ///< of the target, if it is there at the end
  std::string fingerprints;                                   ///< of its generations, in an index

  const std::string& id() const { return name.empty() ? rle : name; }
  /// `objects`, taken apart. They have names if they behave as in Life.
  std::vector<CensusEntry> census(const Rule& rule) const;
  /// The same for people: `8 block, 6 glider`, or `nothing`.
  std::string products(const Rule& rule) const;
  /// A few short lines, to go below its picture.
  std::string caption(const Rule& rule) const;

  friend bool operator==(const Finding&, const Finding&) = default;
};

/// How often something came, and from which patterns first.
struct Tally {
  std::uint64_t count = 0;
  std::map<std::uint64_t, std::string> samples;  ///< their ids, by number; soups have none

  void add(std::uint64_t times, std::uint64_t number, const std::string& id, std::size_t most_samples);
  void add(Tally other, std::size_t most_samples);
  std::vector<std::uint64_t> numbers() const;
  std::vector<std::string> ids() const;

  friend bool operator==(const Tally&, const Tally&) = default;
};

struct LongLived {
  std::uint64_t number = 0;
  std::uint64_t lifespan = 0;  ///< as `settle` gives it
  std::string id;

  static const Fields<LongLived>& fields();
};

/// What every search that settles patterns adds up. It depends on which units of work are done, and not on
/// threads, on how the work was split, or on the order of merging.
struct Totals {
  static constexpr std::size_t kSamples = 10;

  Ranges done;
  std::map<std::string, Tally> objects;  ///< by apgcode, with `kSamples` each
  std::vector<Finding> longest_lived;    ///< `kSamples` of them, the longest first, and then by number

  /// The commonest first, and then by apgcode. They have names if they behave as in Life.
  std::vector<CensusEntry> census(const Rule& rule) const;
  /// `of(tally)` for each object, in the same order.
  template <class Of>
  auto by_object(const Of& of) const {
    Named<std::invoke_result_t<Of, Tally>> all;
    for (const CensusEntry& entry : census({}))
      all.emplace_back(entry.apgcode, std::invoke(of, objects.at(entry.apgcode)));
    return all;
  }
  BigInt object_count() const;
  /// No shorter lifespan can be among the longest.
  std::uint64_t lifespan_to_match() const;

  void add_long_lived(Finding finding);
  /// Throws `InputError`, and changes nothing, if the two share a unit, which is called `what`.
  void add(Totals other, const std::string& what);

  friend bool operator==(const Totals&, const Totals&) = default;
};

}  // namespace hashlife
