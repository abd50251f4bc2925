#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "base/error.hpp"

namespace isoglyph {

inline std::atomic<std::uint64_t> handle_tables_made = 0;

/// Hands out slots, and handles that become invalid once their slot is freed. A handle has the slot
/// in its low 24 bits. Above them is a generation count, which goes up each time that the slot is
/// taken. Each table starts its count at a different value, so one table's handles are invalid in
/// another.
template <class Id>
class HandleTable {
 public:
  static constexpr std::uint32_t kNoSlot = 0xFFFFFFFF;

  /// The slot is one that was freed, or else the next after all the others.
  std::uint32_t take() {
    if (free_.empty()) {
      if (handles_.size() > kSlotMask)
        fail(ErrorCode::over_limit, "a batch holds up to {} labels or styles", kSlotMask + 1);
      free_.push_back(static_cast<std::uint32_t>(handles_.size()));
      handles_.push_back(first_count_ << kSlotBits);
      free_.reserve(handles_.capacity());
    }
    const std::uint32_t slot = free_.back();
    free_.pop_back();
    const std::uint64_t uses = ((handles_[slot] & ~kIsFree) >> kSlotBits) % kMostUses;
    handles_[slot] = ((uses + 1) << kSlotBits) | slot;
    return slot;
  }
  void release(std::uint32_t slot) {
    handles_[slot] |= kIsFree;
    free_.push_back(slot);
  }

  [[nodiscard]] Id handle_of(std::uint32_t slot) const { return static_cast<Id>(handles_[slot]); }
  [[nodiscard]] bool is_taken(std::uint32_t slot) const { return (handles_[slot] & kIsFree) == 0; }
  /// Returns `kNoSlot` for an invalid handle.
  [[nodiscard]] std::uint32_t slot_of(Id id) const {
    const auto slot = static_cast<std::uint32_t>(static_cast<std::uint64_t>(id) & kSlotMask);
    return slot < handles_.size() && handle_of(slot) == id && is_taken(slot) ? slot : kNoSlot;
  }

 private:
  static constexpr unsigned kSlotBits = 24;
  static constexpr std::uint64_t kSlotMask = (std::uint64_t{1} << kSlotBits) - 1;
  /// Handles stay under 2^53, so that scripting languages can keep them as numbers.
  static constexpr std::uint64_t kMostUses = (std::uint64_t{1} << (53 - kSlotBits)) - 1;
  static constexpr std::uint64_t kIsFree = std::uint64_t{1} << 63U;

  /// Steps of the golden ratio keep the tables' counts far apart.
  std::uint64_t first_count_ = handle_tables_made++ * 331'804'471 % kMostUses;
  std::vector<std::uint64_t> handles_;
  std::vector<std::uint32_t> free_;
};

}  // namespace isoglyph
