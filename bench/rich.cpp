// Times the layout of rich paragraphs beside HarfBuzz's shaping of the same runs, and shows how
// the time grows with the text.
//   bench_rich

#include <array>
#include <string>

#include <fmt/format.h>
#include <utf8.h>

#include "isoglyph/isoglyph.hpp"
#include "label/markup.hpp"
#include "text/layout.hpp"
#include "timing.hpp"

namespace {

using namespace isoglyph;
using bench::median;
using bench::milliseconds;

struct Sample {
  const char* name;
  const char* font;
  const char* language;
  std::vector<std::string> words;
};

std::vector<std::string> words_of(std::string_view text, char separator, std::string_view after) {
  std::vector<std::string> words;
  for (std::size_t end = 0; !text.empty(); text.remove_prefix(std::min(end + 1, text.size()))) {
    end = std::min(text.find(separator), text.size());
    words.emplace_back(text.substr(0, end)) += after;
  }
  return words;
}

std::vector<Sample> samples() {
  constexpr std::string_view kEnglish =
      "The ferryman will not wait after dusk, so find the silver key, pay the toll at the old gate "
      "and follow the river until you see five towers. Travellers say that the road is safe, but "
      "nobody who left it has ever come back to tell us why.";
  return {
      {"English, Noto Sans", "Noto Sans", "en", words_of(kEnglish, ' ', " ")},
      {"English, Roboto", "Roboto", "en", words_of(kEnglish, ' ', " ")},
      {"Arabic", "Noto Naskh Arabic", "ar",
       words_of("لن ينتظر صاحب القارب بعد الغروب فابحث عن المفتاح الفضي وادفع الرسوم عند البوابة "
                "القديمة ثم اتبع النهر حتى ترى خمسة أبراج يقول المسافرون إن الطريق آمن",
                ' ', " ")},
      {"Hindi", "Noto Sans Devanagari", "hi",
       words_of("नाविक शाम के बाद प्रतीक्षा नहीं करेगा इसलिए चाँदी की चाबी ढूँढो पुराने द्वार पर शुल्क दो और "
                "नदी के साथ चलो जब तक पाँच मीनारें न दिखें",
                ' ', " ")},
      {"Japanese", "Noto Sans CJK JP", "ja",
       words_of("渡し守は|日暮れの|後は|待たない。|銀の鍵を|見つけ、|古い門で|通行料を|払い、|"
                "五つの塔が|見えるまで|川沿いに|進め。|旅人は|その道は|安全だと言う。",
                '|', "")}};
}

/// Markup of at least that many characters, in which one word of each `words_per_span` has a tag.
/// The words come in another order for each seed.
Label label_of(const Sample& sample, std::size_t characters, std::size_t words_per_span,
               std::uint32_t seed) {
  constexpr std::array<std::array<const char*, 2>, 6> kTags{{{"[b]", "[/b]"},
                                                             {"[color=#f80]", "[/color]"},
                                                             {"[font_size=30]", "[/font_size]"},
                                                             {"[u]", "[/u]"},
                                                             {"[url=gate]", "[/url]"},
                                                             {"[bgcolor=#036]", "[/bgcolor]"}}};
  Label label{.style = {.font = {sample.font}, .size = 20, .language = sample.language},
              .markup = true};
  label.box = TextBox{.width = 600};
  for (std::size_t i = 0, count = 0; count < characters; ++i) {
    seed = (seed * 1664525) + 1013904223;
    const std::string& word = sample.words[(seed >> 8U) % sample.words.size()];
    const auto& [open, close] = kTags.at((i / words_per_span) % kTags.size());
    label.text += i % words_per_span == 0 ? open + word + close : word;
    count += static_cast<std::size_t>(utf8::distance(word.begin(), word.end()));
  }
  return label;
}

/// The least that HarfBuzz must be asked: one call for each stretch in one font and size.
class Runs {
 public:
  Runs(const Label& label, LayoutEngine& engine) : text_(label.text) {
    Label one_line = label;
    one_line.box.reset();
    const ShapedText set = engine.lay_out(one_line);
    std::map<std::uint32_t, std::pair<hb_font_t*, double>> by_byte;
    for (std::size_t i = 0; i < set.sources.size(); ++i)
      by_byte[set.layout.glyphs[i].cluster] = {set.sources[i].typeface->font->harfbuzz(),
                                               set.layout.glyphs[i].size};
    std::pair<hb_font_t*, double> last;
    for (const auto& [byte, face] : by_byte) {
      if (std::exchange(last, face) != face) starts_.emplace_back(byte, face.first);
    }
    starts_.emplace_back(text_.size(), nullptr);
  }

