#include <set>

#include "collisions/sweep_judge.hpp"
#include "e2e/program.hpp"
#include "hashlife/period.hpp"
#include "hashlife/spark.hpp"
#include "hashlife/sweep.hpp"
#include "hashlife/synthesis.hpp"
#include "search/gliders.hpp"
#include "search/saved_lines.hpp"

namespace hashlife::test {
namespace {

SweepJob glider_job(unsigned gliders, std::optional<Between> timings = std::nullopt) {
  return {.collisions = CollisionPlan{.gliders = gliders, .timings = timings}};
}

CollisionPlan& plan_of(SweepJob& job) { return job.collisions ? *job.collisions : job.collisions.emplace(); }

// The first time, from `start`, at which the two patterns disturb each other; `end` if they have not by then.
int first_contact(Pattern one, Pattern other, int start, int end) {
  for (Pattern both = one | other; start < end; ++start) {
    one = one.advance(1);
    other = other.advance(1);
    both = both.advance(1);
    if (both != (one | other) || !(one & other).empty()) break;
  }
  return start;
}

Glider random_glider(Random& random, int spread) {
  return {2 * pick(random, 0, 1) - 1, 2 * pick(random, 0, 1) - 1, pick(random, -spread, spread),
          pick(random, -spread, spread), pick(random, 0, 3)};
}

// Whether they come from far away as they are drawn, by the plain stepper.
bool fly_freely(const Universe& universe, const Gliders& gliders, int generations) {
  Pattern now = pattern_of(universe, gliders, -generations);
  for (int time = 1 - generations; time <= 0; ++time) {
    const Cells next = plainly(now, 1);
    now = pattern_of(universe, gliders, time);
    if (next != now.cells() || next.size() != 5 * gliders.size()) return false;
  }
  return true;
}

TEST_CASE("collide: two gliders meet in the published 71 ways") {
  const Universe universe;
  const Findings all = sweep(glider_job(2));
  REQUIRE(all.patterns == 71);
  std::map<std::string, int> ways;
  int head_on = 0;
  std::uint64_t longest = 0;
  for (const Finding* const found : all.results()) {
    const Pattern start = universe.parse(found->rle);
    const Gliders two = gliders_in(spots_of(start));
    REQUIRE(two.size() == 2);
    head_on += two[0].dx != two[1].dx && two[0].dy != two[1].dy ? 1 : 0;
    const Settled end = present(settle(start));
    CHECK(found->objects == census_text(end.census));
    CHECK(end.lifespan == present(found->lifespan));
    const int contact = first_contact(pattern_of(universe, {two[0]}), pattern_of(universe, {two[1]}), 0, 99);
    longest = std::max(longest, present(found->lifespan) - contact);
    ++ways[found->products(Rule())];
  }
  CHECK(head_on == 33);
  CHECK(longest == 530);
  // The last four are the honey farm, the traffic light, and what the pi and the B-heptomino leave.
  const std::map<std::string, int> published{{"nothing", 28},
                                             {"block", 6},
                                             {"blinker", 3},
                                             {"pond", 2},
                                             {"glider", 2},
                                             {"beehive", 1},
                                             {"boat", 1},
                                             {"loaf", 1},
                                             {"eater 1", 1},
                                             {"4 beehive", 5},
                                             {"4 blinker", 3},
                                             {"6 block, 5 blinker, 2 pond", 3},
                                             {"3 block, 2 glider, ship", 3}};
  for (const auto& entry : published) CHECK_MESSAGE(ways[entry.first] == entry.second, entry.first);
}

TEST_CASE("collide: three gliders give each collision of the window once, and no other") {
  constexpr int kWindow = 3;
  constexpr int kRunUp = 40;
  const Universe universe({.threads = 1});
  SweepJob job = glider_job(3, Between{0, kWindow});
  job.most_lifespan = 0;
  job.most_population = 0;
  const Findings all = sweep(job);
  std::set<std::uint64_t> keys;
  for (const auto& [number, found] : all.kept) {
    const Gliders three = gliders_in(spots_of(universe.parse(found.rle)));
    REQUIRE(three.size() == 3);
    if (keys.size() % 200 == 0) CHECK(fly_freely(universe, three, kRunUp));
    keys.insert(flight_key(three));
  }
  CHECK(keys.size() == all.patterns);

  Random random(18);
  std::array<int, 2> met{};
  while (met[1] < 40) {
    const Gliders three{random_glider(random, 3), random_glider(random, 3), random_glider(random, 3)};
    std::vector<int> joins;
    for (std::size_t i = 0; i < 3; ++i) {
      const Pattern own = pattern_of(universe, {three[i]}, -kRunUp);
      const Pattern rest = pattern_of(universe, {three[(i + 1) % 3], three[(i + 2) % 3]}, -kRunUp);
      joins.push_back(first_contact(own, rest, -kRunUp, kRunUp));
      if (joins.back() < 4 - kRunUp) break;  // two fly too close together
    }
    std::ranges::sort(joins);
    if (joins[0] < 4 - kRunUp) continue;
    const bool is_inside = joins[2] < kRunUp && joins[2] - joins[0] <= kWindow;
    ++met[is_inside ? 1 : 0];
    CHECK_MESSAGE(keys.contains(flight_key(three)) == is_inside,
                  pattern_of(universe, three, -kRunUp).to_string());
  }
  CHECK(met[0] > 40);
}

TEST_CASE("collide: any ship and target, in any rule, give what trying every lane and timing gives") {
  const Universe universe({.threads = 1});
  // The ship, the target, and the rule.
  for (const std::array<const char*, 3>& texts :
       {std::array{"xq4_6frc", "xp2_7", "B3/S23"}, {"xq4_153", "xs5_253", "B38/S23"}}) {
    CAPTURE(texts[2]);
    const ReadOptions read{.rule = Rule::parse(texts[2])};
    const Pattern ship = universe.read_text(texts[0], read).pattern;
    const Pattern target = universe.read_text(texts[1], read).pattern;
    const Findings all =
        sweep({.read = read, .collisions = CollisionPlan{.ships = {ship}, .target = target}});
    std::set<std::string> listed;
    for (const Finding* const found : all.results()) {
      listed.insert(found->objects);
      CHECK(check_synthesis(universe.read_text(found->rle, read).pattern).fault == "");
    }
    const Period flight = present(find_period(ship));
    const Point back{flight.displacement.x * -20, flight.displacement.y * -20};
    std::set<std::string> tried;
    for (const Orientation turn : target.rule().symmetries()) {
      for (int lane = -12; lane <= 12; ++lane) {
        const Pattern far =
            ship.shifted(back + (back.x == 0 ? Point{lane, 0} : Point{0, lane})).oriented(turn);
        for (const Pattern& hit : {target, target.advance(1)}) {
          const BigInt passed = flight.period * 40;
          if ((far | hit).advance(passed) != (far.advance(passed) | hit.advance(passed)))
            tried.insert(census_text(present(settle(far | hit)).census));
        }
      }
    }
    CHECK(listed == tried);
  }
}

TEST_CASE("collide: a target that is like a ship is one, unless a filter tells it apart") {
  SweepJob job = glider_job(1);
  plan_of(job).target = Universe().parse("xq4_153");
  CHECK(sweep(job).to_text() == sweep(glider_job(2)).to_text());
  job.sieve.target = Sieve::Target::kGone;
  CHECK(sweep(job).patterns == 126);
}

TEST_CASE("collide: parts are even, even if all the pieces meet at once") {
  SweepJob job = glider_job(3, Between{0, 0});
  job.most_lifespan = 0;
  job.most_population = 0;
  // There are 1,476.
  for (const std::uint64_t part : {0, 7}) {
    const std::uint64_t own = sweep(job, {}, {.part = part, .parts = 10}).patterns;
    CHECK((own > 135 && own < 160));
  }
}

TEST_CASE("collide: four pieces that meet at once come once each") {
  const Universe universe({.threads = 1});
  collisions::SmallWorld world(universe, Rule::parse("B2ae/S"));
  const std::vector moons(4, universe.parse("o2bo$b2o!"));
  const collisions::Enumeration all({.ships = moons, .lanes = {0, 1}, .timings = Between{0, 0}}, world);
  std::multiset<Spots> forms;
  for (std::uint64_t unit = 0; unit < all.units(); ++unit)
    all.visit(unit, world, [&](const Spots& cells) { forms.insert(cells); });
  CHECK(forms.size() == 222);
  CHECK(std::ranges::adjacent_find(forms) == forms.end());
}

TEST_CASE("collide: a glider that must wait for a reaction to clear is tried when it has") {
  collisions::SmallWorld world(Universe({.threads = 1}), Rule());
  const collisions::Enumeration all({.gliders = 3}, world);
  // What the first two leave stays in place, or flies off. The third could not have come a period sooner.
  std::set<std::uint64_t> wanted;
  for (const char* rle : {"4bobo$4b2o$5bo2$bo$2bo$3o4$3o$2bo$bo!", "8bo$bo7bo$b2o4b3o$obo2$7b2o$7bobo$7bo!"})
    wanted.insert(flight_key(gliders_in(collisions::cells_of_rle(rle))));
  std::uint64_t open_ended = 0;
  // Each stem has 32 units. Those two are so short that they need only their first.
  for (std::uint64_t unit = 0; unit < 72 * 32; unit += 32) {
    const auto left_out =
        all.visit(unit, world, [&](const Spots& cells) { wanted.erase(flight_key(gliders_in(cells))); });
    if (left_out) CHECK_FALSE(left_out->is_cut_short);
    open_ended += left_out ? 1 : 0;
  }
  CHECK(wanted.empty());
  const auto sends_out_ships = [](const auto& entry) {
    return has(entry.second.objects, "xq4_153") && entry.second.objects != "xq4_153:1";
  };
  CHECK(open_ended == std::ranges::count_if(sweep(glider_job(2)).kept, sends_out_ships));
}

TEST_CASE("collide: a reaction that cannot be followed is counted, and the search is not called complete") {
  SweepJob job = glider_job(2);
  job.read.rule = Rule::parse("B37/S23");
  job.most_lifespan = 2100;
  const Findings two = sweep(job);
  REQUIRE(two.unsettled.count > 0);
  const auto& [number, endless] = *two.unsettled.samples.begin();
  plan_of(job).gliders = 3;
  job.most_lifespan = 0;
  job.most_population = 0;
  const std::uint64_t unit = 32 * (1 + (number >> collisions::kBitsWithinUnit));
  Findings piece = Findings::from_text(Sweep(job).work({{unit, 1}}));
  CHECK(piece.cut_short.ids() == std::vector{endless});
  piece.units = 1;
  CHECK((piece.is_finished() && !piece.is_complete()));
}

TEST_CASE("findings of version 1 go on only where they would agree with today's") {
  const Scratch folder;
  const auto as_version_1 = [&](const Findings& findings) {
    std::string text = findings.to_text();
    text = "hashlife findings 1" + text.substr(text.find('\n'), text.rfind("end\t") - text.find('\n'));
    Checksum sum({});
    sum.add(text);
    write_file(folder / "old", text + "end\t" + sum.text() + "\n");
    return Findings::load(folder / "old");
  };
  const auto reason = [&](const SweepJob& job, const Findings& part) {
    as_version_1(part);
    const std::string before = read_file(folder / "old");
    const std::string why = refusal([&] { sweep(job, {}, {.file = folder / "old"}); });
    CHECK(read_file(folder / "old") == before);
    return why;
  };
  const Findings two = sweep(glider_job(2));
  write_file(folder / "part", read_file(source_path("tests/stored/findings-1-part.txt")));
  const Findings resumed = sweep(glider_job(2), {}, {.file = folder / "part"});
  CHECK((resumed.objects == two.objects && resumed.kept == two.kept && resumed.of_version_1.size() == 40));
  CHECK(Findings::load(folder / "part").of_version_1 == resumed.of_version_1);

  const SweepJob three = glider_job(3, Between{0, 0});
  Findings renumbered = sweep(three, {}, {.part = 0, .parts = 50});
  renumbered.units = 72;
  CHECK(has(reason(three, renumbered), "numbered these collisions in another way"));
  Findings other = sweep(three, {}, {.part = 1, .parts = 50});
  CHECK(has(refusal([&] { other.merge(as_version_1(renumbered)); }), "numbered these collisions"));

  const SweepJob later = glider_job(3, Between{1, 1});
  as_version_1(sweep(later, {}, {.part = 0, .parts = 50}));
  CHECK(has(refusal([&] { Sweep(later, {}, {.file = folder / "old", .part = 0, .parts = 50}); }),
            "merge its parts"));
  CHECK(Sweep(later, {}, {.file = folder / "old"}).count() > 0);

  SweepJob aimed = glider_job(1);
  plan_of(aimed).target = Universe().parse(kGlider);
  Findings told = two;
  told.job = "target bo$2bo$3o!, ship 3o$o$bo!, max 100000, max population 100000";
  CHECK(has(reason(aimed, told), "told the target from the ships"));

  const std::vector<BatchItem> items{{"o!", "", "o!"}, {"3o!", "", "3o!"}};
  const SweepJob edges{.read = {.rule = Rule::parse("B/S012V")}};
  CHECK(has(reason(edges, sweep(edges, stream_items(items))), "do not touch"));

  // A pattern that it left unsettled is run again.
  Findings missed = sweep({}, stream_items(items));
  missed.objects.clear();
  missed.longest_lived.erase(missed.longest_lived.begin() + 1);
  missed.unsettled.add(1, 1, "3o!", Findings::kListed);
  as_version_1(missed);
  const Findings mended = sweep({}, stream_items(items), {.file = folder / "old"});
  CHECK((mended.is_complete() && mended.patterns == 2 && mended.unsettled.count == 0));
  CHECK(mended.objects.at("xp2_7").count == 1);
}

TEST_CASE("census: a row for growth or for a notable pattern can be wanted") {
  const std::vector<BatchItem> items{{"engine", "", "4bo$3bobo2$2bo2bo$2b2o$2bo21$2o$2o!"},
                                     {"Lidka", "", "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!"},
                                     {"blinker", "", "3o!"}};
  const auto kept = [&](const std::string& row) {
    std::string names;
    for (const auto& [number, found] : sweep({.sieve = {.wanted = {row}}}, stream_items(items)).kept)
      names += found.name;
    return names;
  };
  CHECK(kept("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326") == "engine");
  CHECK(kept("methuselah_29k") == "Lidka");
}

TEST_CASE("collide: filters keep just what they say") {
  const Universe universe;
  const auto kept = [&](const char* target, const Sieve& sieve) {
    SweepJob job = glider_job(target != nullptr ? 1 : 2);
    if (target != nullptr) plan_of(job).target = universe.parse(target);
    job.sieve = sieve;
    return sweep(job);
  };
  using enum Sieve::Target;
  CHECK(kept(nullptr, {.clean = true}).kept.size() == 28);
  CHECK(kept(nullptr, {.wanted = {"xs4_33"}, .clean = true}).kept.size() == 6);
  CHECK(kept(nullptr, {.wanted = {"2o$2o!", "xs4_33"}, .clean = true}).kept.size() == 2);
  CHECK(kept(nullptr, {.wanted = {"xs8_rr"}}).kept.size() == 1);                // the bi-block
  CHECK(kept(nullptr, {.clean = true, .ships_out = {1, 1}}).kept.size() == 2);  // the kickbacks
  CHECK(kept(nullptr, {.ships_out = {2, 2}}).kept.size() == 3);
  CHECK(kept(nullptr, {.lifespan = Between::parse("500..")}).kept.size() == 1);
  CHECK(kept("xs4_33", {}).patterns == 6);
  CHECK(kept("xs4_33", {.clean = true, .target = kGone}).kept.size() == 3);
  const Findings pull = kept("xs4_33", {.clean = true, .target = kMoves});
  REQUIRE(pull.kept.size() == 1);
  const auto [x, y] = present(pull.results()[0]->move);
  CHECK(x * x + y * y == 5);  // the (2,1) block pull
  const Findings eaten = kept("2o$obo$2bo$2b2o!", {.clean = true, .target = kStays});
  REQUIRE_FALSE(eaten.kept.empty());
  for (const Finding* const found : eaten.results()) {
    const Pattern start = universe.parse(found->rle);
    CHECK(at_origin(start.advance(100)) == universe.parse("2o$obo$2bo$2b2o!"));
    CHECK((start.advance(100) - start).empty());
  }
  SweepJob lanes = glider_job(1);
  plan_of(lanes).target = universe.parse("xs4_33");
  for (std::uint64_t lane = 0; lane < 7; ++lane) {
    plan_of(lanes).lanes = {lane, lane};
    CHECK(sweep(lanes).patterns == (lane < 6 ? 1 : 0));
  }
}

TEST_CASE("a sweep is the same however it is split, stopped and resumed") {
  const Scratch folder;
  SweepJob collisions = glider_job(3, Between{17, 17});
  plan_of(collisions).lanes = {1, 4};
  collisions.index = true;
  const Findings two = sweep(glider_job(2));
  std::vector<BatchItem> items;
  for (int copy = 0; copy < 9; ++copy) {
    for (const Finding* const found : two.results()) items.push_back({found->rle, "", found->rle});
  }
  for (const SweepJob& job : {collisions, SweepJob{.sieve = {.wanted = {"xs6_696"}}}}) {
    const Findings whole = sweep(job, stream_items(items), {{.threads = 1}});
    CHECK(whole.is_complete());
    CHECK(whole.kept.size() > 50);
    const std::string file = folder / (job.collisions ? "collisions" : "list");
    Findings sum = sweep(job, stream_items(items), {.part = 2, .parts = 3});
    sweep(job, stream_items(items), {.file = file, .part = 0, .parts = 3});
    CHECK_FALSE(Findings::load(file).is_complete());
    sum.merge(Findings::load(file));
    CHECK(has(refusal([&] { sum.merge(Findings::load(file)); }), "twice"));
    sum.merge(sweep(job, stream_items(items), {.part = 1, .parts = 3}));
    CHECK(sum.to_text() == whole.to_text());
    {
      Sweep stopped(job, stream_items(items), {.file = file});
      CHECK(has(refusal([&] { sweep(job, stream_items(items), {.file = file}); }), file));
      CHECK_THROWS_AS(stopped.run({[] { return true; }}), Cancelled);
    }
    sweep(job, stream_items(items), {.file = file});
    CHECK(read_file(file) == whole.to_text());
    CHECK(Findings::from_text(whole.to_text()).to_text() == whole.to_text());
  }
  const std::string saved = read_file(folder / "list");
  const auto resumed = [&](const SweepJob& job) {
    sweep(job, stream_items(items), {.file = folder / "list"});
  };
  CHECK(has(refusal([&] { resumed({}); }), "another search"));
  std::swap(items[3], items[4]);
  CHECK(has(refusal([&] { resumed({.sieve = {.wanted = {"xs6_696"}}}); }), "the list has changed"));
  CHECK(read_file(folder / "list") == saved);
  for (const std::size_t at : {std::size_t{18}, saved.size() / 2, saved.size() - 3}) {
    CHECK_FALSE(refusal([&] { Findings::from_text(saved.substr(0, at)); }).empty());
    CHECK_FALSE(refusal([&] { Findings::from_text(std::string(saved).replace(at, 1, "77")); }).empty());
  }
}

TEST_CASE("census: a list gives the sum of its patterns, and a bad one costs the rest nothing") {
  const Universe universe;
  Random random(5);
  std::vector<BatchItem> items{{"bad", "", "nonsense"},
                               {"other", "", "x = 1, y = 1, rule = B2/S\no!"},
                               {"r\tpentomino\n", "", kRPentomino}};
  std::map<std::string, BigInt> expected;
  BigInt longest;
  while (items.size() < 40) {
    const Pattern start = universe.from_cells(soup(random, {-99, 7, 6, 6}));
    const std::optional<Settled> end = settle(start, 400);
    if (!end) continue;
    for (const CensusEntry& entry : end->census) expected[entry.apgcode] += entry.count;
    longest = std::max(longest, end->lifespan);
    items.push_back({std::to_string(items.size()), "",
                     start.to_string(items.size() % 2 == 0 ? Format::kRle : Format::kMacrocell)});
  }
  const Findings all = Findings::from_text(sweep({.most_lifespan = 400}, stream_items(items)).to_text());
  std::map<std::string, BigInt> counted;
  for (const CensusEntry& entry : all.census(all.rule)) counted[entry.apgcode] = entry.count;
  CHECK(counted == expected);
  CHECK(all.patterns == 40);
  CHECK(all.kept.empty());
  CHECK(all.errors.count == 2);
  CHECK(has(all.errors.samples.at(1), "B2/S"));
  CHECK(all.unsettled.samples.at(2) == items[2].name);
  CHECK(longest == present(all.longest_lived.at(0).lifespan));
}

TEST_CASE("spark: every small generation of a collision leads back to it, in any orientation") {
  const Scratch folder;
  const Universe universe;
  SweepJob job = glider_job(2);
  job.index = true;
  const Findings all = sweep(job, {}, {.file = folder / "index"});
  CHECK(find_spark(universe.parse("3o$obo$obo!").advance(3), folder / "index").sources.size() == 3);  // pi
  CHECK(find_spark(universe.parse("xs9_31ego"), folder / "index").sources.empty());
  Random random(7);
  for (const auto& [number, found] : all.kept) {
    const int generation = pick(random, 0, 20);
    const Pattern spark = universe.parse(found.rle)
                              .advance(generation)
                              .oriented(Orientation::all()[pick(random, 0, 7)])
                              .shifted({77, -5});
    if (spark.empty()) continue;
    bool has_own = false;
    for (const SparkSource& source : find_spark(spark, folder / "index").sources) {
      CHECK(universe.parse(source.finding.rle).shifted(source.corner).advance(source.generation) == spark);
      has_own =
          has_own || (source.finding.number == number && std::cmp_less_equal(source.generation, generation));
    }
    CHECK(has_own);
  }
  // Version 1 of the format depends on this value.
  CHECK(all.results()[0]->fingerprints.substr(0, 8) == "ChZHAUHM");
}

TEST_CASE("synthesis: gliders are rewindable just when the plain stepper says so") {
  const Universe universe({.threads = 1});
  Random random(11);
  std::array<int, 2> verdicts{};
  for (int trial = 0; trial < 120; ++trial) {
    Gliders gliders(pick(random, 2, 5));
    for (Glider& glider : gliders) glider = random_glider(random, 12);
    const SynthesisCheck check = check_synthesis(pattern_of(universe, gliders), std::nullopt, 0);
    if (check.gliders != gliders.size()) continue;  // they touch
    CHECK_MESSAGE(check.rewindable == fly_freely(universe, gliders, 80),
                  pattern_of(universe, gliders).to_string());
    CHECK(check.rewindable != check.clash.has_value());
    ++verdicts[check.rewindable ? 1 : 0];
  }
  CHECK(std::ranges::min(verdicts) > 20);
}

TEST_CASE("synthesis, census and collide say what is wrong") {
  const Workplace sh;
  const std::string boat = "hashlife synthesis 'o$b2o$2o3$7b3o$7bo$8bo!' --expect ";
  sh.fails(boat + "'bo$obo$b2o!' --json", 0, R"("gliders":"2")");
  sh.fails(boat + "xs4_33", 1, "does not leave");
  sh.fails(boat + "'b2o$2o$bo!'", 2, "no still life");
  sh.fails("hashlife synthesis '8bo$9bo$7b3o$bo$2bo3bo$3ob2o$5b2o!' --json", 1, R"("rewindable":false)");
  sh.fails("hashlife synthesis '2o$2o8$9bo$10bo$8b3o!'", 1, "would have met the target at (0, 0)");
  sh.fails("hashlife synthesis 'b2o$2o$bo8$9bo$10bo$8b3o!'", 1, "not periodic");
  sh.fails("hashlife synthesis xs4_33", 1, "no glider");
  sh.fails("hashlife collide --gliders 1", 2, "from 2 to 6");
  sh.fails("hashlife collide --gliders 2 --rule B2/S", 2, "no spaceship in B2/S");
  sh.fails("hashlife collide --gliders 2 --rule Life:T20,20", 2, "open plane");
  sh.fails("hashlife collide --gliders 1 --with patterns/guns/gosper-gun.rle", 2, "not periodic");
  sh.fails("hashlife collide --gliders 2 --target stays", 2, "no target");
  sh.fails("hashlife collide --gliders 2 --want xq4_6frc", 1, "kept        0");
  sh.fails("hashlife collide --gliders 3 --timings 9..2", 2, "--timings");
  sh.fails("yes '3o!' | hashlife census - --want xp2_7 --memory 16M", 3, "a narrower filter");
  sh.fails("hashlife collide --gliders 4 --time-limit 0.1", 3, "time limit");
  sh.fails("yes '3o!' | hashlife census - --time-limit 0.1 -o all", 3, "the same command resumes");
  sh.fails("hashlife spark '3o!' --index all", 2, "not saved as an index");
  sh.fails("echo '3o!' > list.txt; hashlife census list.txt -o list.txt", 2, "replace the input");
  sh.fails(
      "hashlife collide --gliders 2 --rule B36/S23 --want xs5_253 -o boats.txt; hashlife census boats.txt", 1,
      "give a rule for all");
}

}  // namespace
}  // namespace hashlife::test
