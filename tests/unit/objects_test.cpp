#include <map>
#include <set>

#include <sstream>
#include "hashlife/period.hpp"
#include "hashlife/split.hpp"
#include "objects/growth_code.hpp"
#include "objects/object.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

using CodeCounts = std::map<std::string, BigInt>;

Pattern under(const std::string& rule, const std::string& text) {
  return Universe({.threads = 1}).read_text(text, {.rule = Rule::parse(rule)}).pattern;
}

ObjectFacts facts_about(const Pattern& pattern, int most = 64) {
  const std::optional<Period> period = find_period(pattern, most);
  return (period ? describe_object(*period) : std::nullopt).value_or(ObjectFacts{});
}

CodeCounts codes_in(const std::vector<CensusEntry>& census) {
  CodeCounts counts;
  for (const CensusEntry& entry : census) counts[entry.apgcode] = entry.count;
  return counts;
}

CodeCounts codes_in(const std::vector<Piece>& pieces) {
  CodeCounts counts;
  for (const Piece& piece : pieces) counts[piece.apgcode] += 1;
  return counts;
}

Settled end_of(const Pattern& pattern, const BigInt& most = kDefaultMostLifespan) {
  return settle(pattern, most).value_or(Settled{-1, pattern, {}});
}

bool make_up(const std::vector<Piece>& pieces, const Pattern& whole) {
  Pattern left = whole;
  BigInt cells;
  for (const Piece& piece : pieces) {
    left = left ^ piece.pattern;
    cells += piece.pattern.population();
  }
  return left.empty() && cells == whole.population();
}

TEST_CASE("hexagonal objects have twelve orientations") {
  CHECK(codes_in(end_of(under("B2/S34H", "2o8bo$11bo!")).census) == CodeCounts{{"xp2_3", 2}});
  CHECK(facts_about(under("B2/S34H", "obo2$b2o!")).mod == 1);
  // The same rule as a MAP of all nine cells, which does not say that it is hexagonal.
  std::string map = "MAP";
  const Rule::Table table = Rule::parse("B2/S34H").table();
  for (std::size_t first = 0; first < 512; first += 6) {
    unsigned digit = 0;
    for (std::size_t bit = first; bit < first + 6; ++bit)
      digit = 2 * digit + (bit < 512 && table[bit] ? 1 : 0);
    map += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[digit];
  }
  CHECK(facts_about(under(map, "o$bo!")).apgcode == "xp2_3");

  const std::string published = "xq14_0ig5l3z102";
  const Pattern ship = under("B2/S34H", published);
  int phase = 0;
  for (const Symmetry symmetry : Lattice(ship.rule()).symmetries) {
    const Spots cells = shape_of(spots_of(ship.advance(phase++)), symmetry);
    CHECK(facts_about(ship.universe().from_cells(points_of(cells), ship.rule())).apgcode == published);
  }
  CHECK(phase == 12);
  CHECK(facts_about(under("B/S0123456H", "2o$obo$b2o!")).symmetry == "D12");
  CHECK(facts_about(under("B/S0123456H", "2o!")).symmetry == "D4_x4");
}

TEST_CASE("a code under B0 comes from a phase with a dead background") {
  const Pattern object = under("B012458/S0236", "b2o$2o!");
  for (int phase = 0; phase < 4; ++phase) CHECK(facts_about(object.advance(phase)).apgcode == "xp4_36");
}

TEST_CASE("an object has a code up to an area of 40,000") {
  const auto code_of_barge = [](int length) {
    Cells cells;
    for (int i = 0; i < length; ++i) cells.insert(cells.end(), {{i + 1, i}, {i, i + 1}});
    return facts_about(Universe().from_cells(cells)).apgcode;
  };
  CHECK(code_of_barge(70).starts_with("xs140_yzymg8ka52z"));
  CHECK(code_of_barge(197).starts_with("xs394_"));
  CHECK(code_of_barge(198) == "ov_s396");
}

// With B0, Generations, hexagonal, or any other.
std::string rule_of_kind(int kind, Random& random) {
  const auto digits = [&](int from, int to) {
    std::string some;
    for (int digit = from; digit <= to; ++digit) some += pick(random, 0, 2) == 0 ? std::to_string(digit) : "";
    return some;
  };
  return kind == 1   ? digits(0, 3) + "/2" + digits(3, 6) + "/" + std::to_string(pick(random, 3, 7))
         : kind == 2 ? "B" + digits(2, 6) + "/S" + digits(0, 6) + "H"
                     : random_rule(random, kind == 0);
}

