#include "font/ligatures.hpp"

#include <algorithm>
#include <array>
#include <hb-cplusplus.hh>
#include <map>
#include <optional>
#include <set>

#include "font/substitutions.hpp"

namespace isoglyph {
namespace {

constexpr int kUnspellable = 1'000'000;
constexpr std::size_t kLongestText = 128;
// Rules are tried with this many of the contexts that call their lookup.
constexpr std::size_t kContextsTried = 32;
constexpr std::u32string_view kJoiner = U"\u200D";

/// The shaper applies these by itself where they belong, and forcing them elsewhere proves nothing.
constexpr std::string_view kAutomaticFeatures =
    "aalt abvf abvs akhn blwf blws calt ccmp cfar cjct clig fin2 fin3 fina half haln init isol "
    "liga "
    "ljmo locl med2 medi nukt pref pres pstf psts rclt rkrf rlig rphf tjmo vatu vjmo";

struct Spelling {
  std::u32string text;
  int cost = kUnspellable;
};

/// Lower case is preferred, and characters that people do not type come last.
int cost_of_typing(char32_t c) {
  const bool unusual = c < ' ' || (c >= 0xE000 && c <= 0xF8FF) || (c >= 0xFB00 && c <= 0xFDFF) ||
                       (c >= 0xFE70 && c <= 0xFEFF) || c >= 0xF0000;
  if (unusual) return 1000;
  return 10 + (c >= 'A' && c <= 'Z' ? 1 : 0) + (c > 0x7F ? 2 : 0);
}

/// For each glyph, the plainest text that could lead to it.
class Speller {
 public:
  Speller(const Font& font, std::span<const Substitution> rules) : of_glyph_(font.glyph_count()) {
    for (const auto [code_point, glyph] : font.characters()) {
      if (code_point < 0xD800 || code_point > 0xDFFF) {
        offer(glyph, {{code_point}, cost_of_typing(code_point)});
      }
    }
    constexpr int kLongestChain = 8;
    bool changed = true;
    for (int round = 0; changed && round < kLongestChain; ++round) {
      changed = false;
      for (const Substitution& rule : rules) {
        Spelling spelling = spell(rule.from);
        spelling.cost += 3;
        changed = offer(rule.to, std::move(spelling)) || changed;
      }
    }
  }

  [[nodiscard]] int cost(GlyphIndex glyph) const {
    return glyph < of_glyph_.size() ? of_glyph_[glyph].cost : kUnspellable;
  }

  [[nodiscard]] Spelling spell(std::span<const GlyphIndex> glyphs) const {
    Spelling all{{}, 0};
    for (const GlyphIndex glyph : glyphs) {
      if (cost(glyph) == kUnspellable || all.text.size() > kLongestText) return {};
      all.text += of_glyph_[glyph].text;
      all.cost += cost(glyph);
    }
    return all;
  }

 private:
  bool offer(GlyphIndex glyph, Spelling spelling) {
    if (glyph >= of_glyph_.size() || spelling.cost >= cost(glyph)) return false;
    of_glyph_[glyph] = std::move(spelling);
    return true;
  }

  std::vector<Spelling> of_glyph_;
};

std::u32string without_spaces_round(std::u32string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return std::u32string(text.substr(0, text.find_last_not_of(' ') + 1));
}

class Verifier {
 public:
  explicit Verifier(const Font& font) : font_(&font) {}

  /// The one glyph that the trial's text becomes, if it does.
  std::optional<GlyphIndex> shape(const Ligature& trial) {
    const std::u32string all = trial.before + trial.text + trial.after;
    const std::size_t end = all.size() - trial.after.size();
    hb_buffer_t* buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_cluster_level(buffer, HB_BUFFER_CLUSTER_LEVEL_MONOTONE_CHARACTERS);
    for (unsigned i = 0; i < all.size(); ++i) hb_buffer_add(buffer, all[i], i);
    hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
    hb_buffer_guess_segment_properties(buffer);
    hb_buffer_set_language(buffer, HB_LANGUAGE_INVALID);
    const hb_feature_t feature{tag_of(trial.feature), 1, 0, ~0U};
    hb_shape(font_->harfbuzz(), buffer, &feature, trial.feature.empty() ? 0 : 1);

    unsigned count = 0;
    const hb_glyph_info_t* shaped = hb_buffer_get_glyph_infos(buffer, &count);
    std::vector<GlyphIndex> glyphs;
    bool ends_there = trial.after.empty() || trial.after == kJoiner;
    for (const hb_glyph_info_t& info : std::span(shaped, count)) {
      if (info.cluster >= trial.before.size() && info.cluster < end)
        glyphs.push_back(info.codepoint);
      ends_there = ends_there || info.cluster == end;
    }
    if (glyphs.size() > 1) std::erase_if(glyphs, [&](GlyphIndex glyph) { return is_blank(glyph); });
    if (glyphs.size() != 1 || glyphs.front() == 0 || !ends_there) return std::nullopt;
    const auto stays_itself = [&](char32_t c) { return font_->glyph_for(c) == glyphs.front(); };
    if (std::ranges::any_of(trial.text, stays_itself)) return std::nullopt;
    return glyphs.front();
  }

 private:
  [[nodiscard]] bool is_blank(GlyphIndex glyph) const {
    hb_glyph_extents_t extents{};
    hb_font_get_glyph_extents(font_->harfbuzz(), glyph, &extents);
    return extents.width == 0 || extents.height == 0;
  }

