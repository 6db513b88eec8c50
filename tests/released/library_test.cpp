// A program written against the public headers of the release. It may gain lines, and never lose one.

#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>
#include <unistd.h>

#include <filesystem>
#include <hashlife/algebra.hpp>
#include <hashlife/batch.hpp>
#include <hashlife/big_int.hpp>
#include <hashlife/board.hpp>
#include <hashlife/census.hpp>
#include <hashlife/chart.hpp>
#include <hashlife/checkpoint.hpp>
#include <hashlife/compare.hpp>
#include <hashlife/editing.hpp>
#include <hashlife/error.hpp>
#include <hashlife/figure.hpp>
#include <hashlife/find.hpp>
#include <hashlife/findings.hpp>
#include <hashlife/format.hpp>
#include <hashlife/geometry.hpp>
#include <hashlife/identify.hpp>
#include <hashlife/machine.hpp>
#include <hashlife/metafy.hpp>
#include <hashlife/pattern.hpp>
#include <hashlife/period.hpp>
#include <hashlife/render.hpp>
#include <hashlife/rewind.hpp>
#include <hashlife/rule.hpp>
#include <hashlife/rule_range.hpp>
#include <hashlife/series.hpp>
#include <hashlife/settle.hpp>
#include <hashlife/soup.hpp>
#include <hashlife/spark.hpp>
#include <hashlife/split.hpp>
#include <hashlife/stats.hpp>
#include <hashlife/stop.hpp>
#include <hashlife/sweep.hpp>
#include <hashlife/synthesis.hpp>
#include <hashlife/universe.hpp>
#include <hashlife/verify.hpp>
#include <hashlife/when.hpp>
#include <sstream>
#include <stdexcept>

