// A run gives only a bound on the lifespan. The exact one is found when the judge reports, and for just those
// soups whose bounds could put them among the longest-lived.

#include <tuple>
#include "rule/model.hpp"
#include "search/soup_cells.hpp"
#include "search/soup_runner.hpp"

namespace hashlife {
namespace {

class SoupJudge : public Search::Judge {
 public:
  SoupJudge(const SoupSearch& search, UniverseOptions resources, std::vector<Finding> longest_lived)
      : resources_(std::move(resources)),
        piece_(search),
        longest_known_{.longest_lived = std::move(longest_lived)} {
    resources_.threads = 1;
    runner_.emplace(search, resources_);
  }

  void judge(std::uint64_t number, const BatchItem& /*item*/) override {
    std::vector<std::uint32_t> growth;
    std::optional<SoupRunner::Fate> fate;
    try {
      fate = runner().run(cells_of(number), &growth);
    } catch (const MemoryError&) {
      // A new runner has all the memory again.
      add_tallies();
      runner_.reset();
      throw;
    }
    piece_.done.add({number, 1});
    if (!fate) {
      piece_.unsettled.add({number, 1});
      return tally(number, growth);
    }
    tally(number, fate->objects);
    tally(number, fate->notable_rows);
    if (fate->settled_by >= longest_known_.lifespan_to_match())
      hopeful_.push_back({fate->settled_by, number, fate->is_exact});
  }

  void give_up(std::uint64_t number, const BatchItem& /*item*/, const std::string& /*cause*/) override {
    piece_.done.add({number, 1});
    piece_.out_of_memory.add({number, 1});
  }

  std::string report() override {
    add_tallies();
    std::ranges::sort(hopeful_, std::greater());
    for (const auto& [bound, number, is_exact] : std::exchange(hopeful_, {})) {
      if (bound < longest_known_.lifespan_to_match()) break;
      const StopScope shield(runner().universe());  // it is short, and the piece would be lost
      const Finding soup{.number = number,
                         .lifespan = is_exact ? bound : runner().lifespan(cells_of(number))};
      piece_.add_long_lived(soup);
      longest_known_.add_long_lived(soup);
    }
    return std::exchange(piece_, Census(piece_.search)).to_text();
  }

 private:
  // A soup that may be among the longest-lived.
  struct Hopeful {
    std::uint64_t settled_by;
    std::uint64_t number;
    bool is_exact;

    auto operator<=>(const Hopeful&) const = default;
  };

  SoupRunner& runner() { return runner_ ? *runner_ : runner_.emplace(piece_.search, resources_); }
  Spots cells_of(std::uint64_t number) const {
    return soup_cells(piece_.search.id(number), piece_.search.symmetry,
                      RuleModel::of(piece_.search.rule).is_hexagonal);
  }

  void tally(std::uint64_t number, const std::vector<std::uint32_t>& codes) {
    for (const std::uint32_t code : codes) {
      if (code >= tallies_.size()) tallies_.resize(code + 1);
      tallies_[code].add(1, number, "", Census::kSamples);
    }
  }

  void add_tallies() {
    for (std::size_t code = 0; code < tallies_.size(); ++code) {
      if (tallies_[code].count > 0)
        piece_.objects[runner().apgcodes()[code]].add(std::move(tallies_[code]), Census::kSamples);
    }
    tallies_.clear();
  }

  UniverseOptions resources_;
  std::optional<SoupRunner> runner_;
  Census piece_;
  Totals longest_known_;        // the longest-lived that it knows of
  std::vector<Tally> tallies_;  // by index into the runner's apgcodes
  std::vector<Hopeful> hopeful_;
};

// The first few parts get one soup more than the rest.
Range stretch_of(Range range, const SearchOptions& options) {
  const std::uint64_t each = range.count / options.parts;
  const std::uint64_t longer = range.count % options.parts;
  return {range.start + options.part * each + std::min(options.part, longer),
          each + (options.part < longer ? 1 : 0)};
}

// One is usually an earlier state of the other. If not, both are kept.
void take_in(Census& census, const Census& known) {
  Census other(census.search);
  other.merge(known);
  if (other.done.without(census.done).empty()) return;
  if (!census.done.without(other.done).empty()) other.merge(census);
  census = std::move(other);
}

}  // namespace

Soups::Soups(const SoupSearch& search, Range range, SearchOptions options, const std::optional<Census>& known)
    : SearchFor(Census(search), std::move(options)) {
  const Ranges asked(range);
  const Range own = stretch_of(range, options_);
  resume();
  const Census saved = result_;
  if (known) take_in(result_, *known);
  if (options_.parts > 1 && !result_.done.without(Ranges(own)).empty())
    refuse_file("it holds soups that are not in this part of this range");
  // A range that holds all its soups is the same search, made longer or shorter.
  if (result_.done.without(asked).empty()) result_.unfinished = {};
  result_.unfinished.add(asked.without(result_.done));
  source_ = {.numbers = result_.missing(own),
             .most_in_lot = 16,
             .seconds_between_reports = std::min(0.5, options_.seconds_between_saves)};
  if (source_.numbers.empty() && saved.count() > 0 && saved == result_) options_.file.clear();  // it has all
  if (source_.numbers.empty()) return;
  try {
    result_.check_open();
  } catch (const InputError& cause) {
    const std::string from = saved.count() > 0 ? options_.file.string() : "the census";
    throw InputError("cannot resume from " + from + ", which is left alone: " + cause.what());
  }
  check_rule_keeps(search.rule, search.symmetry);
}

std::unique_ptr<Search::Judge> Soups::new_judge(const UniverseOptions& resources) const {
  std::unique_lock lock(mutex_);
  std::vector<Finding> longest_lived = result_.longest_lived;
  lock.unlock();
  return std::make_unique<SoupJudge>(result_.search, resources, std::move(longest_lived));
}

Census search_soups(const SoupSearch& search, Range range, const SearchOptions& options,
                    const Control& control) {
  Soups soups(search, range, options);
  soups.run(control);
  return soups.result();
}

}  // namespace hashlife
