#include "studio/server.hpp"

#include <random>

#include <httplib.h>

#include "base/embedded.hpp"

namespace isoglyph {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* kLoopback = "127.0.0.1";
constexpr std::size_t kMostRequestBytes = std::size_t{8} << 20U;
constexpr std::size_t kMostUploadBytes = std::size_t{256} << 20U;

std::string make_token() {
  std::random_device random;
  std::string token;
  for (int part = 0; part < 4; ++part) token += fmt::format("{:08x}", random());
  return token;
}

/// Compares in constant time.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= text[i] ^ secret[i];
  return difference == 0;
}

/// Uses a content provider, because cpp-httplib would otherwise compress the body. On loopback,
/// compressing is slower than sending.
void send(Response& response, int status, std::string body, const char* type,
          bool hangs_up = false) {
  response.status = status;
  const std::size_t size = body.size();
  response.set_content_provider(
      size, type,
      [body = std::move(body), hangs_up](std::size_t offset, std::size_t length,
                                         httplib::DataSink& sink) {
        const std::string_view part =
            std::string_view(body).substr(std::min(offset, body.size()), length);
        return !part.empty() && sink.write(part.data(), part.size()) && !hangs_up;
      });
}

constexpr const char* kPlainText = "text/plain; charset=utf-8";

struct Refusal {
  int status = 0;
  std::string reason;
};

/// Checks a request before any of its body is read. `root` is "/TOKEN/".
std::optional<Refusal> refusal_of(const Request& request, int port, const std::string& root) {
  // Guards against DNS rebinding: any other host name may be a foreign site that points here.
  const std::string host = request.get_header_value("Host");
  if (host != fmt::format("{}:{}", kLoopback, port) && host != fmt::format("localhost:{}", port))
    return Refusal{403, "The studio answers only at the address that it printed."};
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
    return Refusal{403, "The studio answers only its own page."};
  if (!starts_with_secret(request.path, root))
    return Refusal{403, "This address lacks the token; use the one that the studio printed."};
  if (request.method == "GET") return std::nullopt;
  if (request.method != "POST") return Refusal{405, "The studio takes only GET and POST."};
  const std::optional<double> length = parse_real(request.get_header_value("Content-Length"));
  if (!length || *length < 0 || request.has_header("Transfer-Encoding") ||
      request.has_header("Content-Encoding"))
    return Refusal{411, "A request must be sent as it is, with its length."};
  const std::size_t most = request.path == root + "upload" ? kMostUploadBytes : kMostRequestBytes;
  if (*length > static_cast<double>(most))
    return Refusal{413, fmt::format("This is over the limit of {} MiB.", most >> 20U)};
  return std::nullopt;
}

/// The body holds the files one after another. The query has a `name` for each file, and their
/// sizes as `size0`, `size1` and so on.
std::string upload(Editor& editor, const Request& request) {
  constexpr std::size_t kMostFiles = 8;
  std::vector<Upload> files;
  std::string_view rest = request.body;
  const std::size_t count =
      std::clamp<std::size_t>(request.get_param_value_count("name"), 1, kMostFiles);
  for (std::size_t i = 0; i < count; ++i) {
    const std::optional<double> given =
        parse_real(request.get_param_value(fmt::format("size{}", i)));
    const auto most = static_cast<double>(rest.size());
    const auto size = static_cast<std::size_t>(std::clamp(given.value_or(most), 0.0, most));
    files.push_back({request.get_param_value("name", i), rest.substr(0, size)});
    rest.remove_prefix(size);
  }
  return editor.upload(files, request.has_param("draft"));
}

void answer(Editor& editor, const Request& request, Response& response) {
  const std::string action = request.matches[1];
  try {
    send(response, 200,
         action == "upload" ? upload(editor, request) : editor.answer(action, request.body),
         "application/octet-stream");
  } catch (const OutOfDate& error) {
    send(response, 409, error.what(), kPlainText);
  } catch (const std::exception& error) {
    send(response, 422, error.what(), kPlainText);
  }
}

}  // namespace

void serve(Editor& editor, int port, const std::function<void(const std::string&)>& on_ready) {
  const std::string root = fmt::format("/{}/", make_token());
  httplib::Server server;
  server.set_tcp_nodelay(true);
  server.set_keep_alive_max_count(std::numeric_limits<int>::max());
  server.set_payload_max_length(kMostUploadBytes);
  // cpp-httplib's default option would let another program share the port.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
#ifdef _WIN32
    constexpr int kOption = SO_EXCLUSIVEADDRUSE;
#else
    constexpr int kOption = SO_REUSEADDR;
#endif
    setsockopt(socket, SOL_SOCKET, kOption, reinterpret_cast<const char*>(&yes), sizeof yes);
  });
  server.set_default_headers(
      {{"Cache-Control", "no-store"},
       {"Content-Security-Policy",
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"}});
  server.set_pre_routing_handler([&](const Request& request, Response& response) {
    const std::optional<Refusal> refusal = refusal_of(request, port, root);
    if (!refusal) return httplib::Server::HandlerResponse::Unhandled;
    // Close the connection, or the unread body would be parsed as the next request.
    send(response, refusal->status, refusal->reason, kPlainText, true);
    return httplib::Server::HandlerResponse::Handled;
  });
  for (const auto& [name, content, type] :
       {std::tuple("", embedded::kStudioHtml, "text/html; charset=utf-8"),
        {"studio\\.js", embedded::kStudioScript, "text/javascript"},
        {"studio\\.css", embedded::kStudioStyle, "text/css"}}) {
    server.Get(root + name, [body = content, kind = type](const Request&, Response& response) {
      send(response, 200, std::string(body), kind);
    });
  }
  server.Post(root + "(\\w{1,16})", [&](const Request& request, Response& response) {
    answer(editor, request, response);
  });

  if (port == 0) {
    port = server.bind_to_any_port(kLoopback);
    if (port < 0) fail("cannot listen on {}", kLoopback);
  } else if (!server.bind_to_port(kLoopback, port)) {
    fail("cannot listen on port {}; choose another, or drop --port", port);
  }
  on_ready(fmt::format("http://{}:{}{}", kLoopback, port, root));
  server.listen_after_bind();
}

}  // namespace isoglyph
