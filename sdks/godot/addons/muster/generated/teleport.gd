# Written by `npm run generate` in Muster's repository. Do not edit.
class_name MusterTeleport
extends MusterModel
## The API's [code]Teleport[/code].

var request_id: String
var match_id: String
var players: PackedStringArray
## One of [MusterTeleportStatus].
var status: String
var retry_count: int
## Why it failed. A player is told only that it did. It may be empty.
var error: String


## Reads one from parsed JSON. Anything but a [Dictionary] gives [code]null[/code].
static func from_json(json: Variant) -> MusterTeleport:
	if json is not Dictionary:
		return null
	var model := MusterTeleport.new()
	model.fields = json
	model.request_id = MusterRead.text(model.fields.get("request_id"))
	model.match_id = MusterRead.text(model.fields.get("match_id"))
	model.players = MusterRead.texts(model.fields.get("players"))
	model.status = MusterRead.text(model.fields.get("status"))
	model.retry_count = MusterRead.integer(model.fields.get("retry_count"))
	model.error = MusterRead.text(model.fields.get("error"))
	return model
