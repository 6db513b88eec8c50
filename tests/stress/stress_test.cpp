// Many threads, tiny caps and interruptions. CI also runs these under ThreadSanitizer.

#include <thread>

#include "drive/driver.hpp"
#include "hashing/steppers.hpp"
#include "hashlife/batch.hpp"
#include "hashlife/soup.hpp"
#include "pattern/access.hpp"
#include "support/support.hpp"
#include "tree/edit.hpp"

namespace hashlife::test {
namespace {

// ThreadSanitizer slows down with every thread.
#if defined(__SANITIZE_THREAD__)
constexpr unsigned kManyThreads = 5;
#else
constexpr unsigned kManyThreads = 64;
#endif

Pattern chaos(const Universe& universe, int side) {
  Random random(12);
  return universe.from_cells(soup(random, {-side / 3, -side / 2, side, side}));
}

Root jumped(Engines& engines, const Root& root, int generations) {
  return Driver(engines, Rule(), {[] {}, [](const Moment&) {}}).advance({root, 0}, generations).root;
}

TEST_CASE("a pool runs every block once, with more threads than cores, and after sleeping") {
  WorkerPool pool(5);
  for (std::size_t blocks = 0; blocks < 300; ++blocks) {
    std::vector<int> runs(blocks);
    pool.run(blocks, [&](std::size_t block) { ++runs[block]; });
    REQUIRE(runs == std::vector<int>(blocks, 1));
    if (blocks % 100 == 0) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

TEST_CASE("threads that intern the same keys at once get the same ids") {
  constexpr std::size_t kKeys = 200;
  Budget budget(std::size_t{1} << 28);
  WorkerPool pool(4);
  SquareTable table(budget);
  for (Id round = 1; round < 500; ++round) {
    std::array<Quad, kKeys> keys{};
    for (Id i = 0; i < kKeys; ++i) keys[i] = {round, i, 0, 0};
    std::array<std::array<Id, kKeys>, 4> ids{};
    for (unsigned worker = 0; worker < ids.size(); ++worker) table.reserve(kKeys, pool, Worker{worker});
    pool.run(ids.size(), [&](std::size_t block) {
      table.intern(keys.data(), kKeys, ids[block].data(), Worker{static_cast<unsigned>(block)});
    });
    for (const auto& found : ids) REQUIRE(found == ids[0]);
    REQUIRE(table[ids[0][round % kKeys]].key == keys[round % kKeys]);
  }
}

TEST_CASE("ids that a thread takes and leaves unused name nothing, even after a collection") {
  Budget budget(std::size_t{1} << 20);
  WorkerPool pool(2);
  SquareTable table(budget);
  for (Id i = 1; i < 100; ++i) table[table.intern({i, 0, 0, 0}, pool)].result = i;
  table.truncate(10, pool);
  const Quad key{0, 1, 0, 0};
  Id id = 0;
  table.reserve(5, pool, Worker{0});
  table.intern(&key, 1, &id, Worker{0});
  REQUIRE(table.size() > id + 1);
  for (Id unused = id + 1; unused < table.size(); ++unused) {
    CHECK(table[unused].key.empty());
    CHECK((!table[unused].solved() || table[unused].result == 0));
  }
}

TEST_CASE("the cells do not depend on the threads, or on how often the collector runs") {
  const Pattern start = chaos(Universe({.threads = 1}), 350);
  const Pattern expected = start.advance(1777);
  for (const unsigned threads : {1U, 2U, 7U, kManyThreads}) {
    for (const std::size_t memory : {std::size_t{1} << 30, std::size_t{3} << 20, std::size_t{1} << 20}) {
      Store store(memory, threads);
      Engines engines(store, find_kernel(""), EngineKind::kHashlife,
                      {.base_side = threads == 2 ? 64U : 32U, .least_shared = 0, .narrowest_shared = 2});
      const Root root = store.hold(copied(Access(start).store(), root_of(start), store));
      const Root result = jumped(engines, root, 1777);
      collect(store, 0);
      CHECK(with_tree(start, [&](Store& into) { return copied(store, *result, into); }) == expected);
      CHECK(store.budget().peak() <= memory);
      if (memory < (std::size_t{2} << 20)) CHECK(engines.hashlife.stats().collections >= 3);
    }
  }
}

// Chaos never comes back to a large square, so its upper levels go stale.
TEST_CASE("stale levels are thinned far below the cap, and no cell changes") {
  const Pattern start = chaos(Universe({.threads = 1}), 350);
  const Pattern expected = start.advance(1777);
  constexpr std::uint64_t kNever = std::uint64_t{1} << 40;
  std::uint64_t thinnings = 0;
  const auto squares_left = [&](unsigned threads, std::uint64_t epoch) {
    Store store(std::size_t{1} << 30, threads);
    Engines engines(store, find_kernel(""), EngineKind::kHashlife,
                    {.base_side = 32, .least_shared = 0, .narrowest_shared = 2, .least_epoch = epoch});
    const Root root = store.hold(copied(Access(start).store(), root_of(start), store));
    const Root result = jumped(engines, root, 1777);
    CHECK(with_tree(start, [&](Store& into) { return copied(store, *result, into); }) == expected);
    CHECK(with_tree(start, [&](Store& into) { return copied(store, *root, into); }) == start);
    thinnings = engines.hashlife.stats().collections;
    return store.squares();
  };
  const std::size_t all = squares_left(1, kNever);
  CHECK(thinnings == 0);
  CHECK(squares_left(1, 4096) < all / 2);
  CHECK(thinnings > 0);
  // With threads, the lengths of the epochs depend on timing.
  for (const unsigned threads : {2U, kManyThreads}) {
    thinnings = 0;
    for (int run = 0; run < 10 && thinnings == 0; ++run) squares_left(threads, 4096);
    CHECK(thinnings > 0);
  }
}

TEST_CASE("thinning ends when a run comes back to what was dropped") {
  const Universe universe({.threads = 1});
  for (const bool comes_back : {false, true}) {
    Store store(std::size_t{1} << 30, 1);
    Hashlife engine(store, {.base_side = 32, .least_epoch = 4096});
    engine.use(std::make_shared<Program>(Rule(), find_kernel("")));
    const auto collections_after = [&](const Pattern& start) {
      const Root root = store.hold(copied(Access(start).store(), root_of(start), store));
      leap_plainly(engine, {root, 0}, 2048, [] { return false; });
      return engine.stats().collections;
    };
    std::uint64_t before = collections_after(chaos(universe, 350));
    REQUIRE(before > 0);
    // This copy has the same small squares, and no large one in common.
    if (comes_back) before = collections_after(chaos(universe, 350).shifted({64, 0}));
    CHECK((collections_after(chaos(universe, 600)) == before) == comes_back);
  }
}

// Tables large enough for the collector's loops, of squares that are all different.
Root many_squares(Store& store) {
  Random random(27);
  std::vector<Id> ids(std::size_t{1} << 16);
  for (Id& id : ids)
    id = store.leaves().intern(std::bit_cast<Leaf>(std::array{random(), random(), random(), random()}),
                               store.pool());
  for (unsigned level = kLeafLevel + 1; level <= kLeafLevel + 9; ++level) {
    std::vector<Id> above;
    const std::size_t count = level == kLeafLevel + 1 ? ids.size() : ids.size() / 4;
    for (std::size_t i = 0; i < count; ++i) {
      const auto child = [&](std::size_t q) { return ids[(4 * i + q + 4 * i / ids.size()) % ids.size()]; };
      store.make(level, {child(1), child(0), 0, child(2)});  // one that will be dropped
      above.push_back(store.make(level, {child(0), child(1), child(2), child(3)}));
    }
    ids = std::move(above);
  }
  return store.hold({kLeafLevel + 9, ids[0]});
}

TEST_CASE("a collection on any number of threads keeps the tree, wherever it is stopped") {
  Store plain(std::size_t{1} << 28, 1);
  const Root original = many_squares(plain);
  for (const unsigned threads : {1U, kManyThreads}) {
    Store store(std::size_t{1} << 28, threads);
    const Root root = many_squares(store);
    int stops = 0;
    for (bool is_over = false; !is_over;) {
      int asked = 0;
      store.budget().should_stop = [&] { return asked++ == stops; };
      try {
        collect(store, 0);
        is_over = true;
      } catch (const Cancelled&) {
        ++stops;
      }
      store.budget().should_stop = nullptr;
      // Only equal trees have equal ids, and only if every index is whole.
      REQUIRE(copied(plain, *original, store).id == root->id);
    }
    CHECK(stops >= 3);
    CHECK(store.size(kLeafLevel + 1) == (std::size_t{1} << 16) + 1);
  }
}

TEST_CASE("the cells do not depend on the threads on tiles") {
  const Pattern start = chaos(Universe({.threads = 1, .engine = EngineKind::kHashlife}), 700);
  Store store(std::size_t{1} << 26, 3);
  Engines engines(store, find_kernel(""), EngineKind::kTiles, {});
  const Root result = jumped(engines, store.hold(copied(Access(start).store(), root_of(start), store)), 203);
  CHECK(with_tree(start, [&](Store& into) { return copied(store, *result, into); }) == start.advance(203));
}

TEST_CASE("nor do they on the stream engine") {
  const Pattern start = passing_streams(Universe({.threads = 1, .engine = EngineKind::kHashlife}), 150);
  const Pattern expected = start.advance(9001);
  for (const std::size_t memory : {std::size_t{1} << 30, std::size_t{1} << 20}) {
    Store store(memory, 3);
    Engines engines(store, find_kernel(""), EngineKind::kStream, {.least_shared = 0, .narrowest_shared = 2});
    const Root root = store.hold(copied(Access(start).store(), root_of(start), store));
    const Root result = jumped(engines, root, 9001);
    collect(store, 0);
    CHECK(with_tree(start, [&](Store& into) { return copied(store, *result, into); }) == expected);
    CHECK((engines.hashlife.stats().collections >= 3) == (memory < (std::size_t{2} << 20)));
  }
}

// Each thread chooses for itself, so they may part the cells of one result differently.
TEST_CASE("nor on how large the squares are in which the stream engine merges its layers") {
  const Universe universe({.threads = 1, .engine = EngineKind::kHashlife});
  for (const int aside : {9, 200}) {
    const Pattern start = passing_streams(universe, 600, aside);
    const Pattern expected = start.advance(20'001);
    for (const unsigned threads : {1U, 4U}) {
      Store store(std::size_t{1} << 30, threads);
      Engines engines(store, find_kernel(""), EngineKind::kStream,
                      {.least_shared = 0, .narrowest_shared = 2});
      for (Stack& helper : std::span(engines.hashlife.stacks).subspan(1)) {
        while (helper.merge_chooser.level() == kLeastMergedLevel)
          helper.merge_chooser.note(128 << helper.worker);
      }
      const Root result =
          jumped(engines, store.hold(copied(Access(start).store(), root_of(start), store)), 20'001);
      CHECK(with_tree(start, [&](Store& into) { return copied(store, *result, into); }) == expected);
      if (threads == 1)
        CHECK((engines.hashlife.totals().merge_chooser.level() > kLeastMergedLevel) == (aside > 9));
    }
  }
}

TEST_CASE("nor on the metacell engine") {
  const Pattern start = glider_lattice(Universe({.threads = 1, .engine = EngineKind::kHashlife}), 90);
  const Pattern expected = start.advance(20'001);
  for (const std::size_t memory : {std::size_t{1} << 30, std::size_t{5} << 20}) {
    Store store(memory, 3);
    Engines engines(store, find_kernel(""), EngineKind::kMetacell,
                    {.least_shared = 0, .narrowest_shared = 2});
    const Root result =
        jumped(engines, store.hold(copied(Access(start).store(), root_of(start), store)), 20'001);
    collect(store, 0);
    CHECK(with_tree(start, [&](Store& into) { return copied(store, *result, into); }) == expected);
    CHECK(engines.metacells.leaps > 0);
    CHECK((store.renumberings() > 1) == (memory < (std::size_t{1} << 30)));
  }
}

TEST_CASE("a poll stops no other thread, and misses none of their work in the end") {
  const Universe universe({.threads = 1});
  Store store(std::size_t{1} << 30, 3);
  Hashlife engine(store, {.base_side = 32, .least_shared = 0, .narrowest_shared = 2});
  engine.use(std::make_shared<Program>(Rule(), find_kernel("")));
  std::uint64_t pauses = 0;
  bool has_let_them_work = false;
  // On a busy machine the others may be late to join in.
  for (int side = 300; side < 340 && !has_let_them_work; ++side) {
    const Pattern start = chaos(universe, side);
    leap_plainly(engine, {store.hold(copied(Access(start).store(), root_of(start), store)), 0}, 1024, [&] {
      const bool has_paused = std::exchange(pauses, store.pool().pauses()) != store.pool().pauses();
      has_let_them_work = has_let_them_work || (engine.totals().operations.is_shared && !has_paused);
      return false;
    });
  }
  CHECK(has_let_them_work);
  std::uint64_t computed = 0;
  for (const LevelStats& level : engine.stats().levels) computed += level.computed;
  CHECK(engine.work().total == computed);
}

TEST_CASE("a tiny cap gives the same cells on deep trees, short steps and grids") {
  for (const char* rule : {"B3/S23", "B3/S23:T0,300", "B3/S23:K5000000*,100"}) {
    const Universe tiny({.memory = std::size_t{1} << 20});
    const int generations = has(rule, "K") ? 200 : has(rule, "T") ? 3001 : 1'000'000'007;
    const Pattern start = chaos(tiny, 100).with_rule(Rule::parse(rule));
    CHECK(Universe().adopt(start).advance(generations) == start.advance(generations));
    CHECK(tiny.stats().peak_memory <= std::size_t{1} << 20);
  }
  const Universe hashing({.memory = std::size_t{1} << 20, .engine = EngineKind::kHashlife});
  CHECK(chaos(hashing, 100).advance(1'000'000'007) == chaos(Universe(), 100).advance(1'000'000'007));
  CHECK(hashing.stats().collections >= 1);
}

TEST_CASE("a cancelled jump leaves the pattern and the memo sound") {
  const Pattern expected = chaos(Universe(), 700).advance(1500);
  for (const EngineKind engine : {EngineKind::kAuto, EngineKind::kHashlife}) {
    const Pattern start = chaos(Universe({.engine = engine}), 700);
    for (int patience = 0; patience < 3; ++patience) {
      int polls = 0;
      CHECK_THROWS_AS(start.advance(1500, {.should_stop = [&] { return ++polls > patience; }}), Cancelled);
    }
    std::vector<Pattern> on_the_way;
    CHECK(start.advance(1500, {.reached = [&](const Pattern& pattern) { on_the_way.push_back(pattern); }}) ==
          expected);
    // Hashlife's slices are cut by work. Those of tiles are cut by time, and one may do.
    REQUIRE(on_the_way.size() > (engine == EngineKind::kHashlife ? 1U : 0U));
    for (const Pattern& pattern : on_the_way) CHECK(pattern.advance(1500 - pattern.generation()) == expected);
  }
}

TEST_CASE("a cap that is too small is an error, after which the universe goes on") {
  const Universe tiny({.memory = std::size_t{400} << 10});
  const Pattern explosive = chaos(tiny, 30).with_rule(Rule::parse("B34/S34"));
  CHECK_THROWS_AS(explosive.advance(100000), MemoryError);
  CHECK(explosive.advance(20).cells() == plainly(explosive, 20));
}

TEST_CASE("running out of ids is an error, not a wrap") {
  Store store(std::size_t{1} << 26, 1, 100);
  const auto fill = [&] {
    for (std::uint16_t i = 1; i < 200; ++i) store.make(Leaf{{i}});
  };
  CHECK_THROWS_AS(fill(), MemoryError);
  CHECK(store.leaves().size() <= 100);
}

TEST_CASE("patterns of one universe may be used from several threads") {
  const Universe universe({.memory = std::size_t{4} << 20});
  const Pattern start = chaos(universe, 60);
  const std::string expected = Universe().adopt(start).advance(600).digest();
  std::array<std::string, 4> digests;
  std::vector<std::thread> threads;
  threads.reserve(digests.size());
  for (std::size_t i = 0; i < digests.size(); ++i) {
    threads.emplace_back(
        [&, i] { digests[i] = start.shifted({i, 0}).advance(600).shifted({-BigInt(i), 0}).digest(); });
  }
  for (std::thread& thread : threads) thread.join();
  for (const std::string& digest : digests) CHECK(digest == expected);
}

TEST_CASE("the threads of a soup search and of a batch share nothing unguarded" * needs_two_cores()) {
  const SoupSearch search{"stress", Rule(), "C1", 3000};
  const SearchOptions often{.resources = {.threads = 2}, .seconds_between_saves = 0};
  CHECK(search_soups(search, {0, 100}, often) == search_soups(search, {0, 100}, {{.threads = 1}}));

  const std::vector<BatchItem> items(40, {"r", {}, kRPentomino});
  for (const BatchRow& row : run_batch(items, {BatchJob::Task::kSettle}, often))
    CHECK(row.values.at(1).second == "1103");
}

}  // namespace
}  // namespace hashlife::test
