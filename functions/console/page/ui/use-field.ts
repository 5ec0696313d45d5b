import { useState } from "preact/hooks";

/** The value of an input, select or textarea. Spread `props` into the element. */
export function useField(initial = "") {
  const [value, set] = useState(initial);
  const onInput = ({ currentTarget }: Event) => set((currentTarget as HTMLInputElement).value);
  // Without `defaultValue` the caret starts at the end, and a long text opens scrolled down.
  return { value, set, props: { defaultValue: initial, value, onInput } };
}
