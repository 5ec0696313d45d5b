# Written by `npm run generate` in Muster's repository. Do not edit.
class_name MusterPutRatingRequest
extends MusterRequest
## The API's [code]PutRatingRequest[/code].

var rating: float:
	get:
		return fields.get("rating", 0.0)
	set(value):
		fields["rating"] = value

## Left out, it stays as it was.
var deviation: float:
	get:
		return fields.get("deviation", 0.0)
	set(value):
		fields["deviation"] = value

## Left out, it stays as it was.
var matches: int:
	get:
		return fields.get("matches", 0)
	set(value):
		fields["matches"] = value


func _init(p_rating: float) -> void:
	rating = p_rating
