// The URL's fragment names what the inspector shows, such as #player=ada, so that links and Back work.
import { useLayoutEffect, useState } from "preact/hooks";

export interface Address {
  kind: string;
  id: string;
  /** Counts the admin's moves. It is 0 for the address with which the page was loaded. */
  visit: number;
}

function addressAt(visit: number): Address {
  const [kind = "", id = ""] = [...new URLSearchParams(location.hash.slice(1))][0] ?? [];
  return { kind, id, visit };
}

/** Opens a fragment. Opening the one that is already open counts as a move too. */
export function goTo(hash: string): void {
  const before = location.hash;
  location.hash = hash;
  if (location.hash === before) dispatchEvent(new Event("hashchange"));
}

export function useAddress(): Address {
  const [address, setAddress] = useState(() => addressAt(0));
  useLayoutEffect(() => {
    const onMove = () => setAddress(({ visit }) => addressAt(visit + 1));
    // A link to what is already open changes no fragment, but on a phone it is still a long way from the panel.
    const onClick = ({ target }: Event) => (target as Element).closest("a")?.href === location.href && onMove();
    addEventListener("hashchange", onMove);
    addEventListener("click", onClick);
    return () => {
      removeEventListener("hashchange", onMove);
      removeEventListener("click", onClick);
    };
  }, []);
  return address;
}
