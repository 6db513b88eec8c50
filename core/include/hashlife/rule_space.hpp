// In which isotropic rules does a pattern come back? Each answer is one evolution, with the range of rules
// that give it. No rule is in two of them.
#pragma once

#include <map>
#include <tuple>

#include "hashlife/rule_range.hpp"
#include "hashlife/sweep.hpp"

namespace hashlife {

struct RuleQuery {
  static constexpr unsigned kMostSide = 62;
  static constexpr std::uint64_t kUsualMostPeriod = 10'000;
  static constexpr std::uint64_t kMostPeriod = 1'000'000'000;
  static constexpr std::uint64_t kTriesInRound = 1000;
  static constexpr std::uint64_t kMostRounds = 1'000'000'000;

  /// Every generation must fit in this box, which follows the pattern and does not turn.
  unsigned width = 0;
  unsigned height = 0;
  /// Without it the limit is the end of `period`, if that has one, or else `kUsualMostPeriod`.
  std::optional<std::uint64_t> most_period;
  Between period;
  Between population;  ///< of every generation
  /// Any of which will do: `c/4`, `2c/5 orthogonal`, `c/3d`, `(2,1)c/6`, `orthogonal`, `diagonal`, `oblique`,
  /// `ships` or `stationary`.
  std::vector<std::string> speeds;
  RuleRange within;
  bool totalistic = false;  ///< only such rules are tried and counted
  /// With a seed it tries evolutions at random, for so many `rounds` or until it is stopped.
  std::optional<std::string> seed;
  std::optional<std::uint64_t> rounds;
};

/// One evolution in which the pattern comes back.
struct Solution {
  std::int64_t dx = 0;
  std::int64_t dy = 0;
  std::uint64_t period = 0;
  unsigned population = 0;  ///< of its smallest phase
  std::string rle;          ///< of the first such phase, on one line
  TransitionSet least;
  TransitionSet most;
  unsigned free_choices = 0;  ///< it covers 2 to this power of the rules that were searched

  bool moves() const { return dx != 0 || dy != 0; }
  BigInt rules() const { return BigInt::power_of_two(free_choices); }
  RuleRange range() const { return RuleRange::between(least, most); }

  static const Fields<Solution>& fields();
  friend bool operator==(const Solution&, const Solution&) = default;
};

/// The solutions with one displacement and period.
struct SpeedTotal {
  std::uint64_t solutions = 0;
  BigInt rules;
  Solution example;  ///< that with the fewest cells, and then the most rules

  void add(SpeedTotal other);

  static const Fields<SpeedTotal>& fields();
  friend bool operator==(const SpeedTotal&, const SpeedTotal&) = default;
};

/// What a search of rules has found. It depends on which units of work are done, and not on how or where.
struct RuleSpace {
  static constexpr unsigned kVersion = 1;
  /// Ships come first, and then the order is by period, dx and dy.
  using Speed = std::tuple<bool, std::uint64_t, std::int64_t, std::int64_t>;

  std::string pattern;  ///< as RLE
  std::string terms;    ///< the query in words; results merge only if it and the pattern are the same
  bool is_random = false;
  Ranges done;
  std::optional<std::uint64_t> units;  ///< how many there are, once that is known; never of a random search
  std::map<Speed, SpeedTotal> speeds;
  std::vector<Solution> listed;  ///< only in a piece that is on its way to a `SolutionOutput`

  /// Of solutions.
  std::uint64_t count() const;
  std::uint64_t ship_count() const;
  BigInt rules() const;
  bool is_complete() const { return units == done.size(); }
  std::size_t bytes() const { return 512 * (speeds.size() + listed.size()); }

  void add(SpeedTotal total);
  /// Throws `InputError`, and changes nothing, if the other is of another search or shares a unit.
  void merge(RuleSpace other);

  /// Text with a version and a checksum. Equal results give the same bytes.
  std::string to_text() const;
  /// Replaces the file, atomically and durably.
  void save(const std::filesystem::path& path) const;
  /// Both throw `InputError` for what is no such result, is damaged, or is of a later version.
  static RuleSpace from_text(std::string_view text);
  static RuleSpace load(const std::filesystem::path& path, const Limits& limits = {});

  static const Fields<RuleSpace>& fields();
  friend bool operator==(const RuleSpace&, const RuleSpace&) = default;
};

/// Where solutions go as they are found. Their order does not depend on threads or machines.
struct SolutionOutput {
  /// A file, which a resumed search goes on with, or `-` for standard output.
  std::filesystem::path path;
  /// `csv`, `jsonl` or `5s`, which has only ships. Without it the file's name decides.
  std::string format;
  /// Is called by one thread at a time, and must not use the search.
  std::function<void(const Solution&)> listener;
};

class RuleSearch : public SearchFor<RuleSpace> {
 public:
  /// Only the pattern's live cells count, and not its rule. Throws `InputError` for a query that cannot be
  /// run, or for files of another search, which are left alone.
  RuleSearch(const Pattern& pattern, const RuleQuery& query, SearchOptions options = {},
             SolutionOutput output = {});
  ~RuleSearch() override;

 private:
  struct State;

  std::unique_ptr<Judge> new_judge(const UniverseOptions& resources) const override;
  bool is_wanted(std::uint64_t unit, const std::optional<BatchItem>& item) override;
  bool is_full() const override;
  void merge(RuleSpace piece) override;
  void save(bool is_last) override;

  std::unique_ptr<State> state_;
};

/// A whole search in one call.
RuleSpace search_rules(const Pattern& pattern, const RuleQuery& query, const SearchOptions& options = {},
                       const SolutionOutput& output = {}, const Control& control = {});

}  // namespace hashlife
