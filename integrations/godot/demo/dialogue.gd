extends PanelContainer
## A line of dialogue that follows the game's locale. The names of the languages are links that set it.

const KEY := "FERRYMAN"
const TYPING_SECONDS := 1.2
## By the locale: the language's name, and the line.
const LINES: Dictionary[String, Array] = {
	"en": ["English", "[who]Ferryman[/who]\nBring the [item]silver key[/item] 🗝️ to the [u]old gate[/u], and run [shake]now![/shake]"],
	"de": ["Deutsch", "[who]Fährmann[/who]\nBring den [item]Silberschlüssel[/item] 🗝️ zum [u]alten Stadttor[/u], und lauf dann [shake]sofort[/shake] los!"],
	"ar": ["العربية", "[who]صاحب القارب[/who]\nأحضر [item]المفتاح الفضي[/item] 🗝️ إلى [u]البوابة القديمة[/u]، واركض [shake]الآن![/shake]"],
	"hi": ["हिन्दी", "[who]मल्लाह[/who]\n[item]चाँदी की चाबी[/item] 🗝️ [u]पुराने फाटक[/u] तक लाओ, और [shake]अभी[/shake] भागो!"],
	"th": ["ไทย", "[who]คนแจวเรือ[/who]\nนำ[item]กุญแจเงิน[/item] 🗝️ ไปที่[u]ประตูเมืองเก่า[/u] แล้ววิ่ง[shake]เดี๋ยวนี้![/shake]"],
	"ja": ["日本語", "[who]渡し守[/who]\n[item][ruby=ぎん]銀[/ruby]の[ruby=かぎ]鍵[/ruby][/item]🗝️を[u]古い門[/u]へ持っていけ。[shake]今すぐ[/shake]走れ！"],
}

var _typing: Tween

@onready var _line: IsoglyphLabel = %Line
@onready var _languages: IsoglyphLabel = %Languages


func _ready() -> void:
	var links: PackedStringArray = []
	for locale: String in LINES:
		var translation := Translation.new()
		translation.locale = locale
		translation.add_message(KEY, LINES[locale][1])
		TranslationServer.add_translation(translation)
		links.append("[url=%s][lang=%s]%s[/lang][/url]" % [locale, locale, LINES[locale][0]])
	_languages.text = "    ".join(links)
	_languages.meta_clicked.connect(_speak)
	_line.tags = {"who": {"weight": "bold", "fill": Color("c8d0e0")},
		"item": {"weight": "bold", "fill": Color("fff3c8"), "glow": {"width": 0.45, "color": Color("ffd06050")}}}
	_line.text = KEY


func _speak(locale: String) -> void:
	TranslationServer.set_locale(locale)
	if _typing:
		_typing.kill()
	_typing = create_tween()
	_typing.tween_property(_line, "visible_ratio", 1.0, TYPING_SECONDS).from(0.0)
