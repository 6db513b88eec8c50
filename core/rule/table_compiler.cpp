// A table becomes a decision tree by asking about one cell at a time and keeping the transitions that can
// still match. All that matters of such a transition is its tail: the inputs not yet asked about, and its
// output. Equal lists of tails share a node, and lists are cut and sorted so that as many as possible are
// equal.

#include <unordered_map>

#include "base/cells.hpp"
#include "hashlife/error.hpp"
#include "rule/transitions.hpp"

namespace hashlife {
namespace {

using Numbers = std::vector<std::uint32_t>;

struct NumbersHash {
  std::size_t operator()(const Numbers& numbers) const {
    std::uint64_t hash = 0;
    for (const std::uint32_t number : numbers) hash = mix(hash, number);
    return hash;
  }
};

class TableCompiler {
 public:
  TableCompiler(const Transitions& table, Reservation& memory)
      : table_(table),
        memory_(memory),
        tree_{table.states, table.places, {}, 0},
        inputs_(table.places.size()) {
    for (unsigned state = 0; state < table.states; ++state) tails_.push_back({0, 0, state, true});
  }

  DecisionTree run() {
    Numbers all;
    for (const Transitions::Transition& line : table_.lines) add_variants(line, all);
    // With no match a cell keeps its state.
    for (std::uint32_t state = 0; state < table_.states; ++state) {
      Transitions::Inputs<std::uint32_t> inputs{};
      inputs.fill(kAnyState);
      inputs[0] = state;
      all.push_back(tail_of(inputs, state));
    }
    tree_.root = node_for(0, std::move(all));
    return std::move(tree_);
  }

 private:
  static constexpr std::uint32_t kAnyState = ~0U;
  // Steps of some nanoseconds, of which a stored number counts as several: about 2 seconds and 150 MB.
  static constexpr std::size_t kMostWork = 500'000'000;
  static constexpr std::size_t kStoredNumber = 16;

  struct Tail {
    std::uint32_t set;
    std::uint32_t rest;
    std::uint32_t output;
    bool matches_all;
  };

  // What a number takes in a vector that grows, and an entry in a hash map.
  static constexpr std::size_t kGrowingBytes = 2 * sizeof(std::uint32_t);
  static constexpr std::size_t kEntryBytes = 88;

  void spend(std::size_t work) {
    if ((work_ + work) >> 18 != work_ >> 18) memory_.budget().check();
    work_ += work;
    if (work_ > kMostWork)
      throw InputError("the table is too large to compile; a @TREE of it would be accepted");
  }

  std::uint32_t tail_of(const Transitions::Inputs<std::uint32_t>& inputs, std::uint32_t output) {
    memory_.add(kGrowingBytes);
    std::uint32_t tail = output;
    for (std::size_t i = inputs_; i-- > 0;) {
      const bool is_any = inputs[i] == kAnyState || table_.sets[inputs[i]].count() == table_.states;
      const std::uint32_t set = is_any ? kAnyState : inputs[i];
      const auto [entry, is_new] = tail_numbers_.try_emplace(std::uint64_t{set} << 32 | tail, tails_.size());
      if (is_new) tails_.push_back({set, tail, output, is_any && tails_[tail].matches_all});
      if (is_new) memory_.add(kEntryBytes);
      spend(is_new ? 14 * kStoredNumber : 8);
      tail = entry->second;
    }
    return tail;
  }

  void add_variants(const Transitions::Transition& line, Numbers& all) {
    Transitions::Inputs<std::uint32_t> inputs = line.inputs;
    if (table_.any_order) {
      std::uint32_t* const end = inputs.data() + std::min(inputs_, inputs.size());
      for (bool wrapped = false; !wrapped; wrapped = inputs == line.inputs) {
        all.push_back(tail_of(inputs, line.output));
        std::next_permutation(inputs.data() + 1, end);
      }
      return;
    }
    for (const auto& order : table_.reorderings) {
      for (std::size_t i = 1; i < inputs_; ++i) inputs[i] = line.inputs[order[i]];
      all.push_back(tail_of(inputs, line.output));
    }
  }

