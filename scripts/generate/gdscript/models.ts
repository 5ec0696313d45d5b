// Each function gives what follows a class's `class_name` line.
import type { Enum, Field, Model } from "../api.ts";
import { Names, RESERVED, snakeCase } from "./names.ts";
import { bbcode, bracketed, type Classes, docComment, emptyOf, isCollection, reading, typeOf } from "./source.ts";

const MODEL_MEMBERS = ["fields", "from_json", "json", "model", "value"];
const OPTIONS_MEMBERS = ["cancellation", "retry_seconds", "player_id"];

function membersOf(fields: Field[], taken: string[] = []): (Field & { member: string; key: string })[] {
  const names = new Names([...RESERVED, ...MODEL_MEMBERS, ...taken]);
  return fields.map((field) => ({
    ...field,
    member: names.take(snakeCase(field.name)),
    key: JSON.stringify(field.name),
  }));
}

function describe({ type, description }: Field, classes: Classes): string {
  const kind =
    type.kind === "enum" ? `One of [${classes(type.name)}].` : type.kind === "time" ? "ISO 8601, in UTC." : "";
  return `${bbcode(description)} ${kind}`;
}

function absenceOf({ type: { kind }, isOptional }: Field): string {
  if (!isOptional || kind === "boolean") return "";
  if (kind === "model" || kind === "json") return "It may be [code]null[/code].";
  return kind === "integer" || kind === "number" ? "It is -1 if there is none." : "It may be empty.";
}

/** Constants of text, and not an `enum`, so that a value from a later Muster is kept. */
export function enumSource({ name, values }: Enum): string {
  const names = new Names(RESERVED);
  const constants = values.map(
    (value) => `const ${names.take(snakeCase(value).toUpperCase())} := ${JSON.stringify(value)}`,
  );
  const about = docComment(`The values of the API's [code]${name}[/code]. A later Muster may send others.`);
  return `extends RefCounted\n${about}\n${constants.join("\n")}`;
}

export function receivedSource({ name, fields }: Model, classes: Classes): string {
  const own = classes(name);
  const members = membersOf(fields);
  const declarations = members.map(
    (field) =>
      `${docComment(describe(field, classes), absenceOf(field))}var ${field.member}: ${typeOf(field.type, classes)}\n`,
  );
  const readings = members.map(({ member, type, key }) => {
    const value = reading(type, `model.fields.get(${key})`, classes);
    const line = `\tmodel.${member} = ${value}`;
    if (isCollection(type)) return bracketed(`\tmodel.${member}.assign(`, [value], ")");
    return line.length < 98 ? line : bracketed(`\tmodel.${member} = (`, [value], ")");
  });
  return `extends MusterModel
${docComment(`The API's [code]${name}[/code].`)}
${declarations.join("")}

## Reads one from parsed JSON. Anything but a [Dictionary] gives [code]null[/code].
static func from_json(json: Variant) -> ${own}:
\tif json is not Dictionary:
\t\treturn null
\tvar model := ${own}.new()
\tmodel.fields = json
${[...readings, "\treturn model"].join("\n")}`;
}

/** Each property is a view of `fields`, so that only those that were set are sent. */
export function sentSource({ name, fields }: Model, classes: Classes, route?: string): string {
  const members = membersOf(fields, route ? OPTIONS_MEMBERS : []);
  const typeOfField = ({ type }: Field): string => typeOf(type, classes, type.kind === "map");
  const properties = members.map((field) => {
    const { member, key, type } = field;
    // A collection is kept once it has been read, so that it can be changed in place.
    const getter = "of" in type || type.kind === "object" ? "get_or_add" : "get";
    const empty = type.kind === "list" && isCollection(type) ? `[] as ${typeOfField(field)}` : emptyOf(type);
    return `${docComment(describe(field, classes))}var ${member}: ${typeOfField(field)}:
\tget:
${bracketed(`\t\treturn fields.${getter}(`, [key, empty], ")")}
\tset(value):
\t\tfields[${key}] = value`;
  });
  const required = members.filter(({ isOptional }) => !isOptional);
  const parameters = required.map((field) => `p_${field.member}: ${typeOfField(field)}`);
  const assignments = required.map(({ member }) => `\tself.${member} = p_${member}`.replace(/self\.(?!match )/, ""));
  const init = [`\n${bracketed("func _init(", parameters, ") -> void:")}`, ...assignments].join("\n");
  const about = route ? `The options of [method MusterApi.${route}].` : `The API's [code]${name}[/code].`;
  const head = `extends ${route ? "MusterOptions" : "MusterRequest"}\n${docComment(about).trimEnd()}`;
  return [head, ...properties, ...(required.length > 0 ? [init] : [])].join("\n\n");
}
