// Threads take a few soups at a time and keep tallies of their own, which are added to the census at the end
// of a round. A run gives only a bound on the lifespan; the exact one is then found for just those soups
// whose bounds could put them among the longest-lived.

#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>

#include "hashlife/error.hpp"
#include "hashlife/machine.hpp"
#include "search/census_writer.hpp"
#include "search/crew.hpp"
#include "search/soup_cells.hpp"
#include "search/soup_runner.hpp"

namespace hashlife {
namespace {

constexpr std::uint64_t kSoupsAtOnce = 16;
// Bounds the lists that a round keeps.
constexpr std::uint64_t kMostSoupsInRound = 1'000'000;

// What one thread has found in one round.
struct Haul {
  struct Tally {
    std::uint64_t count = 0;
    std::vector<std::uint64_t> samples;
  };

  std::vector<SoupRange> covered;
  std::vector<std::uint64_t> unsettled;
  std::vector<Tally> tallies;          // by the runner's places
  std::vector<LongLivedSoup> hopeful;  // with bounds for lifespans

  // Soups come in rising order.
  void add(std::uint64_t number, const std::optional<SoupRunner::Fate>& fate,
           std::uint64_t lifespan_to_match) {
    if (covered.empty() || covered.back().end() != number) covered.push_back({number, 0});
    ++covered.back().count;
    if (!fate) return unsettled.push_back(number);
    if (fate->settled_by >= lifespan_to_match) hopeful.push_back({number, fate->settled_by});
    for (const std::uint32_t place : fate->objects) {
      if (place >= tallies.size()) tallies.resize(place + 1);
      std::vector<std::uint64_t>& samples = tallies[place].samples;
      ++tallies[place].count;
      if (samples.size() < Census::kSamples && (samples.empty() || samples.back() != number))
        samples.push_back(number);
    }
  }
};

std::uint64_t lifespan_to_match(const Census& census) {
  return census.longest_lived().size() < Census::kLongestLived ? 0 : census.longest_lived().back().lifespan;
}

class SoupCrew {
 public:
  SoupCrew(Census& census, SoupRange range, const SoupOptions& options)
      : census_(census), options_(options), size_(crew_size(options.threads)) {
    std::ranges::copy(census.missing(range), std::back_inserter(waiting_));
    const std::size_t memory = (options.memory > 0 ? options.memory : default_memory()) / size_;
    for (unsigned worker = 0; worker < size_; ++worker)
      runners_.emplace_back(census.search(), UniverseOptions{.threads = 1,
                                                             .memory = memory,
                                                             .kernel = options.kernel,
                                                             .engine = options.engine,
                                                             .beat = options.beat});
  }

  bool done() const { return waiting_.empty(); }

  void run_round(const Control& control) {
    const auto started = std::chrono::steady_clock::now();
    std::vector<Haul> hauls(size_);
    round_ends_at_ = finished_ + kMostSoupsInRound;
    try {
      run_crew(
          size_, [&](unsigned worker, const Control& own) { work(runners_[worker], hauls[worker], own); },
          [&] {
            control.check();
            if (options_.progress) options_.progress(finished_);
            const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started;
            if (options_.checkpoint && spent.count() >= options_.checkpoint_seconds) round_ends_at_ = 0;
          });
    } catch (const Cancelled&) {
      gather(hauls);
      throw;
    }
    gather(hauls);
    if (options_.progress) options_.progress(finished_);
  }

 private:
  SoupRange take() {
    const std::lock_guard lock(mutex_);
    if (waiting_.empty()) return {};
    SoupRange& first = waiting_.front();
    const SoupRange taken{first.start, std::clamp<std::uint64_t>(first.count / size_, 1, kSoupsAtOnce)};
    first = {taken.end(), first.count - taken.count};
    if (first.count == 0) waiting_.pop_front();
    return taken;
  }

  void work(SoupRunner& runner, Haul& haul, const Control& control) {
    for (SoupRange range = take(); range.count > 0;
         range = finished_ < round_ends_at_ ? take() : SoupRange{}) {
      for (std::uint64_t number = range.start; number < range.end(); ++number) {
        control.check();
        haul.add(number, runner.run(cells_of(number), control), lifespan_to_match(census_));
        ++finished_;
      }
    }
  }

  Spots cells_of(std::uint64_t number) const {
    return soup_cells(census_.search().id(number), census_.search().symmetry);
  }

  // It is short, and is not to be cancelled: the round's work would be lost.
  void gather(const std::vector<Haul>& hauls) {
    Census next = census_;
    CensusWriter writer(next);
    std::vector<LongLivedSoup> hopeful;
    for (unsigned worker = 0; worker < size_; ++worker) {
      const Haul& haul = hauls[worker];
      for (const SoupRange range : haul.covered) writer.add_covered(range);
      for (const std::uint64_t number : haul.unsettled) writer.add_unsettled({number, 1});
      for (std::size_t place = 0; place < haul.tallies.size(); ++place) {
        const Haul::Tally& tally = haul.tallies[place];
        if (tally.count > 0)
          writer.add_object(runners_[worker].apgcodes()[place], tally.count, tally.samples);
      }
      hopeful.insert(hopeful.end(), haul.hopeful.begin(), haul.hopeful.end());
    }
    std::ranges::sort(hopeful, {}, &LongLivedSoup::lifespan);
    const auto time_soups = [&](unsigned worker, const Control& own) {
      std::unique_lock lock(mutex_);
      while (!hopeful.empty() && hopeful.back().lifespan >= lifespan_to_match(next)) {
        const std::uint64_t number = hopeful.back().number;
        hopeful.pop_back();
        lock.unlock();
        const std::optional<Settled> settled = runners_[worker].settle_exactly(cells_of(number), own);
        lock.lock();
        if (settled) writer.add_lifespan({number, settled->lifespan.low_bits()});
      }
    };
    run_crew(size_, time_soups, [] {});
    census_ = std::move(next);
  }

  Census& census_;
  const SoupOptions& options_;
  unsigned size_;
  std::deque<SoupRunner> runners_;
  std::mutex mutex_;
  std::deque<SoupRange> waiting_;
  std::atomic<std::uint64_t> finished_ = 0;
  std::atomic<std::uint64_t> round_ends_at_ = 0;
};

}  // namespace

void extend_census(Census& census, SoupRange range, const SoupOptions& options, const Control& control) {
  for (SoupCrew crew(census, range, options); !crew.done();) {
    crew.run_round(control);
    if (options.checkpoint && !crew.done()) options.checkpoint(census);
  }
}

Census search_soups(const SoupSearch& search, SoupRange range, const SoupOptions& options,
                    const Control& control) {
  Census census(search);
  extend_census(census, range, options, control);
  return census;
}

}  // namespace hashlife
