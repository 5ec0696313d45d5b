# Written by `npm run generate` in Muster's repository. Do not edit.
class_name MusterPlayerRequest
extends MusterRequest
## The API's [code]PlayerRequest[/code].

## The player for whom a server acts.
var player_id: String:
	get:
		return fields.get("player_id", "")
	set(value):
		fields["player_id"] = value
