#include "rule/names.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

struct CommonRule {
  std::string_view names;
  std::string_view rule;
};

constexpr std::array<CommonRule, 64> kCommonRules{{
    {"Life;Conway's Life;Conway Life;Conway;Game of Life;Conway's Game of Life;Conway Game of Life",
     "B3/S23"},
    {"Conway--", "B3/S2-ei3"},
    {"HighLife", "B36/S23"},
    {"DryLife", "B37/S23"},
    {"Pedestrian Life", "B38/S23"},
    {"EightLife;Pulsar Life", "B3/S238"},
    {"HoneyLife", "B38/S238"},
    {"DotLife", "B3/S023"},
    {"LowDeath", "B368/S238"},
    {"Pseudo Life", "B357/S238"},
    {"Day & Night;Day and Night", "B3678/S34678"},
    {"Seeds", "B2/S"},
    {"Live Free or Die", "B2/S0"},
    {"Life without Death;Flakes", "B3/S012345678"},
    {"Maze", "B3/S12345"},
    {"Mazectric", "B3/S1234"},
    {"2x2", "B36/S125"},
    {"34 Life;3-4 Life", "B34/S34"},
    {"Move;Morley", "B368/S245"},
    {"Flock", "B3/S12"},
    {"Amoeba", "B357/S1358"},
    {"Diamoeba", "B35678/S5678"},
    {"Anneal;Vote 4/5", "B4678/S35678"},
    {"Vote", "B5678/S45678"},
    {"Majority", "R4,C0,M1,S41..81,B41..81,NM or B45678/S5678"},
    {"Assimilation", "B345/S4567"},
    {"Coagulations", "B378/S235678"},
    {"Coral", "B3/S45678"},
    {"Stains", "B3678/S235678"},
    {"Walled Cities", "B45678/S2345"},
    {"Serviettes;Persian Rug", "B234/S"},
    {"Long Life", "B345/S5"},
    {"Gnarl", "B1/S1 or R1,C0,M1,S1..1,B1..1,NN"},
    {"Replicator", "B1357/S1357"},
    {"Fredkin;Replicator 2", "B1357/S02468"},
    {"Bugs", "B3567/S15678 or R5,C0,M1,S34..58,B34..45,NM"},
    {"AntiLife", "B0123478/S01234678"},
    {"Hexagonal Life", "B2/S34H"},
    {"tlife", "B3/S2-i34q"},
    {"Just Friends", "B2-a/S12"},
    {"LeapLife", "B2n3/S23-q"},
    {"Salad", "B2i34c/S2-i3"},
    {"Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"},
    {"Brian's Brain", "/2/3"},
    {"Star Wars", "345/2/4"},
    {"Frogs", "12/34/3"},
    {"Fireworks", "2/13/21"},
    {"Bloomerang", "234/34678/24"},
    {"Banners", "2367/3457/5"},
    {"Caterpillars", "124567/378/4"},
    {"Cooties", "23/2/8"},
    {"Lava", "12345/45678/8"},
    {"Lines", "012345/458/3"},
    {"Sticks", "3456/2/6"},
    {"Transers", "345/26/5"},
    {"Xtasy", "1456/2356/16"},
    {"Spirals", "2/234/5"},
    {"Bombers", "345/24/25"},
    {"Bosco's Rule;Bosco", "R5,C0,M1,S34..58,B34..45,NM"},
    {"Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"},
    {"Waffle", "R7,C0,M1,S100..200,B75..170,NM"},
    {"Globe", "R8,C0,M0,S163..223,B74..252,NM"},
    {"Majorly", "R7,C0,M1,S113..225,B113..225,NM"},
    {"ModernArt", "R10,C255,M1,S2..3,B3..3,NM"},
}};

// A mark that only joins two words means nothing. Any other is a part of the name, as in Conway--.
std::string name_key(std::string_view name) {
  std::string text = lower_case(name);
  std::erase_if(text, is_blank);
  // The apostrophe that word processors put in.
  if (const std::size_t at = text.find("\u2019"); at != std::string::npos) text.replace(at, 3, "'");
  const auto is_mark = [&](std::size_t at) { return made_of(text.substr(at, 1), "'&-_/"); };
  std::string key;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool joins = at > 0 && at + 1 < text.size() && is_mark(at) && !is_mark(at - 1) && !is_mark(at + 1);
    if (!joins) key += text[at];
  }
  return key;
}

std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i)
      diagonal =
          std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (c == b[i - 1] ? 0 : 1)}));
  }
  return row.back();
}

}  // namespace

std::string rule_called(std::string_view name) {
  const std::string key = name_key(name);
  for (const auto& [names, rule] : kCommonRules) {
    for (const std::string_view known : split(names, ';')) {
      const std::string start = name_key(known);
      if (!key.starts_with(start)) continue;
      const std::string suffix = key.substr(start.size());
      if (!suffix.empty() && suffix != "history" && suffix != "super" && suffix != "investigator") continue;
      if (rule.find(' ') != std::string_view::npos)
        throw InputError("the name " + in_quotes(known) + " is used for two rules; write " +
                         std::string(rule));
      if (suffix.empty() || rule.starts_with('B')) return std::string(rule) + suffix;
    }
  }
  return "";
}

std::vector<std::string> names_like(std::string_view name, std::vector<std::string> others) {
  for (const CommonRule& common : kCommonRules) {
    for (const std::string_view known : split(common.names, ';')) others.emplace_back(known);
  }
  const std::string key = name_key(name.substr(0, 100));
  std::set<std::pair<std::size_t, std::string>> ranked;
  for (const std::string& other : others) {
    const std::string other_key = name_key(other);
    const std::size_t edits = edits_between(key, other_key);
    if (edits <= (key.size() + 2) / 4 || (key.size() >= 5 && other_key.starts_with(key)))
      ranked.emplace(edits, other);
  }
  std::vector<std::string> nearest;
  for (const auto& [edits, other] : ranked) {
    if (nearest.size() < 3) nearest.push_back(other);
  }
  return nearest;
}

}  // namespace hashlife
