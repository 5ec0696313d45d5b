import { el, render } from "./dom.js";
import { clockTime } from "./parts.js";

const HEIGHT = 108;
const LEAST_SECONDS = 60;
const WHOLE_STEPS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7].flatMap((step) => [step, 2 * step, 5 * step]);
const FONT = "11px system-ui, sans-serif";

const color =
  (name, alpha = "") =>
  () =>
    getComputedStyle(document.body).getPropertyValue(`--${name}`).trim() + alpha;
const compact = new Intl.NumberFormat(undefined, { notation: "compact" });
const ago = (seconds) => (seconds === 0 ? "now" : seconds < 120 ? `−${seconds}s` : `−${seconds / 60}m`);

function optionsFor(lines, onCursor) {
  const axis = { stroke: color("quiet"), font: FONT, ticks: { show: false }, gap: 4 };
  return {
    width: 0,
    height: HEIGHT,
    padding: [8, 12, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false } },
    hooks: { setCursor: [onCursor] },
    scales: {
      x: { time: false, range: (_, first) => [Math.min(first ?? 0, -LEAST_SECONDS), 0] },
      y: { range: (_, __, most) => [0, Math.max(2, (most ?? 0) * 1.1)] },
    },
    axes: [
      {
        ...axis,
        size: 18,
        grid: { show: false },
        space: 56,
        incrs: [30, 60, 120, 300],
        values: (_, marks) => marks.map((mark) => ago(-mark)),
      },
      {
        ...axis,
        size: 32,
        grid: { stroke: color("line"), width: 1 },
        space: 22,
        incrs: WHOLE_STEPS,
        values: (_, marks) => marks.map(compact.format),
      },
    ],
    series: [
      {},
      ...lines.map(({ field, dash }) => ({
        stroke: color(field),
        fill: dash ? undefined : color(field, "24"),
        width: dash ? 1.5 : 2,
        dash,
        points: { show: false },
      })),
    ],
  };
}

/**
 * A live chart, under a caption that gives its latest values, or those under the pointer.
 * @param {{title: string, lines: {field: string, label?: string, format: Function, dash?: number[]}[]}} definition
 */
export function liveChart({ title, lines }) {
  const [caption, frame] = [el("figcaption", {}), el("div", { class: "plot", "aria-hidden": "true" })];
  let readings = [];
  let plot;

  function describe() {
    const pointed = readings[plot?.cursor.idx];
    const reading = pointed ?? readings.at(-1) ?? {};
    const values = lines.map(({ field, label, format }) =>
      el("span", { class: `value ${field}` }, el("b", {}, format(reading[field] ?? null)), label && ` ${label}`),
    );
    render(caption, el("span", { class: "title" }, title, pointed && ` at ${clockTime(pointed.at * 1000)}`), values);
  }

  function draw() {
    const now = readings.at(-1)?.at;
    const columns = lines.map(({ field }) => readings.map((reading) => reading[field] ?? null));
    plot?.setData([readings.map(({ at }) => at - now), ...columns]);
    describe();
  }

  // Only charts near the screen hold a canvas, as there may be hundreds of queues.
  const nearScreen = new IntersectionObserver(
    (entries) => {
      plot?.destroy();
      const options = { ...optionsFor(lines, describe), width: frame.clientWidth };
      plot = entries.at(-1).isIntersecting
        ? new globalThis.uPlot(options, [[], ...lines.map(() => [])], frame)
        : undefined;
      draw();
    },
    { rootMargin: "1500px" },
  );
  nearScreen.observe(frame);
  new ResizeObserver(() => plot?.setSize({ width: frame.clientWidth, height: HEIGHT })).observe(frame);

  return {
    node: el("figure", {}, caption, frame),
    show(latest) {
      readings = latest;
      draw();
    },
  };
}
