#include <CLI/CLI.hpp>
#include <iostream>
#include <map>

#include "cli/catalogue.hpp"
#include "cli/resources.hpp"
#include "hashlife/error.hpp"
#include "platform/terminal.hpp"

namespace hashlife::cli {
namespace {

std::string general_footer() {
  std::string footer;
  for (const std::string_view convention : kConventions) footer.append(convention) += '\n';
  return footer + "\nExamples:\n  hashlife run gosper-gun.rle --gens 1e12\n  hashlife run --help";
}

void declare(CLI::App& app, const Command& command) {
  std::string footer = "Examples:";
  for (const std::string& example : command.examples)
    footer += "\n  hashlife " + command.name + " " + example;
  app.footer(footer);
  for (const Option& option : command.options) {
    CLI::Option* declared = option.value.empty() ? app.add_flag(option.names)->disable_flag_override()
                                                 : app.add_option(option.names)->type_name(option.value);
    declared->description(option.help)->required(option.times == Option::kRequired);
    if (option.times == Option::kRepeated && !option.value.empty()) {
      declared->take_all();
      if (declared->get_positional()) declared->expected(-1)->allow_extra_args();
    }
  }
}

// CLI11 would take `[a,b]` for a list of two values, but it is a JSON board. So it is given a line end, for a
// while.
std::vector<std::string> shielded_in_reverse(std::span<char*> words) {
  std::vector<std::string> all(words.rbegin(), words.rend());
  for (std::string& word : all) {
    if (word.starts_with('[') && word.ends_with(']')) word += '\n';
  }
  return all;
}

std::string unshielded(std::string word) {
  if (word.starts_with('[') && word.ends_with("]\n")) word.pop_back();
  return word;
}

Arguments given_to(const CLI::App& app) {
  Arguments::Given given;
  std::map<const CLI::Option*, std::size_t> taken;
  for (const CLI::Option* option : app.parse_order()) {
    if (const std::size_t at = taken[option]++; at < option->results().size()) {
      given.emplace_back(option->get_name(), unshielded(option->results()[at]));
    }
  }
  return Arguments(std::move(given));
}

int dispatch(int argc, char** argv) {
  const std::vector<Command> commands = all_commands();
  CLI::App app(std::string(kPurpose), "hashlife");
  app.set_version_flag("--version", "hashlife " HASHLIFE_VERSION);
  app.require_subcommand(0, 1);
  app.footer(general_footer());
  app.get_formatter()->column_width(28);
  for (const Command& command : commands)
    declare(*app.add_subcommand(command.name, command.summary), command);
  try {
    app.parse(shielded_in_reverse({argv + 1, argv + argc}));
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    const std::string command =
        app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
    throw InputError(std::string(error.what()) + " (see 'hashlife " + command + "--help')");
  }
  for (const Command& command : commands) {
    if (app.got_subcommand(command.name)) return command.run(given_to(*app.get_subcommand(command.name)));
  }
  std::cerr << app.help();
  return kBadInput;
}

int fail(int status, const char* message) {
  std::cerr << "hashlife: " << message << '\n';
  return status;
}

}  // namespace

std::vector<Command> all_commands() {
  return {
      run_command(),     info_command(),     convert_command(),    verify_command(),    diff_command(),
      period_command(),  identify_command(), settle_command(),     split_command(),     when_command(),
      series_command(),  rewind_command(),   edit_command(),       combine_command(),   find_command(),
      metafy_command(),  render_command(),   view_command(),       batch_command(),     soup_command(),
      census_command(),  collide_command(),  spark_command(),      synthesis_command(), bench_command(),
      devices_command(), manual_command(),   completion_command(),
  };
}

}  // namespace hashlife::cli

namespace {

int run_program(int argc, char** argv) {
  using namespace hashlife;
  using namespace hashlife::cli;
  try {
    platform::handle_signals();
    const int status = dispatch(argc, argv);
    if (!std::cout.flush()) return fail(kUnfinished, "cannot write to standard output");
    return status;
  } catch (const InputError& error) {
    return fail(kBadInput, error.what());
  } catch (const Cancelled&) {
    if (platform::caught_signal() != 0) return fail(128 + platform::caught_signal(), "interrupted");
    return fail(kUnfinished, "stopped at the time limit");
  } catch (const MemoryError& error) {
    return fail(kUnfinished, (error.what() + memory_advice()).c_str());
  } catch (const std::bad_alloc&) {
    return fail(kUnfinished, "out of memory: the system refused an allocation; more memory is needed");
  } catch (const std::exception& error) {
    return fail(kUnfinished, error.what());
  }
}

}  // namespace

// A device's driver may be busy on another thread, so nothing is torn down.
int main(int argc, char** argv) {
  const int status = run_program(argc, argv);
  std::cout.flush();
  std::_Exit(status);
}
