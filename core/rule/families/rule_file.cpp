#include "rule/families/rule_file.hpp"

#include <charconv>
#include <cstdlib>
#include <fstream>

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "platform/process.hpp"

namespace hashlife {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

std::optional<std::uint32_t> small_number(std::string_view word) {
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

// Takes a `@TREE` a line at a time.
class TreeParser {
 public:
  explicit TreeParser(Reservation& memory) : memory_(memory) {}

  void read(std::string_view line) {
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos) return read_node(words(line));
    const std::string key = lower_case(trimmed(line.substr(0, equals)));
    const std::uint32_t value = number(trimmed(line.substr(equals + 1)));
    if (!levels_.empty()) throw InputError(in_quotes(key) + " must come before the nodes");
    if (key == "num_states") {
      if (value < 2 || value > 256) throw InputError("num_states must be from 2 to 256");
      tree_.states = value;
    } else if (key == "num_neighbors") {
      if (value != 4 && value != 8) throw InputError("num_neighbors must be 4 or 8");
      using Places = std::vector<std::uint8_t>;
      tree_.places = value == 4 ? Places{1, 3, 5, 7, 4} : Places{0, 2, 6, 8, 1, 3, 5, 7, 4};
    } else if (key == "num_nodes") {
      promised_ = value;
    } else {
      throw InputError("unknown setting " + in_quotes(key));
    }
  }

  DecisionTree finish() {
    if (levels_.empty() || levels_.size() != promised_) {
      throw InputError("the tree has " + std::to_string(levels_.size()) + " nodes, and num_nodes is " +
                       std::to_string(promised_));
    }
    if (levels_.back() != tree_.places.size())
      throw InputError("the last node must have level " + std::to_string(tree_.places.size()));
    tree_.root = static_cast<std::uint32_t>(tree_.entries.size() - tree_.states);
    return std::move(tree_);
  }

 private:
  static std::uint32_t number(std::string_view word) {
    if (const auto value = small_number(word)) return *value;
    throw InputError("expected a number, not " + in_quotes(word));
  }

  void read_node(const std::vector<std::string_view>& fields) {
    if (tree_.states == 0 || tree_.places.empty() || promised_ == 0)
      throw InputError("a tree must start with num_states, num_neighbors and num_nodes");
    if (fields.size() != tree_.states + 1)
      throw InputError("a node is its level and " + std::to_string(tree_.states) + " entries");
    const std::uint32_t level = number(fields[0]);
    if (level < 1 || level > tree_.places.size())
      throw InputError("a node cannot have level " + in_quotes(fields[0]));
    for (std::size_t i = 1; i < fields.size(); ++i) {
      const std::uint32_t entry = number(fields[i]);
      if (level == 1 && entry >= tree_.states) throw InputError("there is no state " + in_quotes(fields[i]));
      if (level > 1 && (entry >= levels_.size() || levels_[entry] != level - 1))
        throw InputError(in_quotes(fields[i]) + " is not an earlier node of level " +
                         std::to_string(level - 1));
      tree_.entries.push_back(level == 1 ? entry : entry * tree_.states);
    }
    memory_.add(2 * sizeof(std::uint32_t) * fields.size());
    levels_.push_back(static_cast<std::uint8_t>(level));
  }

  Reservation& memory_;
  DecisionTree tree_;
  std::vector<std::uint8_t> levels_;
  std::size_t promised_ = 0;
};

// A state and its colour, or two colours to shade between. Words may follow, and other lines are remarks.
void read_colour(std::string_view line, std::vector<Colour>& colours) {
  std::vector<std::uint8_t> n;
  for (const std::string_view word : words(line)) {
    const std::uint32_t number = small_number(word).value_or(256);
    if (number > 255) break;
    n.push_back(static_cast<std::uint8_t>(number));
  }
  if (n.size() >= 6) {
    shade_live_states(colours, {n[0], n[1], n[2]}, {n[3], n[4], n[5]});
  } else if (n.size() >= 4 && n[0] < colours.size()) {
    colours[n[0]] = {n[1], n[2], n[3]};
  }
}

class RuleFileParser {
 public:
  RuleFileParser(RuleFile& file, Reservation& memory) : file_(file), memory_(memory) {}

