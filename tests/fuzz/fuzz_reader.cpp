// One libFuzzer target for each parser, chosen by FUZZ_TARGET in the environment. Bad input may be refused,
// and nothing else may happen; whatever is read must come back unchanged from our own Macrocell.

#include <cstdlib>

#include "formats/formats.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

void read_any(Reading& in) { in.parsed = read_document(bytes_of(in.lines.head()), "input", in.store, {}); }

void read_rule(Reading& in) {
  in.parsed.rule = Rule::parse(in.lines.head());
  if (Rule::parse(in.parsed.rule.name()).name() != in.parsed.rule.name()) std::abort();
}

void read_number(Reading& in) { in.parsed.generation = parse_count(in.lines.head()); }

constexpr std::array<std::pair<std::string_view, void (*)(Reading&)>, 13> kReaders{
    {{"any", read_any},
     {"rle", read_rle},
     {"bare_rle", read_bare_rle},
     {"macrocell", read_macrocell},
     {"life_1x", read_life_1x},
     {"mcell", read_mcell},
     {"cells", read_cells},
     {"picture", read_picture},
     {"apgcode", read_apgcode},
     {"json_board", read_json_board},
     {"separated_board", read_separated_board},
     {"rule", read_rule},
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
  const Parsed again = read_document(bytes_of(text), "output", store, options);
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
