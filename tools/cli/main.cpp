#include <CLI/CLI.hpp>
#include <iostream>

#include "cli/session.hpp"
#include "platform/process.hpp"
#include "platform/terminal.hpp"

namespace hashlife::cli {
namespace {

// The headings of the help, and the commands under each.
constexpr std::array<std::pair<const char*, const char*>, 8> kJobs{{
    {"Run", "run,rewind,series,verify"},
    {"Ask", "info,identify,period,settle,when,split,find,diff"},
    {"Look", "view,render"},
    {"Edit", "convert,edit,combine,metafy,demetafy"},
    {"Build with gliders", "synthesis,collide,spark,salvo,recipe,circuit,catalyse"},
    {"Search", "soup,census,batch,rules,survey"},
    {"Measure the program", "bench,devices"},
    {"Set up", "manual,completion"},
}};

// CLI11 would take `[a,b]` for a list of two values, but it is a JSON board. So it is given a line end, for a
// while.
std::vector<std::string> shielded_in_reverse(const std::vector<std::string>& words) {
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

class Program {
 public:
  Program() {
    app_.set_version_flag("--version", "hashlife " HASHLIFE_VERSION);
    app_.allow_windows_style_options(false);  // or a path that begins with a slash would be an option there
    app_.require_subcommand(0, 1);
    std::string footer;
    for (const std::string_view convention : kConventions) footer.append(convention) += '\n';
    app_.footer(footer + "\nExamples:\n  hashlife run gosper-gun.rle --gens 1e12\n  hashlife run --help");
    app_.get_formatter()->column_width(28);
    for (const Entry& entry : all_commands()) {
      CLI::App* const own = app_.add_subcommand(entry.name, entry.summary)->group(entry.job);
      own->preparse_callback([this, own, entry](std::size_t) { declare(*own, entry); });
    }
  }

  int run(const std::vector<std::string>& words) {
    try {
      app_.parse(shielded_in_reverse(words));
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      const std::string name = command_ ? app_.get_subcommands()[0]->get_name() + " " : "";
      throw InputError(std::string(error.what()) + " (see 'hashlife " + name + "--help')");
    }
    if (!command_) {
      std::cerr << app_.help();
      return kBadInput;
    }
    std::map<const CLI::Option*, std::size_t> taken;
    for (const CLI::Option* given : app_.get_subcommands()[0]->parse_order()) {
      if (const std::size_t at = taken[given]++; at < given->results().size())
        options_.at(given)->take(unshielded(given->results()[at]));
    }
    return command_->run();
  }

 private:
  void declare(CLI::App& own, const Entry& entry) {
    std::string footer = "Examples:";
    for (const std::string& example : entry.examples) footer += "\n  hashlife " + entry.name + " " + example;
    own.footer(footer);
    command_ = entry.make();
    for (Option* const option : command_->options) {
      CLI::Option* const declared = option->value.empty()
                                        ? own.add_flag(option->names)->disable_flag_override()
                                        : own.add_option(option->names)->type_name(option->value);
      declared->description(option->help)->required(option->times == kRequired);
      if (option->times == kRepeated && !option->value.empty()) {
        declared->take_all();
        if (option->is_positional()) declared->expected(-1)->allow_extra_args();
      }
      options_[declared] = option;
    }
  }

  CLI::App app_{std::string(kPurpose), "hashlife"};
  std::unique_ptr<Command> command_;
  std::map<const CLI::Option*, Option*> options_;
};

int fail(int status, const std::string& message) {
  std::cerr << "hashlife: " << message << '\n';
  return status;
}

int run_program(const std::vector<std::string>& words) {
  try {
    platform::take_terminal();
    const int status = Program().run(words);
    return std::cout.flush() ? status : fail(kUnfinished, "cannot write to standard output");
  } catch (const InputError& error) {
    return fail(kBadInput, error.what());
  } catch (const Cancelled&) {
    if (platform::caught_signal() != 0) return fail(128 + platform::caught_signal(), "interrupted");
    return fail(kUnfinished, "stopped at the time limit");
  } catch (const std::bad_alloc&) {
    return fail(kUnfinished, "out of memory: the system refused an allocation; more memory is needed");
  } catch (const std::exception& error) {
    return fail(kUnfinished, error.what());
  }
}

}  // namespace

Entries all_commands() {
  Entries all;
  for (const auto group :
       {jump_commands, file_commands, question_commands, event_commands, edit_commands, render_commands,
        view_commands, batch_commands, soup_commands, sweep_commands, rule_space_commands,
        engineering_commands, catalyse_commands, bench_commands, manual_commands, completion_commands}) {
    std::ranges::move(group(), std::back_inserter(all));
  }
  Entries in_order;
  for (const auto& [job, names] : kJobs) {
    for (const std::string& name : parts_of(names)) {
      in_order.push_back(all.at(std::ranges::find(all, name, &Entry::name) - all.begin()));
      in_order.back().job = job;
    }
  }
  if (in_order.size() != all.size()) throw std::logic_error("a command is not listed under any job");
  return in_order;
}

}  // namespace hashlife::cli

// A device's driver may be busy on another thread, so nothing is torn down.
int main(int argc, char** argv) {
  const int status = hashlife::cli::run_program(hashlife::platform::arguments(argc, argv));
  std::cout.flush();
  hashlife::platform::end_program(status);
}
