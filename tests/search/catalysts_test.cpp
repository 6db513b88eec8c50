#include <map>

#include "catalysts/built_in.hpp"
#include "catalysts/film.hpp"
#include "hashlife/catalyse.hpp"
#include "hashlife/find.hpp"
#include "hashlife/settle.hpp"
#include "objects/separation.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

constexpr const char* kHerschel = "o$obo$3o$2bo!";
const SearchOptions kOneThread{{.threads = 1}};

// The cells of each set of catalysts, and the generation at which they are back.
using Solutions = std::map<Spots, unsigned>;

Solutions solutions_in(const Catalyses& found) {
  Solutions all;
  for (const Catalysis& result : found.results) {
    Spots cells;
    for (const PlacedCatalyst& one : result.catalysts)
      std::ranges::copy(moved(collisions::cells_of_rle(one.rle), spot_at(one.x, one.y)),
                        std::back_inserter(cells));
    std::ranges::sort(cells);
    CHECK(all.emplace(cells, result.recovered).second);
  }
  return all;
}

// Runs every set of placements in the job's area, and reads the definition off its generations. The job gives
// its catalysts as patterns, and all of its times.
class BruteForce {
 public:
  explicit BruteForce(const CatalystJob& job)
      : job_(job), world_(job.reaction.universe(), job.reaction.rule()), start_(spots_of(job.reaction)) {
    const Rect area = present(job.area);
    std::set<Spots> shapes;
    for (const Catalyst& catalyst : job.catalysts) {
      for (const Symmetry symmetry : world_.symmetries())
        shapes.insert(shape_of(spots_of(std::get<Pattern>(catalyst.shape)), symmetry));
    }
    for (const Spots& shape : shapes) {
      const Box box = Box::round(shape);
      for (BigInt y = area.y; y + box.height() <= area.bottom(); y += 1) {
        for (BigInt x = area.x; x + box.width() <= area.right(); x += 1) {
          const Spots cells = moved(shape, spot_at(x.int64(), y.int64()));
          if (const Placed one{cells, halo_round(cells)}; is_clear(one, start_)) all_.push_back(one);
        }
      }
    }
    extend(0);
  }

  Solutions solutions;

 private:
  struct Placed {
    Spots cells;
    Spots halo;
  };
  struct Fate {
    unsigned contact = 0;
    unsigned absent = 0;
    bool is_transparent = false;
    Spots survivors;
  };

  static bool holds(const Spots& cells, Spot cell) {
    return std::binary_search(cells.begin(), cells.end(), cell);
  }
  static std::size_t shared(const Spots& few, const Spots& cells) {
    std::size_t count = 0;
    for (const Spot cell : few) count += holds(cells, cell) ? 1 : 0;
    return count;
  }
  static bool is_clear(const Placed& one, const Spots& cells) {
    return shared(one.cells, cells) + shared(one.halo, cells) == 0;
  }
  static Spots joined(const Spots& a, const Spots& b) {
    Spots both;
    std::ranges::merge(a, b, std::back_inserter(both));
    return both;
  }

  Spots halo_round(const Spots& cells) const {
    Spots halo = collisions::all_alive(collisions::halo_of(cells, world_.rule().range()));
    std::erase_if(halo, [&](Spot place) {
      return holds(cells, place) || std::ranges::none_of(cells, [&](Spot cell) {
               const Spot by = place - cell;
               return std::max(std::abs(x_of(by)), std::abs(y_of(by))) <= world_.rule().range() &&
                      touch(world_.rule(), by);
             });
    });
    return halo;
  }

  bool is_still(const Spots& cells) { return world_.shapes().stepped(cells) == cells; }

  void extend(std::size_t first, const Spots& still = {}) {
    for (std::size_t i = first; i < all_.size() && chosen_.size() < job_.most; ++i) {
      const Spots more = joined(still, all_[i].cells);
      const auto suits = [&](const Placed* other) { return is_still(joined(other->cells, all_[i].cells)); };
      if (!is_clear(all_[i], still) || !is_still(more) || !std::ranges::all_of(chosen_, suits)) continue;
      chosen_.push_back(&all_[i]);
      if (const unsigned back = recovery_of(joined(more, start_)); back > 0) solutions.emplace(more, back);
      extend(i + 1, more);
      chosen_.pop_back();
    }
  }

  static void follow(Fate& fate, const Placed& one, const Spots& cells, unsigned time) {
    if (shared(one.halo, cells) == 0 && shared(one.cells, cells) == one.cells.size()) {
      fate.absent = 0;
      return;
    }
    if (fate.absent++ == 0) fate.survivors = one.cells;
    if (fate.contact == 0) fate.contact = time;
    std::erase_if(fate.survivors, [&](Spot cell) { return !holds(cells, cell); });
    fate.is_transparent = fate.is_transparent || fate.survivors.empty();
  }

