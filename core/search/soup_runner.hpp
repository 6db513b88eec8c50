#pragma once

#include "hashlife/settle.hpp"
#include "hashlife/soup.hpp"
#include "objects/settler.hpp"

namespace hashlife {

/// Runs one soup after another under the limits of a search. The few that tiles cannot decide go to `settle`.
class SoupRunner {
 public:
  struct Fate {
    std::uint64_t settled_by;            ///< the lifespan or more
    std::vector<std::uint32_t> objects;  ///< places in `apgcodes()`, once for each object
  };

  SoupRunner(SoupSearch search, const UniverseOptions& options);

  /// None if it passes a limit of the search.
  std::optional<Fate> run(const Spots& soup, const Control& control);
  /// The slow way, which gives the lifespan too.
  std::optional<Settled> settle_exactly(const Spots& soup, const Control& control) const;

  const std::vector<std::string>& apgcodes() { return settler_.shapes().apgcodes(); }

 private:
  Pattern pattern_of(const Spots& soup) const;
  bool grows() const;
  bool is_endless(const Spots& soup, const Control& control) const;
  std::optional<Fate> settled_fate(const Control& control);
  std::optional<Fate> run_exactly(const Spots& soup, const Control& control);

  SoupSearch search_;
  Universe universe_;
  Settler settler_;
};

}  // namespace hashlife
