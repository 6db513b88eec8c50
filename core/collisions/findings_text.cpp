// The saved form of findings, which docs/collisions.md describes.

#include "hashlife/findings.hpp"
#include "search/saved_lines.hpp"

namespace hashlife {
namespace {

constexpr SavedForm kFindingsForm{"findings", 2, '\t', false};

// Names are users' text, and may hold what ends a field or a line.
std::string escaped_field(std::string_view text) {
  std::string field;
  for (const char c : text) {
    const std::size_t special = std::string_view("\t\n\r\\").find(c);
    if (special != std::string_view::npos) field += '\\';
    field += special != std::string_view::npos ? "tnr\\"[special] : c;
  }
  return field;
}

std::string unescaped_field(std::string_view field) {
  std::string text;
  for (std::size_t i = 0; i < field.size(); ++i) {
    const bool is_escape = field[i] == '\\' && i + 1 < field.size();
    const char c = field[is_escape ? ++i : i];
    text += !is_escape ? c : c == 't' ? '\t' : c == 'n' ? '\n' : c == 'r' ? '\r' : c;
  }
  return text;
}

void write_findings(const Findings& findings, SavedWriter& out) {
  const auto tally = [&](std::string_view key, std::string_view apgcode, const Tally& counted) {
    out.line(key, counted.count, apgcode);
    for (const auto& [number, id] : counted.samples) out.line("sample", number, escaped_field(id));
  };
  const auto one = [&](std::string_view key, const Finding& found) {
    const std::string move =
        found.move ? std::to_string(found.move->first) + "\t" + std::to_string(found.move->second) : "\t";
    out.line(key, found.number, found.rle, found.lifespan, found.objects, move, escaped_field(found.name),
             found.fingerprints);
  };
  out.line("job", findings.of_collisions ? "collisions" : "list", findings.is_filtered ? "filtered" : "",
           findings.is_index ? "index" : "", findings.rule.name(), escaped_field(findings.job));
  out.line("patterns", findings.patterns, findings.units);
  out.line("listed", findings.listed.first, findings.listed.second);
  for (const Range range : findings.done.list()) out.line("done", range.start, range.end());
  for (const Range range : findings.of_version_1.list()) out.line("version-1", range.start, range.end());
  out.line("open-ended", findings.open_ended);
  tally("cut-short", "", findings.cut_short);
  tally("unsettled", "", findings.unsettled);
  tally("errors", "", findings.errors);
  for (const auto& [apgcode, counted] : findings.objects) tally("object", apgcode, counted);
  for (const Finding& found : findings.longest_lived) one("long-lived", found);
  for (const auto& [number, found] : findings.kept) one("kept", found);
}

// Null unless the line starts one.
Tally* tally_of(const SavedReader& in, Findings& findings) {
  if (in.is("object", 3)) return &findings.objects[std::string(in.fields()[2])];
  if (in.is("errors", 3)) return &findings.errors;
  if (in.is("unsettled", 3)) return &findings.unsettled;
  return in.is("cut-short", 3) ? &findings.cut_short : nullptr;
}

Findings read_findings(SavedReader& in, const Findings::Filter& wanted = {}) {
  const std::vector<std::string_view>& fields = in.fields();
  const auto number_if_any = [&](std::size_t field) {
    return fields[field].empty() ? std::nullopt : std::optional(in.number(field));
  };
  const auto finding = [&] {
    Finding found{in.number(1),          unescaped_field(fields[7]), std::string(fields[2]),
                  number_if_any(3),      std::string(fields[4]),     std::nullopt,
                  std::string(fields[8])};
    if (!fields[5].empty()) found.move = {in.number<std::int64_t>(5), in.number<std::int64_t>(6)};
    return found;
  };
  Findings findings;
  Reservation memory(in.budget());
  Tally* tally = nullptr;  // that of the samples which follow
  while (in.next()) {
    if (in.is("kept", 9)) {
      Finding found = finding();
      if (wanted && !wanted(findings, found)) continue;
      memory.add(bytes_of(found));
      findings.kept.emplace_hint(findings.kept.end(), in.number(1), std::move(found));
    } else if (in.is("long-lived", 9)) {
      findings.add_long_lived(finding());
    } else if (in.is("sample", 3) && tally != nullptr) {
      tally->samples[in.number(1)] = unescaped_field(fields[2]);
    } else if (Tally* const next = tally_of(in, findings); next != nullptr) {
      tally = next;
      tally->count = in.number(1);
    } else if (in.is("done", 3) || in.is("version-1", 3)) {
      (in.is("done", 3) ? findings.done : findings.of_version_1)
          .add({in.number(1), in.number(2) - in.number(1)});
    } else if (in.is("open-ended", 2)) {
      findings.open_ended = in.number(1);
    } else if (in.is("listed", 3)) {
      findings.listed = {in.number(1), in.number(2)};
    } else if (in.is("patterns", 3)) {
      findings.patterns = in.number(1);
      findings.units = number_if_any(2);
    } else if (in.is("job", 6)) {
      findings.of_collisions = fields[1] == "collisions";
      findings.is_filtered = fields[2] == "filtered";
      findings.is_index = fields[3] == "index";
      findings.rule = Rule::parse(fields[4]);
      findings.job = unescaped_field(fields[5]);
    } else {
      in.refuse();
    }
  }
  if (in.version() == 1) findings.of_version_1 = findings.done;
  return findings;
}

}  // namespace

std::string Findings::to_text() const {
  return SavedWriter::text_of(kFindingsForm, [&](SavedWriter& out) { write_findings(*this, out); });
}

void Findings::save(const std::filesystem::path& path) const {
  SavedWriter::save(path, kFindingsForm, [&](SavedWriter& out) { write_findings(*this, out); });
}

Findings Findings::from_text(std::string_view text) {
  Budget budget(SIZE_MAX);
  SavedReader in(kFindingsForm, bytes_of(text), budget);
  return read_findings(in);
}

Findings Findings::load(const std::filesystem::path& path, const Limits& limits, const Filter& wanted) {
  return SavedReader::load(path, kFindingsForm, limits,
                           [&](SavedReader& in) { return read_findings(in, wanted); });
}

}  // namespace hashlife
