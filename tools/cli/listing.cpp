#include "cli/listing.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include "hashlife/figure.hpp"
#include "platform/terminal.hpp"

namespace hashlife::cli {
namespace {

constexpr unsigned kResultsShown = 20;
constexpr unsigned kResultsDrawn = 100;

std::string extension_of(const std::filesystem::path& path) {
  return boost::to_lower_copy((path.extension() == ".gz" ? path.stem() : path).extension().string());
}

std::string outcome_of(const Finding& finding, const Rule& rule, const std::vector<Course>& ships) {
  std::string products = finding.products(rule) + (ships.empty() ? "" : " (" + text_of(ships) + ")");
  if (!finding.move) return products;
  const Point by{finding.move->first, finding.move->second};
  return products + (by == Point() ? "; stays" : "; moves " + text_of(by));
}

}  // namespace

bool Listing::claim_output() {
  const std::string extension = extension_of(*output_);
  const std::optional<Format> format = format_of_path(*output_);
  if (!output_ || (names_a_file(*output_) && extension != ".txt" && extension != ".png" &&
                   extension != ".svg" && (!format || is_board(*format)))) {
    return false;
  }
  path_ = *output_;
  if (path_ != "-") lock_.emplace(path_);
  return true;
}

void Listing::write(const Rule& rule, std::span<const Finding* const> found) {
  const std::string extension = extension_of(path_);
  if (extension == ".png" || extension == ".svg") {
    if (found.empty()) return note("there is nothing to draw, so " + path_ + " is not written");
    if (!most_ && found.size() > kResultsDrawn) {
      found = found.first(kResultsDrawn);
      note("the first " + std::to_string(kResultsDrawn) + " are drawn; --list gives more");
    }
    std::vector<Panel> panels;
    for (const Finding* const finding : found)
      panels.push_back(
          {universe().read_text(finding->rle, {.rule = rule}).pattern, caption_of(*finding, rule)});
    const Figure sheet = contact_sheet(std::move(panels));
    write_file(path_, extension == ".svg" ? sheet.svg(control()) : sheet.picture(control()).png());
  } else if (extension == ".txt") {
    OutputFile file(path_);
    for (const Finding* const finding : found)
      file.write(finding->rle + (rule == Rule() ? "" : "\t" + rule.name()) + "\n");
    const platform::DeferSignals defer;
    file.commit();
  } else if (const Pattern all = laid_out(universe(), rule, found); !names_a_file(path_)) {
    write_file(path_, all.to_string());
  } else {
    const platform::DeferSignals defer;
    all.save(path_);
  }
}

void Listing::deliver(Report report, const Rule& rule, std::span<const Finding* const> found,
                      const Extra& extra) {
  const std::span given = found.first(std::min<std::size_t>(found.size(), most_.value_or(~0U)));
  if (!path_.empty()) write(rule, given);
  // A search that is stopped still reports what it has, but at once: it runs nothing again for its ships.
  const auto ships = [&](const Finding& finding) -> std::optional<std::vector<Course>> {
    if (is_overdue()) return std::nullopt;
    const StopScope shield(universe());
    return ships_of(universe(), rule, finding);
  };
  report.add_list("results", given.size(), [&](std::size_t i) {
    Json json = json_of(RuledFinding{*given[i], rule});
    json["ships"] = json_of(ships(*given[i]));
    if (extra) json.update(extra(i));
    return json;
  });
  const std::size_t shown = json_ ? 0 : std::min<std::size_t>(found.size(), most_.value_or(kResultsShown));
  Rows rows{{"lifespan", "products", "pattern"}};
  if (extra && shown > 0) rows[0].insert(rows[0].begin(), extra(0).begin().key());
  for (std::size_t i = 0; const Finding* const finding : found.first(shown)) {
    rows.push_back({finding->lifespan ? with_commas(*finding->lifespan) : "-",
                    outcome_of(*finding, rule, ships(*finding).value_or(std::vector<Course>())),
                    extra ? finding->rle : finding->id()});
    if (extra) rows.back().insert(rows.back().begin(), extra(i++).front());
  }
  report.tabulate(rows, rows[0].size());
  if (shown > 0 && shown < found.size()) report.say("(and " + with_commas(found.size() - shown) + " more)");
  print(report);
}

}  // namespace hashlife::cli
