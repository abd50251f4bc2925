#include "live/sent_labels.hpp"

#include <unordered_set>

namespace isoglyph::live {

ViewReply SentLabels::reply_with(std::span<const Chosen> chosen, Looks& looks, bool is_partial) {
  // Making a label may throw FontIsLoading, so nothing is recorded until all the labels are made.
  std::vector<Sent> made;
  std::vector<Sent*> unchanged;
  std::unordered_set<std::uint64_t> new_keys;
  for (const Chosen& one : chosen) {
    std::uint64_t fingerprint =
        mixed(one.town != nullptr ? mixed(0, one.town->at) : mixed(0, one.label->anchor),
              Vec2{one.zooms.least, one.zooms.most});
    if (one.town != nullptr) fingerprint = mixed(fingerprint, *one.town->feature->id);
    if (one.label != nullptr) fingerprint = mixed(fingerprint, one.label->id);
    if (one.label != nullptr && !one.label->path.empty())
      fingerprint = mixed(fingerprint, one.label->path.front());
    const auto known = sent_.find(one.key);
    if (known != sent_.end() && known->second.fingerprint == fingerprint) {
      unchanged.push_back(&known->second);
    } else if (new_keys.insert(one.key).second) {
      Sent& sent = made.emplace_back(
          Sent{one.town != nullptr ? town_label(*one.town, one.placement, looks) : *one.label,
               fingerprint});
      std::tie(sent.town, sent.placement, sent.shift) =
          std::tuple(one.town != nullptr ? one.town->rank.hash : 0, one.placement, one.shift);
      sent.own_key = std::exchange(sent.label.key, one.key);
      sent.label.anchor.x += one.shift;
      sent.label.zooms = one.zooms;
    }
  }
  ViewReply reply;
  reply.is_partial = is_partial;
  ++replies_;
  for (Sent* sent : unchanged) sent->reply = replies_;
  for (Sent& sent : made) {
    // The solver may also have chosen a pinned label. The pinned copy comes first, and wins.
    if (const auto known = sent_.find(sent.label.key);
        known != sent_.end() && known->second.reply == replies_)
      continue;
    sent.reply = replies_;
    const std::uint64_t key = reply.changed.emplace_back(sent.label).key;
    sent_[key] = std::move(sent);
  }
  std::erase_if(sent_, [&](const auto& entry) {
    const bool goes = !is_partial && entry.second.reply != replies_;
    if (goes) reply.removed.push_back(entry.first);
    return goes;
  });
  for (; looks_sent_ < looks.all().size(); ++looks_sent_)
    reply.new_looks.push_back(looks.all()[looks_sent_].shared);
  return reply;
}

}  // namespace isoglyph::live
