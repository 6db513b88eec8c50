// The saved form of a search for salvos, which docs/engineering.md describes.

#include "hashlife/findings.hpp"
#include "hashlife/salvo.hpp"
#include "search/saved_lines.hpp"

namespace hashlife {
namespace {

constexpr SavedForm kSalvosForm{"salvos", 1, '\t', false};

void write_salvos(const Salvos& salvos, SavedWriter& out) {
  out.line("job", salvos.rule.name(), salvos.keeps_all ? "all" : "cheapest", salvos.units, salvos.job);
  for (const Range range : salvos.done.list()) out.line("done", range.start, range.count);
  for (const auto& [outcome, salvo] : salvos.kept) {
    const std::string move =
        salvo.move ? std::to_string(salvo.move->first) + "\t" + std::to_string(salvo.move->second) : "\t";
    out.line("salvo", salvo.number, salvo.name, move, salvo.objects, salvo.lifespan.value_or(0), salvo.rle,
             outcome);
  }
}

Salvos read_salvos(SavedReader& in) {
  const std::vector<std::string_view>& fields = in.fields();
  if (!in.next() || !in.is("job", 5)) in.refuse();
  Salvos salvos{Rule::parse(fields[1]), std::string(fields[4]), fields[2] == "all", in.number(3)};
  Reservation memory(in.budget());
  while (in.next()) {
    if (in.is("done", 3)) {
      salvos.done.add({in.number(1), in.number(2)});
    } else if (in.is("salvo", 9)) {
      Finding salvo{in.number(1), std::string(fields[2]), std::string(fields[7]), in.number(6),
                    std::string(fields[5])};
      if (!fields[3].empty()) salvo.move = {in.number<std::int64_t>(3), in.number<std::int64_t>(4)};
      memory.add(bytes_of(salvo) + fields[8].size());
      salvos.keep(std::string(fields[8]), std::move(salvo));
    } else {
      in.refuse();
    }
  }
  return salvos;
}

}  // namespace

std::string Salvos::to_text() const {
  return SavedWriter::text_of(kSalvosForm, [&](SavedWriter& out) { write_salvos(*this, out); });
}

void Salvos::save(const std::filesystem::path& path) const {
  SavedWriter::save(path, kSalvosForm, [&](SavedWriter& out) { write_salvos(*this, out); });
}

Salvos Salvos::from_text(std::string_view text) {
  Budget budget(SIZE_MAX);
  SavedReader in(kSalvosForm, bytes_of(text), budget);
  return read_salvos(in);
}

Salvos Salvos::load(const std::filesystem::path& path, const Limits& limits) {
  return SavedReader::load(path, kSalvosForm, limits, read_salvos);
}

}  // namespace hashlife
