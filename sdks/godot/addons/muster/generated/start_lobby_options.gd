# Written by `npm run generate` in Muster's repository. Do not edit.
class_name MusterStartLobbyOptions
extends MusterOptions
## The options of [method MusterApi.start_lobby].

var idempotency_key: String:
	get:
		return fields.get("Idempotency-Key", "")
	set(value):
		fields["Idempotency-Key"] = value