  const Font* font_;
  hb::unique_ptr<hb_buffer_t> buffer_{hb_buffer_create()};
};

/// For each lookup, the optional features that use it, directly or through contextual rules.
std::map<std::uint32_t, std::vector<std::string>> features_by_lookup(
    const Font& font, std::span<const ContextExample> contexts) {
  std::map<std::uint32_t, std::set<std::uint32_t>> callees;
  for (const ContextExample& context : contexts) {
    for (const auto& call : context.calls) callees[context.lookup].insert(call.lookup);
  }
  std::map<std::uint32_t, std::vector<std::string>> tags;
  for (Feature& feature : read_features(font, tag_of("GSUB"))) {
    if (kAutomaticFeatures.find(feature.tag) != std::string_view::npos) continue;
    std::vector<std::uint32_t> open(feature.lookups.begin(), feature.lookups.end());
    while (!open.empty()) {
      const std::uint32_t lookup = open.back();
      open.pop_back();
      tags[lookup].push_back(feature.tag);
      for (const std::uint32_t callee : callees[lookup]) {
        if (feature.lookups.insert(callee).second) open.push_back(callee);
      }
    }
  }
  return tags;
}

class Search {
 public:
  explicit Search(const Font& font)
      : rules_(read_substitutions(font)),
        speller_(font, rules_),
        contexts_(read_context_examples(font, [&](GlyphIndex g) { return speller_.cost(g); })),
        features_(features_by_lookup(font, contexts_)),
        verifier_(font) {
    for (const ContextExample& context : contexts_) {
      for (const auto [place, lookup] : context.calls) {
        auto& callers = callers_[lookup];
        if (place < context.glyphs.size() && callers.size() < kContextsTried) {
          callers.emplace_back(context.glyphs, place);
        }
      }
    }
  }

  std::vector<Ligature> run() && {
    for (const Substitution& rule : rules_) {
      if (rule.is_ligature) try_rule(rule);
    }
    // Fonts for programmers swap all but one letter for blanks, so that columns stay in line.
    for (const ContextExample& context : contexts_) {
      const std::u32string text = speller_.spell(context.glyphs).text;
      if (without_spaces_round(text).size() > 1) try_text(text, context.lookup, {{}});
    }
    return {found_.begin(), found_.end()};
  }

 private:
  using Neighbours = std::pair<std::u32string, std::u32string>;

  void try_rule(const Substitution& rule) {
    const std::u32string joiner(kJoiner);
    std::vector<Neighbours> neighbours{{}};
    for (const auto& [glyphs, place] : callers_[rule.lookup]) {
      neighbours.emplace_back(
          speller_.spell(glyphs.first(place)).text,
          speller_.spell(glyphs.subspan(std::min(place + rule.from.size(), glyphs.size()))).text);
    }
    neighbours.insert(neighbours.end(), {{joiner, {}}, {{}, joiner}, {joiner, joiner}});
    const std::u32string text = speller_.spell(rule.from).text;
    if (!text.empty()) try_text(text, rule.lookup, neighbours, rule.to);
  }

  /// A text may have a ligature in each of several features and positions. The rule's own glyph is
  /// sought first; failing that, later rules have changed it, and the plainest result stands.
  void try_text(const std::u32string& text, std::uint32_t lookup,
                const std::vector<Neighbours>& neighbours, GlyphIndex expected = 0) {
    std::vector<std::string> features = features_[lookup];
    features.insert(features.begin(), "");
    std::optional<Ligature> best;
    for (const std::string& feature : features) {
      for (const auto& [before, after] : neighbours) {
        Ligature trial{text, 0, feature, before, after};
        trial.glyph = verifier_.shape(trial).value_or(0);
        if (trial.glyph != 0 && (!best || trial.glyph == expected)) best = trial;
        if (best && best->glyph == expected) break;
      }
      if (best && best->glyph == expected) break;
    }
    if (!best) return;
    Ligature shorter = *best;
    shorter.text = without_spaces_round(text);
    const bool same = !shorter.text.empty() && verifier_.shape(shorter) == best->glyph;
    found_.insert(same ? shorter : *best);
  }

  std::vector<Substitution> rules_;
  Speller speller_;
  std::vector<ContextExample> contexts_;
  std::map<std::uint32_t, std::vector<std::string>> features_;
  std::map<std::uint32_t, std::vector<std::pair<std::span<const GlyphIndex>, std::size_t>>>
      callers_;
  Verifier verifier_;
  std::set<Ligature> found_;
};

}  // namespace

std::vector<Ligature> find_ligatures(const Font& font) { return Search(font).run(); }

std::vector<Ligature> distinct_words(std::vector<Ligature> ligatures) {
  for (Ligature& ligature : ligatures) {
    const std::u32string word = without_spaces_round(ligature.text);
    if (!word.empty()) ligature.text = word;
  }
  // Of those with one word, the one that needs least comes first.
  std::ranges::stable_sort(ligatures, {}, [](const Ligature& one) {
    return std::array{one.text.size(), one.feature.size(), one.before.size() + one.after.size()};
  });
  std::map<GlyphIndex, std::vector<std::u32string>> words_of_glyph;
  std::erase_if(ligatures, [&](const Ligature& one) {
    std::vector<std::u32string>& words = words_of_glyph[one.glyph];
    const auto is_part = [&](const auto& word) { return one.text.find(word) != std::string::npos; };
    if (std::ranges::any_of(words, is_part)) return true;
    words.push_back(one.text);
    return false;
  });
  return ligatures;
}

}  // namespace isoglyph
