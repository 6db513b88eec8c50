#include <iostream>

#include "cli/command.hpp"

namespace hashlife::cli {
namespace {

bool takes_path(const Option& option) {
  return option.value == "FILE" || option.value == "TEXT" || option.value == "FOLDER";
}

// The options that are given by name, with the one that the parser adds.
void for_named_options(const Entry& command, const std::function<void(const Option&)>& visit) {
  const std::unique_ptr<Command> own = command.make();
  const Flag help(own.get(), "-h,--help", "Print this command's help");
  for (const Option* const option : own->options) {
    if (!option->is_positional()) visit(*option);
  }
}

std::string with_backslashes(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) escaped.append(special.find(c) != std::string_view::npos ? 1 : 0, '\\') += c;
  return escaped;
}

std::string zsh_word(std::string_view text) { return '"' + with_backslashes(text, "\\\"$`") + '"'; }
std::string fish_word(std::string_view text) { return '\'' + with_backslashes(text, "\\'") + '\''; }

void complete_bash(const Entries& commands) {
  std::cout << "_hashlife() {\n  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}\n"
            << "  local options='' not_paths=''\n  COMPREPLY=()\n  if ((COMP_CWORD == 1)); then\n"
            << "    mapfile -t COMPREPLY < <(compgen -W '";
  for (const Entry& command : commands) std::cout << command.name << ' ';
  std::cout << "--help --version' -- \"$word\")\n    return\n  fi\n  case ${COMP_WORDS[1]} in\n";
  for (const Entry& command : commands) {
    std::string options;
    std::string not_paths;
    for_named_options(command, [&](const Option& option) {
      for (const std::string& name : parts_of(option.names)) {
        options += name + " ";
        if (!option.value.empty() && !takes_path(option)) not_paths += name + " ";
      }
    });
    std::cout << "    " << command.name << ") options='" << options << "' not_paths='" << not_paths
              << "' ;;\n";
  }
  std::cout << R"(  esac
  if [[ " $not_paths" == *" $before "* ]]; then
    return
  elif [[ $word == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$options" -- "$word")
  else
    compopt -o default 2>/dev/null
  fi
  return 0
}
complete -F _hashlife hashlife
)";
}

void complete_zsh(const Entries& commands) {
  std::cout << "#compdef hashlife\n_hashlife() {\n  if ((CURRENT == 2)); then\n    local -a names=(\n";
  for (const Entry& command : commands)
    std::cout << "      " << zsh_word(command.name + ":" + command.summary) << '\n';
  std::cout << "    )\n    _describe command names\n    return\n  fi\n  shift words\n  ((CURRENT--))\n"
            << "  case $words[1] in\n";
  for (const Entry& command : commands) {
    std::cout << "    " << command.name << ") _arguments \\\n";
    for_named_options(command, [&](const Option& option) {
      const std::string value = ":" + option.value + (takes_path(option) ? ":_files" : ": ");
      for (const std::string& name : parts_of(option.names)) {
        std::cout << "      "
                  << zsh_word((option.times == kRepeated ? "*" : "") + name + "[" +
                              with_backslashes(option.help, "\\[]:") + "]" +
                              (option.value.empty() ? "" : value))
                  << " \\\n";
      }
    });
    std::cout << "      '*:file:_files' ;;\n";
  }
  // The file is either loaded as the function itself, from $fpath, or sourced.
  std::cout
      << "  esac\n}\nif [[ $funcstack[1] == _hashlife ]]; then _hashlife \"$@\"; else compdef _hashlife "
         "hashlife; fi\n";
}

void complete_fish(const Entries& commands) {
  std::cout << "complete -c hashlife -n __fish_use_subcommand -l version -d 'Print the version'\n";
  for (const Entry& command : commands) {
    std::cout << "complete -c hashlife -n __fish_use_subcommand -f -a " << command.name << " -d "
              << fish_word(command.summary) << '\n';
    for_named_options(command, [&](const Option& option) {
      std::cout << "complete -c hashlife -n 'test (commandline -opc)[2] = " << command.name
                << " 2>/dev/null'";
      for (const std::string& name : parts_of(option.names))
        std::cout << (name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1));
      if (!option.value.empty()) std::cout << (takes_path(option) ? " -r" : " -x");
      std::cout << " -d " << fish_word(option.help) << '\n';
    });
  }
}

struct Completion : Command {
  Number shell{this, "SHELL", "NAME", "bash, zsh or fish", one_of({"bash", "zsh", "fish"}), kRequired};

  int run() override {
    std::array{complete_bash, complete_zsh, complete_fish}.at (*shell)(all_commands());
    return kDone;
  }
};

}  // namespace

Entries completion_commands() {
  return {{"completion",
           make<Completion>,
           "Print a script that completes commands and options in a shell",
           {"bash > ~/.local/share/bash-completion/completions/hashlife", "fish | source"}}};
}

}  // namespace hashlife::cli
