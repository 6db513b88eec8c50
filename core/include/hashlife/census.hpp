#pragma once

#include "hashlife/stop.hpp"
#include "hashlife/totals.hpp"

namespace hashlife {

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

/// What became of the soups that are `done`. As on Catagolue, the objects have rows for growth (`yl...`,
/// `zz_...`) and for notable soups (`methuselah_25k`, `messless_5h`, `megasized_30h`), whose codes hold no
/// cells.
struct Census : Totals {
  static constexpr unsigned kVersion = 3;

  /// Of no soups yet. Throws like `SoupSearch::check`. A rule from a file is kept as a MAP rule.
  explicit Census(SoupSearch of);

  SoupSearch search;
  Ranges unsettled;      ///< they passed a limit of the search; only those that grow have rows
  Ranges out_of_memory;  ///< nothing is known of them, since they did not fit under the cap
  Ranges of_version_1;   ///< counted when there were no rows for growth or notable soups
  Ranges of_version_2;   ///< counted when some ships were not seen to settle, and some growth had no row
  Ranges to_redo;        ///< those of an earlier version that gave no row, and may give one now
  Ranges unfinished;     ///< a search was asked for them, and they are not done

  std::uint64_t count() const { return done.size(); }
  /// The soups that were asked for, and of which nothing is known.
  Ranges lacking() const;
  std::size_t bytes() const { return 1024 * objects.size(); }
  /// The soups of `range` that are still to be run: those that are not done, those that did not fit in
  /// memory, and those `to_redo`.
  Ranges missing(Range range) const;
  /// Throws `InputError`, with the reason, if it is of an earlier version and would not agree with soups run
  /// today.
  void check_open() const;

  /// Adds the other's soups. Throws `InputError`, and changes nothing, if its search differs, if any soup
  /// is in both and `missing` in neither, or if their versions would count its soups differently.
  void merge(Census other);

  /// Text with a version and a checksum. Equal censuses give the same bytes.
  std::string to_text() const;
  /// Replaces the file, atomically and durably.
  void save(const std::filesystem::path& path) const;
  /// Both throw `InputError` for what is no census, is damaged, or is of a later version.
  static Census from_text(std::string_view text);
  static Census load(const std::filesystem::path& path, const Limits& limits = {});

  static const Fields<Census>& fields();
  friend bool operator==(const Census&, const Census&) = default;
};

}  // namespace hashlife
