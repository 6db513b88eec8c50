#include "hashing/thinner.hpp"

#include <numeric>

namespace hashlife {
namespace {

// Epochs grow with the run, so that a trial looks ahead by a fixed part of it.
constexpr std::uint64_t kEpochsInRun = 16;
// Small tables stay whole. They are those of the high levels, where one result can save the rest of a run.
constexpr std::size_t kSmallTable = 256;
constexpr std::size_t kSamples = 512;
// Of a stale table's results, at most one in so many is wanted in an epoch. Several times as many are later.
constexpr std::size_t kMostWanted = 48;
constexpr std::uint64_t kMostComputedAgain = 6;  // one square in so many of the whole run
constexpr double kLeastGain = 8;                 // one entry in so many of all

}  // namespace

std::vector<std::size_t> Thinner::review(std::span<const Pending> pending, std::uint64_t work) {
  if (has_cost_too_much(work)) {
    give_up();
    return {};
  }
  next_review_ = work + std::max(least_epoch_, work / kEpochsInRun);
  if (forgotten_at_ != store_.renumberings()) forgotten_.clear();
  std::vector<std::size_t> dropped = thin_if_it_pays(pending);
  start_trials(work);
  return dropped;
}

void Thinner::start_trials(std::uint64_t work) {
  forgotten_.clear();
  forgotten_at_ = store_.renumberings();
  store_.for_tables([&](SquareTable& table, unsigned /*level*/) {
    if (table.size() - 1 <= work / kSmallTable) return;
    for (std::size_t i = 0; i < kSamples; ++i) {
      const auto id = static_cast<Id>(1 + high_product(mix(mix(work, i), i), table.size() - 1));
      if (!table[id].solved()) continue;
      table[id].result = Square::kUnknown;
      forgotten_[&table].push_back(id);
    }
  });
}

bool Thinner::is_stale(const SquareTable& table) const {
  const auto ids = forgotten_.find(&table);
  if (ids == forgotten_.end()) return false;
  // Another side memo may have taken the place of the one that was tried.
  const auto is_back = [&](Id id) { return id >= table.size() || table[id].solved(); };
  return std::ranges::count_if(ids->second, is_back) * kMostWanted <= ids->second.size();
}

// A collection moves every table from its lowest level up. To move an entry costs about as much as to give a
// new one fresh memory, so that level is the one above which stale entries most outnumber the rest.
std::vector<std::size_t> Thinner::thin_if_it_pays(std::span<const Pending> pending) {
  std::vector<const SquareTable*> stale;
  std::vector<double> gains(store_.top_level() + 1);
  store_.for_tables([&](const SquareTable& table, unsigned level) {
    const bool goes = is_stale(table);
    if (goes) stale.push_back(&table);
    gains[level] += (goes ? 1 : -1) * static_cast<double>(table.size());
  });
  std::partial_sum(gains.rbegin(), gains.rend(), gains.rbegin());
  const auto best = std::max_element(gains.begin() + kLeafLevel + 1, gains.end());
  if (best == gains.end() || *best < static_cast<double>(store_.squares()) / kLeastGain) return {};
  Collected collected = thin(store_, static_cast<unsigned>(best - gains.begin()), stale, {pending, kSamples});
  for (const Root& square : collected.samples) dropped_.push_back({square, collected.sample_stride});
  return std::move(collected.dropped);
}

bool Thinner::has_cost_too_much(std::uint64_t work) {
  std::erase_if(dropped_, [&](const Sample& sample) {
    const bool is_back = store_.nodes(sample.square->level)[sample.square->id].solved();
    computed_again_ += is_back ? sample.stands_for : 0;
    return is_back;
  });
  return computed_again_ > work / kMostComputedAgain;
}

void Thinner::give_up() {
  next_review_ = UINT64_MAX;
  forget();
}

void Thinner::forget() {
  forgotten_.clear();
  dropped_.clear();
}

}  // namespace hashlife
