// One libFuzzer target for each parser, chosen by FUZZ_TARGET in the environment. Bad input may be refused,
// and nothing else may happen; whatever is read must come back unchanged from our own Macrocell.

#include <cstdlib>
#include <fstream>
#include <random>

#include "base/text.hpp"
#include "formats/formats.hpp"
#include "hashlife/catalyses.hpp"
#include "hashlife/census.hpp"
#include "hashlife/checkpoint.hpp"
#include "hashlife/error.hpp"
#include "hashlife/findings.hpp"
#include "hashlife/json.hpp"
#include "hashlife/rule_space.hpp"
#include "hashlife/salvo.hpp"
#include "plain/plain.hpp"
#include "rule/families/rule_file.hpp"
#include "search/row_text.hpp"
#include "search/saved_lines.hpp"
#include "tree/states.hpp"
#include "wide/wide_field.hpp"

namespace hashlife {
namespace {

void read_any(Reading& in) { in.parsed = read_document(bytes_of(in.lines.head()), "input", in.store, {}); }

template <void (*kRead)(Reading&)>
void read_as(Reading& in) {
  kRead(in);
  in.settle_rule();
}

// The compiled tree must agree with the table on blocks made of the file's own bytes.
void read_rule_file(Reading& in) {
  const std::string_view text = in.lines.head();
  const Rule rule = in.parsed.rule = Rule::from_definition(text);
  for (std::size_t start = 0; start + 9 <= text.size(); start += 9) {
    Rule::Block block{};
    for (std::size_t i = 0; i < 9; ++i)
      block[i] = static_cast<std::uint8_t>(text[start + i]) % 4 % rule.states();
    if (rule.next(block) != RuleFile::of(rule)->tree.next(block)) std::abort();
  }
}

// The kernel must agree with the plain stepper on cells made of the text's own bytes.
void check_wide_step(Store& store, const Rule& rule, std::string_view text) {
  std::vector<Cell> cells;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto state = static_cast<std::uint8_t>(static_cast<std::uint8_t>(text[i]) % 3 % rule.states());
    if (state != 0) cells.push_back({{i % 7, i / 7}, state});
  }
  const Program program(rule, kernels().front());
  WideField field(program, store.budget(), [] {});
  const Node root = tree_of_cells(store, cells, Coding::of(rule));
  field.load(store, root.level, store.children(root.level, root.id));
  field.step({}, false);
  const Id next = field.as_node(
      field.level(), [&](const Leaf& leaf) { return store.make(leaf); },
      [&](unsigned level, const Quad& children) { return store.make(level, children); });
  if (list_states(store, {field.level(), next}, Coding::of(rule)) != plain_step_states(cells, rule, 0))
    std::abort();
}

void read_rule(Reading& in) {
  in.parsed.rule = Rule::parse(in.lines.head());
  if (Rule::parse(in.parsed.rule.name()).name() != in.parsed.rule.name()) std::abort();
  if (in.parsed.rule.is_wide() && in.parsed.rule.range() < 10)
    check_wide_step(in.store, in.parsed.rule.on({}), in.lines.head());
}

void read_number(Reading& in) { in.parsed.generation = parse_count(in.lines.head()); }

// The checksum is put right, or no change would get past it. What is read must be written back the same.
template <class Result, char kSeparator>
void read_saved(Reading& in) {
  const std::string body(in.lines.head().substr(0, in.lines.head().rfind("\nend") + 1));
  Checksum sum({.has_sha = kSeparator == ' '});
  sum.add(body);
  Result result = Result::from_text(body + "end" + kSeparator + sum.text());
  if (Result::from_text(result.to_text()).to_text() != result.to_text()) std::abort();
  dumped(json_of(result));
  result.merge(Result(result));
}

void read_recipe_text(Reading& in) {
  const std::string text = ShipRecipe::parse(in.lines.head()).text();
  if (ShipRecipe::parse(text).text() != text) std::abort();
}

void read_rows(Reading& in) {
  for (const bool csv : {false, true}) {
    const RowFormat format({BatchJob::Task::kIdentify}, csv);
    for (const std::string_view line : split(in.lines.head(), '\n')) {
      if (const auto parsed = format.parse(std::string(line))) format.line(parsed->row, parsed->key);
    }
  }
}

void read_checkpoint(Reading& in) {
  static const std::string path =
      std::filesystem::temp_directory_path() / ("fuzz-" + std::to_string(std::random_device()()));
  std::ofstream(path, std::ios::binary) << in.lines.head();
  const std::shared_ptr<void> tidy(nullptr, [](void*) { std::filesystem::remove(path); });
  Checkpoint(path, Universe({.threads = 1, .memory = 4 << 20}).parse("b2o$2o$bo!")).resume();
}

constexpr std::array<std::pair<std::string_view, void (*)(Reading&)>, 22> kReaders{
    {{"any", read_any},
     {"rle", read_as<read_rle>},
     {"bare_rle", read_as<read_bare_rle>},
     {"macrocell", read_as<read_macrocell>},
     {"life_1x", read_as<read_life_1x>},
     {"mcell", read_as<read_mcell>},
     {"cells", read_as<read_cells>},
     {"picture", read_as<read_picture>},
     {"apgcode", read_as<read_apgcode>},
     {"json_board", read_as<read_json_board>},
     {"separated_board", read_as<read_separated_board>},
     {"rule", read_rule},
     {"rule_file", read_rule_file},
     {"census", read_saved<Census, ' '>},
     {"findings", read_saved<Findings, '\t'>},
     {"rules", read_saved<RuleSpace, '\t'>},
     {"salvos", read_saved<Salvos, '\t'>},
     {"recipe", read_recipe_text},
     {"catalyses", read_saved<Catalyses, '\t'>},
     {"rows", read_rows},
     {"checkpoint", read_checkpoint},
     {"number", read_number}}};

auto chosen_reader() {
  const char* const name = std::getenv("FUZZ_TARGET");
  for (const auto& [known, reader] : kReaders) {
    if (known == (name != nullptr ? name : "any")) return reader;
  }
  std::abort();
}

void fuzz(std::string_view input) {
  static const auto reader = chosen_reader();
  Store store(std::size_t{4} << 20, 1);
  const ReadOptions options;
  LineReader lines(bytes_of(input), store.budget());
  Reading in(lines, store, options);
  try {
    reader(in);
  } catch (const InputError&) {
    return;
  }
  std::string text;
  write_document(store, in.parsed, {.format = Format::kMacrocell},
                 [&](std::string_view part) { text += part; });
  const Parsed again = read_document(bytes_of(text), "output", store, {.known_rules = {in.parsed.rule}});
  if (again.root != in.parsed.root || again.rule != in.parsed.rule ||
      again.generation != in.parsed.generation)
    std::abort();
}

}  // namespace
}  // namespace hashlife

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    hashlife::fuzz({data, size});
  } catch (const hashlife::MemoryError&) {
    return 0;
  }
  return 0;
}
