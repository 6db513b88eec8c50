#include "kernel/kernel.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

TEST_CASE("every spelling of a rule gives the canonical one") {
  const std::vector<std::pair<std::string, std::vector<std::string>>> spellings{
      {"B3/S23",
       {"b3s23", "S23/B3", "s23b3", "B33/S32", "23/3", "B3/23", "3/S23", "23/B3", "S23/3", "3S23", "23B3",
        "Life", "B3 / S23", "23/3/2", "B3/S23:T0,0"}},
      {"B3/S", {"B3", "/3"}},
      {"B/S23", {"S23"}},
      {"B/S", {"/"}},
      {"B2/S34H", {"b2s34h", "34/2H"}},
      {"B2-a/S12", {"b2-as12", "B2cekin/S12", "B2-a_S12"}},
      {"B1e2ikn4nqrtwyz/S2ac", {"B1-c2-ace4-aceijk/S2a2c"}},
      {"W22", {"w22"}},
      {"B3/S23:T30,30", {"B3/S23:t30"}},
      {"B3/S23:T30-5,20", {"B3/S23:T30-35,20"}},
      {"B3/S23:K30,20*", {"B3/S23:K30,20"}},
      {"B3/S23:K30*+1,20", {"B3/S23:K30*+7,20"}},
      {"B3/S23:K31*,20", {"B3/S23:K31*+1,20"}}};
  for (const auto& [canonical, others] : spellings) {
    CHECK(Rule::parse(canonical).name() == canonical);
    for (const std::string& other : others) CHECK(Rule::parse(other).name() == canonical);
  }
  const std::string map =
      "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
  CHECK(Rule::parse(map + "==").name() == map);
  CHECK(Rule::parse(map) == Rule());
}

TEST_CASE("a rule that is wrong or unsupported is refused, never run as another") {
  for (const char* bad : {"",
                          "23",
                          "B9/S",
                          "B7/S2H",
                          "B2o/S2mH",
                          "B1a/S",
                          "B2a2-c/S",
                          "B22a/S",
                          "B2-/S",
                          "B3/B3",
                          "W31",
                          "W256",
                          "MAPAA",
                          "R5,C0,M1,S34..58,B34..45,NM",
                          "NoSuchWorld",
                          "B3/S23L",
                          "B3/S23:S30,30",
                          "B3/S23:T3+1,4+1",
                          "B3/S23:P3+1,4",
                          "B3/S23:K3*,4*",
                          "B3/S23:C0,4",
                          "B3/S23:X1"}) {
    CAPTURE(bad);
    CHECK(has(refusal([&] { Rule::parse(bad); }), "'"));
  }
}

TEST_CASE("every kernel computes every entry of a rule's table") {
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    const Rule rule = round == 0 ? Rule() : Rule::parse(random_rule(random));
    CAPTURE(rule.name());
    // One 3x3 block to a strip, with west in the low bit.
    std::vector<std::uint64_t> rows(std::size_t{3} * 512);
    for (unsigned block = 0; block < 512; ++block) {
      for (unsigned cell = 0; cell < 9; ++cell)
        rows[cell / 3 * 512 + block] |= ((block >> (8 - cell)) & 1U) << (cell % 3);
    }
    for (const Kernel& kernel : kernels()) {
      std::vector<std::uint64_t> next = rows;
      kernel.step_columns(*Program(rule, kernel).steps[0],
                          {reinterpret_cast<std::byte*>(next.data()), 1, 0, 4096, 4096});
      Rule::Table table;
      for (unsigned block = 0; block < 512; ++block) table[block] = (next[block] & 2) != 0;
      CHECK_MESSAGE(table == rule.table(), std::string(kernel.name));
    }
  }
  CHECK(kernels().back().name == "portable");
  CHECK_THROWS_AS(find_kernel("mmx"), InputError);
}

}  // namespace
}  // namespace hashlife::test
