// Joins the engine to whatever host layer this build has.

#include "isoglyph/host.hpp"

#include "base/paths.hpp"
#include "base/services.hpp"
#include "formats/atlas_reader.hpp"
#include "host/system.hpp"

namespace isoglyph {

Host::Host() : Host(HostOptions()) {}

Host::Host(HostOptions options)
    : services_(std::make_shared<Services>(std::move(options), make_system(), read_stored_atlas)) {}

void Host::add(const std::string& name, Bytes bytes) {
  services_->add(to_path(name), std::move(bytes));
}

void Host::remove(const std::string& name) { services_->remove(to_path(name)); }

}  // namespace isoglyph
