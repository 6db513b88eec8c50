#pragma once

#include <map>

#include "hashlife/settle.hpp"
#include "hashlife/universe.hpp"

namespace hashlife {

/// One pattern of a sweep, and what became of it.
struct Finding {
  std::uint64_t number = 0;               ///< orders the patterns; in a list it is the position
  std::string name;                       ///< a list's name for it; empty if that is just `rle`
  std::string rle;                        ///< on one line, with no header
  std::optional<std::uint64_t> lifespan;  ///< as `settle` gives it; none if it does not settle
  std::string objects;                    ///< `xs4_33:8 xq4_153:6`, the commonest first
  std::optional<std::pair<std::int64_t, std::int64_t>> move;  ///< of the target, if it is there at the end
  std::string fingerprints;                                   ///< of its generations, in an index

  const std::string& id() const { return name.empty() ? rle : name; }
  /// `objects`, taken apart. They have names if the rule is Life.
  std::vector<CensusEntry> census(const Rule& rule) const;
  /// The same for people: `8 block, 6 glider`, or `nothing`.
  std::string products(const Rule& rule) const;
  /// A few short lines, to go below its picture.
  std::string caption(const Rule& rule) const;

  friend bool operator==(const Finding&, const Finding&) = default;
};

/// What a sweep has found (see sweep.hpp). It depends on the job and on which units of its work are done: not
/// on threads, on how the work was split, or on the order of merging.
struct Findings {
  static constexpr std::size_t kSamples = 10;
  static constexpr std::size_t kListed = 10'000;

  struct Tally {
    std::uint64_t count = 0;
    std::map<std::uint64_t, std::string> samples;  ///< the ids of the first few patterns, by number

    void add(std::uint64_t times, std::uint64_t number, const std::string& id, std::size_t most_samples);
  };

  /// Is given what has been read so far, and the next kept pattern.
  using Filter = std::function<bool(const Findings&, const Finding&)>;

  Rule rule;
  std::string job;  ///< the rest of what decides the result, in words
  bool of_collisions = false;
  bool is_filtered = false;  ///< by a `Sieve`
  bool is_index = false;

  std::uint64_t patterns = 0;
  std::map<std::string, Tally> objects;   ///< by apgcode, with `kSamples` each
  Tally unsettled;                        ///< with up to `kListed`
  Tally errors;                           ///< likewise; each id is followed by the cause
  std::vector<Finding> longest_lived;     ///< `kSamples` of them, the longest first
  std::map<std::uint64_t, Finding> kept;  ///< by number

  std::map<std::uint64_t, std::uint64_t> done;     ///< the end of each range of units, by its start
  std::optional<std::uint64_t> units;              ///< how many there are, once that is known
  std::pair<std::uint64_t, std::uint64_t> listed;  ///< how many items of a list were read, and their hash

  bool has_done(std::uint64_t unit) const;
  std::uint64_t units_done() const;
  bool is_complete() const { return units == units_done(); }
  /// The apgcodes, the commonest first.
  std::vector<CensusEntry> census() const;
  /// Those kept: of a list in its order, and of collisions the fewest objects first, and then the quickest.
  std::vector<const Finding*> results() const;

  /// Throws `InputError`, and changes nothing, if the other is of another job or shares a unit.
  void merge(Findings other);
  void add_done(std::uint64_t start, std::uint64_t end);
  void add_long_lived(Finding finding);

  /// Text with a version and a checksum. Equal findings give the same bytes.
  std::string to_text() const;
  /// Replaces the file, atomically.
  void save(const std::filesystem::path& path) const;
  /// Both throw `InputError` for what is damaged, or of a later version.
  static Findings from_text(std::string_view text);
  /// Holds only the kept patterns that `wanted` accepts, if it is given. Throws `MemoryError` if they take
  /// more than `memory`, where 0 is `default_memory()`.
  static Findings load(const std::filesystem::path& path, const Limits& limits = {},
                       const Filter& wanted = {});
  /// The sum of one file or more.
  static Findings load_all(const std::vector<std::filesystem::path>& paths, const Limits& limits = {});
};

/// The patterns in rows, well apart, as one that can be pasted.
Pattern laid_out(const Universe& universe, const Rule& rule, std::span<const Finding* const> findings);

}  // namespace hashlife
