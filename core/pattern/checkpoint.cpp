#include "hashlife/checkpoint.hpp"

#include "base/cells.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "formats/macrocell.hpp"
#include "hashlife/error.hpp"
#include "hashlife/stop.hpp"
#include "hashlife/universe.hpp"
#include "rule/families/rule_file.hpp"

namespace hashlife {
namespace {

constexpr std::string_view kMark = "#C hashlife-checkpoint ";
constexpr std::string_view kVersion = "1";
constexpr std::string_view kPurpose = "for=";

bool is_mark(const std::string& comment) { return comment.starts_with(kMark); }

std::string stamp(const Pattern& pattern) {
  return pattern.digest() + "@" + pattern.generation().to_string();
}

// A rule file may have been edited since the checkpoint was saved, which its name would not show.
std::string table_stamp(const Rule& rule) {
  const RuleFile* const file = RuleFile::of(rule);
  if (file == nullptr) return "";
  std::uint64_t hash = file->tree.root;
  for (const std::uint32_t entry : file->tree.entries) hash = mix(hash, entry);
  return "table=" + std::to_string(hash);
}

}  // namespace

std::optional<Pattern> Checkpoint::resume() const {
  std::error_code ignored;
  if (!std::filesystem::exists(path_, ignored)) return std::nullopt;
  const auto refusal = [&](const std::string& cause) {
    return InputError("cannot resume from " + path_.string() + ": " + cause +
                      "; choose another name, or remove it");
  };
  const Pattern saved = start_.universe().read_file(path_, {.known_rules = {start_.rule()}}).pattern;
  const auto mark = std::ranges::find_if(saved.comments(), is_mark);
  if (mark == saved.comments().end()) throw refusal("it is not a checkpoint");
  auto fields = words(std::string_view(*mark).substr(kMark.size()));
  std::string_view purpose;
  if (!fields.empty() && fields.back().starts_with(kPurpose)) {
    purpose = fields.back().substr(kPurpose.size());
    fields.pop_back();
  }
  if (fields.size() < 3 || fields.size() > 4 || fields[0] != kVersion)
    throw refusal("it is a checkpoint of a version that this one cannot read");
  if (saved.rule() != start_.rule()) {
    throw refusal("it belongs to another rule, " + saved.rule().name() + ", not " + start_.rule().name());
  }
  if ((fields.size() == 4 ? fields[3] : "") != table_stamp(start_.rule()))
    throw refusal("it belongs to another table of the rule " + start_.rule().name());
  if (fields[1] != "from=" + stamp(start_)) throw refusal("it belongs to another pattern");
  if (purpose != purpose_) {
    throw refusal(purpose.empty() ? "it belongs to a plain jump, which looked for nothing"
                                  : "it belongs to a search for " + in_quotes(purpose));
  }
  if (fields[2] != "holds=" + stamp(saved))
    throw refusal("it is damaged: its cells or generation are not those that were saved");
  return saved.with_rule(start_.rule()).with_comments(start_.comments());
}

std::string Checkpoint::warning(const Rule& rule) { return macrocell_warning(rule); }

void Checkpoint::save(const Pattern& reached) const {
  const StopScope shield(reached.universe());  // it is often saved because the run has been told to stop
  std::vector<std::string> comments{std::string(kMark).append(kVersion) + " from=" + stamp(start_) +
                                    " holds=" + stamp(reached) + " " + table_stamp(start_.rule())};
  if (!purpose_.empty()) comments[0].append(" ").append(kPurpose) += purpose_;
  std::ranges::remove_copy_if(reached.comments(), std::back_inserter(comments), is_mark);
  reached.with_comments(comments).save(path_, {.format = Format::kMacrocell, .board = {}});
}

Keeper::Keeper(const std::filesystem::path& path, const Pattern& start, double seconds_between_saves,
               std::string purpose)
    : lock_(path),
      checkpoint_(path, start, std::move(purpose)),
      latest_(start),
      interval_(seconds_between_saves) {
  const std::optional<Pattern> resumed = checkpoint_.resume();
  if (resumed) saved_ = (latest_ = *resumed).generation();
}

void Keeper::save() {
  if (saved_ == latest_.generation()) return;
  checkpoint_.save(latest_);
  saved_ = latest_.generation();
}

Pattern Keeper::keep(const Work& work, const Control& control) {
  const Stopwatch clock;
  double due = interval_;
  const auto reach = [&](const Pattern& pattern) {
    latest_ = pattern;
    if (const double before = clock.seconds(); before >= due) {
      save();
      // However large the pattern, saving takes at most a fifth of the run.
      due = clock.seconds() + std::max(interval_, 4 * (clock.seconds() - before));
    }
    if (control.reached) control.reached(pattern);
  };
  try {
    latest_ = work(Pattern(latest_), {control.should_stop, reach});
  } catch (const WriteError&) {
    throw;  // the checkpoint itself failed
  } catch (...) {
    save();
    throw;
  }
  save();
  return latest_;
}

void Keeper::check_not_beyond(const BigInt& generation) const {
  if (latest_.generation() <= generation) return;
  throw InputError("the checkpoint is at generation " + with_commas(latest_.generation()) + ", beyond the " +
                   with_commas(generation) + " asked for; choose another name, or remove it");
}

Pattern Keeper::advance_to(const BigInt& generation, const Control& control) {
  check_not_beyond(generation);
  return keep([&](const Pattern& from,
                  const Control& own) { return from.advance(generation - from.generation(), own); },
              control);
}

}  // namespace hashlife
