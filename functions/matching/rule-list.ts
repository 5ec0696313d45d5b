// The files of rules/, sorted into those with settings of their own and the types that a queue's `rules` may list.
import * as list from "./rules/index.ts";

type Listed = (typeof list)[keyof typeof list];
type SettingRule = Extract<Listed, { settings: object }>;
type RuleType = Extract<Listed, { type: string }>;
type Intersection<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

const ALL: Listed[] = Object.values(list);

export const SETTING_RULES = ALL.filter((each): each is SettingRule => "settings" in each);
export const RULE_TYPES = ALL.filter((each): each is RuleType => "type" in each);

export const RULE_SETTINGS: Intersection<SettingRule["settings"]> = Object.assign(
  {},
  ...SETTING_RULES.map(({ settings }) => settings),
);
