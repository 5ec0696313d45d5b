/** Reads the plain queries that tests write: terms such as `+key:a`, `-key:(a|b)` and `key:>=5`. */
export const termsIn = (query = "") =>
  [...query.matchAll(/([+-]?)(\w+):(>=|<=|>|<|)\(?([^\s)]+)/g)].map(([, sign, key, op, text]) => ({
    sign,
    key,
    op: op || "=",
    values: op ? [Number(text)] : text.split("|"),
  }));

/** Whether a term lets `other` through, once its owner has waited `age` seconds, at a tick a second. */
export function holds({ sign, key, op, values }, other, age = 0, expansion = {}) {
  const value = key === "player_id" ? other.players : other.properties[key];
  const [bound] = values;
  const { step, max = Infinity, dropAfterSeconds = Infinity } = expansion[key] ?? {};
  if (op === "=") {
    if (sign === "" && age >= dropAfterSeconds) return true;
    const equals = (own) => own !== undefined && values.some((each) => String(each) === String(own));
    return (Array.isArray(value) ? value.some(equals) : equals(value)) !== (sign === "-");
  }
  const slack = sign === "" ? Math.min((step ?? Math.abs(bound) * 0.005) * Math.floor(age), max) : 0;
  const met = {
    ">=": value >= bound - slack,
    ">": value > bound - slack,
    "<=": value <= bound + slack,
    "<": value < bound + slack,
  };
  return met[op] !== (sign === "-");
}

const known = new Map();

/** Whether one player satisfies a query of the queue's own, which waiting does not relax. */
export function satisfies({ id, properties }, query) {
  if (!known.has(query)) known.set(query, termsIn(query));
  return known.get(query).every((term) => holds(term, { players: [id], properties }));
}
