// This process, and the programs and libraries that it starts.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace hashlife::platform {

std::int64_t process_id();
/// What follows the program's name, in UTF-8, given what `main` got.
std::vector<std::string> arguments(int count, char** words);
std::filesystem::path own_program();
/// Where this user's programs keep what they can make again.
std::optional<std::filesystem::path> cache_folder();
/// Where an installed Golly may keep its rules, the user's own first.
std::vector<std::filesystem::path> golly_rule_folders();

/// Whether the system shows a graphics or compute card to this process. It loads nothing.
bool has_card();
/// Loads the system's OpenCL library for good. False if there is none.
bool load_opencl();
/// A function of any library that has been loaded; null if there is none.
void* find_function(const char* name);

struct Finished {
  int status = 0;  ///< 128 plus the signal's number if it was killed
  double peak_bytes = 0;
  std::string output;  ///< the last part of it
  std::string errors;
};

/// Runs a program, with no shell, until it ends or `should_kill`. Throws `std::system_error` if it cannot
/// start.
Finished run_program(const std::vector<std::string>& words, const std::function<bool()>& should_kill);
/// The path of a program, which is sought on PATH unless its name has a slash.
std::optional<std::string> find_program(const std::string& name);
/// False if there is no desktop to open it on.
bool open_in_browser(const std::string& address);
/// So that programs which this one starts do not keep it open.
void keep_from_children(std::intptr_t socket);
/// Whether a server should ask to reuse its port. On Windows that would take the port from another.
#if defined(_WIN32)
constexpr bool kReusesPorts = false;
#else
constexpr bool kReusesPorts = true;
#endif

}  // namespace hashlife::platform
