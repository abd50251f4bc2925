#pragma once

#include <unordered_map>

#include "live/town_forms.hpp"

namespace isoglyph::live {

/// A label that the view has room for. Either `town` or `label` is set.
struct Chosen {
  std::uint64_t key = 0;
  LocalView view;
  double shift = 0;
  ZoomRange zooms;
  const Named* named = nullptr;
  const Town* town = nullptr;
  Placement placement = 0;
  const LiveLabel* label = nullptr;
  bool is_pinned = false;
};

/// The labels that the display has, so that each reply holds only what differs.
class SentLabels {
 public:
  struct Sent {
    LiveLabel label;
    std::uint64_t fingerprint = 0;
    std::uint64_t reply = 0;  ///< The last reply that included the label.
    std::uint64_t town = 0;   ///< The hash of a town's rank.
    Placement placement = 0;
    std::uint64_t own_key = 0;  ///< The label's key in the main copy of the Earth.
    double shift = 0;
  };

  [[nodiscard]] const std::unordered_map<std::uint64_t, Sent>& by_key() const { return sent_; }
  /// The reply that leaves the display with exactly these labels. A partial reply removes none.
  ViewReply reply_with(std::span<const Chosen> chosen, Looks& looks, bool is_partial = false);

 private:
  std::unordered_map<std::uint64_t, Sent> sent_;
  std::uint64_t replies_ = 0;
  std::size_t looks_sent_ = 0;
};

}  // namespace isoglyph::live
