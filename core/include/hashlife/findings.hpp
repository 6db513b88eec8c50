#pragma once

#include "hashlife/course.hpp"
#include "hashlife/totals.hpp"
#include "hashlife/universe.hpp"

namespace hashlife {

/// A finding as it is reported, which takes its rule.
struct RuledFinding {
  const Finding& finding;
  const Rule& rule;

  static const Fields<RuledFinding>& fields();
};

/// What a sweep has found (see sweep.hpp).
struct Findings : Totals {
  static constexpr std::size_t kListed = 10'000;

  /// Is given what has been read so far, and the next kept pattern.
  using Filter = std::function<bool(const Findings&, const Finding&)>;

  Rule rule;
  std::string job;  ///< the rest of what decides the result, in words
  bool of_collisions = false;
  bool is_filtered = false;  ///< by a `Sieve`
  bool is_index = false;

  std::uint64_t patterns = 0;
  Tally unsettled;                        ///< with up to `kListed`
  Tally errors;                           ///< likewise; each id is followed by the cause
  std::map<std::uint64_t, Finding> kept;  ///< by number

  std::optional<std::uint64_t> units;              ///< how many there are, once that is known
  std::pair<std::uint64_t, std::uint64_t> listed;  ///< how many items of a list were read, and their hash

  // These count reactions of some of the pieces, which the rest did not join at every timing that there is.
  Tally cut_short;               ///< too long or too large to follow until they settle; with `kSamples`
  std::uint64_t open_ended = 0;  ///< they send out ships, which can be hit at any distance
  Ranges of_version_1;           ///< the units that version 1 did

  std::uint64_t count() const { return patterns; }
  /// The memory that those kept take.
  std::size_t bytes() const;
  bool is_finished() const { return units == done.size(); }
  bool is_complete() const { return is_finished() && cut_short.count == 0; }
  /// True if all its work was done by version 1.
  bool is_version_1() const { return !done.empty() && of_version_1 == done; }
  /// Those kept: of a list in its order, and of collisions the fewest objects first, and then the quickest.
  std::vector<const Finding*> results() const;

  /// Throws `InputError`, with the reason, if it is of version 1 and would not agree with work done today, in
  /// so many units.
  void check_open(std::optional<std::uint64_t> units_today) const;
  /// Throws `InputError`, and changes nothing, if the other is of another job or shares a unit, or if just
  /// one is of version 1 and would not agree with the other.
  void merge(Findings other);

  /// Text with a version and a checksum. Equal findings give the same bytes.
  std::string to_text() const;
  /// Replaces the file, atomically.
  void save(const std::filesystem::path& path) const;
  /// Both throw `InputError` for what is damaged, or of a later version.
  static Findings from_text(std::string_view text);
  /// Holds only the kept patterns that `wanted` accepts, if it is given. Throws `MemoryError` if they pass
  /// the limit.
  static Findings load(const std::filesystem::path& path, const Limits& limits = {},
                       const Filter& wanted = {});

  static const Fields<Findings>& fields();
};

/// With its share of a map, of a list of results, and of the heap's own records.
inline std::size_t bytes_of(const Finding& finding) {
  return sizeof finding + 160 + finding.name.capacity() + finding.rle.capacity() +
         finding.objects.capacity() + finding.fingerprints.capacity();
}

/// The courses of the ships that it sends out, when its `rle` starts at (0,0). It is run again for them.
std::vector<Course> ships_of(const Universe& universe, const Rule& rule, const Finding& finding,
                             const Control& control = {});

/// The patterns in rows, well apart, as one that can be pasted.
Pattern laid_out(const Universe& universe, const Rule& rule, std::span<const Finding* const> findings);

}  // namespace hashlife
