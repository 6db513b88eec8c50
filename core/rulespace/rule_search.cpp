// A unit is a branch of the tree of evolutions, or a round of random paths. Where solutions are listed, a
// piece waits for those before it. So the list has one order, and what is saved always covers just its first
// lines.

#include <deque>

#include "base/budget.hpp"
#include "base/digests.hpp"
#include "hashlife/rule_space.hpp"
#include "rulespace/rule_units.hpp"
#include "rulespace/solution_file.hpp"

namespace hashlife {
namespace {

static_assert((RuleQuery::kMostRounds * RuleQuery::kTriesInRound) >> RuleTree::kNumberBits == 0);

// A listed solution is held as it is, as text, and as it is again.
constexpr std::size_t kBytesPerListedSolution = 640;

class RuleJudge : public Search::Judge {
 public:
  RuleJudge(const RuleTerms& terms, bool lists, const UniverseOptions& resources)
      : terms_(terms),
        lists_(lists),
        budget_(resources.memory),
        tree_(RuleTree::of(terms, {resources.should_stop})),
        piece_(terms.blank()) {
    for (const std::uint8_t byte : sha256(terms.seed.value_or(""))) seed_ = seed_ << 8 | byte;
  }

  void judge(std::uint64_t unit, const BatchItem& item) override {
    RuleSpace own = terms_.blank();
    Reservation room(budget_, piece_.listed.size() * kBytesPerListedSolution);
    const RuleTree::Found found = [&](Solution solution) {
      if (lists_) {
        room.add(kBytesPerListedSolution);
        own.listed.push_back(solution);
      }
      own.add({1, solution.rules(), std::move(solution)});
    };
    if (terms_.seed) {
      tree_->try_paths({unit * RuleQuery::kTriesInRound, RuleQuery::kTriesInRound}, seed_, found);
    } else if (const std::optional<RuleBranch> branch = RuleBranch::parse(item.text)) {
      tree_->list(*branch, found);
    } else {
      throw InputError("unit " + std::to_string(unit) + " is no branch of a search of rules");
    }
    own.done.add({unit, 1});
    std::ranges::move(own.listed, std::back_inserter(piece_.listed));
    piece_.merge(std::move(own));
  }

  void give_up(std::uint64_t /*unit*/, const BatchItem& /*item*/, const std::string& cause) override {
    throw MemoryError(cause);
  }

  std::string report() override { return std::exchange(piece_, terms_.blank()).to_text(); }

 private:
  const RuleTerms& terms_;
  bool lists_;
  Budget budget_;
  std::unique_ptr<RuleTree> tree_;
  RuleSpace piece_;
  std::uint64_t seed_ = 0;
};

// The units before `first` are passed over now, while the caller's thread can still stop the work.
ItemSource branches_from(std::uint64_t first, const RuleTerms& terms, const Control& control) {
  const auto units = std::make_shared<RuleUnits>(terms, control);
  std::uint64_t passed = 0;
  while (passed < first && units->next()) ++passed;
  return [units, passed]() mutable -> std::optional<BatchItem> {
    if (passed > 0) return --passed, BatchItem();
    const std::optional<RuleBranch> branch = units->next();
    return branch ? std::optional(BatchItem{.text = branch->text()}) : std::nullopt;
  };
}

ItemSource rounds_up_to(std::uint64_t count) {
  return [count]() mutable { return count-- > 0 ? std::optional(BatchItem()) : std::nullopt; };
}

}  // namespace

struct RuleSearch::State {
  RuleTerms terms;
  SolutionOutput output;
  bool lists = false;
  std::optional<SolutionFile> file;
  std::deque<std::uint64_t> awaited;        // the units that have been handed out, if solutions are listed
  std::map<std::uint64_t, RuleSpace> held;  // by their first units
  std::size_t held_bytes = 0;
};

RuleSearch::RuleSearch(const Pattern& pattern, const RuleQuery& query, SearchOptions options,
                       SolutionOutput output)
    : SearchFor({}, std::move(options)),
      state_(std::make_unique<State>(State{RuleTerms(pattern, query), std::move(output)})) {
  const Control control{options_.resources.should_stop};
  const auto place = [](const std::filesystem::path& path) { return weakly_canonical(absolute(path)); };
  if (!options_.file.empty() && !state_->output.path.empty() &&
      place(options_.file) == place(state_->output.path))
    throw InputError("the solutions and the checkpoint cannot both be in " + options_.file.string());
  result_ = state_->terms.blank();
  resume();
  state_->lists = !state_->output.path.empty() || state_->output.listener;
  source_.is_in_part = [this](std::uint64_t unit) { return unit % options_.parts == options_.part; };
  std::uint64_t first = options_.part;
  while (result_.done.contains(first)) first += options_.parts;
  if (query.seed) {
    source_.list = rounds_up_to(query.rounds.value_or(RuleQuery::kMostRounds));
  } else if (first < result_.units.value_or(Ranges::kLimit)) {
    source_.list = branches_from(first, state_->terms, control);
  }
  if (!state_->output.path.empty()) state_->file.emplace(state_->output, result_, control);
  if (state_->lists) options_.resources.memory -= options_.resources.memory / 4;  // for the pieces that wait
}

RuleSearch::~RuleSearch() = default;

std::unique_ptr<Search::Judge> RuleSearch::new_judge(const UniverseOptions& resources) const {
  return std::make_unique<RuleJudge>(state_->terms, state_->lists, resources);
}

bool RuleSearch::is_wanted(std::uint64_t unit, const std::optional<BatchItem>& item) {
  if (!item && !result_.is_random) result_.units = unit;
  const bool is_new = item && source_.is_in_part(unit) && !result_.done.contains(unit);
  if (is_new && state_->lists) state_->awaited.push_back(unit);
  return is_new;
}

bool RuleSearch::is_full() const {
  return state_->held_bytes > std::min<std::size_t>(options_.resources.memory / 3, 256 << 20);
}

void RuleSearch::merge(RuleSpace piece) {
  State& own = *state_;
  if (!own.lists || piece.done.empty()) return result_.merge(std::move(piece));
  own.held_bytes += piece.bytes();
  const std::uint64_t first = piece.done.first();
  own.held.emplace(first, std::move(piece));
  while (!own.held.empty() && !own.awaited.empty() && own.held.begin()->first == own.awaited.front()) {
    RuleSpace next = std::move(own.held.extract(own.held.begin()).mapped());
    own.held_bytes -= next.bytes();
    if (own.file) own.file->write(next.listed);
    if (own.output.listener) std::ranges::for_each(next.listed, std::ref(own.output.listener));
    while (!own.awaited.empty() && next.done.contains(own.awaited.front())) own.awaited.pop_front();
    result_.merge(std::move(next));
  }
}

void RuleSearch::save(bool is_last) {
  if (is_last) state_->file.reset();
  SearchFor::save(is_last);
}

RuleSpace search_rules(const Pattern& pattern, const RuleQuery& query, const SearchOptions& options,
                       const SolutionOutput& output, const Control& control) {
  RuleSearch search(pattern, query, options, output);
  search.run(control);
  return search.result();
}

}  // namespace hashlife