  void read(std::string_view line) {
    line = trimmed(line.substr(0, line.find('#')));
    if (line.empty()) return;
    if (line[0] == '@') return open_section(words(line));
    if (section_ == "@TABLE") table_.read(line);
    if (section_ == "@TREE") tree_.read(line);
    if (section_ == "@COLORS") colour_lines_.push_back(line);
  }

  void finish() {
    close_section();
    if (file_.name.empty()) throw InputError("there is no @RULE line with the rule's name");
    if (file_.tree.states == 0) throw InputError("there is no @TABLE or @TREE");
    file_.describe();
    file_.has_own_colours = !colour_lines_.empty();
    for (const std::string_view line : colour_lines_) read_colour(line, file_.own_colours);
  }

 private:
  void open_section(const std::vector<std::string_view>& fields) {
    close_section();
    section_ = fields[0];
    if (section_ == "@RULE" && file_.name.empty() && fields.size() > 1) file_.name = fields[1];
    if (file_.tree.states > 0 && section_ != "@COLORS") section_ = "";  // the first definition stands
  }

  void close_section() {
    if (section_ == "@TABLE") {
      file_.tree = compile_table(file_.transitions.emplace(table_.finish()), memory_);
    } else if (section_ == "@TREE") {
      file_.tree = tree_.finish();
    } else {
      return;
    }
    if (file_.tree.next({}) != 0) throw InputError("the rule fills empty space, which a rule file may not");
  }

  RuleFile& file_;
  Reservation& memory_;
  std::string_view section_;
  TableParser table_{memory_};
  TreeParser tree_{memory_};
  std::vector<std::string_view> colour_lines_;
};

// A rule's name goes into the headers of pattern files.
void check_rule_name(std::string_view name) {
  constexpr std::array<std::string_view, 3> kWideBlanks{"\u00a0", "\u200b", "\ufeff"};
  const auto holds = [&](std::string_view blank) { return name.find(blank) != std::string_view::npos; };
  if (std::ranges::any_of(name, [](unsigned char c) { return c <= ' ' || c == 0x7f; }) ||
      std::ranges::any_of(kWideBlanks, holds) || name.find_first_of(":/\\,$!#[=") != std::string_view::npos) {
    throw InputError(in_quotes(name) + " cannot be a rule's name: it holds a blank or one of :/\\,$!#[=");
  }
}

// Golly's older files hold one section each.
struct RuleFileKind {
  std::string_view extension;
  std::string_view section;
};
constexpr std::array<RuleFileKind, 3> kRuleFileKinds{
    {{".rule", ""}, {".table", "@TABLE"}, {".tree", "@TREE"}}};

std::vector<std::filesystem::path> rule_files_in(const std::filesystem::path& folder,
                                                 const std::string& ending) {
  std::vector<std::filesystem::path> files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    if (entry->path().string().ends_with(ending) && entry->is_regular_file(ignored))
      files.push_back(entry->path());
  }
  return files;
}

std::string text_of_rule_file(const std::filesystem::path& path, Budget& budget) {
  std::error_code error;
  const std::size_t size = std::min<std::uintmax_t>(file_size(path, error) + 1, RuleFile::kMostBytes + 1);
  const Reservation room(budget, size);
  std::string text(size, '\0');
  std::ifstream in;
  if (!error) in.open(path, std::ios::binary);  // opening a pipe would wait for its writer
  if (error || !in)
    throw InputError("cannot read the rule file " + path.string() + (error ? ": " + error.message() : ""));
  text.resize(
      static_cast<std::size_t>(in.read(text.data(), static_cast<std::streamsize>(text.size())).gcount()));
  return text;
}

