// Dialogs live here and not in whatever opened them, so that a refresh behind one cannot close it.
import { type ComponentChildren, createContext, h } from "preact";
import { useCallback, useContext, useRef, useState } from "preact/hooks";

/** Opens a component that draws a `Dialog`. Resolves once it has closed, with whether an action was carried out. */
type Ask = (dialog: ComponentChildren) => Promise<boolean>;

const AskContext = createContext<Ask>(() => Promise.reject(new Error("useAsk needs a DialogHost above it.")));
export const useAsk = (): Ask => useContext(AskContext);

/** How a `Dialog` says that it has closed. */
export const ClosedContext = createContext((_done: boolean) => {});

export function DialogHost({ children }: { children?: ComponentChildren }) {
  const [open, setOpen] = useState<ComponentChildren[]>([]);
  const opened = useRef(0);
  const ask = useCallback<Ask>(
    (dialog) =>
      new Promise((resolve) => {
        const entry = h(ClosedContext.Provider, { key: ++opened.current, value: onClosed }, dialog);
        function onClosed(done: boolean) {
          setOpen((entries) => entries.filter((each) => each !== entry));
          resolve(done);
        }
        setOpen((entries) => [...entries, entry]);
      }),
    [],
  );
  return h(AskContext.Provider, { value: ask }, children, open);
}
