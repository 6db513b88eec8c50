#include "kernel/kernel.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

TEST_CASE("every spelling of a rule gives the canonical one") {
  const std::vector<std::pair<std::string, std::vector<std::string>>> spellings{
      {"B3/S23",
       {"b3s23", "S23/B3", "s23b3", "B33/S32", "23/3", "B3/23", "3/S23", "23/B3", "S23/3", "3S23", "23B3",
        "Life", "B3 / S23", "23/3/2", "B3/S23:T0,0", "Conway's Game of Life", "conway-life"}},
      {"B3/S2-ei3", {"Conway--"}},
      {"345/2/4", {"Star Wars", "star wars", "star-wars"}},
      {"R2,C0,S6-9,B7-8", {"r2b0000c0s0001e0"}},
      {"R2,C5,S0-1,24,B2,4-5,7-8", {"g5r2b0000das800001z"}},
      {"B3/S", {"B3", "/3"}},
      {"B/S23", {"S23"}},
      {"B/S", {"/"}},
      {"B2/S34H", {"b2s34h", "34/2H"}},
      {"B2-a/S12", {"b2-as12", "B2cekin/S12", "B2-a_S12"}},
      {"B1e2ikn4nqrtwyz/S2ac", {"B1-c2-ace4-aceijk/S2a2c"}},
      {"B2o/S2-p34H", {"b2os2om34h", "B2-mp/S2mo3omp4H"}},
      {"R5,C0,M1,S34..58,B34..45,NM",
       {"r5,c2,m1,s34..58,b34..45,nm:T", "5,34,45,34,58", "r5b34t45s34t58", "Bosco's Rule"}},
      {"R2,C4,M1,S5..8,B6..7,NM:T4,4", {"g4r2b6t7s5t8:T0,0", "g4r2b6t7s5t8:T3"}},
      {"R2,C3,S,B3-5,9,NN", {"R2,C3,S,B3,5,4,9,NN", "R2, C3, S, B9,3-4,4-5, NN"}},
      {"R1,C0,S2-3,B3", {"R1,C2,S2,3,B3,NM"}},
      {"Hutton32", {"hutton32", "modJvN-32"}},
      {"LifeSuper", {"b3s23super"}},
      {"B37/S23", {"DryLife", "dry life"}},
      {"B37/S23Investigator:T9,9", {"DryLifeInvestigator:T9"}},
      {"/2/3", {"Brian's Brain", "Brian\u2019s brain"}},
      {"B36/S125", {"2x2"}},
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
                          "B1o/S2mH",
                          "B2a/SH",
                          "B2o/SV",
                          "B1a/S",
                          "B2a2-c/S",
                          "B22a/S",
                          "B2-/S",
                          "B3/B3",
                          "W31",
                          "W256",
                          "MAPAA",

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

TEST_CASE("a refusal names the cause, the family or the nearest name") {
  for (const auto& [written, cause] : std::vector<std::pair<std::string, std::string>>{
           {"R501,C0,S1,B1", "1 to 500"},
           {"R51,C0,S1,B1,NG", "at most 50"},
           {"R2,C257,S1,B1", "256 states"},
           {"R2,C0,S25,B1", "S run from 0 to 24"},
           {"R2,C0,M1,S0..3,B1..2,NM", "S run from 1 to 25"},
           {"R2,C0,S5-3,B1", "backwards"},
           {"R2,C0,M1,S3..5,B1..2", "',N' was expected"},
           {"R2,C0,S1,B1,NQ", "N must be followed"},
           {"R2,C0,S1,B1,N@FF", "takes 6 digits"},
           {"R1,C3,S1,B1,NW111101111,01", "each of its 3 states"},
           {"R1,C2,S1,B8,NW111101111,12", "empty space"},
           {"R2,C3,S1,B0", "two states"},
           {"R2,C0,S1,B1:K9*,9", "a plane or on a torus"},
           {"B03/S23Super", "B0"},
           {"B456/S34L", "triangular"},
           {"M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"},
           {"B3/S23|B2/S", "alternates"},
           {"HighLife--", "unknown rule"},
           {"-Seeds", "unknown rule"},
           {"r2bc0s1e0", "6 hexadecimal digits"},
           {"Bugs", "two rules"},
           {"Drylfe", "did you mean 'DryLife'"},
           {"Hutton", "'Hutton32'"}}) {
    const std::string message = refusal([&] { Rule::parse(written); });
    CHECK_MESSAGE(has(message, cause), written, " gave: ", message);
  }
}

TEST_CASE("rules that are spelt in different families are equal only if they act alike") {
  CHECK(Rule::parse("R1,C2,S2-3,B3") == Rule());
  CHECK(Rule::parse("B2o3m56/S2-p4oH") == Rule::parse("MAPFBYmYRpJKYAUKMmQ4YQXKA"));
  const Rule bosco = Rule::parse("Bosco");
  CHECK(bosco == Rule::parse("R5,C2,S33-57,B34-45"));
  CHECK(bosco != Rule::parse("R5,C2,S34-58,B34-45"));
  CHECK(Rule::parse("Nobili32") != Rule::parse("Hutton32"));
  CHECK((bosco.range() == 5 && bosco.symmetries().size() == 8));
  CHECK(Rule::parse("R2,C2,S1,B2,NH").symmetries().size() == 4);
  CHECK(Rule::parse("R2,C2,S1,B2,NL").symmetries().size() == 2);
  CHECK(has(refusal([&] { bosco.next({}); }), "3x3"));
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
      const BitStep step(rule.table(), kernel);
      for (const std::size_t earlier_work : {std::size_t{0}, BitStep::kVectorsBeforeCompiling}) {
        step.form_for(earlier_work);
        std::vector<std::uint64_t> next = rows;
        kernel.step_columns(step, {reinterpret_cast<std::byte*>(next.data()), 1, 0, 4096, 4096});
        Rule::Table table;
        for (unsigned block = 0; block < 512; ++block) table[block] = (next[block] & 2) != 0;
        CHECK_MESSAGE(table == rule.table(), std::string(kernel.name));
      }
    }
  }
  CHECK(kernels().back().name == "portable");
  CHECK_THROWS_AS(find_kernel("mmx"), InputError);
}

TEST_CASE("a rule is compiled only once it has been used enough to pay for that") {
  for (const Kernel& kernel : kernels()) {
    if (kernel.code_bytes == 0) continue;
    const BitStep step(Rule::parse("B36/S23").table(), kernel);
    CHECK(step.form_for(BitStep::kVectorsBeforeCompiling - 1).way == BitStep::Way::kLookup);
    CHECK(step.form_for(1).way == BitStep::Way::kCode);
    CHECK(step.form_for(1).way == BitStep::Way::kCode);
  }
}

}  // namespace
}  // namespace hashlife::test