// From the first of the folders that has the file.
RuleTexts texts_in(const std::vector<std::filesystem::path>& folders, Budget& budget) {
  return [folders, &budget](const std::string& name) -> std::optional<std::string> {
    for (const std::filesystem::path& folder : folders) {
      for (const std::filesystem::path& path : rule_files_in(folder, name)) {
        if (path.filename() == name) return text_of_rule_file(path, budget);
      }
    }
    return std::nullopt;
  };
}

std::shared_ptr<RuleFile> parse_rule_file_at(const std::string& place, std::string_view text, Budget& budget,
                                             int first_line = 1) {
  try {
    return parse_rule_file(text, budget, first_line);
  } catch (const InputError& cause) {
    throw InputError(place + ", " + cause.what());
  }
}

// They go into its text too, so that it keeps them wherever that is carried.
void add_colours(RuleFile& file, std::string_view text) {
  std::string added;
  for (bool is_in_colours = false; !text.empty();) {
    const std::string_view line = trimmed(take_line(text));
    if (line.starts_with('@')) is_in_colours = line.starts_with("@COLORS");
    if (!is_in_colours) continue;
    read_colour(line.substr(0, line.find('#')), file.own_colours);
    added.append("\n").append(line);
  }
  if (!added.empty()) file.text += added + "\n";
}

// A rule Foo-1 that has no colours takes those of Foo-shared.rule.
void take_shared_colours(RuleFile& file, const RuleTexts& texts) {
  const std::size_t hyphen = file.name.rfind('-');
  if (file.has_own_colours || hyphen == std::string::npos) return;
  add_colours(file, texts(file.name.substr(0, hyphen) + "-shared.rule").value_or(""));
}

// A `.colors` file has lines like `color = 1 255 0 0`.
std::string colours_section(std::string_view old) {
  std::string section = old.empty() ? "" : "\n@COLORS\n";
  while (!old.empty()) {
    const std::string_view line = trimmed(take_line(old));
    if (line.starts_with("color") || line.starts_with("gradient"))
      section.append(line.substr(line.find('=') + 1)) += '\n';
  }
  return section;
}

// Null if no file there defines it. It has the file's name, whatever its @RULE line says, as in Golly.
std::shared_ptr<RuleFile> rule_among(const RuleTexts& texts, const std::string& name,
                                     const std::filesystem::path& folder, Budget& budget) {
  for (const auto& [extension, section] : kRuleFileKinds) {
    const std::string file_name = name + std::string(extension);
    std::optional<std::string> text = texts(file_name);
    if (!text || (section.empty() && only_decorates(*text))) continue;
    if (!section.empty()) {
      if (text->starts_with(kByteOrderMark)) text->erase(0, kByteOrderMark.size());
      text = "@RULE " + name + "\n" + std::string(section) + "\n" + *text +
             colours_section(texts(name + ".colors").value_or(""));
    }
    std::shared_ptr<RuleFile> file =
        parse_rule_file_at((folder / file_name).string(), *text, budget, section.empty() ? 1 : -1);
    if (std::exchange(file->name, name) != name || !file->text.starts_with("@RULE " + name))
      file->text.insert(0, "@RULE " + name + "\n");
    return file;
  }
  return nullptr;
}

}  // namespace

void RuleFile::describe() {
  family = Rule::Family::kRuleFile;
  states = tree.states;
  stepping = states == 2 ? Stepping::kBits : Stepping::kCellByCell;
  own_colours = RuleModel::colours();
  for (const unsigned place : tree.places) neighbours |= (256U >> place) & ~Rule::kCentre;
  is_hexagonal = neighbours == kHexagonalNeighbours;
  for (unsigned index = 0; states == 2 && index < 512; ++index) {
    Rule::Block block{};
    for (unsigned place = 0; place < 9; ++place) block[place] = (index >> (8 - place)) & 1U;
    table[index] = tree.next(block) == 1;
  }
}

unsigned RuleFile::next(const Surroundings& cells) const {
  Rule::Block block{};
  std::ranges::copy(cells.states, block.begin());
  return transitions ? transitions->next(block) : tree.next(block);
}

