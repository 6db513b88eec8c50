// The saved form of a search of rules, which docs/rule-space.md describes.

#include "hashlife/rule_space.hpp"
#include "rulespace/rule_terms.hpp"
#include "search/saved_lines.hpp"

namespace hashlife {
namespace {

constexpr SavedForm kRuleSpaceForm{"rules", RuleSpace::kVersion, '\t', false};

template <class... More>
void write_solution(SavedWriter& out, std::string_view key, const Solution& own, const More&... more) {
  out.line(key, own.dx, own.dy, own.period, own.population, own.rle, RuleBranch{own.least, own.most}.text(),
           own.free_choices, more...);
}

Solution read_solution(const SavedReader& in) {
  const std::optional<RuleBranch> range = RuleBranch::parse(in.fields()[6]);
  const auto free_choices = in.number<unsigned>(7);
  if (!range || free_choices > kTransitionCount || in.number(3) == 0) in.refuse();
  return {in.number<std::int32_t>(1),
          in.number<std::int32_t>(2),
          in.number(3),
          in.number<unsigned>(4),
          std::string(in.fields()[5]),
          range->least,
          range->most,
          free_choices};
}

void write_rule_space(const RuleSpace& space, SavedWriter& out) {
  out.line("pattern", space.pattern);
  out.line("terms", space.terms);
  if (space.is_random) out.line("random");
  if (space.units) out.line("units", space.units);
  for (const Range range : space.done.list()) out.line("done", range.start, range.count);
  for (const auto& [speed, total] : space.speeds)
    write_solution(out, "speed", total.example, total.solutions, total.rules.to_string());
  for (const Solution& solution : space.listed) write_solution(out, "solution", solution);
}

RuleSpace read_rule_space(SavedReader& in) {
  RuleSpace space{in.value_of("pattern"), in.value_of("terms")};
  for (Reservation room(in.budget()); in.next(); room.add(512)) {
    if (in.is("random", 1)) {
      space.is_random = true;
    } else if (in.is("units", 2)) {
      space.units = in.number(1);
    } else if (in.is("done", 3)) {
      space.done.add(Range{in.number(1), in.number(2)});
    } else if (in.is("speed", 10)) {
      const std::optional<BigInt> rules = BigInt::from_decimal(in.fields()[9]);
      if (!rules || in.number(8) == 0) in.refuse();
      space.add({in.number(8), *rules, read_solution(in)});
    } else if (in.is("solution", 8)) {
      space.listed.push_back(read_solution(in));
    } else {
      in.refuse();
    }
  }
  return space;
}

}  // namespace

std::string RuleSpace::to_text() const {
  return SavedWriter::text_of(kRuleSpaceForm, [&](SavedWriter& out) { write_rule_space(*this, out); });
}

void RuleSpace::save(const std::filesystem::path& path) const {
  SavedWriter::save(path, kRuleSpaceForm, [&](SavedWriter& out) { write_rule_space(*this, out); });
}

RuleSpace RuleSpace::from_text(std::string_view text) {
  Budget budget(SIZE_MAX);
  SavedReader in(kRuleSpaceForm, bytes_of(text), budget);
  return read_rule_space(in);
}

RuleSpace RuleSpace::load(const std::filesystem::path& path, const Limits& limits) {
  return SavedReader::load(path, kRuleSpaceForm, limits, read_rule_space);
}

}  // namespace hashlife
