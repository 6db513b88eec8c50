#include "cli/long_run.hpp"

#include <iostream>

#include "platform/terminal.hpp"

namespace hashlife::cli {
namespace {

// A result that took longer than this is worth a stray file if the output is refused.
constexpr double kWorthRescuingSeconds = 2;

std::string unused_name(const std::string& output) {
  std::string name = output + ".partial.mc";
  for (int n = 2; std::filesystem::exists(name); ++n) name = output + ".partial-" + std::to_string(n) + ".mc";
  return name;
}

}  // namespace

Options checkpoint_options() {
  return {{"--checkpoint", "FILE", "Save progress here as Macrocell, and resume from it if it exists"},
          {"--checkpoint-every", "SECONDS", "How often to save it (default: 60)"}};
}

LongRun::LongRun(const Arguments& arguments, Session& session, const Pattern& start, std::string purpose)
    : session_(session),
      output_(arguments.text("--output", "-")),
      checkpoint_(arguments.text("--checkpoint")),
      purpose_(std::move(purpose)),
      start_(start),
      latest_(start) {
  const double interval = arguments.seconds("--checkpoint-every").value_or(60);
  if (!arguments.has("--checkpoint")) return;
  if (is_one_file(output_, checkpoint_))
    throw InputError("--checkpoint and -o name one file; give either alone, or two names");
  latest_ = keeper_.emplace(checkpoint_, start, interval, purpose_).latest();
  if (keeper_->saved())
    session.note("resuming from " + checkpoint_ + " at generation " + with_commas(latest_.generation()));
}

Pattern LongRun::run(const BigInt& end, const Keeper::Work& work) {
  if (keeper_) keeper_->check_not_beyond(end);
  Control control = session_.control(latest_, end);
  control.reached = [this, show = control.reached](const Pattern& pattern) { show(latest_ = pattern); };
  const platform::DeferSignals defer;
  try {
    return latest_ = keeper_ ? keeper_->keep(work, control) : work(start_, control);
  } catch (const WriteError&) {
    throw;  // the checkpoint itself failed
  } catch (const InputError&) {
    if (session_.seconds() > kWorthRescuingSeconds) rescue();
    throw;
  } catch (const std::exception&) {
    rescue();
    throw;
  }
}

void LongRun::write(const Pattern& result) {
  try {
    session_.write(result);
  } catch (const Error&) {
    try {
      if (session_.seconds() > kWorthRescuingSeconds) rescue();
    } catch (const Error& second) {
      session_.note(second.what());
    }
    throw;
  }
}

void LongRun::rescue() {
  const platform::DeferSignals defer;
  std::string message = "the run stopped at generation " + with_commas(latest_.generation());
  if (keeper_) {
    message += ", which is saved in " + checkpoint_ + "; the same command goes on from there";
  } else if (names_a_file(output_)) {
    const Checkpoint partial(unused_name(output_), start_, purpose_);
    partial.save(latest_);
    message +=
        ", which is saved in " + partial.path().string() + "; to go on, add --checkpoint with that name";
  }
  session_.clear();
  std::cerr << "hashlife: " << message << '\n';
}

}  // namespace hashlife::cli
