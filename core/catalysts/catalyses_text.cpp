// The saved form of catalyses, which docs/catalysts.md describes.

#include "hashlife/catalyses.hpp"
#include "search/saved_lines.hpp"

namespace hashlife {
namespace {

constexpr SavedForm kCatalysesForm{"catalyses", 1, '\t', false};

// A result's own line comes after those of its parts, and a catalyst's after those of its absences.
void write_catalyses(const Catalyses& all, SavedWriter& out) {
  out.line("job", all.rule.name(), all.is_quick ? "quick" : "", all.units, all.job);
  for (const Range range : all.done.list()) out.line("done", range.start, range.end());
  for (const Catalysis& result : all.results) {
    for (const PlacedCatalyst& catalyst : result.catalysts) {
      for (const Absence& absence : catalyst.absences)
        out.line("absent", absence.start, absence.length, absence.is_transparent ? "transparent" : "");
      out.line("catalyst", catalyst.name, catalyst.rle, catalyst.x, catalyst.y);
    }
    if (result.wanted) out.line("wanted", result.wanted->generation, result.wanted->x, result.wanted->y);
    const Finding& finding = result.finding;
    out.line("result", finding.rle, result.x, result.y, result.recovered, finding.lifespan, finding.objects);
  }
}

Catalyses read_catalyses(SavedReader& in) {
  const std::vector<std::string_view>& fields = in.fields();
  const auto place = [&](std::size_t field) { return in.number<std::int64_t>(field); };
  const auto time = [&](std::size_t field) { return in.number<unsigned>(field); };
  if (!in.next() || !in.is("job", 5)) in.refuse();
  Catalyses all{Rule::parse(fields[1]), std::string(fields[4]), fields[2] == "quick", in.number(3)};
  Reservation memory(in.budget());
  Catalysis result;
  std::vector<Absence> absences;
  while (in.next()) {
    if (in.is("absent", 4)) {
      absences.push_back({time(1), time(2), fields[3] == "transparent"});
    } else if (in.is("catalyst", 5) && !absences.empty()) {
      result.catalysts.push_back(
          {std::exchange(absences, {}), std::string(fields[1]), std::string(fields[2]), place(3), place(4)});
    } else if (in.is("wanted", 4)) {
      result.wanted = {time(1), place(2), place(3)};
    } else if (in.is("result", 7) && !result.catalysts.empty()) {
      result.finding = {.rle = std::string(fields[1]), .objects = std::string(fields[6])};
      if (!fields[5].empty()) result.finding.lifespan = in.number(5);
      result.x = place(2);
      result.y = place(3);
      result.recovered = time(4);
      memory.add(result.bytes());
      all.results.insert(all.results.end(), std::exchange(result, {}));
    } else if (in.is("done", 3) && in.number(1) < in.number(2) && in.number(2) <= all.units) {
      all.done.add({in.number(1), in.number(2) - in.number(1)});
    } else {
      in.refuse();
    }
  }
  return all;
}

}  // namespace

std::string Catalyses::to_text() const {
  return SavedWriter::text_of(kCatalysesForm, [&](SavedWriter& out) { write_catalyses(*this, out); });
}

void Catalyses::save(const std::filesystem::path& path) const {
  SavedWriter::save(path, kCatalysesForm, [&](SavedWriter& out) { write_catalyses(*this, out); });
}

Catalyses Catalyses::from_text(std::string_view text) {
  Budget budget(SIZE_MAX);
  SavedReader in(kCatalysesForm, bytes_of(text), budget);
  return read_catalyses(in);
}

Catalyses Catalyses::load(const std::filesystem::path& path, const Limits& limits) {
  return SavedReader::load(path, kCatalysesForm, limits, read_catalyses);
}

}  // namespace hashlife