namespace hashlife {
namespace {

constexpr const char* kGlider = "bo$2bo$3o!";

template <class Value>
Value present(const std::optional<Value>& value) {
  if (!value) throw std::runtime_error("there is no value");
  return *value;
}

struct Folder {
  std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("hashlife-released-" + std::to_string(getpid()));
  Folder() { create_directory(path); }
  ~Folder() {
    std::error_code ignored;
    remove_all(path, ignored);
  }
};

TEST_CASE("numbers and geometry") {
  BigInt n = parse_count("2^70");
  CHECK(n == BigInt::power_of_two(70));
  CHECK(BigInt::from_decimal(n.to_string()) == n);
  CHECK((!n.to_int64() && (n >> 68).int64() == 4 && n.to_double() > 1e21 && n.log2() == 70));
  CHECK((!n.is_zero() && !n.is_odd() && (-n).is_negative() && (-n).abs() == n && n.low_bits() == 0));
  CHECK((n.bit(70) && n.bit_length() == 71 && n.trailing_zeros() == 70 && std::hash<BigInt>()(5) == 5));
  n += 3;
  n -= 1;
  n *= 2;
  CHECK((n % 8 == 4 && n / 4 == (BigInt(1) << 69) + 1 && gcd(n, 12) == 12 && n > 0));
  CHECK((parse_integer("-1e3") == -1000 && parse_size("2K") == 2048));
  CHECK((with_commas(1234) == "1,234" && size_text(48 << 20) == "48M"));

  const Rect box{1, 2, 3, 4};
  CHECK((box.corner() == Point{1, 2} && box.right() == 4 && box.bottom() == 6 && !box.empty()));
  CHECK((box.contains(Point{1, 2}) && box.grown(1).contains(box) && box.joined(box) == box));
  CHECK(box.moved(-Point{9, 9}).overlap(box).empty());
  CHECK(Orientation::all()[1] == Orientation{.swap_axes = true, .negate_x = true, .negate_y = false});
  CHECK(Orientation::all()[1](Point{1, 0} + Point{1, 1} - Point{0, 1}) == Point{0, 2});
  CHECK(Cell{.place = {0, 0}, .state = 2} < Cell{{1, 0}});
}

TEST_CASE("rules and grids") {
  const Grid torus = Grid::parse("T30+5,20");
  CHECK(torus == Grid{Grid::Shape::kTorus, 30, 20, 5, 0, false, false});
  CHECK((torus.bounded() && torus.name() == "T30+5,20" && torus.left() == -15 && torus.top() == -10));
  CHECK((torus.contains({0, 0}) && torus.area({}).width == 30 && torus.wrap({15, 0}) == Point{-15, 0}));
  CHECK((Grid::plane(2, 2).shape == Grid::Shape::kPlane && Grid().shape == Grid::Shape::kOpen));
  CHECK((Grid::parse("K4*,4").shape == Grid::Shape::kKleinBottle && Grid::parse("K4*,4").mirror_x));
  CHECK((Grid::parse("C4,4").shape == Grid::Shape::kCrossSurface && Grid::parse("C4,4").mirror_y));
  CHECK(Grid::parse("S4").shape == Grid::Shape::kSphere);

  const Rule life;
  const Rule::Table& table = life.table();
  CHECK((life.name() == "B3/S23" && life.family() == Rule::Family::kTwoState && life.states() == 2));
  CHECK((table[7] && !table[Rule::kCentre] && life.neighbours() == 511 - Rule::kCentre));
  CHECK((life.on(torus).grid() == torus && life.on(torus).acts_like(life) && life.on(torus) != life));
  CHECK((life.next(Rule::Block{1, 1, 1}) == 1 && life.symmetries().size() == 8 && life.is_alive(1)));
  CHECK((Rule::parse("B03/S2").strobes() && Rule::parse("B03/S2", {}).background(1)));
  const Rule history = Rule::parse("LifeHistory");
  CHECK((history.family() == Rule::Family::kHistory && history.base() == life));
  CHECK((!history.is_alive(Rule::kBoundary) && history.colours()[0] == Colour{.red = 0, .green = 0}));
  CHECK(Rule::parse("/2/3").family() == Rule::Family::kGenerations);

  const Folder folder;
  const std::string text =
      "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002\n";
  OutputFile::check(folder.path / "Fade.rule");
  OutputFile file(folder.path / "Fade.rule");
  file.write(text);
  file.commit();
  CHECK(Rule::from_definition(text).family() == Rule::Family::kRuleFile);
  CHECK(Rule::from_file(folder.path / "Fade.rule").definition() == text);
  CHECK(Rule::parse("Fade", {folder.path}).states() == 3);
}

TEST_CASE("universes and patterns") {
  CHECK((usable_cores() >= 1 && default_memory() > 0 && available_kernels().back() == "portable"));
  for (const EngineKind kind :
       {EngineKind::kAuto, EngineKind::kHashlife, EngineKind::kPlain, EngineKind::kStream})
    CHECK(Universe({1, 1 << 26, "portable", kind, 32}).parse(kGlider).advance(4).alive({3, 3}));
  const Universe universe({.threads = 1, .memory = 1 << 26, .kernel = "", .engine = EngineKind::kHashlife});
  const Pattern glider = universe.parse(kGlider);
  BigInt reached;
  const Control control{.should_stop = [] { return false; },
                        .reached = [&](const Pattern& pattern) { reached = pattern.generation(); }};
  control.check();
  const Pattern later = glider.advance(400, control);
  CHECK((later == glider.shifted({100, 100}) && reached == 400 && later.rule() == Rule()));
  CHECK((!later.empty() && later.population() == 5 && later.bounds() == Rect{100, 100, 3, 3}));
  CHECK((glider.digest().size() == 32 && glider.cells().size() == 5 && glider.some_cells(2).size() == 2));
  CHECK((glider.with_generation(7).generation() == 7 && glider.with_comments({"a"}).comments()[0] == "#C a"));
  CHECK(glider.oriented({.negate_x = true}).cropped({-1, 0, 1, 1}).population() == 1);
  CHECK((((glider | later) & glider) == glider && ((glider ^ later) - glider) == later));
  CHECK((universe.from_cells(glider.cells(), Rule()) == glider && Universe().adopt(glider) == glider));
  CHECK(glider.universe().filled({0, 0, 9, 9}, Rule()).population() == 81);

  const Pattern trail = glider.with_rule(Rule::parse("LifeHistory")).advance(8);
  CHECK((trail.state({1, 0}) == 2 && trail.state_counts()[1] == 5 && trail.extent() == Rect{0, 0, 5, 5}));
  CHECK(universe.from_states(trail.state_cells(), trail.rule()) == trail);
  CHECK((trail.live_cells() == trail.plane(0) && trail.occupied() - trail.in_state(2) == trail.plane(0)));

  universe.collect();
  const Stats stats = universe.stats();
  const LevelStats leaves = stats.levels.at(0);
  CHECK((leaves.level == 4 && leaves.nodes > 0 && leaves.lookups + leaves.computed + leaves.batches == 0));
  CHECK((!stats.kernel.empty() && stats.threads == 1 && stats.collections + leaves.collected == 0));
  CHECK((stats.memory <= stats.peak_memory && stats.memory_limit == 1 << 26 && stats.stream_leaps == 0));
  CHECK(stats.direct_squares < 1'000'000);

  std::vector<std::vector<int>> board{{0, 0, 0}, {1, 1, 1}, {0, 0, 0}};
  advance_board(board);
  advance_board(board, 2, Rule());
  CHECK(board[0][1] == 1);

  CHECK_THROWS_AS(glider.advance(-1), InputError);
  CHECK_THROWS_AS(glider.advance(1, {[] { return true; }, {}}), Cancelled);
  CHECK_THROWS_AS(glider.save("/nonexistent/a.rle"), WriteError);
  CHECK(std::is_base_of_v<Error, MemoryError>);
}

TEST_CASE("files") {
  const Folder folder;
  const Universe universe;
  const ReadOptions options{.rule = Rule(), .grid = Grid(), .rule_folders = {}, .known_rules = {}};
  const auto [glider, format, board, has_position, notes] = universe.read_text(kGlider, options);
  CHECK((format == Format::kRle && board.separator == "," && board.empty_rows == 0));
  CHECK((!has_position && notes.empty()));
  for (const Format each : {Format::kRle, Format::kMacrocell, Format::kCells, Format::kLife106, Format::kJson,
                            Format::kCsv, Format::kTsv}) {
    std::stringstream text;
    glider.write(text, {.format = each, .board = BoardStyle(), .should_stop = [] { return false; }});
    CHECK((text.str() == glider.to_string(each) && writable_format(format_name(each)) == each));
    const Loaded loaded = universe.read_stream(text, "text");
    CHECK((loaded.format == each && loaded.pattern.population() == 5));
  }
  for (const Format each : {Format::kLife105, Format::kMCell, Format::kPicture, Format::kApgcode})
    CHECK_FALSE(is_board(each));
  CHECK(format_of_path("a.mc.gz") == Format::kMacrocell);
  CHECK(glider.save(folder.path / "a.rle.gz").empty());
  CHECK(universe.load(folder.path / "a.rle.gz") == universe.read_file(folder.path / "a.rle.gz").pattern);

  const Checkpoint checkpoint(folder.path / "run.mc", glider);
  CHECK_FALSE(checkpoint.resume());
  checkpoint.save(glider.advance(8));
  CHECK((present(checkpoint.resume()).generation() == 8 && exists(checkpoint.path())));
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): copying is what is tested
  const Checkpoint copy = checkpoint;
  CHECK(Checkpoint(copy.path(), glider).resume() == copy.resume());
}

TEST_CASE("analyses") {
  const Universe universe;
  const Pattern glider = universe.parse(kGlider);
  const Period found = present(find_period(glider, kDefaultMostPeriod, {}));
  const auto [period, displacement, first] = found;
  CHECK((period == 4 && displacement == Point{1, 1} && first == glider));
  CHECK((found.kind() == "spaceship" && found.speed() == "c/4 diagonal"));
  CHECK(present(check_period(glider, 8)).period == 4);
  const auto [apgcode, name, symmetry, mod, heat, rotor] = present(describe_object(found));
  CHECK((apgcode == "xq4_153" && name == common_name(apgcode) && symmetry == "C1" && mod == 2));
  CHECK((heat == 4 && !rotor));
  const ObjectFacts::Rotor blinker =
      present(present(describe_object(present(find_period(universe.parse("3o!"))))).rotor);
  CHECK((blinker.rotor == 4 && blinker.stator == 1 && blinker.volatility == blinker.strict_volatility));

  const auto [lifespan, ash, census] = present(settle(universe.parse("b2o$2o$bo!"), kDefaultMostLifespan));
  const CensusEntry& blocks = census.at(0);
  CHECK((lifespan == 1103 && ash.population() == 116));
  CHECK((blocks.apgcode == "xs4_33" && blocks.name == "block" && blocks.count == 8));

  GrowthPlot plot(0, 8, false);
  series(glider, 8, SeriesOptions{2, false, {}}, [&](const Sample& sample) {
    CHECK((sample.generation % 2 == 0 && sample.population == 5 && sample.bounds));
    plot.add(sample);
  });
  CHECK((plot.exponent() == 0.0 && plot.svg("title").starts_with("<svg")));
  CHECK(BarChart{"title", {"a"}, {BarChart::Group{"label", {1.0}}}}.svg().starts_with("<svg"));

  const Pattern turned = glider.oriented({.swap_axes = true}).shifted({9, 0});
  const Move move = present(find_move(glider, turned, UpTo::kSymmetry));
  CHECK((move(glider) == turned && move.orientation.swap_axes && move.shift == corner_shift(glider, turned)));
  CHECK((!find_move(glider, turned, UpTo::kShift) && !find_move(glider, turned, UpTo::kNothing)));
  CHECK(centred(glider).bounds() == Rect{-1, -1, 3, 3});

  const Found matches = find(turned, glider, FindOptions{true, false, 1, {}});
  const Matches& form = matches.by_form.at(0);
  CHECK((matches.count == 1 && form.orientation.swap_axes && form.phase == 0));
  CHECK((form.shape.population() == 5 && form.corners.alive({9, 0})));
  CHECK(replace(turned, matches, glider, universe.parse("o!")).population() == 1);
  const MetafyOptions tiling{metafy_area(glider), 4, 1};
  CHECK(metafy(glider, universe.parse("!"), glider, tiling).population() == 25);

  const Verdict wrong = verify(glider, 4, {.against = glider});
  const Mismatch mismatch = present(wrong.mismatch);
  CHECK(
      (!wrong.ok() && mismatch.generation == 4 && mismatch.cell == Point{1, 0} && mismatch.plain_state == 0));
  CHECK((mismatch.plain_state == 0 && mismatch.other_state == 1));
  const auto advance = [](const Pattern& start, const BigInt& by) { return start.advance(by); };
  const SpotCoverage covered =
      present(verify(glider, 1000, VerifyOptions{std::nullopt, true, 2, 1, advance, {}}).coverage);
  CHECK((covered.samples == 2 && covered.windows > 0 && covered.live_cells > 0 && covered.window_side == 64));
  CHECK(covered.generations_each == 37);
}

TEST_CASE("pictures") {
  const Pattern glider = Universe().parse(kGlider);
  const Rect box{0, 0, 3, 3};
  const Viewport view = Viewport::fitting(box, 3, 3, 1).centred_on(box).sized_to(box).aligned();
  CHECK((view.area() == box && view.area() == Viewport{{0, 0}, 3, 3, 0, 1}.area()));
  CHECK((view.corner == Point{} && view.shrink + view.magnify == 1 && view.width < Viewport::kMostSide));
  const Picture picture = render(glider, view);
  CHECK((picture.width == 3 && picture.height == 3 && picture.shades == Scene(glider).render(view).shades));
  CHECK((picture.palette == palette_for(Rule()) && picture.palette[0] == Colour{13, 17, 30}));
  CHECK((picture.png().starts_with("\x89PNG") && picture.text() == " ▀▄\n▀▀▀\n"));
  CHECK((!picture.coloured_text().empty() && picture.packed().size() == 9));
  const std::vector<Pattern> frames = animation_frames(glider, Animation{2, 4, true});
  CHECK((frames.at(1) == glider && gif(frames, view, 80).starts_with("GIF89a")));
}

TEST_CASE("batches and soups") {
  const std::vector<BatchItem> items{{"xq4_153", {}, "xq4_153"}, {"bad", {}, "nonsense"}};
  const auto [name, file, text] = items.at(0);
  CHECK((name == text && file.empty()));
  const BatchJob job{BatchJob::task_named("settle"), 100, ReadOptions(), 60};
  CHECK((job.task == BatchJob::Task::kSettle && job.columns().at(1) == "lifespan"));
  CHECK((BatchJob::task_named("run") == BatchJob::Task::kRun));
  CHECK((BatchJob::task_named("period") == BatchJob::Task::kPeriod));
  const std::vector<BatchRow> rows = run_batch(items, job);
  const auto [item, error, values, counts, notes] = rows.at(0);
  CHECK((item == name && error.empty() && values.at(1).second == "0"));
  CHECK((counts.at(0).name == "glider" && notes.empty() && !rows.at(1).error.empty()));

  const SoupSearch search{"k_test", Rule(), soup_symmetries().at(0), 2000, 100'000};
  search.check();
  CHECK(make_soup(Universe(), search.id(0), "C1", Rule()).population() == 131);
  Census census = search_soups(search, {0, 14});
  census.merge(Census(search));
  CHECK((census.count() == 14 && census.longest_lived.at(0).lifespan == 1947));
  const Folder folder;
  census.save(folder.path / "census");
  CHECK((Census::load(folder.path / "census") == census && Census::from_text(census.to_text()) == census));
}

TEST_CASE("objects and events") {
  const Universe universe({.threads = 2, .memory = 1 << 30});
  const Pattern glider = universe.parse(kGlider);
  const Identity identity = identify(glider);
  CHECK((identity.kind == "spaceship" && identity.proved && identity.from == 0 && identity.period == 4));
  CHECK((present(identity.rules).free_transitions == 82 && rule_range(glider, 4).free_transitions == 82));
  CHECK(split(glider | glider.shifted({9, 0})).at(1).apgcode == "xq4_153");
  CHECK(when(glider, {Condition::Kind::kTouches, {10, 0, 1, 99}}).generations.at(0) == 31);
  CHECK(rewind(glider, 4) == glider.shifted({-1, -1}));
  const std::vector<BigInt> gaps{0, 90};
  CHECK(stream_gaps(ship_stream(glider, gaps), glider) == gaps);
  const Pattern twice = convolve(glider, universe.parse("o9bo!"));
  CHECK((match(twice, glider, universe.parse("!")).population() == 2 && is_subset(glider, twice)));
  CHECK((components(twice, universe.filled({-1, -1, 3, 3})).size() == 2 && wechsler(glider) == "153"));
  CHECK(erased(pasted(glider, glider, {9, 9}).pattern, {9, 9, 3, 3}) == glider);
  CHECK(contact_sheet({{glider, "a"}}).svg().starts_with("<svg"));
  CHECK(check_synthesis(universe.parse("o$b2o$2o3$7b3o$7bo$8bo!")).apgcode == "xs5_253");
}

TEST_CASE("collisions, and a batch with an output") {
  const Findings two = sweep({.collisions = CollisionPlan{.gliders = 2}});
  CHECK((two.patterns == 71 && two.is_complete() && two.results().at(0)->lifespan));
  const Folder folder;
  Batch(stream_items(std::vector<BatchItem>{{"a", {}, kGlider}}), {BatchJob::Task::kPeriod},
        {.file = folder.path / "rows.csv"})
      .run();
  CHECK(file_size(folder.path / "rows.csv") > 0);
}

TEST_CASE("work that takes no control can be stopped") {
  const Universe universe;
  const StopScope scope(universe, [] { return true; });
  CHECK_THROWS_AS(universe.parse(kGlider), Cancelled);
}

}  // namespace
}  // namespace hashlife