bool RuleFile::is_unchanged_by(Symmetry symmetry) const {
  if (states == 2) return RuleModel::is_unchanged_by(symmetry);
  return symmetry == Symmetry() || (transitions && transitions->declares(symmetry.block_images()));
}

std::shared_ptr<RuleFile> parse_rule_file(std::string_view text, Budget& budget, int first_line) {
  if (text.size() > RuleFile::kMostBytes)
    throw InputError("a rule file may be at most " + size_text(RuleFile::kMostBytes));
  Reservation memory(budget, 2 * text.size());
  auto file = std::make_shared<RuleFile>();
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  file->text = text.substr(std::min(text.find_first_not_of('\n'), text.size()));
  std::ranges::replace(file->text, '\0', '?');  // or a file that carries it would be taken for binary data
  RuleFileParser parser(*file, memory);
  int number = first_line - 1;
  try {
    while (!text.empty()) {
      if (++number % 64 == 0) budget.check();
      parser.read(take_line(text));
    }
    parser.finish();
  } catch (const InputError& cause) {
    throw InputError("line " + std::to_string(number) + ": " + cause.what());
  }
  check_rule_name(file->name);
  return file;
}

bool only_decorates(std::string_view text) {
  bool decorates = false;
  while (!text.empty()) {
    const std::string_view line = trimmed(take_line(text));
    if (line.starts_with("@TABLE") || line.starts_with("@TREE")) return false;
    decorates =
        decorates || line.starts_with("@COLORS") || line.starts_with("@ICONS") || line.starts_with("@NAMES");
  }
  return decorates;
}

Rule in_colours_of(const Rule& rule, std::string_view text) {
  const RuleFile* const file = RuleFile::of(rule);
  if (file == nullptr) return rule;
  const auto coloured = std::make_shared<RuleFile>(*file);
  add_colours(*coloured, text);
  return RuleModel::rule_of(coloured).on(rule.grid());
}

Model load_rule_file(const std::filesystem::path& path, Budget& budget) {
  const std::vector<std::filesystem::path> beside{path.has_parent_path() ? path.parent_path() : "."};
  const std::string text = text_of_rule_file(path, budget);
  if (only_decorates(text)) {
    if (Model found = find_rule_file(path.stem().string(), beside, budget)) return found;
  }
  const std::shared_ptr<RuleFile> file = parse_rule_file_at(path.string(), text, budget);
  take_shared_colours(*file, texts_in(with_golly_folders(beside), budget));
  return file;
}

std::vector<std::filesystem::path> with_golly_folders(std::vector<std::filesystem::path> folders) {
  std::ranges::move(platform::golly_rule_folders(), std::back_inserter(folders));
  return folders;
}

Model find_rule_file(const std::string& name, const std::vector<std::filesystem::path>& folders,
                     Budget& budget) {
  const std::vector<std::filesystem::path> all = with_golly_folders(folders);
  for (const std::filesystem::path& folder : all) {
    const std::shared_ptr<RuleFile> file = rule_among(texts_in({folder}, budget), name, folder, budget);
    if (!file) continue;
    file->is_in_golly = std::ranges::count(with_golly_folders({}), folder) > 0;
    const RuleTexts texts = texts_in(all, budget);
    take_shared_colours(*file, texts);
    if (const std::string first = texts(name + ".rule").value_or(""); only_decorates(first))
      add_colours(*file, first);
    return file;
  }
  return nullptr;
}

Model find_rule_file(const std::string& name, const RuleTexts& texts, Budget& budget) {
  const std::shared_ptr<RuleFile> file = rule_among(texts, name, "", budget);
  if (file) take_shared_colours(*file, texts);
  return file;
}

std::vector<std::string> rule_file_names(const std::vector<std::filesystem::path>& folders) {
  std::vector<std::string> names;
  for (const std::filesystem::path& folder : with_golly_folders(folders)) {
    for (const std::filesystem::path& path : rule_files_in(folder, ".rule"))
      names.push_back(path.stem().string());
  }
  return names;
}

}  // namespace hashlife
