// A census gives every soup that grows a long run and a name, which takes minutes in a rule that explodes. A
// survey stops each at low limits, and asks no more of it.

#include "hashlife/rule_survey.hpp"

#include "base/stopwatch.hpp"
#include "hashlife/census.hpp"
#include "hashlife/object_names.hpp"
#include "objects/groups.hpp"
#include "objects/settler.hpp"
#include "pattern/describe.hpp"
#include "search/soup_cells.hpp"

namespace hashlife {
namespace {

class Surveyor {
 public:
  Surveyor(Settler& settler, const Rule& rule) : settler_(settler), survey_{rule} {}

  std::uint64_t soups() const { return survey_.soups(); }

  void run(const std::string& id) {
    using Stop = Settler::Stop;
    settler_.start(soup_cells(id, "C1", RuleModel::of(survey_.rule).is_hexagonal));
    const Stop stop = settler_.run({RuleSurvey::kMostLifespan, kMostWork, RuleSurvey::kMostPopulation});
    if (stop == Stop::kSettled) {
      ++(settler_.ash().groups().empty() ? survey_.died : survey_.settled);
      return count(settler_.ash().groups(), id);
    }
    ++(stop == Stop::kPopulation ? survey_.exploded : survey_.undecided);
    if (survey_.exploded + survey_.undecided > kMostSoupsWatched) return;
    if (const auto seen = settler_.trace_envelope(settler_.cells(), kGenerationsWatched))
      count(watched_groups(seen->cells, seen->envelope, seen->generations, settler_.shapes(), false).periodic,
            id);
  }

  RuleSurvey result() && {
    std::vector<CommonObject> all = each(objects_, GET(it.second));
    std::ranges::stable_sort(all, std::greater(), &CommonObject::count);
    for (CommonObject& object : all) {
      std::vector<CommonObject>& list = !object.speed.empty() ? survey_.ships
                                        : object.period > 1   ? survey_.oscillators
                                                              : survey_.still_lifes;
      if (list.size() == RuleSurvey::kMostListed) continue;
      object.name = name_in_rule(object.apgcode, survey_.rule);
      list.push_back(std::move(object));
    }
    return std::move(survey_);
  }

 private:
  // In tiles. Only a soup that spreads far and thin needs so many.
  static constexpr std::uint64_t kMostWork = 1'000'000;
  static constexpr std::uint64_t kMostSoupsWatched = 100;
  static constexpr std::size_t kGenerationsWatched = 32;

  void count(const std::vector<Group<std::int64_t>>& groups, const std::string& id) {
    for (const Group<std::int64_t>& group : groups) {
      for (const Shape::Part& part : settler_.shapes().parts(*group.shape)) {
        const std::string& apgcode = settler_.shapes().apgcodes()[part.code];
        CommonObject& object = objects_[apgcode];
        if (object.count++ > 0) continue;
        object = {apgcode,
                  "",
                  static_cast<std::uint64_t>(part.period),
                  speed_name(point_of(part.travel), part.period),
                  1,
                  id};
      }
    }
  }

  Settler& settler_;
  RuleSurvey survey_;
  std::map<std::string, CommonObject> objects_;
};

}  // namespace

std::string RuleSurvey::verdict() const {
  if (2 * died > soups()) return "die";
  if (2 * (died + settled) > soups()) return "settle";
  return 2 * exploded > soups() ? "explode" : "unclear";
}

std::string RuleSurvey::sentence() const {
  const std::string fate = verdict();
  return (fate == "unclear" ? "Soups show no clear fate" : "Most soups " + fate) +
         ". That is an estimate from " + with_commas(soups()) + " random 16x16 soup" +
         (soups() == 1 ? "" : "s") + ", run up to " + with_commas(kMostLifespan) + " generations or " +
         with_commas(kMostPopulation) + " cells.";
}

RuleSurvey survey_rule(const Universe& universe, const Rule& rule, const SurveyOptions& options,
                       const Control& control) {
  const SoupSearch search{options.seed, rule.base()};
  search.check();
  if (options.soups == 0) throw InputError("a survey needs one soup or more");
  const Pattern nothing = universe.from_cells({}, search.rule);
  const Access access(nothing, control);
  Surveyor surveyor(Settler::of(access, search.rule), search.rule);
  const Stopwatch watch;
  do {
    access.budget().check();
    surveyor.run(search.id(surveyor.soups()));
  } while (surveyor.soups() < options.soups.value_or(SurveyOptions::kUsualSoups) &&
           (options.soups || watch.seconds() < SurveyOptions::kUsualSeconds));
  return std::move(surveyor).result();
}

DESCRIBE(CommonObject, {"CommonObject", "An object that a survey saw."},
         {{"apgcode", GET(it.apgcode)},
          {"name", GET(if_any(it.name)), "if it behaves as in Life"},
          {"period", GET(it.period)},
          {"speed", GET(if_any(it.speed))},
          {"count", GET(it.count)},
          {"soup", GET(it.soup), "the id of the first that gave it, for `make_soup`"}})

DESCRIBE(RuleSurvey, {"RuleSurvey", "What became of a few random soups."},
         {{"sentence", GET(it.sentence()), "the verdict, and what it rests on", kDetail},
          {"rule", GET(it.rule)},
          {"verdict", GET(it.verdict()), "what most soups do: die, settle or explode; otherwise unclear",
           kDetail},
          {"soups", GET(it.soups()), "how many were run", kDetail},
          {"max/max_lifespan", GET(RuleSurvey::kMostLifespan), "", kDetail},
          {"max_population", GET(RuleSurvey::kMostPopulation), "", kDetail},
          {"died", GET(it.died)},
          {"settled", GET(it.settled), "into one object or more"},
          {"exploded", GET(it.exploded), "they passed `max_population`"},
          {"undecided", GET(it.undecided), "they did none of those within `max_lifespan`"},
          {"ships", GET(it.ships), "the ten commonest", kDetail},
          {"oscillators", GET(it.oscillators), "", kDetail},
          {"still_lifes", GET(it.still_lifes), "", kDetail}})

}  // namespace hashlife
