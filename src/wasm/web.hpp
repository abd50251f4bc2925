#pragma once

// The linter also compiles these sources, and not for WebAssembly.
#ifdef __wasm__
/// A function that JavaScript calls.
#define WEB_EXPORT extern "C" __attribute__((used, visibility("default")))
/// A function that JavaScript supplies.
#define WEB_IMPORT(name) extern "C" __attribute__((import_module("page"), import_name(#name)))
/// Asserts the offset at which JavaScript reads or writes a member of a struct.
#define WEB_OFFSET(type, member, bytes) static_assert(offsetof(type, member) == (bytes))
#define WEB_SIZE(type, bytes) static_assert(sizeof(type) == (bytes))
#else
#define WEB_EXPORT extern "C"
#define WEB_IMPORT(name) extern "C"
#define WEB_OFFSET(type, member, bytes) static_assert(offsetof(type, member) >= (bytes))
#define WEB_SIZE(type, bytes) static_assert(sizeof(type) >= (bytes))
#endif

WEB_IMPORT(warn) void page_warn(const char* message);

/// An `on_warning` for the C interface, which hands each message to JavaScript.
inline auto* warning_function() {
  return +[](const char* message, void* /*user*/) { page_warn(message); };
}
