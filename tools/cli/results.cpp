#include "cli/results.hpp"

#include <iostream>

#include "hashlife/figure.hpp"
#include "platform/terminal.hpp"

namespace hashlife::cli {
namespace {

constexpr unsigned kResultsShown = 20;
constexpr unsigned kResultsDrawn = 100;

std::string extension_of(const std::filesystem::path& path) {
  std::string extension = (path.extension() == ".gz" ? path.stem() : path).extension();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return extension;
}

Json json_of(const Finding& finding, const Rule& rule) {
  Json json = Json::object();
  if (!finding.name.empty()) json["item"] = finding.name;
  json["rle"] = (rule == Rule() ? "" : "x = 0, y = 0, rule = " + rule.name() + "\n") + finding.rle;
  json["lifespan"] = finding.lifespan ? Json(std::to_string(*finding.lifespan)) : Json();
  Json& census = json["census"] = Json::object();
  for (const CensusEntry& entry : finding.census(rule)) census[entry.apgcode] = entry.count;
  if (finding.move) json["move"] = Point{finding.move->first, finding.move->second};
  return json;
}

std::string outcome_of(const Finding& finding, const Rule& rule) {
  if (!finding.move) return finding.products(rule);
  const Point by{finding.move->first, finding.move->second};
  return finding.products(rule) + (by == Point() ? "; stays" : "; moves " + text_of(by));
}

std::string table_of(const Rule& rule, std::span<const Finding* const> found, const Results::Extras& extras) {
  std::vector<std::vector<std::string>> rows{{"lifespan", "products", "pattern"}};
  if (extras.column) rows[0].insert(rows[0].begin(), extras.heading);
  for (const Finding* const finding : found) {
    std::vector<std::string> row{finding->lifespan ? with_commas(*finding->lifespan) : "-",
                                 outcome_of(*finding, rule), extras.column ? finding->rle : finding->id()};
    if (extras.column) row.insert(row.begin(), extras.column(rows.size() - 1));
    rows.push_back(std::move(row));
  }
  return table(rows, rows[0].size());
}

}  // namespace

void add_counts(Report& report, const std::string& key, const std::vector<CensusEntry>& counts, bool says) {
  Json json = Json::object();
  std::string text;
  for (const auto& [apgcode, name, count] : counts) {
    json[apgcode] = count;
    text += (text.empty() ? "" : ", ") + (count == 1 ? "" : with_commas(count) + " ") +
            (name.empty() ? apgcode : name);
  }
  report.add(key, json, !says ? "" : text.empty() ? "nothing" : text);
}

Options Results::options() {
  return {
      {"--list", "N", "Give only the first N results (default: 20 shown, 100 drawn, all in files and JSON)"}};
}

bool Results::can_write(const std::string& path) {
  const std::string extension = extension_of(path);
  const std::optional<Format> format = format_of_path(path);
  return !names_a_file(path) || extension == ".txt" || extension == ".png" || extension == ".svg" ||
         (format && !is_board(*format));
}

Results::Results(const Arguments& arguments, Session& session)
    : arguments_(arguments), session_(session), most_(arguments.number("--list", 0, ~0U)) {
  if (!arguments.has("--output") || !can_write(arguments.text("--output"))) return;
  path_ = arguments.text("--output");
  if (path_ != "-") lock_.emplace(path_);
}

void Results::write(const Rule& rule, std::span<const Finding* const> found) {
  const std::string extension = extension_of(path_);
  if (extension == ".png" || extension == ".svg") {
    if (found.empty()) return session_.note("there is nothing to draw, so " + path_ + " is not written");
    if (!most_ && found.size() > kResultsDrawn) {
      found = found.first(kResultsDrawn);
      session_.note("the first " + std::to_string(kResultsDrawn) + " are drawn; --list gives more");
    }
    std::vector<Panel> panels;
    for (const Finding* const finding : found) {
      panels.push_back(
          {session_.universe().read_text(finding->rle, {.rule = rule}).pattern, finding->caption(rule)});
    }
    const Figure sheet = contact_sheet(std::move(panels));
    session_.write_file(
        path_, extension == ".svg" ? sheet.svg(session_.control()) : sheet.picture(session_.control()).png());
  } else if (extension == ".txt") {
    OutputFile file(path_);
    for (const Finding* const finding : found)
      file.write(finding->rle + (rule == Rule() ? "" : "\t" + rule.name()) + "\n");
    const platform::DeferSignals defer;
    file.commit();
  } else if (const Pattern all = laid_out(session_.universe(), rule, found); !names_a_file(path_)) {
    session_.write_file(path_, all.to_string());
  } else {
    const platform::DeferSignals defer;
    all.save(path_);
  }
}

void Results::deliver(Report report, const Rule& rule, std::span<const Finding* const> found,
                      const Extras& extras) {
  const std::span given = found.first(std::min<std::size_t>(found.size(), most_.value_or(~0U)));
  if (!path_.empty()) write(rule, given);
  if (!arguments_.has("--json")) {
    const std::span shown = found.first(std::min<std::size_t>(found.size(), most_.value_or(kResultsShown)));
    if (!shown.empty()) report.say("\n" + table_of(rule, shown, extras));
    if (!shown.empty() && shown.size() < found.size())
      report.say("(and " + with_commas(found.size() - shown.size()) + " more)");
    return session_.print(report);
  }
  // There may be millions, so they are not all turned into JSON at once.
  session_.clear();
  std::ostream& out = path_ == "-" ? std::cerr : std::cout;
  const std::string head = report.text(true);
  out << head.substr(0, head.rfind('}')) << R"(,"results":[)";
  for (std::size_t i = 0; i < given.size(); ++i) {
    Json json = json_of(*given[i], rule);
    if (extras.fields) extras.fields(i, json);
    out << (i > 0 ? "," : "") + dumped(json);
  }
  out << "]}\n";
}

}  // namespace hashlife::cli
