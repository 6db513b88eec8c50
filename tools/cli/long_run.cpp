#include "cli/long_run.hpp"

#include "platform/terminal.hpp"

namespace hashlife::cli {
namespace {

// A result that took longer than this is worth a stray file if the output is refused.
constexpr double kWorthRescuingSeconds = 2;

}  // namespace

Pattern LongRun::keep(const Pattern& start, const BigInt& end, const std::string& purpose,
                      const Keeper::Work& go_on) {
  const std::string output = output_.value_or("-");
  Pattern& latest = latest_.emplace(start);
  if (checkpoint_) {
    if (is_one_file(output, *checkpoint_))
      throw InputError("--checkpoint and -o name one file; give either alone, or two names");
    const Keeper& keeper = keeper_.emplace(*checkpoint_, start, every_.value_or(60), purpose);
    latest = keeper.latest();
    if (keeper.saved())
      note("resuming from " + *checkpoint_ + " at generation " + with_commas(latest.generation()));
    keeper.check_not_beyond(end);
    if (const std::string warning = Checkpoint::warning(start.rule()); !warning.empty()) note(warning);
  }
  rescue_ = [=, this, &latest] {
    const platform::DeferSignals defer;
    std::string message = "the run stopped at generation " + with_commas(latest.generation());
    if (checkpoint_) {
      message += ", which is saved in " + *checkpoint_ + "; the same command goes on from there";
    } else if (names_a_file(output)) {
      const Checkpoint partial(partial_name(output, ".mc"), start, purpose);
      partial.save(latest);
      message +=
          ", which is saved in " + partial.path().string() + "; to go on, add --checkpoint with that name";
    }
    warn(message);
  };
  Control watch = control(latest, end);
  watch.reached = [&, show = watch.reached](const Pattern& pattern) { show(latest = pattern); };
  const platform::DeferSignals defer;
  try {
    return latest = keeper_ ? keeper_->keep(go_on, watch) : go_on(start, watch);
  } catch (const WriteError&) {
    throw;  // the checkpoint itself failed
  } catch (const InputError&) {
    if (seconds() > kWorthRescuingSeconds) rescue_();
    throw;
  } catch (const std::exception&) {
    rescue_();
    throw;
  }
}

void LongRun::write_or_keep(const Pattern& result) {
  try {
    write(result);
  } catch (const Error&) {
    try {
      if (seconds() > kWorthRescuingSeconds) rescue_();
    } catch (const Error& second) {
      note(second.what());
    }
    throw;
  }
}

}  // namespace hashlife::cli
