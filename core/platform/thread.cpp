#include "platform/thread.hpp"

#include <pthread.h>

#include <memory>

namespace hashlife::platform {

std::function<void()> start_thread(std::size_t stack_bytes, std::function<void()> work) {
  const auto kept = std::make_shared<std::function<void()>>(std::move(work));
  const auto entry = [](void* own) -> void* {
    (*static_cast<std::function<void()>*>(own))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, entry, kept.get());
  pthread_attr_destroy(&attributes);
  if (error != 0) return nullptr;
  return [thread, kept] { pthread_join(thread, nullptr); };
}

}  // namespace hashlife::platform
