// The ways to put still lifes round an active reaction so that it disturbs each, and all recover.
// docs/catalysts.md has the definitions.
#pragma once

#include <variant>

#include "hashlife/catalyses.hpp"
#include "hashlife/sweep.hpp"

namespace hashlife {

/// A still life that may be placed, in every orientation that the rule allows.
struct Catalyst {
  static constexpr unsigned kWidest = 40;

  /// A built-in one's name, or any still life. In a History rule, marked cells are its anchors.
  std::variant<std::string, Pattern> shape;
  std::optional<unsigned> recovery;  ///< its longest absence, in place of the job's
  std::optional<unsigned> most;      ///< copies of it in one result

  /// True if a built-in one has this name. Case, spaces and hyphens do not matter.
  static bool is_built_in(std::string_view name);
};

/// All that decides the results.
struct CatalystJob {
  static constexpr unsigned kMostCatalysts = 16;
  static constexpr unsigned kMostGenerations = 2000;
  static constexpr unsigned kWidestReaction = 1000;

  Pattern reaction;
  std::vector<Catalyst> catalysts;  ///< none for all the built-in ones that are still lifes in the rule
  unsigned most = 1;
  Between window;  ///< holds the first contact; and without a `length`, that of every catalyst
  std::optional<unsigned> length;    ///< all are back so many generations after the first contact
  std::optional<unsigned> by;        ///< all are back by this generation
  std::optional<unsigned> recovery;  ///< the longest absence; by default each catalyst has its own
  unsigned rest = 10;                ///< generations for which all are then present together
  Between transparent;               ///< how many of them are
  std::optional<Rect> area;          ///< holds all their cells

  std::optional<Pattern> want;       ///< must appear, with no other cell touching it
  std::optional<Point> want_at;      ///< as it is drawn, with its corner here; or else anyhow and anywhere
  std::optional<Between> want_when;  ///< by default from the first contact to the end of the last rest
  Sieve products;                    ///< is asked of the `finding` of each `Catalysis`

  /// Takes shortcuts that can lose solutions: anchors never change, and a catalyst that is not transparent
  /// comes through its first contact without help.
  bool is_quick = false;

  /// Reads `transparent`: `N` for at most N, or a range.
  static Between up_to(std::string_view text);
};

/// Half of the memory is for the threads, and half for the results.
class CatalystSearch : public SearchFor<Catalyses> {
 public:
  /// Throws `InputError` for a bad job, or a file of another, which is left alone.
  explicit CatalystSearch(const CatalystJob& job, SearchOptions options = {});
  ~CatalystSearch() override;

 private:
  struct Plan;

  std::unique_ptr<Judge> new_judge(const UniverseOptions& resources) const override;
  void merge(Catalyses piece) override;

  std::unique_ptr<Plan> plan_;
};

/// A whole search in one call.
Catalyses catalyse(const CatalystJob& job, SearchOptions options = {}, const Control& control = {});

}  // namespace hashlife
