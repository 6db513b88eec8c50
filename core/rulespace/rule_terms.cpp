#include "rulespace/rule_terms.hpp"

#include <boost/algorithm/string/join.hpp>

#include "base/text.hpp"
#include "formats/bare_rle.hpp"
#include "pattern/describe.hpp"
#include "pattern/two_state.hpp"

namespace hashlife {
namespace {

enum SpeedDirection : std::uint8_t {
  kGoesNowhere = 1,
  kGoesStraight = 2,
  kGoesDiagonally = 4,
  kGoesAslant = 8
};

unsigned directions_named(std::string_view word) {
  if (word == "stationary") return kGoesNowhere;
  if (word == "orthogonal") return kGoesStraight;
  if (word == "diagonal") return kGoesDiagonally;
  if (word == "oblique") return kGoesAslant;
  return word == "ships" ? kGoesStraight | kGoesDiagonally | kGoesAslant : 0;
}

std::string box_name(const BigInt& width, const BigInt& height) {
  return width.to_string() + "x" + height.to_string();
}

Spots cells_to_search(const Pattern& pattern, const RuleQuery& query) {
  if (std::min(query.width, query.height) < 1 || std::max(query.width, query.height) > RuleQuery::kMostSide)
    throw InputError("each side of the box must be from 1 to " + std::to_string(RuleQuery::kMostSide));
  const Pattern live = as_two_state(pattern, "a search of rules");
  const std::optional<Rect> box = live.bounds();
  if (!box) throw InputError("the pattern has no live cells");
  if (box->width > query.width || box->height > query.height) {
    throw InputError("the pattern is " + box_name(box->width, box->height) +
                     ", and so does not fit in a box of " + box_name(query.width, query.height));
  }
  if (const BigInt cells = live.population(); !query.population.holds(cells.low_bits())) {
    throw InputError("the pattern's own population, " + with_commas(cells) + ", is not in the range " +
                     query.population.name());
  }
  return each(live.cells(), [&](const Point& cell) {
    return spot_at((cell.x - box->x).int64(), (cell.y - box->y).int64(), 1);
  });
}

Between periods_to_search(const RuleQuery& query) {
  const std::uint64_t usual =
      query.period.most == Between::kNoEnd ? RuleQuery::kUsualMostPeriod : query.period.most;
  const std::uint64_t limit = std::min(query.most_period.value_or(usual), query.period.most);
  if (limit < 1 || limit > RuleQuery::kMostPeriod)
    throw InputError("the limit on the period must be from 1 to " + with_commas(RuleQuery::kMostPeriod));
  if (query.period.least > limit)
    throw InputError("the periods that are asked for are all above the limit, which is " +
                     with_commas(limit));
  return {std::max<std::uint64_t>(query.period.least, 1), limit};
}

}  // namespace

std::string RuleBranch::text() const {
  std::string text(kTransitionCount, '0');
  for (std::size_t i = 0; i < kTransitionCount; ++i) text[i] = least[i] ? '1' : most[i] ? '-' : '0';
  return text;
}

std::optional<RuleBranch> RuleBranch::parse(std::string_view text) {
  if (text.size() != kTransitionCount || !made_of(text, "01-")) return std::nullopt;
  RuleBranch branch;
  for (std::size_t i = 0; i < kTransitionCount; ++i) {
    branch.least[i] = text[i] == '1';
    branch.most[i] = text[i] != '0';
  }
  return branch;
}

SpeedFilter::SpeedFilter(std::string_view text) : name_(lower_case(text)) {
  std::erase_if(name_, is_blank);
  directions_ = directions_named(name_);
  if (directions_ != 0) return;
  const auto refusal = [&] {
    return InputError(in_quotes(text) +
                      " is no speed; give one like c/4, 2c/5o, c/3d or (2,1)c/6, or one of orthogonal, "
                      "diagonal, oblique, ships and stationary");
  };
  std::string_view rest = name_;
  const auto take = [&](std::string_view mark) {
    const bool is_next = rest.starts_with(mark);
    if (is_next) rest.remove_prefix(mark.size());
    return is_next;
  };
  const auto take_number = [&] {
    const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
    if (digits.empty() || digits.size() > 9) throw refusal();
    rest.remove_prefix(digits.size());
    return parse_count(digits).low_bits();
  };
  if (take("(")) {
    const std::uint64_t dx = take_number();
    if (!take(",")) throw refusal();
    const std::uint64_t dy = take_number();
    if (!take(")")) throw refusal();
    major_ = std::max(dx, dy);
    minor_ = std::min(dx, dy);
  } else {
    major_ = rest.starts_with('c') ? 1 : take_number();
  }
  if (!take("c")) throw refusal();
  period_ = take("/") ? take_number() : 1;
  if (rest.empty()) directions_ = kGoesStraight | kGoesDiagonally | (minor_ ? kGoesAslant : 0);
  if (!minor_ && (rest == "o" || rest == "orthogonal")) directions_ = kGoesStraight;
  if (!minor_ && (rest == "d" || rest == "diagonal")) directions_ = kGoesDiagonally;
  if (directions_ == 0 || major_ == 0 || period_ == 0) throw refusal();
  if (major_ > period_) throw InputError(in_quotes(text) + " is faster than light");
}

bool SpeedFilter::holds(const Solution& solution) const {
  const std::uint64_t major = std::max(std::abs(solution.dx), std::abs(solution.dy));
  const std::uint64_t minor = std::min(std::abs(solution.dx), std::abs(solution.dy));
  const unsigned direction = major == 0       ? kGoesNowhere
                             : minor == 0     ? kGoesStraight
                             : minor == major ? kGoesDiagonally
                                              : kGoesAslant;
  return (directions_ & direction) != 0 && major * period_ == major_ * solution.period &&
         (!minor_ || minor * period_ == *minor_ * solution.period);
}

RuleTerms::RuleTerms(const Pattern& pattern, const RuleQuery& query)
    : start(cells_to_search(pattern, query)),
      width(query.width),
      height(query.height),
      period(periods_to_search(query)),
      population(query.population),
      speeds(query.speeds.begin(), query.speeds.end()),
      totalistic(query.totalistic),
      seed(query.seed),
      root{query.within.least(), query.within.most()} {
  if (seed && printable(*seed) != *seed)
    throw InputError("a seed may not hold control characters: " + in_quotes(*seed));
  if (query.rounds && !seed) throw InputError("only a random search has rounds, and that needs a seed");
  if (query.rounds > RuleQuery::kMostRounds)
    throw InputError("a random search has at most " + with_commas(RuleQuery::kMostRounds) + " rounds");
  if (root.most[0])
    throw InputError("rules with B0 are not searched, and " + query.within.max_rule + " has it");
  std::ranges::sort(speeds, {}, &SpeedFilter::name);
  for (std::size_t i = 0; i < kTransitionCount; ++i) {
    const bool goes_with_last =
        totalistic && i > 0 && transition_name(i).starts_with(transition_name(i - 1).substr(0, 2));
    const std::size_t first = choice_of[i] = goes_with_last ? choice_of[i - 1] : i;
    if (root.least[i]) root.least.set(first);
    if (!root.most[i]) root.most.reset(first);
  }
  for (std::size_t i = 0; i < kTransitionCount; ++i) {
    root.least.set(i, root.least.test(choice_of[i]));
    root.most.set(i, root.most.test(choice_of[i]));
  }
  if ((root.least & ~root.most).any()) {
    throw InputError(std::string("there is no ") + (totalistic ? "totalistic " : "") + "rule from " +
                     query.within.min_rule + " to " + query.within.max_rule);
  }
}

RuleSpace RuleTerms::blank() const {
  std::string terms = "box " + box_name(width, height) + ", period " + period.name();
  if (population != Between()) terms += ", population " + population.name();
  if (!speeds.empty()) terms += ", speed " + boost::join(each(speeds, &SpeedFilter::name), " or ");
  if (totalistic) terms += ", totalistic";
  if (root.least.any() || root.most.count() < kTransitionCount - 1)
    terms += ", rules " + rule_name(root.least) + " to " + rule_name(root.most);
  if (seed) terms += ", seed '" + *seed + "'";
  return {rle_of(start), terms, seed.has_value()};
}

bool RuleTerms::wants(const Solution& solution) const {
  return period.holds(solution.period) &&
         (speeds.empty() ||
          std::ranges::any_of(speeds, [&](const SpeedFilter& speed) { return speed.holds(solution); }));
}

}  // namespace hashlife