TEST_CASE("any code that is printed loads back as the same object") {
  Random random(15);
  const Universe universe({.threads = 1});
  std::map<std::string, int> found;
  for (int round = 0; round < 240; ++round) {
    const std::string text = rule_of_kind(round % 4, random);
    const Rule rule = Rule::parse(text);
    const Pattern start = universe.from_cells(soup(random, {0, 0, pick(random, 2, 4), 3}, 60), rule);
    if (start.advance(12).population() > 40 || start.advance(12).empty()) continue;
    const std::optional<Period> period = find_period(start, 16);
    const std::string code = period ? describe_object(*period).value_or(ObjectFacts{}).apgcode : "";
    if (!period || code.empty()) continue;
    INFO(text, " ", code);
    const Pattern loaded = universe.read_text(code, {.rule = rule}).pattern;
    CHECK(facts_about(loaded).apgcode == code);
    CHECK(check_period(loaded, period->period).has_value());
    std::set<Spots> forms;
    for (const Symmetry symmetry : Lattice(rule).symmetries) {
      for (int phase = 0; phase < period->period; ++phase)
        forms.insert(shape_of(spots_of(period->first.advance(phase)), symmetry));
    }
    CHECK(forms.contains(shape_of(spots_of(loaded))));
    ++found[rule.strobes()                      ? "B0"
            : std::ranges::count(code, '_') > 1 ? "layers"
            : text.ends_with('H')               ? "hex"
                                                : "rest"];
  }
  for (const char* kind : {"B0", "layers", "hex", "rest"}) CHECK_MESSAGE(found[kind] >= 2, std::string(kind));
}

TEST_CASE("Generations objects have codes, censuses and places") {
  const Pattern ship = under("/2/3", "2A$2B!");
  CHECK(facts_about(ship).apgcode == "xq1_03_3");
  const Pattern two = ship | ship.oriented({.swap_axes = true}).shifted({-20, 9});
  CHECK(codes_in(end_of(two).census) == CodeCounts{{"xq1_03_3", 2}});
  CHECK(make_up(split(two), two));
  const Pattern head_on = ship | ship.oriented({.negate_y = true}).shifted({0, -41});
  const Settled crash = end_of(head_on, 100);
  CHECK((crash.lifespan > 15 && crash.ash == head_on.advance(crash.lifespan)));
  CHECK(at_origin(under("/2/3", "xq1_03_3")) == under("/2/3", "BA$BA!"));
  CHECK(under("/2/20", "xp9_1_02_0_0_0_0_02") == under("/2/20", "A$.C!"));
  CHECK(has(refusal([] { Universe().parse("xq1_03_3"); }), "Generations rule"));
  CHECK(has(refusal([] { under("/2/3", "xq1_03_3_3"); }), "with 3 states"));
}

TEST_CASE("a lifespan counts from the pattern's own generation") {
  const Settled end = end_of(Universe().parse("#CXRLE Gen=1000\nx = 8, y = 3\n6bo$2o$bo3b3o!"));
  CHECK((end.lifespan == 130 && end.ash.generation() == 1130));
}

TEST_CASE("settle answers no on an explosion, and copes with long periods and many ships") {
  CHECK_FALSE(settle(under("B1/S", "o!"), 100));
  CHECK_FALSE(settle(under("B1357/S1357", "o!"), 100));
  CHECK(codes_in(end_of(under("B36/S125", "44o$44o!")).census) ==
        CodeCounts{{"xp4094_vvzvvzvvzvvzvvzvvzvvzvvzff", 1}});
  Pattern fleet = Universe().parse(kGlider);
  for (int bit = 0; bit < 13; ++bit) fleet = fleet | fleet.shifted({40 << bit, 0});
  fleet = fleet | fleet.oriented({false, true, true}).shifted({-20, -20});
  CHECK(codes_in(end_of(fleet).census) == CodeCounts{{"xq4_153", 1 << 14}});
}

TEST_CASE("two ships of one velocity are judged over their whole common period") {
  // The Schick engine and the Coe ship have periods 12 and 16, and so take 48 generations to show all.
  const Universe universe({.threads = 1});
  const Pattern schick = universe.parse("xq12_fh1i0i1hfzw8sms8zxfjf");
  const Pattern coe = universe.parse("xq16_gcbgzvgg826frc").oriented({.negate_y = true});
  int apart = 0;
  int late_meetings = 0;
  for (int place = 0; place < 180; ++place) {
    Pattern one = schick;
    Pattern other = coe.shifted({10 + place % 6, place / 6 - 5});
    const Pattern both = one | other;
    int time = 0;
    for (Pattern now = both; time <= 48 && now == (one | other) && (one & other).empty(); ++time) {
      for (Pattern* const each : {&now, &one, &other}) *each = each->advance(1);
    }
    apart += time > 48 ? 1 : 0;
    late_meetings += time > 8 && time <= 48 ? 1 : 0;
    // Sparks that meet may do no harm, and the two are then one object.
    const std::optional<Settled> end = time > 8 ? settle(both, 0) : std::nullopt;
    CHECK((end && end->census.size() == 2) == (time > 48));
  }
  CHECK((apart > 0 && late_meetings > 0));
}