  // 0 if there is none.
  unsigned recovery_of(Spots cells) {
    std::vector<Fate> fates(chosen_.size());
    for (unsigned time = 1, calm = 0; time < present(job_.by) + job_.rest; ++time) {
      cells = world_.shapes().stepped(cells);
      for (std::size_t i = 0; i < fates.size(); ++i) follow(fates[i], *chosen_[i], cells, time);
      const unsigned longest = std::ranges::max_element(fates, {}, &Fate::absent)->absent;
      if (longest > present(job_.recovery)) return 0;
      calm = longest == 0 ? calm + 1 : 0;
      if (calm != job_.rest) continue;
      const auto [first, last] = std::ranges::minmax(fates, {}, &Fate::contact);
      const unsigned back = time + 1 - calm;
      if (first.contact > 0 && job_.window.holds(first.contact) &&
          (job_.length ? back <= first.contact + *job_.length : job_.window.holds(last.contact)) &&
          job_.transparent.holds(std::ranges::count_if(fates, &Fate::is_transparent))) {
        return back;
      }
    }
    return 0;
  }

  const CatalystJob& job_;
  collisions::SmallWorld world_;
  Spots start_;
  std::vector<Placed> all_;
  std::vector<const Placed*> chosen_;
};

// Returns how many solutions there are of the most catalysts.
std::size_t check_against_brute_force(const CatalystJob& job) {
  const Catalyses found = catalyse(job, kOneThread);
  CHECK(found.is_complete());
  CHECK_MESSAGE(solutions_in(found) == BruteForce(job).solutions, found.rule.name(), " ", found.job);
  return std::ranges::count(found.results, job.most,
                            [](const Catalysis& one) { return one.catalysts.size(); });
}

struct SmallCase {
  const char* rule;
  std::vector<const char*> catalysts;
  unsigned most;
  Rect area;
  int side = 5;  // of the soup
};

CatalystJob random_job(Random& random, const Universe& universe, const SmallCase& small) {
  const Rule rule = Rule::parse(small.rule);
  Cells cells = soup(random, {0, 0, small.side, small.side}, 45);
  if (cells.empty()) cells.emplace_back();
  CatalystJob job{universe.from_cells(cells, rule)};
  for (const char* const rle : small.catalysts)
    job.catalysts.push_back({universe.read_text(rle, {.rule = rule}).pattern});
  job.most = small.most;
  job.window.least = pick(random, 0, 3);
  job.window.most = job.window.least + pick(random, 3, 10);
  if (pick(random, 0, 1) == 0) job.length = pick(random, 6, 14);
  job.by = pick(random, 10, 20);
  job.recovery = pick(random, 3, 12);
  job.rest = pick(random, 1, 4);
  job.transparent =
      std::array{Between(), Between(), Between{0, 0}, Between{0, 1}, Between{1, 1}}[pick(random, 0, 4)];
  job.area = small.area;
  return job;
}

TEST_CASE("catalyse: it finds just what brute force does, in rules of every kind") {
  const Universe universe({.threads = 1});
  Random random(30);
  for (const SmallCase& small :
       std::vector<SmallCase>{{"B3/S23", {"2o$2o!", "2b2o$bobo$bo$2o!", "2o$o$bo$2o!"}, 1, {-6, -6, 17, 17}},
                              {"B3/S23", {"2o$2o!"}, 2, {-4, -4, 13, 9}},
                              {"B3/S23", {"2o$2o!"}, 3, {-4, -4, 9, 7}},
                              {"B36/S23", {"2o$2o!"}, 2, {-4, -4, 13, 9}},
                              {"B3-j4i/S023-a", {"o!"}, 3, {-3, -3, 7, 5}},
                              {"B34/S013", {"o!", "2o!"}, 2, {-3, -3, 8, 6}},
                              {"B2/S0345H", {"o!"}, 2, {-3, -3, 10, 8}},
                              {"B23/S034V", {"o!"}, 2, {-3, -3, 10, 8}},
                              {"R2,C2,S0-4,B6-7", {"o!"}, 2, {-4, -4, 11, 7}}}) {
    std::size_t found = 0;
    for (int round = 0; round < 4 || (found == 0 && round < 40); ++round)
      found += check_against_brute_force(random_job(random, universe, small));
    CHECK_MESSAGE(found > 0, std::string(small.rule), " with ", small.most);
  }
}

// Light cones and trials apply only to the last catalyst that is allowed, so a search for one more has none
// of them at that depth. Returns how many solutions there are there.
std::size_t check_against_deeper(CatalystJob job) {
  const Catalyses found = catalyse(job, kOneThread);
  ++job.most;
  Catalyses deeper = catalyse(job, kOneThread);
  std::erase_if(deeper.results, [&](const Catalysis& one) { return one.catalysts.size() == job.most; });
  CHECK_MESSAGE(solutions_in(found) == solutions_in(deeper), found.job);
  return std::ranges::count(found.results, job.most - 1,
                            [](const Catalysis& one) { return one.catalysts.size(); });
}