  // Drops repeats and whatever can never be the first match, and sorts neighbours that have the same output.
  void simplify(Numbers& list) {
    seen_.resize(tails_.size());
    ++stamp_;
    std::erase_if(list, [&](std::uint32_t tail) { return std::exchange(seen_[tail], stamp_) == stamp_; });
    auto last = std::ranges::find_if(list, [&](std::uint32_t tail) { return tails_[tail].matches_all; });
    if (last != list.end()) {
      const std::uint32_t catch_all = *last;
      while (last != list.begin() && tails_[last[-1]].output == tails_[catch_all].output) --last;
      list.erase(last, list.end());
      list.push_back(catch_all);
    }
    for (auto run = list.begin(); run != list.end();) {
      const auto end = std::find_if(
          run, list.end(), [&](std::uint32_t tail) { return tails_[tail].output != tails_[*run].output; });
      std::sort(std::exchange(run, end), end);
    }
  }

  std::uint32_t node_for(std::size_t depth, Numbers list) {
    if (depth == inputs_) return list[0];
    spend(4 * list.size() + 16);
    simplify(list);
    if (const auto known = by_list_.find(list); known != by_list_.end()) return known->second;
    spend((list.size() + table_.states + 16) * kStoredNumber);
    list.shrink_to_fit();
    memory_.add(kEntryBytes + list.size() * sizeof(std::uint32_t));
    Numbers entries(table_.states);
    StateSet left = ~StateSet();
    for (unsigned state = 0; state < table_.states; ++state) {
      if (!left[state]) continue;
      spend(2 * list.size() + table_.states / 4);
      // The states that no transition here tells from this one.
      StateSet alike = left;
      Numbers matching;
      for (const std::uint32_t number : list) {
        const Tail& tail = tails_[number];
        const bool matches = tail.set == kAnyState || table_.sets[tail.set][state];
        if (matches) matching.push_back(tail.rest);
        if (tail.set != kAnyState) alike &= matches ? table_.sets[tail.set] : ~table_.sets[tail.set];
      }
      const std::uint32_t next = node_for(depth + 1, std::move(matching));
      for (unsigned other = state; other < table_.states; ++other)
        entries[other] = alike[other] ? next : entries[other];
      left ^= alike;
    }
    return by_list_[std::move(list)] = node_with(entries);
  }

  std::uint32_t node_with(const Numbers& entries) {
    const std::size_t hash = NumbersHash()(entries);
    for (auto [known, end] = by_entries_.equal_range(hash); known != end; ++known) {
      if (std::equal(entries.begin(), entries.end(), &tree_.entries[known->second])) return known->second;
    }
    memory_.add(kEntryBytes / 2 + entries.size() * kGrowingBytes);
    const auto node = static_cast<std::uint32_t>(tree_.entries.size());
    tree_.entries.insert(tree_.entries.end(), entries.begin(), entries.end());
    by_entries_.emplace(hash, node);
    return node;
  }

  const Transitions& table_;
  Reservation& memory_;
  DecisionTree tree_;
  std::size_t inputs_;
  std::vector<Tail> tails_;  // the first are the bare outputs
  std::unordered_map<std::uint64_t, std::uint32_t> tail_numbers_;
  std::unordered_map<Numbers, std::uint32_t, NumbersHash> by_list_;
  std::unordered_multimap<std::size_t, std::uint32_t> by_entries_;  // by their hash
  Numbers seen_;
  std::uint32_t stamp_ = 0;
  std::size_t work_ = 0;
};

}  // namespace

DecisionTree compile_table(const Transitions& table, Reservation& memory) {
  return TableCompiler(table, memory).run();
}

}  // namespace hashlife
