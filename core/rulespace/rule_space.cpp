#include "hashlife/rule_space.hpp"

#include "base/text.hpp"
#include "hashlife/object_names.hpp"
#include "pattern/describe.hpp"

namespace hashlife {
namespace {

// No two solutions have the same least rule, so one of any two is better.
bool is_better_example(const Solution& a, const Solution& b) {
  if (a.population != b.population) return a.population < b.population;
  if (a.free_choices != b.free_choices) return a.free_choices > b.free_choices;
  for (std::size_t i = 0; i < kTransitionCount; ++i) {
    if (a.least[i] != b.least[i]) return b.least[i];
  }
  return false;
}

std::optional<std::string> speed_of_solution(const Solution& solution) {
  return if_any(speed_name({solution.dx, solution.dy}, solution.period));
}

}  // namespace

void SpeedTotal::add(SpeedTotal other) {
  if (solutions == 0 || is_better_example(other.example, example)) example = std::move(other.example);
  solutions += other.solutions;
  rules += other.rules;
}

std::uint64_t RuleSpace::count() const {
  std::uint64_t count = 0;
  for (const auto& [speed, total] : speeds) count += total.solutions;
  return count;
}

std::uint64_t RuleSpace::ship_count() const {
  std::uint64_t count = 0;
  for (const auto& [speed, total] : speeds) count += total.example.moves() ? total.solutions : 0;
  return count;
}

BigInt RuleSpace::rules() const {
  BigInt rules;
  for (const auto& [speed, total] : speeds) rules += total.rules;
  return rules;
}

void RuleSpace::add(SpeedTotal total) {
  const Solution& own = total.example;
  const Speed speed{!own.moves(), own.period, own.dx, own.dy};
  speeds[speed].add(std::move(total));
}

void RuleSpace::merge(RuleSpace other) {
  if (pattern != other.pattern)
    throw InputError("their patterns differ: " + in_quotes(pattern) + " and " + in_quotes(other.pattern));
  if (terms != other.terms)
    throw InputError("one is of " + printable(terms) + ", and the other of " + printable(other.terms));
  if (const Ranges both = other.done.shared_with(done); !both.empty())
    throw InputError("they overlap: unit " + std::to_string(both.first()) + " would be counted twice");
  done.add(other.done);
  if (other.units) units = other.units;
  for (auto& [speed, total] : other.speeds) add(std::move(total));
}

DESCRIBE(Solution, {"Solution", "One evolution in which the pattern comes back."},
         {{"dx", GET(it.dx)},
          {"dy", GET(it.dy)},
          {"period", GET(it.period)},
          {"speed", GET(speed_of_solution(it))},
          {"population", GET(it.population), "of its smallest phase"},
          {"rules", GET(it.rules()), "how many of those that were searched give it"},
          {"min_rule", GET(rule_name(it.least))},
          {"max_rule", GET(rule_name(it.most))},
          {"rle", GET(it.rle), "of its smallest phase"}})

DESCRIBE(SpeedTotal, {"SpeedTotal", "The solutions with one displacement and period."},
         {{"dx", GET(it.example.dx)},
          {"dy", GET(it.example.dy)},
          {"period", GET(it.example.period)},
          {"speed", GET(speed_of_solution(it.example))},
          {"solutions", GET(it.solutions), "how many"},
          {"rules", GET(it.rules), "how many they cover"},
          {"example", GET(it.example), "that with the fewest cells, and then the most rules"}})

DESCRIBE(RuleSpace, {"RuleSpace", "What a search of rules has found.", Description::kProperties},
         {{"pattern/rle", GET(it.pattern), "The pattern, on one line"},
          {"terms", GET(it.terms), "What was searched for, in words"},
          {"complete", GET(it.is_complete()),
           "False for a random search, one part of one, or one that was stopped", kDetail},
          {"rounds", GET(only_if(it.is_random, it.done.size())), "How many a random search has done", kIfAny},
          {"solutions", GET(it.count()), "How many were found"},
          {"ships", GET(it.ship_count()), "How many of those move"},
          {"rules", GET(it.rules()), "How many rules they cover"},
          {"speeds", GET(each(it.speeds, GET(it.second))),
           "The totals of ships and then of the rest, by period", kDetail}})

}  // namespace hashlife