TEST_CASE("catalyse: pruning the last catalyst loses nothing") {
  const Universe universe({.threads = 1});
  for (const auto& [recovery, rest] : {std::pair(4U, 1U), std::pair(6U, 4U), std::pair(36U, 2U)}) {
    CatalystJob job{universe.parse(kHerschel), {{"block"}}, 2, {1, recovery > 30 ? 14U : 40U}};
    job.recovery = recovery;
    job.rest = rest;
    job.transparent = rest == 4 ? Between{0, 1} : Between();
    CHECK(check_against_deeper(job) > 0);
  }
}

TEST_CASE("catalyse: frames of any width step as the plain stepper does") {
  const Universe universe({.threads = 1});
  Random random(31);
  for (const int width : {9, 58, 59, 60, 61, 62, 63, 64, 65, 130}) {
    const Rule rule = Rule::parse(width % 2 == 0 ? "B3/S23" : "B136/S23");
    const Pattern start = universe.from_cells(soup(random, {-20, -3, width, 6}), rule);
    collisions::SmallWorld world(universe, rule);
    catalysts::Film film(world);
    catalysts::Frame frame = film.of(spots_of(start));
    for (int time = 0; time < 4; ++time) frame = film.next(frame);
    CHECK(points_of(film.cells(frame)) == plainly(start, 4));
  }
}

TEST_CASE("catalyse: each built-in catalyst is a still life, and is known however it is drawn") {
  const Universe universe({.threads = 1});
  for (const catalysts::BuiltIn& known : catalysts::built_ins()) {
    const Pattern drawn = universe.parse(known.rle).oriented({true, true, false});
    CHECK(plainly(drawn, 1) == drawn.cells());
    CatalystJob job{universe.parse(kGlider), {{drawn}}, 1, {1, 4}};
    job.is_quick = true;
    const Catalyses as_pattern = catalyse(job, kOneThread);
    job.catalysts = {{std::string(known.name)}};
    CHECK(as_pattern.to_text() == catalyse(job, kOneThread).to_text());
  }
}

// Catalysts with their corners and absences, in the order of their first contacts.
std::set<std::string> placings_in(const Catalyses& found) {
  std::set<std::string> all;
  for (const Catalysis& result : found.results) {
    std::string places;
    for (const PlacedCatalyst& one : result.catalysts)
      places += " " + std::to_string(one.x) + "," + std::to_string(one.y);
    all.insert(result.absences() + " at" + places);
  }
  return all;
}

TEST_CASE("catalyse: six classic circuits are found again") {
  const Universe universe({.threads = 1});
  const auto job_of = [&](const char* reaction, const std::vector<Catalyst>& catalysts, unsigned most,
                          Between window, unsigned transparent) {
    CatalystJob job{universe.parse(reaction), catalysts, most, window};
    job.by = window.most;
    job.transparent = {transparent, transparent};
    job.want = universe.parse(kHerschel);
    return job;
  };
  const auto finds = [](const CatalystJob& job, const std::string& placing) {
    CHECK_MESSAGE(placings_in(catalyse(job)).contains(placing), placing);
  };
  // Dave Buckingham's BFx59H, R64 and Fx77.
  finds(job_of("2o$b2o$2o$o!", {{"block"}, {"snake"}}, 2, {1, 54}, 1), "block 1+53t, snake 33+1 at 4,2 1,9");
  CatalystJob job = job_of("12$o$obo$3o$2bo!", {{"block", 23}}, 4, {38, 61}, 1);
  job.is_quick = true;
  finds(job, "block 38+23t, block 54+4, block 55+2, block 58+2 at 14,5 9,0 20,7 16,1");
  job = job_of("10$bo$bobo$b3o$3bo!", {{"block", 40, 1}, {"eater1"}}, 3, {30, 72}, 1);
  job.is_quick = true;
  finds(job, "eater1 30+2 38+2, block 38+34t, eater1 56+2 at 0,0 15,3 16,19");
  // Michael Simkin's B60.
  finds(job_of("9$o$obo$3o$2bo!", {{"block"}}, 3, {25, 55}, 2),
        "block 25+24t, block 27+28t, block 43+4 at 9,3 6,0 13,0");
  // Mike Playle's Snark.
  job = job_of("$5bo$6bo$4b3o!", {{"block", 30, 1}, {"eater1"}, {"heart of the Snark"}}, 4, {22, 22}, 1);
  job.length = 27;
  job.by.reset();
  job.want.reset();
  job.products = {.clean = true, .ships_out = {1, 1}};
  job.is_quick = true;
  finds(job, "block 22+2 25+24t, eater1 35+2, eater1 39+2, heart-of-the-snark 40+9 at 9,11 12,0 0,10 6,15");
  // Paul Callahan's 49P88.
  job = job_of("9$13b3o$13bobo$13bobo!", {{"eater1"}}, 6, {9, 68}, 0);
  job.want = job.reaction;
  job.want_at = {13, 9};
  job.want_when = {88, 88};
  job.area = {0, 0, 27, 25};
  job.is_quick = true;
  finds(job,
        "eater1 9+2, eater1 11+2, eater1 22+2, eater1 53+2, eater1 55+2, eater1 66+2 at 19,4 16,0 0,4 4,17 "
        "7,21 "
        "23,17");
}

