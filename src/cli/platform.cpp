#include "cli/platform.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <thread>

#ifdef _WIN32
#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#else
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
extern char** environ;
#endif

#include "base/paths.hpp"
#include "host/environment.hpp"

namespace isoglyph::cli {

#ifdef _WIN32

void prepare_process(void (*before_ending)()) {
  for (std::FILE* stream : {stdin, stdout}) _setmode(_fileno(stream), _O_BINARY);
  SetConsoleOutputCP(CP_UTF8);
  static void (*const kBeforeEnding)() = before_ending;
  SetConsoleCtrlHandler([](DWORD) -> BOOL { return kBeforeEnding(), FALSE; }, TRUE);
}

std::vector<std::string> utf8_arguments(int /*count*/, char** /*words*/) {
  int count = 0;
  wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> all;
  for (int i = 0; i < count; ++i) all.push_back(path_text(words[i]));
  LocalFree(words);
  return all;
}

bool is_terminal(std::FILE* stream) { return _isatty(_fileno(stream)) != 0; }

std::filesystem::path user_data_folder() { return folder_in("LOCALAPPDATA"); }
std::filesystem::path user_documents_folder() { return folder_in("USERPROFILE") / "Documents"; }

bool open_browser(std::string address) {
  constexpr INT_PTR kLastError = 32;
  return reinterpret_cast<INT_PTR>(ShellExecuteA(nullptr, "open", address.c_str(), nullptr, nullptr,
                                                 SW_SHOWNORMAL)) > kLastError;
}

void become_program(const std::filesystem::path& /*file*/, std::vector<std::string> /*words*/) {}

#else

void prepare_process(void (*before_ending)()) {
#ifdef __GLIBC__
  // Growing the heap a little at a time makes the threads queue for the kernel.
  mallopt(M_TOP_PAD, 16 << 20);  // NOLINT(concurrency-mt-unsafe): there is one thread so far.
#endif
  // A file that passes the limit on its size is then a failed write, as on a full disk.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&signals, number);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([=] {
    int number = 0;
    sigwait(&signals, &number);
    before_ending();
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    static_cast<void>(std::raise(number));
  }).detach();
}

std::vector<std::string> utf8_arguments(int count, char** words) { return {words, words + count}; }

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::filesystem::path user_data_folder() {
  const std::filesystem::path chosen = folder_in("XDG_DATA_HOME");
  return chosen.empty() ? folder_in("HOME") / ".local" / "share" : chosen;
}

std::filesystem::path user_documents_folder() {
  const std::filesystem::path home = folder_in("HOME");
  return std::filesystem::is_directory(home / "Documents") ? home / "Documents" : home;
}

bool open_browser(std::string address) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
#endif
  // The signals that this program waits for must reach the browser as usual.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
  const std::array<char*, 3> words{opener.data(), address.data(), nullptr};
  pid_t child = 0;
  int status = posix_spawnp(&child, words[0], nullptr, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  if (status == 0) waitpid(child, &status, 0);
  return status == 0;
}

void become_program(const std::filesystem::path& file, std::vector<std::string> words) {
  std::error_code unknown;
  const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe", unknown);
  if (unknown) return;
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  execv((self.parent_path() / file).c_str(), pointers.data());
}

#endif

}  // namespace isoglyph::cli
