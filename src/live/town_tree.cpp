#include "live/town_tree.hpp"

namespace isoglyph::live {
namespace {

/// By the end of its level, a cell is 128 pixels a side and has room for about ten names.
constexpr std::size_t kTownsInCell = 24;

bool is_greater(const Town* a, const Town* b) { return a->rank > b->rank; }

/// The index of the child that holds `cell`, in a node at `level`. `cell` must be of a later level.
std::size_t child_towards(const GridCell& cell, int level) {
  const int shift = cell.level - level - 1;
  return static_cast<std::size_t>(((cell.x >> shift) & 1) + (2 * ((cell.y >> shift) & 1)));
}

GridCell last_cell_of(const Town& town) { return cell_at(town.at, kLastLevel, kTownCellPixels); }

GridCell ancestor_of(const GridCell& cell, int level) {
  return {level, cell.x >> (cell.level - level), cell.y >> (cell.level - level)};
}

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): as deep as there are levels.
void TownTree::split(Node& leaf, int level) {
  if (leaf.towns.size() <= kTownsInCell || level == kLastLevel) return;
  leaf.children = std::make_unique<std::array<Node, 4>>();
  for (const Town* town : leaf.towns)
    leaf.children->at(child_towards(last_cell_of(*town), level)).towns.push_back(town);
  leaf.towns.erase(leaf.towns.begin() + kTownsInCell, leaf.towns.end());
  for (Node& child : *leaf.children) split(child, level + 1);
}

void TownTree::add(const Town& town) {
  const GridCell cell = last_cell_of(town);
  Node* node = &roots_[ancestor_of(cell, first_level_)];
  for (int level = first_level_;; ++level) {
    std::vector<const Town*>& towns = node->towns;
    if (!node->children || is_greater(&town, towns.back())) {
      if (node->children) towns.pop_back();
      towns.insert(std::ranges::upper_bound(towns, &town, is_greater), &town);
    }
    if (!node->children) {
      split(*node, level);
      return;
    }
    node = &node->children->at(child_towards(cell, level));
  }
}

void TownTree::remove(const Town& town) {
  const GridCell cell = last_cell_of(town);
  const auto root = roots_.find(ancestor_of(cell, first_level_));
  std::vector<Node*> path{&root->second};
  for (int level = first_level_; path.back()->children; ++level)
    path.push_back(&path.back()->children->at(child_towards(cell, level)));
  std::erase(path.back()->towns, &town);
  for (path.pop_back(); !path.empty(); path.pop_back()) {
    Node& node = *path.back();
    const bool has_only_leaves = std::ranges::none_of(
        *node.children, [](const Node& child) { return child.children != nullptr; });
    if (!has_only_leaves && is_greater(node.towns.back(), &town)) return;
    node.towns.clear();
    for (const Node& child : *node.children) {
      std::copy_n(child.towns.begin(), std::min(child.towns.size(), kTownsInCell + 1),
                  std::back_inserter(node.towns));
    }
    std::ranges::sort(node.towns, is_greater);
    if (has_only_leaves && node.towns.size() <= kTownsInCell) node.children.reset();
    while (node.towns.size() > kTownsInCell) node.towns.pop_back();
  }
  if (root->second.towns.empty()) roots_.erase(root);
}

void TownTree::find(const GridCell& cell, std::vector<const Town*>& towns) const {
  const auto root = roots_.find(ancestor_of(cell, first_level_));
  if (root == roots_.end()) return;
  const Node* node = &root->second;
  int level = first_level_;
  for (; level < cell.level && node->children; ++level)
    node = &node->children->at(child_towards(cell, level));
  for (const Town* town :
       std::span(node->towns).first(std::min(node->towns.size(), kTownsInCell))) {
    if (level == cell.level || cell_at(town->at, cell.level, kTownCellPixels) == cell)
      towns.push_back(town);
  }
}

int TownTree::first_level_of(const Town& town) const {
  const GridCell cell = last_cell_of(town);
  const Node* node = &roots_.at(ancestor_of(cell, first_level_));
  int level = first_level_;
  for (; node->towns.size() >= kTownsInCell && is_greater(node->towns[kTownsInCell - 1], &town);
       ++level) {
    if (!node->children) return kLastLevel + 1;
    node = &node->children->at(child_towards(cell, level));
  }
  return level;
}

}  // namespace isoglyph::live