  void shape(hb_buffer_t* buffer, hb_language_t language) const {
    for (std::size_t i = 0; i + 1 < starts_.size(); ++i) {
      hb_buffer_clear_contents(buffer);
      hb_buffer_add_utf8(buffer, text_.data(), static_cast<int>(text_.size()), starts_[i].first,
                         static_cast<int>(starts_[i + 1].first - starts_[i].first));
      hb_buffer_set_language(buffer, language);
      hb_buffer_guess_segment_properties(buffer);
      hb_shape(starts_[i].second, buffer, nullptr, 0);
    }
  }

 private:
  std::string text_;
  std::vector<std::pair<std::uint32_t, hb_font_t*>> starts_;
};

void time_paragraphs(const Sample& sample) {
  constexpr std::uint32_t kParagraphs = 600;
  constexpr int kWidths = 8;
  Typesetter typesetter;
  LayoutEngine engine({}, Host());
  const hb::unique_ptr buffer(hb_buffer_create());
  hb_language_t language = hb_language_from_string(sample.language, -1);
  std::vector<double> harfbuzz;
  std::vector<double> with_spans;
  std::vector<double> with_markup;
  std::vector<double> rewrap;
  for (std::uint32_t seed = 0; seed < kParagraphs; ++seed) {
    // No text comes twice, so that nothing is found in a cache.
    const Label markup = label_of(sample, 500, 5, seed + kParagraphs);
    Label label = without_markup(label_of(sample, 500, 5, seed));
    const Runs runs(label, engine);
    harfbuzz.push_back(milliseconds([&] { runs.shape(buffer.get(), language); }));
    with_markup.push_back(milliseconds([&] { typesetter.lay_out(markup); }));
    with_spans.push_back(milliseconds([&] { typesetter.lay_out(label); }));
    for (int i = 1; i <= kWidths; ++i) {
      label.box = TextBox{.width = 600 - (37.0 * i)};
      rewrap.push_back(milliseconds([&] { typesetter.lay_out(label); }));
    }
  }
  const double base = median(harfbuzz);
  fmt::print("| {} | {:.0f} µs | {:.2f}x | {:.2f}x | {:.2f}x | {:.2f} |\n", sample.name,
             1000 * base, median(with_spans) / base, median(with_markup) / base,
             median(rewrap) / base, median(rewrap) / median(with_spans));
}

void time_growth(const Sample& sample) {
  for (const std::size_t characters : {1'000U, 10'000U, 100'000U}) {
    std::vector<double> layout;
    std::vector<double> list;
    std::vector<double> carets;
    std::size_t spans = 0;
    Typesetter typesetter;
    for (std::uint32_t seed = 0; seed < 7; ++seed) {
      Label label = label_of(sample, characters * 11 / 10, 2, seed);
      label.style.outlines = {{}};
      spans = without_markup(label).spans.size();
      layout.push_back(milliseconds([&] { typesetter.lay_out(label); }));
      list.push_back(milliseconds([&] { typesetter.prepare({&label, 1}); }));
      carets.push_back(milliseconds([&] { typesetter.text_geometry(label); }));
    }
    const double to_nanoseconds = 1e6 / (1.1 * static_cast<double>(characters));
    fmt::print("| {} | {} | {:.0f} ns | {:.0f} ns | {:.0f} ns |\n", characters * 11 / 10, spans,
               median(layout) * to_nanoseconds, median(list) * to_nanoseconds,
               median(carets) * to_nanoseconds);
  }
}

}  // namespace

int main() try {
  fmt::print(
      "| 500 characters | HarfBuzz | Layout, from spans | From markup | A new width | As a share "
      "of the layout |\n"
      "|---|---|---|---|---|---|\n");
  for (const Sample& sample : samples()) time_paragraphs(sample);
  fmt::print(
      "\n| Characters | Spans | Layout, for each character | The draw list | A TextGeometry "
      "|\n|---|---|---|---|---|\n");
  time_growth(samples().front());
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