TEST_CASE("the places of the ash are those of its census") {
  Random random(3);
  const Universe universe({.threads = 1});
  for (const char* rule : {"B3/S23", "B3/S23", "B3/S23", "B36/S125", "B2/S34H", "B3/S2-i34q", "23/3/3"}) {
    INFO(std::string(rule));
    const Settled end = end_of(universe.from_cells(soup(random, {-1000, 50, 30, 30}), Rule::parse(rule)));
    REQUIRE(end.lifespan > 0);
    for (const std::vector<Piece>& pieces : {split(end), split(end.ash)}) {
      CHECK(codes_in(pieces) == codes_in(end.census));
      CHECK(make_up(pieces, end.ash));
    }
    for (const Piece& piece : split(end)) CHECK(facts_about(piece.pattern, 200).apgcode == piece.apgcode);
  }
}

TEST_CASE("split parts by evolution, or by a halo") {
  const Universe universe({.threads = 1});
  const BigInt far = parse_count("1e30");
  const Pattern whole = universe.parse("xs8_rr") |
                        classic(universe, "oscillators/pulsar").shifted({far, 20}) |
                        universe.parse(kRPentomino).shifted({0, far});
  const std::vector<Piece> pieces = split(whole);
  REQUIRE(pieces.size() == 4);
  CHECK(make_up(pieces, whole));
  CHECK((pieces[1].name == "block" && pieces[1].bounds == Rect{0, 3, 2, 2}));
  CHECK((pieces[2].name == "pulsar" && pieces[2].period == BigInt(3)));
  CHECK((!pieces[3].period && pieces[3].bounds.y == far));
  CHECK(split(whole, {.halo = 2}).at(0).name == "bi-block");
  CHECK(split(universe.parse("o2bo!"), {.halo = 3}).size() == 1);
  CHECK(split(universe.parse("o3$3bo4$7bo!"), {.halo = 3}).size() == 2);
  CHECK(split(universe.parse("!")).empty());

  const Pattern firing = classic(universe, "guns/gosper-gun").advance(300);
  CHECK(codes_in(split(firing)) == CodeCounts{{"", 1}, {"xq4_153", 10}});
  CHECK(split(under("B2/S", "2o$obo$b3o!")).size() == 1);
  const Pattern board = universe.parse("[[1,0,1]]");
  CHECK(has(refusal([&] { split(board); }), "give a halo"));
  CHECK(make_up(split(board, {.halo = 1}), board));
  CHECK(has(refusal([&] { split(board, {.halo = 0}); }), "from 1 to"));
}

TEST_CASE("a stamp collection is split and named" * needs_golly()) {
  const Pattern stamps = Universe().load(golly_patterns() / "Life/Oscillators/low-period.rle");
  const std::vector<Piece> pieces = split(stamps);
  CHECK(make_up(pieces, stamps));
  CHECK(std::ranges::count(pieces, "", &Piece::name) < std::ssize(pieces));
  for (const Piece& piece : pieces) CHECK(check_period(piece.pattern, piece.period.value_or(1)).has_value());
}

TEST_CASE("each name belongs to the code that its object gets") {
  const Universe universe({.threads = 1});
  std::istringstream source(read_file(source_path("core/objects/names.cpp")));
  int names = 0;
  for (std::string line; std::getline(source, line);) {
    if (!line.starts_with('x')) continue;
    const std::string code = line.substr(0, line.find(' '));
    const std::optional<Period> period =
        check_period(universe.parse(code), code[1] == 's' ? 1 : std::stoi(code.substr(2)));
    CHECK(line ==
          code + " " + (period ? describe_object(*period) : std::nullopt).value_or(ObjectFacts{}).name);
    ++names;
  }
  CHECK(names >= 300);
}

TEST_CASE("growth has apgsearch's codes") {
  const Universe universe({.threads = 1});
  std::vector<std::int64_t> populations;
  for (Pattern gun = classic(universe, "guns/gosper-gun"); populations.size() < 300; gun = gun.advance(1))
    populations.push_back(gun.population().int64());
  CHECK(linear_growth_code(populations) == "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03");
  CHECK_FALSE(linear_growth_code(std::vector<std::int64_t>(300, 5)));
  const auto code_of = [](const Pattern& pattern) { return zz_code(pattern, 1'000'000, 31 * kGrowthStride); };
  CHECK(code_of(under("B36/S23", "2b3o$bo2bo$o3bo$o2bo$3o!")) == "zz_REPLICATOR");
  CHECK(code_of(classic(universe, "guns/gosper-gun")) == "zz_LINEAR");
  CHECK_FALSE(code_of(universe.parse(kRPentomino)));
}

}  // namespace
}  // namespace hashlife::test
