// Threads take a few soups at a time and keep tallies of their own, which are added to the census at the end
// of a round. A run gives only a bound on the lifespan; the exact one is then found for just those soups
// whose bounds could put them among the longest-lived.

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

std::uint64_t lifespan_to_match(const Census& census) {
  return census.longest_lived().size() < Census::kLongestLived ? 0 : census.longest_lived().back().lifespan;
}

// One thread's runner, and what it has found in this round.
class SoupWorker {
 public:
  SoupWorker(const SoupSearch& search, UniverseOptions options)
      : options_(std::move(options)),
        runner_(std::make_unique<SoupRunner>(search, options_)),
        haul_(search) {}

  // Soups come in rising order. One that is cancelled leaves no trace.
  void run(std::uint64_t number, std::uint64_t lifespan_to_match, const Control& control) {
    CensusWriter writer(haul_);
    try {
      std::vector<std::uint32_t> growth;
      if (const std::optional<SoupRunner::Fate> fate = (StopScope(runner_->universe(), control.should_stop),
                                                        runner_->run(cells_of(number), &growth))) {
        tally(number, fate->objects);
        tally(number, fate->records);
        if (fate->is_exact) writer.add_lifespan({number, fate->settled_by});
        if (!fate->is_exact && fate->settled_by >= lifespan_to_match)
          hopeful_.push_back({number, fate->settled_by});
      } else {
        tally(number, growth);
        writer.add_unsettled({number, 1});
      }
    } catch (const MemoryError&) {
      // A new runner has all the memory again.
      write_tallies();
      writer.add_out_of_memory({number, 1});
      runner_.reset();
      runner_ = std::make_unique<SoupRunner>(haul_.search(), options_);
    }
    if (covered_.empty() || covered_.back().end() != number) covered_.push_back({number, 0});
    ++covered_.back().count;
  }

  // It is short, and is not to be cancelled: the round's work would be lost.
  void time_hopeful_soups() {
    const StopScope shield(runner_->universe());
    std::ranges::sort(hopeful_, std::greater(), &LongLivedSoup::lifespan);
    for (const LongLivedSoup soup : std::exchange(hopeful_, {})) {
      if (soup.lifespan < lifespan_to_match(haul_)) break;
      CensusWriter(haul_).add_lifespan({soup.number, runner_->lifespan(cells_of(soup.number))});
    }
  }

  Census take_haul() {
    write_tallies();
    for (const SoupRange range : std::exchange(covered_, {})) CensusWriter(haul_).add_covered(range);
    return std::exchange(haul_, Census(haul_.search()));
  }

 private:
  struct Tally {
    std::uint64_t count = 0;
    std::vector<std::uint64_t> samples;
  };

  Spots cells_of(std::uint64_t number) const {
    return soup_cells(haul_.search().id(number), haul_.search().symmetry);
  }

  void tally(std::uint64_t number, const std::vector<std::uint32_t>& places) {
    for (const std::uint32_t place : places) {
      if (place >= tallies_.size()) tallies_.resize(place + 1);
      std::vector<std::uint64_t>& samples = tallies_[place].samples;
      ++tallies_[place].count;
      if (samples.size() < Census::kSamples && (samples.empty() || samples.back() != number))
        samples.push_back(number);
    }
  }

  void write_tallies() {
    for (std::size_t place = 0; place < tallies_.size(); ++place) {
      const Tally& tally = tallies_[place];
      if (tally.count > 0)
        CensusWriter(haul_).add_object(runner_->apgcodes()[place], tally.count, tally.samples);
    }
    tallies_.clear();
  }

  UniverseOptions options_;
  std::unique_ptr<SoupRunner> runner_;
  Census haul_;
  std::vector<SoupRange> covered_;
  std::vector<Tally> tallies_;          // by the runner's places
  std::vector<LongLivedSoup> hopeful_;  // with bounds for lifespans
};

class SoupCrew {
 public:
  SoupCrew(Census& census, SoupRange range, const SoupOptions& options)
      : census_(census), options_(options), size_(crew_size(options.threads)) {
    std::ranges::copy(census.missing(range), std::back_inserter(waiting_));
    const std::size_t memory = (options.memory > 0 ? options.memory : default_memory()) / size_;
    for (unsigned worker = 0; worker < size_; ++worker)
      workers_.emplace_back(census.search(), UniverseOptions{.threads = 1,
                                                             .memory = memory,
                                                             .kernel = options.kernel,
                                                             .engine = options.engine,
                                                             .beat = options.beat,
                                                             .device = "cpu"});
  }

  bool done() const { return waiting_.empty(); }

  void run_round(const Control& control) {
    const auto started = std::chrono::steady_clock::now();
    round_ends_at_ = finished_ + kMostSoupsInRound;
    try {
      run_crew(
          size_, [&](unsigned worker, const Control& own) { work(workers_[worker], own); },
          [&] {
            control.check();
            if (options_.progress) options_.progress(finished_);
            const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started;
            if (options_.checkpoint && spent.count() >= options_.checkpoint_seconds) round_ends_at_ = 0;
          });
    } catch (...) {
      gather();
      throw;
    }
    gather();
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

  void work(SoupWorker& worker, const Control& control) {
    for (SoupRange range = take(); range.count > 0;
         range = finished_ < round_ends_at_ ? take() : SoupRange{}) {
      for (std::uint64_t number = range.start; number < range.end(); ++number) {
        control.check();
        worker.run(number, lifespan_to_match(census_), control);
        ++finished_;
      }
    }
  }

  void gather() {
    run_crew(
        size_, [&](unsigned worker, const Control& /*own*/) { workers_[worker].time_hopeful_soups(); },
        [] {});
    for (SoupWorker& worker : workers_) census_.merge(worker.take_haul());
  }

  Census& census_;
  const SoupOptions& options_;
  unsigned size_;
  std::deque<SoupWorker> workers_;
  std::mutex mutex_;
  std::deque<SoupRange> waiting_;
  std::atomic<std::uint64_t> finished_ = 0;
  std::atomic<std::uint64_t> round_ends_at_ = 0;
};

void run_missing(Census& census, SoupRange range, const SoupOptions& options, const Control& control) {
  for (SoupCrew crew(census, range, options); !crew.done();) {
    crew.run_round(control);
    if (options.checkpoint && !crew.done()) options.checkpoint(census);
  }
}

}  // namespace

void extend_census(Census& census, SoupRange range, const SoupOptions& options, const Control& control) {
  if (census.missing(range).empty()) return;
  census.check_open();
  run_missing(census, range, options, control);
  if (crew_size(options.threads) == 1 || census.missing(range).empty()) return;
  // Those that did not fit in one thread's share get all the memory.
  SoupOptions alone = options;
  alone.threads = 1;
  alone.progress = nullptr;
  run_missing(census, range, alone, control);
}

Census search_soups(const SoupSearch& search, SoupRange range, const SoupOptions& options,
                    const Control& control) {
  Census census(search);
  extend_census(census, range, options, control);
  return census;
}

}  // namespace hashlife
