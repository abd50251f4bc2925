#pragma once

#include <cstddef>
#include <deque>
#include <unordered_map>
#include <utility>

namespace isoglyph {

/// A map of bounded size. Once it is full, each new key takes the place of the oldest key, so no
/// one call frees much memory.
template <class Key, class Value>
class RecentMap {
 public:
  explicit RecentMap(std::size_t capacity) : capacity_(capacity) {}
  RecentMap(const RecentMap&) = delete;
  RecentMap(RecentMap&&) noexcept = default;
  RecentMap& operator=(const RecentMap&) = delete;
  RecentMap& operator=(RecentMap&&) noexcept = default;
  ~RecentMap() = default;

  /// The key's value, and whether the key is new. The value is valid until the next call.
  std::pair<Value&, bool> find_or_add(const Key& key) {
    const auto [place, is_new] = values_.try_emplace(key);
    if (is_new) keys_.push_back(&place->first);
    if (keys_.size() > capacity_) {
      values_.erase(values_.find(*keys_.front()));
      keys_.pop_front();
    }
    return {place->second, is_new};
  }
  void clear() {
    values_.clear();
    keys_.clear();
  }

 private:
  std::size_t capacity_;
  std::unordered_map<Key, Value> values_;
  std::deque<const Key*> keys_;  ///< The oldest comes first.
};

}  // namespace isoglyph
