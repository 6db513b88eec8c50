#pragma once

// Runs one small pattern after another on tiles until it is proved to have settled (see ash.hpp). A
// population that repeats only says when to try the proof. `settle`, soups and collisions all run on this.

#include "objects/fleet.hpp"
#include "pattern/access.hpp"

namespace hashlife {

class Settler : public Cache {
 public:
  struct Limits {
    std::uint64_t time;
    std::uint64_t work;        ///< in tiles computed
    std::uint64_t population;  ///< looked at every `Fleet::kStride` generations
  };
  /// Why `run` has stopped. After one of the limits it can be called again. `kUndecided` means that the
  /// population repeats, yet no period was found for the cells.
  enum class Stop : std::uint8_t { kSettled, kTime, kWork, kPopulation, kUndecided };

  /// Some cells, and every place where one was alive in the generations that followed.
  struct Watched {
    std::size_t generations;
    Spots cells;
    Spots envelope;
    Reservation room;
  };

  /// Why the objects of this rule cannot be counted; empty if they can.
  static std::string objection(const Rule& rule);

  /// There must be no `objection` to the rule.
  Settler(std::shared_ptr<const Program> program, Budget& budget);
  Settler(const Settler&) = delete;
  Settler& operator=(const Settler&) = delete;

  /// The one that a universe keeps for this rule.
  static Settler& of(const Access& access, const Rule& rule);

  void start(Spots cells);
  Stop run(const Limits& limits);
  /// Runs other cells for about `generations`, and keeps the shapes that it knows. None if they pass
  /// `most_growth`.
  std::optional<Watched> trace_envelope(const Spots& cells, std::size_t generations);
  /// Runs on for about `generations`, and returns the periodic groups that the pattern was at their start, if
  /// it was. It gives up if the population passes `most_population`, or `most_growth`.
  std::optional<Ash<std::int64_t>> find_groups(std::size_t generations, std::uint64_t most_population);
  /// Finds the groups, and tries to prove that they never meet.
  bool prove(std::size_t generations, std::uint64_t most_population);

  std::uint64_t time() const { return (populations_.size() - 1) * Fleet::kStride; }
  /// At each multiple of `Fleet::kStride` generations.
  const std::vector<std::uint32_t>& populations() const { return populations_; }
  bool population_repeats();
  /// The tiles computed since `start`.
  std::uint64_t work() const { return tiles_.work(); }
  Spots cells() {
    fleet_.land_all();
    return tiles_.cells();
  }
  Shapes& shapes() { return shapes_; }

  /// The rest are for a pattern that has been proved settled. It was so by this time.
  std::uint64_t settled_by() const { return settled_by_; }
  /// Time 0 is `settled_by`.
  const Ash<std::int64_t>& ash() const { return ash_; }
  /// The exact lifespan. It runs the pattern again, after which only `ash` and `ash_at` may be used.
  std::uint64_t lifespan();
  Spots ash_at(std::uint64_t time) const;

 private:
  void load(const Spots& cells);
  void step();
  std::optional<Watched> watch(std::size_t generations, std::uint64_t most_population);
  bool repeats_every(std::size_t steps) const;

  std::shared_ptr<const Program> program_;
  Budget& budget_;
  Tiles tiles_;
  Shapes shapes_;
  Fleet fleet_{tiles_, shapes_};
  Spots start_;
  std::vector<std::uint32_t> populations_;
  std::size_t last_period_ = 1;  // of the population, in steps
  std::size_t watch_generations_ = 0;
  std::uint64_t next_try_ = 0;
  std::uint64_t next_check_ = 0;
  std::uint64_t settled_by_ = 0;
  Ash<std::int64_t> ash_{{}, 0, shapes_};
};

}  // namespace hashlife
