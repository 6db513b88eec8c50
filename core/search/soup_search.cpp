// A run gives only a bound on the lifespan. The exact one is found when the judge reports, and for just those
// soups whose bounds could put them among the longest-lived.

#include <tuple>
#include "search/soup_cells.hpp"
#include "search/soup_runner.hpp"

namespace hashlife {
namespace {

class SoupJudge : public Search::Judge {
 public:
  SoupJudge(const SoupSearch& search, UniverseOptions resources, std::vector<Finding> longest_lived)
      : resources_(std::move(resources)),
        piece_(search),
        records_{.longest_lived = std::move(longest_lived)} {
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
    tally(number, fate->records);
    if (fate->settled_by >= records_.lifespan_to_match())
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
      if (bound < records_.lifespan_to_match()) break;
      const StopScope shield(runner().universe());  // it is short, and the piece would be lost
      const Finding soup{.number = number,
                         .lifespan = is_exact ? bound : runner().lifespan(cells_of(number))};
      piece_.add_long_lived(soup);
      records_.add_long_lived(soup);
    }
    return std::exchange(piece_, Census(piece_.search)).to_text();
  }

 private:
  SoupRunner& runner() { return runner_ ? *runner_ : runner_.emplace(piece_.search, resources_); }
  Spots cells_of(std::uint64_t number) const {
    return soup_cells(piece_.search.id(number), piece_.search.symmetry);
  }

  void tally(std::uint64_t number, const std::vector<std::uint32_t>& places) {
    for (const std::uint32_t place : places) {
      if (place >= tallies_.size()) tallies_.resize(place + 1);
      tallies_[place].add(1, number, "", Census::kSamples);
    }
  }

  void add_tallies() {
    for (std::size_t place = 0; place < tallies_.size(); ++place) {
      if (tallies_[place].count > 0)
        piece_.objects[runner().apgcodes()[place]].add(std::move(tallies_[place]), Census::kSamples);
    }
    tallies_.clear();
  }

  UniverseOptions resources_;
  std::optional<SoupRunner> runner_;
  Census piece_;
  Totals records_;              // the longest-lived that it knows of
  std::vector<Tally> tallies_;  // by the runner's places
  std::vector<std::tuple<std::uint64_t, std::uint64_t, bool>> hopeful_;
};

}  // namespace

Soups::Soups(const SoupSearch& search, Range range, SearchOptions options, const std::optional<Census>& known)
    : SearchFor(Census(search), std::move(options)) {
  resume();
  const std::uint64_t saved = result_.count();
  if (known) {
    Census other(search);
    other.merge(*known);
    if (other.count() > result_.count()) result_ = std::move(other);
  }
  source_ = {.numbers = result_.missing(range),
             .most_in_lot = 16,
             .seconds_between_reports = std::min(0.5, options_.seconds_between_saves)};
  if (source_.numbers.empty() && saved > 0 && saved == result_.count()) options_.file.clear();  // it has all
  try {
    if (!source_.numbers.empty()) result_.check_open();
  } catch (const InputError& cause) {
    throw InputError("cannot resume from " + options_.file.string() +
                     ", which is left alone: " + cause.what());
  }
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
