#pragma once

#include <stdexcept>
#include <string>

namespace hashlife {

/// Base of everything that the library throws on purpose. No error changes an existing pattern.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file, rule, number or request is wrong, or is beyond a stated limit.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The work does not fit under the memory cap, or the system gave no more memory.
class MemoryError : public Error {
 public:
  using Error::Error;
};

/// A file could not be written.
class WriteError : public Error {
 public:
  using Error::Error;
};

/// There is no such device as was asked for. A device that fails during a jump throws nothing: the processor
/// takes over, and `Universe::take_notes` says so.
class DeviceError : public Error {
 public:
  using Error::Error;
};

/// `Control::should_stop` or a `StopScope` asked for the work to end.
class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

/// Users' text with its control characters made harmless to a terminal.
std::string printable(std::string text);

}  // namespace hashlife
