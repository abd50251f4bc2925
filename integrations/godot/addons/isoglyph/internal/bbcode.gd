@tool
extends RefCounted
## What the labels do to BBCode before the engine reads it.

## A tag, or an image with its name.
static var _tags := RegEx.create_from_string(r"\[img[^\]]*\].*?\[/img\]|\[[^\[\]]*\]")
static var _bare_links := RegEx.create_from_string(r"\[url\]([^\[\]]+)\[/url\]")


## Leaves the tags as they are, and the targets of links.
static func to_upper(source: String) -> String:
	var text := _bare_links.sub(source, "[url=$1]$1[/url]", true)
	var upper := ""
	var done := 0
	for tag: RegExMatch in _tags.search_all(text):
		upper += text.substr(done, tag.get_start() - done).to_upper() + tag.get_string()
		done = tag.get_end()
	return upper + text.substr(done).to_upper()
