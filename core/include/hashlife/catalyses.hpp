// What a search for catalysts finds (see catalyse.hpp). Places are in the reaction's own coordinates, and
// generations count from the reaction as it was given.
#pragma once

#include <set>

#include "hashlife/totals.hpp"
#include "hashlife/universe.hpp"

namespace hashlife {

/// An unbroken run of generations in which a catalyst is not present.
struct Absence {
  unsigned start = 0;
  unsigned length = 0;
  bool is_transparent = false;  ///< each of its cells was dead at some time

  friend auto operator<=>(const Absence&, const Absence&) = default;
  static const Fields<Absence>& fields();
};

struct PlacedCatalyst {
  std::vector<Absence> absences;  ///< one or more
  std::string name;               ///< a built-in one's, or else its RLE in one orientation
  std::string rle;                ///< as it lies
  std::int64_t x = 0;             ///< the top left corner of its bounds
  std::int64_t y = 0;

  friend bool operator==(const PlacedCatalyst&, const PlacedCatalyst&) = default;
  static const Fields<PlacedCatalyst>& fields();
};

/// Where the wanted pattern first appears, by the top left corner of its bounds.
struct Sighting {
  unsigned generation = 0;
  std::int64_t x = 0;
  std::int64_t y = 0;

  static const Fields<Sighting>& fields();
};

/// One way to place catalysts so that all recover.
struct Catalysis {
  /// The reaction with its catalysts. Its products are what is left if the wanted pattern is taken away as it
  /// appears, and the catalysts once they have rested.
  Finding finding;
  std::int64_t x = 0;  ///< of the top left corner of its RLE
  std::int64_t y = 0;
  std::vector<PlacedCatalyst> catalysts;  ///< in the order of their first contacts
  unsigned recovered = 0;                 ///< the first generation of their rest
  std::optional<Sighting> wanted;

  /// `block 25+24t, block 43+4`
  std::string absences() const;
  /// With its share of a set.
  std::size_t bytes() const;
  /// The fewest catalysts first, and then the soonest to recover.
  friend bool operator<(const Catalysis& a, const Catalysis& b);
};

/// A catalysis as it is reported, which takes its rule.
struct RuledCatalysis {
  const Catalysis& catalysis;
  const Rule& rule;

  static const Fields<RuledCatalysis>& fields();
};

struct Catalyses {
  Rule rule;
  std::string job;        ///< the rest of what decides the result, in words
  bool is_quick = false;  ///< it took shortcuts that can lose solutions
  std::uint64_t units = 0;
  Ranges done;
  std::set<Catalysis> results;

  std::uint64_t count() const { return done.size(); }
  std::size_t bytes() const;
  bool is_finished() const { return done.size() == units; }
  bool is_complete() const { return is_finished() && !is_quick; }
  /// Those of the results, in order.
  std::vector<const Finding*> findings() const;

  /// Throws `InputError`, and changes nothing, if the other is of another job or shares a unit.
  void merge(Catalyses other);

  /// Text with a version and a checksum. Equal results give the same bytes.
  std::string to_text() const;
  /// Replaces the file, atomically.
  void save(const std::filesystem::path& path) const;
  /// Both throw `InputError` for what is damaged, or of a later version.
  static Catalyses from_text(std::string_view text);
  static Catalyses load(const std::filesystem::path& path, const Limits& limits = {});

  static const Fields<Catalyses>& fields();
};

}  // namespace hashlife
