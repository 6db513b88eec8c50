// The signature: what the engine gives, and how much work it does, with every choice fixed. A commit that
// changes a number in signature.tsv says why. A digest never changes.

#include "support/support.hpp"

namespace hashlife::test {
namespace {

TEST_CASE("the signature") {
  for (const auto& row : read_table(source_path("tests/cross/signature.tsv"))) {
    const Universe universe({.threads = 1,
                             .memory = parse_size(row[5]),
                             .kernel = "portable",
                             .engine = row[3] == "stream" ? EngineKind::kStream : EngineKind::kHashlife,
                             .base_side = static_cast<unsigned>(std::stoi(row[4])),
                             .beat = 1});
    const Pattern start = row[0] == "streams" ? passing_streams(universe, 100) : classic(universe, row[0]);
    const Pattern end = start.with_rule(Rule::parse(row[1])).advance(parse_count(row[2]));
    INFO(row[0], " in ", row[1]);
    CHECK(end.digest() == row[6]);
    CHECK(std::to_string(squares_computed(universe)) == row[7]);
  }
}

}  // namespace
}  // namespace hashlife::test
