#pragma once

#include "hashlife/settle.hpp"
#include "hashlife/soup.hpp"
#include "search/soup_growth.hpp"

namespace hashlife {

/// Runs one soup after another under the limits of a search. The few that tiles cannot decide go to `settle`.
class SoupRunner {
 public:
  struct Fate {
    std::uint64_t settled_by;            ///< the lifespan or more
    std::vector<std::uint32_t> objects;  ///< indexes into `apgcodes()`, once for each object
    /// True if `settled_by` is the lifespan. If it is not, the lifespan is quick to find.
    bool is_exact = false;
    /// Catagolue's rows for a soup that is long-lived, vanishes late or leaves much, as indexes too.
    std::vector<std::uint32_t> notable_rows;
  };

  SoupRunner(SoupSearch search, const UniverseOptions& options);

  /// None if it passes a limit of the search. If it grows, `growth` then gets its rows.
  std::optional<Fate> run(const Spots& soup, std::vector<std::uint32_t>* growth = nullptr);
  /// Of a soup whose fate was not exact.
  std::uint64_t lifespan(const Spots& soup);

  const Universe& universe() const { return universe_; }
  const std::vector<std::string>& apgcodes() { return settler_.shapes().apgcodes(); }

 private:
  Pattern pattern_of(const Spots& soup) const;
  std::uint64_t horizon() const;
  bool grows() const;
  SoupHistory history_on_tiles(const Spots& soup);
  bool is_endless(Pattern now, SoupHistory& history) const;
  std::optional<Fate> run_on_tiles(const Spots& soup, std::optional<SoupHistory>& growing);
  std::optional<Fate> last_resort(const Spots& soup, bool may_be_ash, std::optional<SoupHistory>& growing);
  std::optional<Fate> settled_fate();
  std::optional<Fate> run_by_settle(const Spots& soup);
  void add_notable_rows(Fate& fate, std::uint64_t population);

  SoupSearch search_;
  Universe universe_;
  Settler settler_;
  GrowthFits fits_;
  bool used_trees_ = false;  // for the last soup
};

}  // namespace hashlife
