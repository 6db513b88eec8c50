#include "cli/pieces.hpp"
#include "cli/session.hpp"

namespace hashlife::cli {
namespace {

// One line, with no header and so no position.
std::string bare_rle(const Pattern& pattern) {
  std::string text = pattern.to_string(Format::kRle);
  text.erase(0, text.find('\n', text.find("\nx = ") + 1));
  text.erase(text.find('!') + 1);
  std::erase(text, '\n');
  return text;
}

// Files of an earlier split would be taken for part of this one.
void prepare_folder(const std::filesystem::path& folder) {
  if (folder == "-") throw InputError("--output: give a folder; --json lists the objects on standard output");
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw WriteError("cannot make the folder " + folder.string() + ": " + error.message());
  OutputFile::check(folder / "1.rle");
  if (!std::filesystem::is_empty(folder))
    throw InputError("the folder " + folder.string() + " is not empty, and is left alone");
}

void save_pieces(Session& session, const std::vector<Piece>& pieces, const std::filesystem::path& folder) {
  constexpr std::size_t kLongestCodeInName = 60;
  const std::size_t digits = std::to_string(pieces.size()).size();
  const Control control = session.control();
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    control.check();
    const Piece& piece = pieces[i];
    std::string name = std::to_string(i + 1);
    name.insert(0, digits - name.size(), '0');
    const std::string& code = piece.apgcode;
    if (!code.empty())
      name += "-" + code.substr(0, code.size() > kLongestCodeInName ? code.find('_') : code.size());
    std::vector<std::string> comments;
    if (!piece.name.empty()) comments.push_back("#N " + piece.name);
    session.write_file(folder / (name + ".rle"), piece.pattern.with_comments(comments).to_string());
    session.count(i + 1, pieces.size(), "files");
  }
}

int split_pattern(const Arguments& arguments) {
  const std::optional<unsigned> halo = arguments.number("--halo", 1, kMostHalo);
  Session session(arguments);
  const Pattern whole = session.load(arguments.text("FILE"));
  if (arguments.has("--output")) prepare_folder(arguments.text("--output"));
  const std::vector<Piece> pieces = split(whole, {halo, session.control()});
  if (arguments.has("--output")) save_pieces(session, pieces, arguments.text("--output"));
  const auto restless = std::ranges::count_if(pieces, [](const Piece& piece) { return !piece.period; });
  if (restless > 0 && !halo) {
    session.note("pieces that do not repeat: " + with_commas(restless) +
                 "; what will meet stays in one piece, unless --halo parts it by distance");
  }
  Report report;
  report.add("rule", (pieces.empty() ? whole : pieces[0].pattern).rule().name());
  report.add("count", BigInt(pieces.size()));
  add_pieces(report, pieces, !arguments.has("--json"));
  session.print(report);
  return kDone;
}

}  // namespace

void add_pieces(Report& report, const std::vector<Piece>& pieces, bool for_people) {
  Json list = Json::array();
  std::vector<std::vector<std::string>> rows{{"name", "x", "y", "width", "height", "cells", "period"}};
  for (const Piece& piece : pieces) {
    const Rect& box = piece.bounds;
    if (for_people) {
      rows.push_back({piece.name, with_commas(box.x), with_commas(box.y), with_commas(box.width),
                      with_commas(box.height), with_commas(piece.pattern.population()),
                      piece.period ? with_commas(*piece.period) : "-"});
      continue;
    }
    Json& object = list.emplace_back(box);
    object["population"] = piece.pattern.population();
    object["rle"] = bare_rle(piece.pattern);
    if (!piece.period) continue;
    object["period"] = *piece.period;
    object["dx"] = piece.displacement.x;
    object["dy"] = piece.displacement.y;
    if (!piece.apgcode.empty()) object["apgcode"] = piece.apgcode;
    if (!piece.name.empty()) object["name"] = piece.name;
  }
  report.add("objects", std::move(list), "");
  if (rows.size() == 1) return;
  // The apgcode comes last, since it may be very long.
  const std::vector<std::string> lines = parts_of(table(rows), "\n");
  report.say("\n" + lines[0] + "  apgcode");
  for (std::size_t i = 0; i < pieces.size(); ++i)
    report.say(lines[i + 1] + (pieces[i].apgcode.empty() ? "" : "  ") + pieces[i].apgcode);
}

Command split_command() {
  return {
      "split",
      "List the separate objects, with their places",
      {"ash.rle", "oscillators.rle -o parts", "gun.rle --halo 1 --json"},
      file_argument() +
          Options{{"--halo", "N", "Part the cells by distance alone: those at most N apart stay together"},
                  {"-o,--output", "FOLDER", "Write each object as an RLE file in this new or empty folder"}} +
          evolving_options(),
      split_pattern};
}

}  // namespace hashlife::cli
