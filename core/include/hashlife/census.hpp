#pragma once

#include <map>
#include <string_view>

#include "hashlife/rule.hpp"

namespace hashlife {

/// The soups numbered from `start` to `start + count - 1`.
struct SoupRange {
  std::uint64_t start = 0;
  std::uint64_t count = 0;

  std::uint64_t end() const { return start + count; }
  friend bool operator==(const SoupRange&, const SoupRange&) = default;
};

/// All that decides what becomes of each soup. Censuses merge only if their searches are equal.
struct SoupSearch {
  std::string seed;  ///< any text without control characters
  Rule rule;
  std::string symmetry = "C1";  ///< one of `soup_symmetries()` or `soup_shapes()`
  /// A soup with a longer lifespan is listed as unsettled.
  std::uint64_t most_lifespan = 100'000;
  /// So is one that is seen to have more cells. They are counted every eighth generation.
  std::uint64_t most_population = 100'000;

  /// The seed followed by the number, from which `make_soup` makes the soup again.
  std::string id(std::uint64_t number) const { return seed + std::to_string(number); }
  /// Throws `InputError`, with the reason, if this search cannot be run.
  void check() const;

  friend bool operator==(const SoupSearch&, const SoupSearch&) = default;
};

struct CensusObject {
  std::string apgcode;
  std::string name;  ///< the common one, if it has one
  std::uint64_t count = 0;
  std::vector<std::uint64_t> samples;  ///< the lowest numbers of the soups that gave it
};

struct LongLivedSoup {
  std::uint64_t number = 0;
  std::uint64_t lifespan = 0;  ///< as `settle` gives it

  friend bool operator==(const LongLivedSoup&, const LongLivedSoup&) = default;
};

/// What became of a set of soups. It depends on the search and on that set alone: not on threads, on how the
/// set was split, or on the order of merging.
class Census {
 public:
  static constexpr std::size_t kSamples = 10;
  static constexpr std::size_t kLongestLived = 10;

  /// Of no soups yet. Throws like `SoupSearch::check`. A rule from a file is kept as a MAP rule.
  explicit Census(SoupSearch search);

  const SoupSearch& search() const { return search_; }
  /// How many soups it covers, unsettled ones included.
  std::uint64_t soups() const;
  /// Which soups it covers, in order, with gaps between them.
  std::vector<SoupRange> ranges() const;
  /// The parts of `range` that are still to be run: those that it does not cover, those that did not fit in
  /// memory, and those that version 1 left unsettled, which may have rows now.
  std::vector<SoupRange> missing(SoupRange range) const;

  /// The commonest first, and then by apgcode. As on Catagolue there are rows for growth (`yl...`, `zz_...`)
  /// and for notable soups (`methuselah_25k`, `messless_5h`, `megasized_30h`), whose codes hold no cells.
  std::vector<CensusObject> objects() const;
  /// The longest first, and then by number.
  const std::vector<LongLivedSoup>& longest_lived() const { return longest_lived_; }
  /// Every soup that passed a limit of the search. Only those that grow have rows among the objects.
  std::vector<SoupRange> unsettled() const;
  /// Soups that it covers, but of which nothing is known, since they did not fit under the memory cap.
  std::vector<SoupRange> out_of_memory() const;
  /// The soups that were counted for a census of version 1, which had no rows for growth or notable soups.
  std::vector<SoupRange> of_version_1() const;
  /// Throws `InputError`, with the reason, if it is of version 1 and would not agree with soups run today.
  void check_open() const;

  /// Adds the other's soups. Throws `InputError`, and changes nothing, if its search differs, if any soup
  /// is in both and `missing` in neither, or if just one is of version 1 and that fails `check_open`.
  void merge(const Census& other);

  /// Text with a version and a checksum. Equal censuses give the same bytes.
  std::string to_text() const;
  /// Throws `InputError` if the text is no census, is damaged, or is of a later version.
  static Census from_text(std::string_view text);
  /// Replaces the file, atomically and durably.
  void save(const std::filesystem::path& path) const;
  static Census load(const std::filesystem::path& path, const Limits& limits = {});

  friend bool operator==(const Census&, const Census&) = default;

 private:
  friend class CensusWriter;

  struct Tally {
    std::uint64_t count = 0;
    std::vector<std::uint64_t> samples;

    friend bool operator==(const Tally&, const Tally&) = default;
  };
  using Spans = std::map<std::uint64_t, std::uint64_t>;  // the end of each range, by its start

  bool is_version_1() const { return !covered_.empty() && version_1_ == covered_; }
  std::string obstacle() const;
  Spans provisional() const;
  void forget(const Spans& soups);

  SoupSearch search_;
  Spans covered_;
  Spans unsettled_;
  Spans out_of_memory_;
  Spans version_1_;
  std::map<std::string, Tally> tallies_;
  std::vector<LongLivedSoup> longest_lived_;
};

}  // namespace hashlife
