extends Node
## Draws each job of the file that it is given to a file of RGBA bytes. With "facts", it also writes facts.json.

const Facts := preload("facts.gd")
const Pictures := preload("pictures.gd")


func _ready() -> void:
	Engine.time_scale = 0
	await get_tree().process_frame
	var arguments := OS.get_cmdline_user_args()
	var folder := arguments[0].get_base_dir()
	var jobs: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(arguments[0]))
	for job: String in jobs:
		FileAccess.open(folder.path_join(job + ".rgba"), FileAccess.WRITE).store_buffer(await Pictures.draw(get_tree(), jobs[job]))
	if "facts" in arguments:
		FileAccess.open(folder.path_join("facts.json"), FileAccess.WRITE).store_string(JSON.stringify(await Facts.new(get_tree(), folder).find()))
	print("Drawn by ", RenderingServer.get_current_rendering_method())
	get_tree().quit()
