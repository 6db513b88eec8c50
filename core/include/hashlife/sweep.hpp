#pragma once

// A sweep settles many small patterns, takes one census of them all, and keeps those that are wanted. They
// are the items of a list, or all the collisions of some ships.

#include <limits>

#include "hashlife/findings.hpp"
#include "hashlife/search.hpp"

namespace hashlife {

/// Both ends are included.
struct Between {
  static constexpr std::uint64_t kNoEnd = std::numeric_limits<std::int64_t>::max();

  std::uint64_t least = 0;
  std::uint64_t most = kNoEnd;

  /// Reads `N`, `A..B`, `A..` or `..B`.
  static Between parse(std::string_view text);
  std::string name() const;
  bool holds(std::uint64_t value) const { return value >= least && value <= most; }
  friend bool operator==(const Between&, const Between&) = default;
};

/// What a pattern must do to be kept.
struct Sieve {
  enum class Target : std::uint8_t { kAny, kStays, kMoves, kGone };

  /// Apgcodes or RLE, all of which must be among the products. One that has several parts must be there as
  /// drawn.
  std::vector<std::string> wanted;
  /// Nothing is left but what the other fields ask for.
  bool clean = false;
  Target target = Target::kAny;
  Between ships_out;  ///< how many spaceships are among the products
  Between lifespan;

  /// `any`, `stays`, `moves` or `gone`.
  static Target target_named(std::string_view name);
  bool is_set() const { return *this != Sieve(); }
  friend bool operator==(const Sieve&, const Sieve&) = default;
};

/// All the ways for some ships, and perhaps a target, to collide: each once, up to symmetry and time.
struct CollisionPlan {
  static constexpr unsigned kMostPieces = 6;
  static constexpr std::size_t kLongestPeriod = 1024;

  unsigned gliders = 0;
  std::vector<Pattern> ships;     ///< more of them, each from any direction
  std::optional<Pattern> target;  ///< anything periodic
  /// How far a ship's path may be from the middle of what it hits.
  Between lanes;
  /// The generations from one piece's first contact to that of the next, after the first two have met. By
  /// default they go on until what came before has settled, and for one period more.
  std::optional<Between> timings;
};

/// All that decides the findings.
struct SweepJob {
  /// A rule here replaces that of every pattern. Without one, a list must be of Life, and collisions are in
  /// the rule of their pieces.
  ReadOptions read;
  std::uint64_t most_lifespan = 100'000;  ///< as in `SoupSearch`
  std::uint64_t most_population = 100'000;
  /// If it is not set, every collision is kept, and nothing of a list unless it is for an index.
  Sieve sieve;
  bool index = false;  ///< record what `find_spark` needs
  std::optional<CollisionPlan> collisions;
};

/// Half of the memory is for the threads, and half for what is kept.
class Sweep : public SearchFor<Findings> {
 public:
  /// Throws `InputError` for a bad job, or a file of another, which is left alone. Listing collisions may
  /// take long, and is stopped by the `should_stop` of the resources.
  explicit Sweep(SweepJob job, ItemSource list = {}, SearchOptions options = {});
  ~Sweep() override;

 private:
  struct Plan;

  std::unique_ptr<Judge> new_judge(const UniverseOptions& resources) const override;
  bool is_wanted(std::uint64_t unit, const std::optional<BatchItem>& item) override;
  void merge(Findings piece) override;
  void save(bool is_last) override;

  std::unique_ptr<Plan> plan_;
  std::uint64_t hash_ = 0xcbf29ce484222325;  // of the list so far
  bool is_same_list_ = true;
};

/// A whole sweep in one call.
Findings sweep(SweepJob job, ItemSource list = {}, SearchOptions options = {}, const Control& control = {});

}  // namespace hashlife
