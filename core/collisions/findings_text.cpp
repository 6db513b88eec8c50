// The saved form of findings, which docs/collisions.md describes.

#include <zlib.h>

#include <charconv>

#include "base/text.hpp"
#include "collisions/kept_bytes.hpp"
#include "formats/line_reader.hpp"
#include "hashlife/error.hpp"
#include "hashlife/machine.hpp"

namespace hashlife {
namespace {

constexpr std::string_view kFindingsMark = "hashlife findings ";

std::uint64_t checksum_with(std::uint64_t sum, std::string_view bytes) {
  return crc32_z(sum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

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

void write_findings(const Findings& findings, const std::function<void(std::string_view)>& sink) {
  using std::to_string;
  std::uint64_t sum = 0;
  std::string text;
  const auto flush = [&] {
    sum = checksum_with(sum, text);
    sink(text);
    text.clear();
  };
  const auto line = [&](std::initializer_list<std::string_view> fields) {
    for (const std::string_view field : fields) text.append(field).push_back('\t');
    text.back() = '\n';
    if (text.size() > 1 << 16) flush();
  };
  const auto tally = [&](std::string_view key, std::string_view apgcode, const Findings::Tally& counted) {
    line({key, to_string(counted.count), apgcode});
    for (const auto& [number, id] : counted.samples) line({"sample", to_string(number), escaped_field(id)});
  };
  const auto one = [&](std::string_view key, const Finding& found) {
    line({key, to_string(found.number), found.rle, found.lifespan ? to_string(*found.lifespan) : "",
          found.objects, found.move ? to_string(found.move->first) : "",
          found.move ? to_string(found.move->second) : "", escaped_field(found.name), found.fingerprints});
  };
  text.append(kFindingsMark).append("1\n");
  line({"job", findings.of_collisions ? "collisions" : "list", findings.is_filtered ? "filtered" : "",
        findings.is_index ? "index" : "", findings.rule.name(), escaped_field(findings.job)});
  line({"patterns", to_string(findings.patterns), findings.units ? to_string(*findings.units) : ""});
  line({"listed", to_string(findings.listed.first), to_string(findings.listed.second)});
  for (const auto& [start, end] : findings.done) line({"done", to_string(start), to_string(end)});
  tally("unsettled", "", findings.unsettled);
  tally("errors", "", findings.errors);
  for (const auto& [apgcode, counted] : findings.objects) tally("object", apgcode, counted);
  for (const Finding& found : findings.longest_lived) one("long-lived", found);
  for (const auto& [number, found] : findings.kept) one("kept", found);
  flush();
  sink("end\t" + to_string(sum) + "\n");
}

class FindingsReader {
 public:
  FindingsReader(const Limits& limits, Findings::Filter wanted)
      : budget_(limits), wanted_(std::move(wanted)) {}

  Findings read(const ByteSource& bytes) {
    LineReader lines(decoded(bytes), budget_);
    std::uint64_t sum = 0;
    while (const std::optional<std::string_view> line = lines.next()) {
      fields_ = split(*line, '\t');
      if (lines.number() == 1) {
        check_version(*line);
      } else if (fields_[0] == "end") {
        if (fields_.size() == 2 && number(1) == sum && !lines.next()) return std::move(findings_);
        break;
      } else if (!take_line()) {
        throw InputError("line " + std::to_string(lines.number()) + " is damaged or cut short");
      }
      sum = checksum_with(checksum_with(sum, *line), "\n");
    }
    throw InputError("the findings are cut short or damaged: their checksum does not match");
  }

 private:
  static void check_version(std::string_view line) {
    if (!line.starts_with(kFindingsMark))
      throw InputError("it was not saved by a census of a list, or of collisions");
    line.remove_prefix(kFindingsMark.size());
    if (line != "1")
      throw InputError("the findings are of version " + in_quotes(line) +
                       ", and this program reads version 1");
  }

  template <class Int = std::uint64_t>
  Int number(std::size_t field) const {
    const std::string_view text = fields_[field];
    Int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size())
      throw InputError("the findings are damaged: " + in_quotes(text) + " should be a number");
    return value;
  }
  std::optional<std::uint64_t> number_if_any(std::size_t field) const {
    return fields_[field].empty() ? std::nullopt : std::optional(number(field));
  }

  Finding finding() const {
    Finding found{number(1),
                  unescaped_field(fields_[7]),
                  std::string(fields_[2]),
                  number_if_any(3),
                  std::string(fields_[4]),
                  std::nullopt,
                  std::string(fields_[8])};
    if (!fields_[5].empty()) found.move = {number<std::int64_t>(5), number<std::int64_t>(6)};
    return found;
  }

  bool take_line() {
    const auto is = [&](std::string_view key, std::size_t size) {
      return fields_[0] == key && fields_.size() == size;
    };
    if (is("kept", 9)) {
      Finding found = finding();
      if (wanted_ && !wanted_(findings_, found)) return true;
      memory_.add(collisions::kept_bytes(found));
      findings_.kept.emplace_hint(findings_.kept.end(), number(1), std::move(found));
    } else if (is("long-lived", 9)) {
      findings_.add_long_lived(finding());
    } else if (is("sample", 3) && tally_ != nullptr) {
      tally_->samples[number(1)] = unescaped_field(fields_[2]);
    } else if (is("object", 3) || is("unsettled", 3) || is("errors", 3)) {
      tally_ = is("object", 3)   ? &findings_.objects[std::string(fields_[2])]
               : is("errors", 3) ? &findings_.errors
                                 : &findings_.unsettled;
      tally_->count = number(1);
    } else if (is("done", 3)) {
      findings_.add_done(number(1), number(2));
    } else if (is("listed", 3)) {
      findings_.listed = {number(1), number(2)};
    } else if (is("patterns", 3)) {
      findings_.patterns = number(1);
      findings_.units = number_if_any(2);
    } else if (is("job", 6)) {
      findings_.of_collisions = fields_[1] == "collisions";
      findings_.is_filtered = fields_[2] == "filtered";
      findings_.is_index = fields_[3] == "index";
      findings_.rule = Rule::parse(fields_[4]);
      findings_.job = unescaped_field(fields_[5]);
    } else {
      return false;
    }
    return true;
  }

  Budget budget_;
  Reservation memory_{budget_};
  Findings::Filter wanted_;
  std::vector<std::string_view> fields_;
  Findings findings_;
  Findings::Tally* tally_ = nullptr;  // that of the samples which follow
};

}  // namespace

std::string Findings::to_text() const {
  std::string text;
  write_findings(*this, [&](std::string_view bytes) { text += bytes; });
  return text;
}

void Findings::save(const std::filesystem::path& path) const {
  OutputFile file(path);
  write_findings(*this, [&](std::string_view bytes) { file.write(bytes); });
  file.commit();
}

Findings Findings::from_text(std::string_view text) { return FindingsReader({}, {}).read(bytes_of(text)); }

Findings Findings::load(const std::filesystem::path& path, const Limits& limits,
                        const Findings::Filter& wanted) {
  const Budget budget(limits);
  const ByteSource bytes = bytes_of_file(path, budget);
  try {
    if (std::filesystem::is_directory(path)) throw InputError("it is a folder");
    return FindingsReader(limits, wanted).read(bytes);
  } catch (const InputError& cause) {
    throw InputError(path.string() + ": " + cause.what());
  }
}

Findings Findings::load_all(const std::vector<std::filesystem::path>& paths, const Limits& limits) {
  Budget budget(limits);
  Reservation held(budget);
  const auto charge = [&](const Findings& /*so_far*/, const Finding& finding) {
    held.add(collisions::kept_bytes(finding));
    return true;
  };
  Findings sum = load(paths.at(0), limits, charge);
  for (const std::filesystem::path& path : std::span(paths).subspan(1)) {
    Findings next = load(path, limits, charge);
    try {
      sum.merge(std::move(next));
    } catch (const InputError& cause) {
      throw InputError("cannot add " + path.string() + ": " + cause.what());
    }
  }
  return sum;
}

}  // namespace hashlife
