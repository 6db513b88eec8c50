#include "cli/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>

#include "cli/command.hpp"
#include "cli/signals.hpp"
#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

constexpr std::size_t kKeptBytes = std::size_t{1} << 21;

pid_t spawn(std::vector<std::string> command, std::array<pollfd, 2>& outputs) {
  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (std::string& word : command) argv.push_back(word.data());
  argv.push_back(nullptr);
  std::array<std::array<int, 2>, 2> pipes{};
  if (pipe2(pipes[0].data(), O_CLOEXEC) != 0 || pipe2(pipes[1].data(), O_CLOEXEC) != 0)
    throw Error("cannot make a pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, pipes[0][1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, pipes[1][1], STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  for (std::size_t i = 0; i < 2; ++i) {
    close(pipes[i][1]);
    outputs[i] = {pipes[i][0], POLLIN, 0};
  }
  if (error != 0) throw Error("cannot start " + command[0]);
  return child;
}

void drain(pollfd& output, std::string& text) {
  if (output.revents == 0) return;
  std::array<char, 1 << 16> buffer{};
  const ssize_t count = read(output.fd, buffer.data(), buffer.size());
  if (count <= 0) {
    close(std::exchange(output.fd, -1));
    return;
  }
  text.append(buffer.data(), static_cast<std::size_t>(count));
  if (text.size() > 2 * kKeptBytes) text.erase(0, kKeptBytes);
}

}  // namespace

Finished run_process(const std::vector<std::string>& command, double time_limit) {
  const DeferSignals defer;
  const auto start = std::chrono::steady_clock::now();
  const auto seconds = [&] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  std::array<pollfd, 2> outputs{};
  const pid_t child = spawn(command, outputs);
  Finished finished;
  while (outputs[0].fd >= 0 || outputs[1].fd >= 0) {
    if (poll(outputs.data(), outputs.size(), 100) > 0) {
      drain(outputs[0], finished.output);
      drain(outputs[1], finished.errors);
    }
    finished.timed_out = finished.timed_out || seconds() > time_limit;
    if (finished.timed_out || caught_signal() != 0) kill(child, SIGKILL);
  }
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  finished.seconds = seconds();
  if (caught_signal() != 0) throw Cancelled();
  finished.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  finished.peak_bytes = 1024 * static_cast<double>(usage.ru_maxrss);
  return finished;
}

std::optional<std::string> find_program(const std::string& name) {
  const char* const path = std::getenv("PATH");
  for (std::string& folder : parts_of(path != nullptr ? path : "", ":")) {
    if (!folder.empty() && access(folder.append("/").append(name).c_str(), X_OK) == 0) return folder;
  }
  return std::nullopt;
}

}  // namespace hashlife::cli
