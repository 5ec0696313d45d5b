import { h } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import uPlot from "uplot";
import { clockTime } from "../ui/format.ts";
import { useNearScreen } from "../ui/use-near-screen.ts";
import type { Reading } from "./history.ts";
import { type Line, plotOptions } from "./plot-options.ts";

/** A live chart, under a caption that gives its latest values, or those under the pointer. */
export function Chart({ title, lines, readings }: { title: string; lines: Line[]; readings: Reading[] }) {
  const frame = useRef<HTMLDivElement>(null);
  const [plot, setPlot] = useState<uPlot>();
  const [pointedIndex, setPointedIndex] = useState(-1);
  // Only charts near the screen hold a canvas, as there may be hundreds of queues.
  const near = useNearScreen(frame);

  useLayoutEffect(() => {
    const element = frame.current;
    if (!near || !element) return;
    const size = () => ({ width: element.clientWidth, height: element.clientHeight });
    const hooks = { setCursor: [({ cursor }: uPlot) => setPointedIndex(cursor.idx ?? -1)] };
    const made = new uPlot({ ...plotOptions(lines), ...size(), hooks }, [[], ...lines.map(() => [])], element);
    const resizes = new ResizeObserver(() => made.setSize(size()));
    resizes.observe(element);
    setPlot(made);
    return () => {
      resizes.disconnect();
      made.destroy();
      setPlot(undefined);
    };
  }, [near, lines]);

  useLayoutEffect(() => {
    const now = readings.at(-1)?.at ?? 0;
    const columns = lines.map(({ measure }) => readings.map((reading) => reading[measure] ?? null));
    plot?.setData([readings.map(({ at }) => at - now), ...columns]);
  }, [plot, lines, readings]);

  const pointed = readings[pointedIndex];
  const shown = pointed ?? readings.at(-1);
  const values = lines.map(({ measure, label, format }) =>
    h("span", { class: `value ${measure}` }, h("b", null, format(shown?.[measure] ?? null)), label && ` ${label}`),
  );
  const heading = h("span", { class: "title" }, title, pointed && ` at ${clockTime(pointed.at * 1000)}`);
  return h(
    "figure",
    null,
    h("figcaption", null, heading, values),
    h("div", { ref: frame, class: "plot", "aria-hidden": true }),
  );
}
