#include "rule/decision_tree.hpp"

namespace hashlife {
namespace {

// Both sets only save work, so a search may give up, and leave a state out.
class StillnessSearch {
 public:
  explicit StillnessSearch(const DecisionTree& tree) : tree_(tree) {}

  // True if a cell in state `centre` keeps it whenever all its neighbours are in `around`.
  bool keeps(unsigned centre, const StateSet& around) {
    std::vector<std::uint32_t> reached{tree_.root};
    for (const unsigned place : tree_.places) {
      work_ += reached.size() * tree_.states;
      if (work_ > kMostWork) return false;
      std::vector<std::uint32_t> next;
      for (const std::uint32_t node : reached) {
        for (unsigned state = 0; state < tree_.states; ++state) {
          if (place == 4 ? state == centre : around[state]) next.push_back(tree_.entries[node + state]);
        }
      }
      std::ranges::sort(next);
      reached.assign(next.begin(), std::unique(next.begin(), next.end()));
    }
    return reached.size() == 1 && reached[0] == centre;
  }

 private:
  static constexpr std::size_t kMostWork = 2'000'000;

  const DecisionTree& tree_;
  std::size_t work_ = 0;
};

}  // namespace

StateSet DecisionTree::inert_states() const {
  StillnessSearch search(*this);
  StateSet inert;
  for (unsigned state = 0; state < states; ++state) inert[state] = search.keeps(state, ~StateSet());
  return inert;
}

StateSet DecisionTree::quiet_states() const {
  StillnessSearch search(*this);
  StateSet quiet(1);
  for (unsigned added = 1; added < states; ++added) {
    quiet[added] = true;
    for (unsigned centre = added + 1; centre-- > 0 && quiet[added];) {
      if (quiet[centre] && !search.keeps(centre, quiet)) quiet[added] = false;
    }
  }
  return quiet;
}

}  // namespace hashlife
