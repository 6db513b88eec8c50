#include <set>

#include "base/text.hpp"
#include "e2e/program.hpp"
#include "hashlife/circuitry.hpp"
#include "hashlife/rewind.hpp"
#include "search/research_tables.hpp"

namespace hashlife::test {
namespace {

// Mike Playle, 2013.
constexpr const char* kSnark =
    "6b2o3b2o$6b2o2bob3o$10bo4bo$6b4ob2o2bo$6bo2bobobob2o$9bobobobo$10b2obobo$14bo2$2o$bo7b2o$bobo5b2o$2b2o7$"
    "12b2o$12bo$13b3o$15bo!";
constexpr const char* kSnarkInput = "20$3b2o$2bobo$4bo!";
// Dave Buckingham, 1996, with an eater 2 for the glider of its output.
constexpr const char* kFx77 =
    "19bo$18bobo$18bobo$16b3ob2o$15bo$16b3ob2o$18bob2o2$o$3o$3bo$2b2o11b2o$15b2o6$bo$bobo$b3o$3bo6$16b2o$"
    "16bobo$18bo$18b2o!";

std::string outputs_in_words(const CircuitReport& found) {
  std::string text;
  for (const CircuitOutput& output : found.outputs) {
    if (output.offset && output.generation) {
      text += "Herschel " + output.orientation + " at (" + output.offset->x.to_string() + "," +
              output.offset->y.to_string() + ") at generation " + output.generation->to_string();
    } else if (output.turn) {
      text += output.name + " (" + std::to_string(*output.turn) + " degrees, colour " +
              (output.keeps_colour == true ? "kept)" : "changed)");
    } else {
      text += (has(text, "gliders") ? " " : text.empty() ? "gliders " : "; gliders ") + output.name;
    }
  }
  return text;
}

TEST_CASE("circuit: every figure of the published table" * needs_collection("circuits.tsv")) {
  const Universe universe;
  const auto rows = read_table(collection("circuits.tsv"));
  CHECK(rows.size() > 50);
  for (const std::vector<std::string>& row : rows) {
    CAPTURE(row[0]);
    const CircuitReport found =
        measure_circuit(universe.parse(row[4]), {.outputs = output_rule_named(row[9])});
    CHECK(outputs_in_words(found) == row[7]);
    CHECK(found.origin.x.to_string() + "," + found.origin.y.to_string() == row[5]);
    if (row[1].starts_with("glider")) CHECK("glider " + found.input == row[1]);
    CHECK(std::to_string(found.period) == row[2]);
    if (row[8].empty()) continue;
    CHECK(found.repeat_time == std::stoll(row[8]));
    std::vector<std::int64_t> also;
    for (const std::string_view run : words(row[10])) {
      const std::vector<std::string_view> ends = split(run, '-');
      for (auto spacing = std::stoll(std::string(ends[0])); spacing <= std::stoll(std::string(ends.back()));
           ++spacing)
        also.push_back(spacing);
    }
    CHECK(found.also_works_at == also);
  }
}

TEST_CASE("circuit: the Snark's figures are those of the plain stepper") {
  const Universe universe;
  const Pattern snark = universe.parse(kSnark);
  const Pattern glider = universe.parse(kSnarkInput);
  const CircuitReport found = measure_circuit(snark | glider);
  CHECK(outputs_in_words(found) == "SE2T-10 (90 degrees, colour kept)");
  CHECK((found.repeat_time == 43 && found.also_works_at.empty()));
  CHECK(measure_circuit(snark, {glider}).name() == found.name());
  CHECK(measure_circuit(snark | glider, {glider}).name() == found.name());
  for (int spacing = 30; spacing < 50; ++spacing) {
    const Pattern second = present(rewind(glider.with_generation(spacing), spacing));
    const Pattern end = universe.from_cells(plainly(snark | glider | second, 200));
    CHECK(((snark - end).empty() && end.population() == snark.population() + 10) == (spacing >= 43));
  }
  const auto is_whole_at = [&](std::int64_t time) {
    const Pattern now = universe.from_cells(plainly(snark | glider, static_cast<int>(time)));
    return std::ranges::all_of(snark.cells(), [&](const Point& cell) {
      const Rect near = Rect{cell.x, cell.y, 1, 1}.grown(1);
      return now.cropped(near) == snark.cropped(near);
    });
  };
  CHECK((is_whole_at(present(found.recovery)) && !is_whole_at(present(found.recovery) - 1)));
}

TEST_CASE("circuit: a conduit has one name wherever it lies, and its repeat time follows its output's rule") {
  const Universe universe;
  for (const Orientation orientation : Orientation::all()) {
    const Pattern conduit = universe.parse(kFx77).oriented(orientation).shifted({parse_count("1e30"), -7});
    const CircuitReport found = measure_circuit(conduit.with_generation(9));
    CHECK(found.name() == "Fx77_SW-2T21");
    CHECK(found.outputs.at(0).offset == Point{25, -8});
    CHECK((found.output_rule == OutputRule::kKeepGlider && found.repeat_time == 61));
  }
  CHECK(measure_circuit(universe.parse(kFx77), {.outputs = OutputRule::kErase}).repeat_time == 51);
  const CircuitReport bare = measure_circuit(universe.parse(kFx77).cropped({0, 8, 30, 30}));
  CHECK((bare.repeat_time == 51 && bare.repeat_time_with_glider == 69));
  const CircuitReport free = measure_circuit(universe.parse(kFx77), {.outputs = OutputRule::kFree});
  CHECK(has(free.fault, "if its Herschel is taken out"));
}

TEST_CASE("circuit: a track is followed to its end, and is faulty if a later part is") {
  const Universe universe;
  const Pattern first = universe.parse(kFx77).cropped({0, 8, 30, 30});
  const Pattern herschel = first.cropped({0, 17, 6, 6});
  const Pattern second = (first - herschel).oriented({false, false, true}).shifted({25, 32});
  const Pattern track = first | second;
  const CircuitReport found = measure_circuit(track);
  CHECK(found.outputs.at(0).name == "F154");
  CHECK(found.outputs.at(0).offset == Point{50, 0});
  const CircuitReport broken = measure_circuit(track - second.cropped({40, 0, 9, 9}));
  CHECK((has(broken.fault, "left over") && broken.outputs.empty() && !broken.repeat_time));
}

TEST_CASE("circuit: other rules, other signals, and a circuit that eats its input") {
  const Universe universe;
  const Pattern eaten = universe.parse("bo$2bo$3o2$4b2o$4bobo$6bo$6b2o!").with_rule(Rule::parse("B36/S23"));
  const CircuitReport eater = measure_circuit(eaten);
  CHECK((eater.fault.empty() && eater.outputs.empty() && eater.repeat_time == 14));
  // A Herschel one generation on is centred elsewhere, but comes out as late.
  const Pattern later = universe.parse(kFx77).advance(1);
  const CircuitReport found = measure_circuit(later, {.signal = later.cropped({0, 17, 6, 6})});
  CHECK(found.outputs.at(0).name == "Fx77");
  CHECK(found.outputs.at(0).object == "signal");
}

TEST_CASE("circuit: the command gives a clear answer where there is nothing to measure") {
  const Workplace sh;
  const std::string snark = std::string("hashlife circuit '") + kSnark + "'";
  const std::string input = std::string(" --input '") + kSnarkInput + "'";
  CHECK(has(sh.output(snark + input + " --json -o stages.svg"), R"("repeat_time":"43")"));
  CHECK(has(sh.output("cat stages.svg"), "restored: generation"));
  sh.fails(snark, 2, "no input can be told apart");
  sh.fails(snark + " --input '20$2b2o$bobo$3bo!'", 1, "of its cells missing");
  sh.fails(snark + " --input '40$bo$o$3o!'", 1, "never touches");
  sh.fails(snark + " --input '6b3o!'", 2, "overlaps");
  sh.fails("hashlife circuit 'bo$2bo$3o20$20b2o$20b2o20$b2o$2o$bo!'", 2, "2 parts of the pattern");
  sh.fails("hashlife circuit xq4_153", 2, "there is no circuit");
  sh.fails(snark + input + " --grid T99,99", 2, "open plane");
  sh.fails(snark + input + " --outputs none", 2, "keep-glider");
}

}  // namespace
}  // namespace hashlife::test
