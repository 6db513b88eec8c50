#include "catalysts/explorer.hpp"

namespace hashlife::catalysts {
namespace {

constexpr unsigned kDeepSearch = 4;
constexpr unsigned kSharesWhenDeep = 16;
// A quick search drops a catalyst that is not disturbed so soon after it came due.
constexpr int kQuickWait = 2;
constexpr Box kEverywhere{-kSpotReach, -kSpotReach, kSpotReach, kSpotReach};

}  // namespace

Explorer::Explorer(const Problem& problem, collisions::SmallWorld& world)
    : problem_(problem),
      budget_(world.budget()),
      film_(world),
      trials_(film_, world),
      contacts_(problem, budget_),
      shares_(problem.most >= kDeepSearch ? kSharesWhenDeep : 1),
      root_changes_(budget_),
      history_(problem.deadline(0) + problem.rest + 1) {
  for (unsigned depth = 0; depth <= problem.most; ++depth) nodes_.emplace_back(budget_);
  for (const Problem::Kind& kind : problem.kinds) left_.push_back(kind.most);
  Node& root = nodes_[0];
  root.moments.push_back({film_.of(problem.start)});
  while (std::ssize(root.moments) < problem.window_end) {
    budget_.check();
    root.moments.push_back({film_.next(root.moments.back().frame)});
  }
  root_length_ = film_.length();
  scan(root);
  root_changes_.assign(contacts_.changes().begin(), contacts_.changes().end());
  contacts_.undo_to(0);
  for (const Contacts::Change& change : root_changes_) {
    budget_.tick();
    if (!is_too_soon(change.time))
      contacts_.list_due(change, {problem.most, kEverywhere, left_}, root.children);
    contacts_.redo({&change, 1});
  }
}

void Explorer::explore(std::uint64_t unit, const Found& found) {
  // The last unit may have been stopped anywhere.
  const Contacts::Due& due = nodes_[0].children.due.at(static_cast<std::size_t>(unit / shares_));
  film_.cut(root_length_);
  contacts_.undo_to(0);
  contacts_.redo(std::span(root_changes_).first(due.changes));
  placed_.clear();
  std::ranges::transform(problem_.kinds, left_.begin(), &Problem::Kind::most);
  share_ = unit % shares_;
  found_ = &found;
  if (passes_trial(nodes_[0], due)) visit(0, due);
}

// True once each of its cells has been dead in this absence.
bool Explorer::has_just_vanished(Watch& watch, const Placement& place, int time) const {
  const Spots& cells = place.form->cells;
  const auto has_died = [&](int since) {
    const int x = place.x + static_cast<int>(x_of(cells[watch.survivor]));
    const int y = place.y + static_cast<int>(y_of(cells[watch.survivor]));
    for (int then = time; then >= since; --then) {
      if (!film_.is_alive(history_[then], x, y)) return true;
    }
    return false;
  };
  for (int since = time; has_died(since); since = watch.since) {
    if (++watch.survivor == std::ssize(cells)) return true;
  }
  return false;
}

std::optional<Explorer::Failure> Explorer::observe_absent(Moment& now, std::size_t which, int time) const {
  Watch& watch = now.watches[which];
  const Placement& place = placed_[which];
  if (watch.since == 0) watch = {static_cast<std::int16_t>(time), ++watch.absences, 0, watch.is_transparent};
  if (now.contact == 0) now.contact = time;
  now.calm = time + 1;
  // A catalyst that is placed any sooner might see all through their rest before this absence.
  const int too_late = watch.since - problem_.rest - 1;
  if (time < problem_.window_start) return Failure{time, which, 0};
  if (!watch.is_transparent && problem_.transparent != Between() && has_just_vanished(watch, place, time)) {
    if (now.transparent == problem_.transparent.most)
      return Failure{time, which, std::max(too_late, now.last_transparent)};
    watch.is_transparent = true;
    ++now.transparent;
    now.last_transparent = time;
  }
  if (time - watch.since >= problem_.kinds[place.form->kind].recovery || time >= problem_.by)
    return Failure{time, which, too_late, watch.since};
  if (time >= problem_.deadline(now.contact))
    return Failure{time, which, std::max(too_late, now.contact), watch.since};
  return std::nullopt;
}

// Brings the watches up to the moment's frame. The newest catalyst was placed at `start`.
Explorer::Failure Explorer::observe(Moment& now, int time, int start) const {
  for (std::size_t which = placed_.size(); which-- > 0;) {
    Watch& watch = now.watches[which];
    const Look look = film_.look(now.frame, placed_[which]);
    const bool is_on_trial = problem_.is_quick && which + 1 == placed_.size();
    if (look.is_present()) {
      if (is_on_trial && watch.absences == 1 && watch.since != 0 &&
          time - watch.since < problem_.kinds[placed_[which].form->kind].shortest) {
        return {.time = time, .is_final = true};
      }
      watch.since = 0;
      if (watch.absences > 0) continue;
      now.calm = time + 1;
      if (is_on_trial && time >= start + kQuickWait) return {.time = time, .is_final = true};
      if (time >= problem_.last_contact) return {time, which, 0};
    } else if (std::optional<Failure> failure = observe_absent(now, which, time);
               failure || look.wrong_anchors != 0) {
      if (!failure) failure = {time, which, watch.since - problem_.rest - 1};
      const bool may_wait = !placed_[which].form->has_anchors && failure->overdue_since != 0 &&
                            (watch.is_transparent || problem_.transparent == Between());
      failure->is_final = is_on_trial && watch.absences == 1 && !may_wait;
      return *failure;
    }
  }
  return {now.contact == 0 && time >= problem_.window_end ? time : kNever};
}

void Explorer::run_ahead(Node& node, Moment now) {
  const bool is_leaf = placed_.size() == problem_.most;
  node.moments.clear();
  node.last_rested = 0;
  for (int time = node.start;;) {
    budget_.tick();
    const bool may_place =
        !is_leaf && time < std::min(problem_.last_contact, problem_.deadline(now.contact) - 1);
    if (may_place) node.moments.push_back(now);
    if ((node.last_rested > 0 && !may_place) || time + 1 >= problem_.deadline(now.contact) + problem_.rest)
      return;
    now.frame = history_[++time] = film_.next(now.frame);
    node.failure = observe(now, time, node.start);
    if (node.failure.time != kNever) {
      if (is_leaf || node.failure.is_final) return;
      const Placement& culprit = placed_[node.failure.culprit];
      const std::optional<Spot> lost = film_.lost_anchor(now.frame, culprit);
      node.site = lost ? Box{0, 0, 0, 0}.moved(*lost) : culprit.zone();
      return;
    }
    if (time + 1 - now.calm < problem_.rest || now.transparent < problem_.transparent.least) continue;
    if (node.last_rested == 0 && (&node != &nodes_[1] || share_ == 0)) (*found_)(placed_, now.calm);
    node.last_rested = time;
  }
}

// Where a difference that is made in the step from this time could change the failure from.
inline Box Explorer::cone(const Node& node, int time) const {
  return node.site.grown(problem_.range * (node.failure.time - time - 1));
}

// What the zone of a child must meet, if it is placed at this time.
inline Box Explorer::reach(const Node& node, int time) const {
  const bool must_mend = placed_.size() + 1 == problem_.most && time >= node.failure.binds_from;
  return must_mend ? cone(node, time) : kEverywhere;
}

bool Explorer::is_too_soon(int time) const {
  return problem_.is_quick && time + kQuickWait < problem_.window_start;
}

void Explorer::scan(const Node& node) {
  const Frame* before = &node.still;
  for (int time = node.start; const Moment& moment : node.moments) {
    budget_.tick();
    contacts_.scan(film_, moment.frame, *std::exchange(before, &moment.frame), time, reach(node, time));
    ++time;
  }
}

// Of its own fate.
bool Explorer::passes_trial(const Node& node, const Contacts::Due& due) {
  budget_.tick();
  if (due.count > 1) return true;
  const Placement& added = node.children.placements[due.first];
  const Moment& now = node.moments[due.time - node.start];
  if (added.form->has_anchors && !trials_.may_hold(now.frame, added, kQuickWait)) return false;
  if (placed_.size() + 1 < problem_.most || node.failure.awaits_return(due.time)) return true;
  // One that may not vanish is soon seen to fail without a trial.
  return added.form->has_anchors || now.transparent == problem_.transparent.most ||
         trials_.may_recover(now.frame, added, kQuickWait, problem_.kinds[added.form->kind].recovery);
}

// False if there are enough of its kind, or it would not be stable beside the others.
bool Explorer::place(const Placement& added, Frame& frame, Frame& still) {
  if (left_[added.form->kind] == 0) return false;
  const bool is_close =
      std::ranges::any_of(placed_, [&](const Placement& other) { return other.zone().meets(added.zone()); });
  --left_[added.form->kind];
  placed_.push_back(added);
  frame = film_.with(frame, added);
  still = film_.with(still, added);
  return !is_close || film_.look(film_.next(still), added).is_present();
}

// Makes a child of the node at this depth. Returns the latest failure in it or below it. It has no children
// of its own unless it fails later than `must_outlast`.
int Explorer::visit(std::size_t depth, const Contacts::Due& due, int must_outlast) {
  budget_.tick();
  const Node& parent = nodes_[depth];
  const Film::Length length = film_.length();
  const std::size_t earlier = placed_.size();
  Node& node = nodes_[depth + 1];
  Moment now = parent.moments[due.time - parent.start];
  node.start = due.time;
  node.still = parent.still;
  node.failure = {};
  int latest = 0;
  const std::span added = std::span(parent.children.placements).subspan(due.first, due.count);
  if (std::ranges::all_of(added, [&](const Placement& one) { return place(one, now.frame, node.still); })) {
    run_ahead(node, now);
    if (!node.failure.is_final) latest = node.failure.time;
    if (latest > must_outlast && !node.moments.empty()) {
      contacts_.undo_to(due.changes);
      for (const Placement& one : added) contacts_.occupy(one);
      latest = std::max(latest, visit_children(depth + 1));
    }
  }
  for (; placed_.size() > earlier; placed_.pop_back()) ++left_[placed_.back().form->kind];
  film_.cut(length);
  return latest;
}

// The last comes first, so that marks need only be undone, and the history before each is still whole.
int Explorer::visit_children(std::size_t depth) {
  Node& node = nodes_[depth];
  const std::size_t first = contacts_.changes().size();
  scan(node);
  const Failure& failure = node.failure;
  const auto most = static_cast<unsigned>(problem_.most - placed_.size());
  const bool is_shared = depth == 1 && shares_ > 1;
  int latest = 0;
  node.children.clear();
  for (std::size_t i = contacts_.changes().size(); i-- > first;) {
    if (is_shared && i % shares_ != share_) continue;
    const Contacts::Change change = contacts_.changes()[i];
    // One that first touches out of reach of the failure is worth a try only if a later one has put that off.
    const bool is_hopeless = problem_.is_quick && !is_shared && latest <= failure.time &&
                             change.time >= node.last_rested && failure.binds_from != kNever;
    if (is_hopeless && !cone(node, change.time).meets({change.x, change.y, change.x, change.y})) continue;
    contacts_.undo_to(i);
    contacts_.list_due(change, {most, reach(node, change.time), left_}, node.children);
    if (most == 1) continue;
    // Several may be needed to bring a catalyst back, but one must do to keep it from harm.
    const int must_outlast = is_hopeless && failure.overdue_since == 0 ? failure.time : 0;
    for (const Contacts::Due& due : node.children.due) {
      if (passes_trial(node, due)) latest = std::max(latest, visit(depth, due, must_outlast));
    }
    node.children.clear();
  }
  return most == 1 ? visit_leaves(depth) : latest;
}

// Leaves make no marks, so they can all be listed first, and tried several at a time. It does no harm to put
// some of those in place before they are due.
int Explorer::visit_leaves(std::size_t depth) {
  Node& node = nodes_[depth];
  const Failure& failure = node.failure;
  std::erase_if(node.children.due, [&](const Contacts::Due& due) { return !passes_trial(node, due); });
  int latest = 0;
  for (std::span<const Contacts::Due> left = node.children.due; !left.empty();) {
    std::array<Placement, Trials::kTogether> added{};
    std::size_t count = 0;
    for (; count < std::min(added.size(), left.size()) && failure.awaits_return(left[count].time); ++count)
      added[count] = node.children.placements[left[count].first];
    unsigned passed = 1;
    if (count > 0) {
      const int time = left[count - 1].time;
      passed =
          trials_.may_return(node.moments[time - node.start].frame, std::span(added).first(count),
                             placed_[failure.culprit], failure.overdue_since - time, failure.time - time);
    }
    for (count = std::max<std::size_t>(count, 1); count > 0; --count, passed >>= 1, left = left.subspan(1)) {
      if (passed % 2 == 1) latest = std::max(latest, visit(depth, left[0]));
    }
  }
  return latest;
}

}  // namespace hashlife::catalysts
