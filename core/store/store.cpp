#include "store/store.hpp"

#include "hashlife/error.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kSideMemosPerLevel = 12;  // one leap uses up to seven

}  // namespace

void check_depth(std::size_t level) {
  if (level <= Store::kMostLevels) return;
  throw InputError("beyond the depth limit: this needs a universe 2^" + std::to_string(level) +
                   " cells wide, and the most is 2^" + std::to_string(Store::kMostLevels));
}

Store::Store(std::size_t memory, unsigned threads, std::size_t most_ids)
    : budget_(own_budget_.emplace(memory)),
      pool_(own_pool_.emplace(threads)),
      leaves_(budget_, most_ids),
      level_storage_(budget_),
      most_ids_(most_ids) {}

Store::Store(AnnexOf annex)
    : budget_(annex.host.budget_),
      pool_(annex.host.pool_),
      partner_(&annex.host),
      leaves_(budget_, annex.host.most_ids_),
      level_storage_(budget_),
      most_ids_(annex.host.most_ids_) {
  partner_->partner_ = this;
}

Store::~Store() {
  if (partner_ != nullptr) partner_->partner_ = nullptr;
}

void Store::add_levels(unsigned top) {
  check_depth(top);
  while (top_level() < top) {
    level_storage_.push_back({SquareTable(budget_, most_ids_), List<SideMemo>(budget_)});
    levels_.push_back(&level_storage_.back());
  }
}

SquareTable& Store::side_memo(unsigned at, Task task, const BigInt& step) {
  List<SideMemo>& memos = level(at).side_memos;
  const auto found = std::ranges::find_if(
      memos, [&](const SideMemo& memo) { return memo.task == task && memo.step == step; });
  if (found != memos.end()) {
    memos.splice(memos.begin(), memos, found);
  } else {
    if (memos.size() == kSideMemosPerLevel) memos.pop_back();
    memos.push_front({task, step, SquareTable(budget_, most_ids_)});
  }
  return memos.front().table;
}

Root Store::hold(Node node) {
  if (roots_.size() == roots_.capacity()) {
    std::erase_if(roots_, [](const std::weak_ptr<Node>& root) { return root.expired(); });
    roots_.reserve(2 * roots_.size() + 16);
  }
  auto root = std::make_shared<Node>(node);
  roots_.push_back(root);
  return root;
}

std::vector<std::shared_ptr<Node>> Store::roots() {
  std::vector<std::shared_ptr<Node>> held;
  for (const std::weak_ptr<Node>& root : roots_) {
    if (auto node = root.lock()) held.push_back(std::move(node));
  }
  return held;
}

void Store::forget_results() {
  for (Level* level : levels_) level->side_memos.clear();
  forget_full_steps(kLeafLevel + 1);
}

void Store::forget_full_steps(unsigned from_level) {
  for (unsigned at = from_level; at <= top_level(); ++at) {
    SquareTable& table = nodes(at);
    for (Id id = 1; id < table.size(); ++id) table[id].result = Square::kUnknown;
  }
}

}  // namespace hashlife
