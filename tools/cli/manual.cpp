#include <iostream>

#include "cli/command.hpp"

namespace hashlife::cli {
namespace {

// Text that roff prints as it is, so that examples can be pasted into a shell.
std::string roff(std::string_view text) {
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    switch (c) {
      case '\\': escaped += "\\e"; break;
      case '-': escaped += "\\-"; break;
      case '\'': escaped += "\\(aq"; break;
      case '^': escaped += "\\(ha"; break;
      case '~': escaped += "\\(ti"; break;
      default: escaped += c;
    }
  }
  return escaped;
}

std::string roff_usage(const Option& option) {
  if (option.is_positional())
    return "\\fI" + roff(option.names) + "\\fR" + (option.times == kRepeated ? "..." : "");
  std::string usage;
  for (const std::string& name : parts_of(option.names))
    usage += (usage.empty() ? "\\fB" : ", \\fB") + roff(name) + "\\fR";
  return option.value.empty() ? usage : usage + " \\fI" + roff(option.value) + "\\fR";
}

void write_manual_section(const Entry& command) {
  const std::unique_ptr<Command> own = command.make();
  std::cout << ".SS \"hashlife " << roff(command.name);
  for (const Option* const option : own->options) {
    if (option->is_positional()) std::cout << ' ' << roff_usage(*option);
  }
  std::cout << "\"\n" << roff(command.summary) << ".\n";
  for (const Option* const option : own->options) {
    const bool required = option->times == kRequired && !option->is_positional();
    std::cout << ".TP\n"
              << roff_usage(*option) << '\n'
              << roff(option->help) << (required ? " (required)\n" : "\n");
  }
  std::cout << ".PP\nExamples:\n.RS\n.EX\n";
  for (const std::string& example : command.examples)
    std::cout << "hashlife " << roff(command.name + (example.empty() ? "" : " ") + example) << '\n';
  std::cout << ".EE\n.RE\n";
}

struct Manual : Command {
  int run() override {
    std::cout
        << ".TH HASHLIFE 1 \"\" \"hashlife " HASHLIFE_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
        << ".SH NAME\nhashlife \\- a research engine for Conway's Life and other cellular automata\n"
        << ".SH SYNOPSIS\n\\fBhashlife\\fR \\fICOMMAND\\fR [\\fIARGUMENTS\\fR]\n.br\n"
        << "\\fBhashlife\\fR [\\fICOMMAND\\fR] \\fB\\-\\-help\\fR\n.br\n\\fBhashlife \\-\\-version\\fR\n"
        << ".SH DESCRIPTION\n"
        << roff(kPurpose) << '\n';
    for (const std::string_view convention : kConventions) std::cout << ".PP\n" << roff(convention) << '\n';
    const Entries commands = all_commands();
    for (const Entry& command : commands)
      std::cout << ".TP 12\n.B " << roff(command.name) << '\n' << roff(command.summary) << '\n';
    std::cout << ".SH COMMANDS\n";
    for (const Entry& command : commands) write_manual_section(command);
    return kDone;
  }
};

}  // namespace

Entries manual_commands() {
  return {{"manual", make<Manual>, "Print the manual page, as roff", {"| man -l -"}}};
}

}  // namespace hashlife::cli
