#pragma once

// Recipes that are fired at a target, and the search for them. The corner of the target's bounds is (0,0),
// and the ships come from the south-east, or from the east if they go straight.

#include "hashlife/recipe.hpp"
#include "hashlife/search.hpp"
#include "hashlife/totals.hpp"

namespace hashlife {

/// A recipe with its target, and what came of running it. The finding's name is the recipe's text, and its
/// number is that of the ships.
struct Salvo {
  Finding finding;
  Rule rule;

  /// A few short lines, to go below its picture.
  std::string caption() const;
  static const Fields<Salvo>& fields();
};

struct SalvoOptions {
  std::optional<Pattern> ship;            ///< instead of the glider
  Shot channel{-3};                       ///< the first ship of a single-channel recipe
  std::uint64_t most_lifespan = 100'000;  ///< of each reaction
  Control control;
};

/// Spaces a slow salvo so that each ship arrives once all before it has settled, and runs the whole. Throws
/// `InputError` if it cannot be slow: a target does not settle, or has a period above 2.
Salvo run_salvo(const Pattern& target, const ShipRecipe& recipe, const SalvoOptions& options = {});

/// All that decides a search for slow salvos. Between ships the target must settle with no ship escaping.
struct SalvoJob {
  static constexpr unsigned kMostShips = 32;

  Pattern target;
  std::optional<Pattern> ship;
  unsigned most = 4;  ///< ships

  /// With neither of these, every move of the target is wanted.
  std::optional<Point> move;        ///< it must leave the target moved so, and only what is `wanted` besides
  std::vector<std::string> wanted;  ///< as in a `Sieve`
  bool clean = false;               ///< it must leave nothing else
  bool keeps_all = false;           ///< give the outcomes that cost more than the cheapest too

  std::optional<unsigned> colour;  ///< every lane is this, modulo 2
  std::optional<bool> is_odd;      ///< every parity is this
  unsigned period = 2;             ///< the longest that a target between ships may have: 1 or 2
  unsigned most_population = 52;   ///< of a target between ships
  unsigned most_lifespan = 512;    ///< of each reaction
};

/// The cheapest salvo for each outcome.
struct Salvos {
  Rule rule;
  std::string job;  ///< the rest of what decides them, in words
  bool keeps_all = false;
  std::uint64_t units = 0;
  Ranges done;
  std::map<std::string, Finding> kept;  ///< by outcome, each as in a `Salvo`

  std::uint64_t count() const { return done.size(); }
  std::size_t bytes() const;
  bool is_complete() const { return done.size() == units; }
  /// The cheapest first.
  std::vector<const Finding*> results() const;

  /// Whether a recipe would replace what is kept for its outcome.
  bool would_keep(const std::string& outcome, std::uint64_t ships, const std::string& text) const;
  void keep(const std::string& outcome, Finding salvo);
  /// Throws `InputError`, and changes nothing, if the other is of another job or shares a unit.
  void merge(Salvos other);

  /// As those of `Findings`.
  std::string to_text() const;
  void save(const std::filesystem::path& path) const;
  static Salvos from_text(std::string_view text);
  static Salvos load(const std::filesystem::path& path, const Limits& limits = {});

  static const Fields<Salvos>& fields();
};

class SalvoSearch : public SearchFor<Salvos> {
 public:
  /// Throws `InputError` for a bad job, or a file of another. It tries all but the last two ships, which is
  /// stopped by the `should_stop` of the resources.
  explicit SalvoSearch(const SalvoJob& job, SearchOptions options = {});
  ~SalvoSearch() override;

 private:
  struct Plan;

  std::unique_ptr<Judge> new_judge(const UniverseOptions& resources) const override;
  void merge(Salvos piece) override;

  std::unique_ptr<Plan> plan_;
};

/// A whole search in one call.
Salvos search_salvos(const SalvoJob& job, SearchOptions options = {}, const Control& control = {});

}  // namespace hashlife
