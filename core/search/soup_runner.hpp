#pragma once

// Runs one soup after another. A population that repeats only suggests that a soup has settled; the sorter
// proves it, and the few soups that it cannot decide go to `settle`.

#include "hashlife/settle.hpp"
#include "hashlife/soup.hpp"
#include "search/fleet.hpp"

namespace hashlife {

class SoupRunner {
 public:
  struct Fate {
    std::uint64_t settled_by;            ///< the lifespan or more
    std::vector<std::uint32_t> objects;  ///< places in `apgcodes()`, once for each object
  };

  SoupRunner(SoupSearch search, UniverseOptions options);
  SoupRunner(const SoupRunner&) = delete;
  SoupRunner& operator=(const SoupRunner&) = delete;

  /// None if it passes a limit of the search.
  std::optional<Fate> run(const Spots& soup, const Control& control);
  /// The slow way, which gives the lifespan too.
  std::optional<Settled> settle_exactly(const Spots& soup, const Control& control) const;
  const std::vector<std::string>& apgcodes() const { return sorter_.apgcodes(); }

 private:
  std::uint64_t time() const { return (populations_.size() - 1) * Field::kStride; }
  void step();
  bool repeats_every(std::size_t steps) const;
  bool repeats();
  bool grows() const;
  bool changes_after_limit(std::size_t period) const;
  std::optional<Sorter::Sorted> watch(unsigned generations, const Control& control);
  std::optional<Fate> fate_of(const Spots& soup, Fate found, std::size_t period, const Control& control);
  bool is_endless(const Spots& soup, const Control& control) const;
  std::optional<Fate> last_look(const Spots& soup, const Control& control);
  std::optional<Fate> run_exactly(const Spots& soup, const Control& control);

  SoupSearch search_;
  UniverseOptions options_;
  Field field_;
  Sorter sorter_;
  Fleet fleet_{field_, sorter_};
  std::vector<std::uint32_t> populations_;  // after each step
  std::size_t last_period_ = 1;             // of the population, in steps
  bool overgrown_ = false;
};

}  // namespace hashlife