CatalystJob pi_with_blocks(const Universe& universe, unsigned most) {
  CatalystJob job{universe.parse("3o$obo$obo!").shifted({-70, 1000}), {{"block"}}, most, {1, 12}};
  job.recovery = 6;
  return job;
}

TEST_CASE("catalyse: the result is the same however the work is split, saved or stopped") {
  const Universe universe({.threads = 1});
  const Scratch folder;
  const CatalystJob job = pi_with_blocks(universe, 4);
  const Catalyses whole = catalyse(job, kOneThread);
  REQUIRE(whole.results.size() > 3);
  CHECK(Catalyses::from_text(whole.to_text()).to_text() == whole.to_text());
  CHECK(catalyse(job, {{.threads = 2, .kernel = "portable"}}).to_text() == whole.to_text());

  const Catalyses first = catalyse(job, {.file = folder / "saved", .part = 2, .parts = 3});
  Catalyses sum = first;
  CHECK_FALSE(sum.is_complete());
  for (const std::uint64_t part : {1, 0}) sum.merge(catalyse(job, {.part = part, .parts = 3}));
  CHECK(sum.to_text() == whole.to_text());
  CHECK(has(refusal([&] { sum.merge(first); }), "overlap"));

  CHECK(has(refusal([&] { catalyse(pi_with_blocks(universe, 2), {.file = folder / "saved"}); }),
            "another search"));
  CatalystSearch resumed(job, {.file = folder / "saved"});
  CHECK(resumed.count() == first.count());
  CHECK_THROWS_AS(resumed.run({[] { return true; }}), Cancelled);
  CHECK(catalyse(job, {.file = folder / "saved"}).to_text() == whole.to_text());
}

TEST_CASE("catalyse: a quick search finds some of the same, and says that it is not complete") {
  const Universe universe({.threads = 1});
  CatalystJob job = pi_with_blocks(universe, 2);
  job.catalysts.push_back({"eater1"});
  const Solutions all = solutions_in(catalyse(job, kOneThread));
  job.is_quick = true;
  const Catalyses quick = catalyse(job, kOneThread);
  CHECK((quick.is_finished() && !quick.is_complete() && !quick.results.empty()));
  CHECK(std::ranges::includes(all, solutions_in(quick)));

  // With every cell of its zone marked, a block can do nothing.
  job.catalysts = {{universe.parse("x = 4, y = 4, rule = LifeHistory\n4D$D2CD$D2CD$4D!")}};
  CHECK(catalyse(job, kOneThread).results.empty());
  job.is_quick = false;
  CHECK_FALSE(catalyse(job, kOneThread).results.empty());
}

TEST_CASE("catalyse: the wanted pattern is where it is said to be, and the products are those of the rest") {
  const Universe universe({.threads = 1});
  CatalystJob job{universe.parse("2o$b2o$2o$o!").shifted({5, -9}), {{"block"}, {"eater1"}}, 1, {1, 40}};
  job.want = universe.parse(kHerschel);
  job.rest = 20;
  const Catalyses found = catalyse(job, kOneThread);
  REQUIRE_FALSE(found.results.empty());
  for (const Catalysis& result : found.results) {
    const Sighting seen = present(result.wanted);
    const Pattern then =
        universe.parse(result.finding.rle).shifted({result.x, result.y}).advance(seen.generation);
    const Found matches = find(then, *job.want, {.any_orientation = true});
    const auto match = std::ranges::find_if(
        matches.by_form, [&](const Matches& form) { return form.corners.alive({seen.x, seen.y}); });
    REQUIRE(match != matches.by_form.end());
    const unsigned end = std::max(seen.generation, result.recovered + job.rest - 1);
    const PlacedCatalyst& only = result.catalysts.at(0);
    const Pattern left = (then - match->shape.shifted({seen.x, seen.y})).advance(end - seen.generation) -
                         universe.parse(only.rle).shifted({only.x, only.y});
    CHECK(census_text(present(settle(left)).census) == result.finding.objects);
  }
}

}  // namespace
}  // namespace hashlife::test
