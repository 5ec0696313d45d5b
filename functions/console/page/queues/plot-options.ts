import type uPlot from "uplot";
import type { Measure } from "./history.ts";

export interface Line {
  measure: Measure;
  label?: string;
  format: (value: number | null) => string;
  dash?: number[];
}

const LEAST_SECONDS = 60;
const WHOLE_STEPS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7].flatMap((step) => [step, 2 * step, 5 * step]);
const FONT = "11px system-ui, sans-serif";

/** Read at each drawing, so that a chart follows a change of theme. */
function color(name: string, alpha = ""): () => string {
  return () => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim() + alpha;
}

const compact = new Intl.NumberFormat(undefined, { notation: "compact" });
const ago = (seconds: number): string => (seconds === 0 ? "now" : seconds < 120 ? `−${seconds}s` : `−${seconds / 60}m`);

/** How a queue's chart looks. Its x values are seconds from now, and so negative. */
export function plotOptions(lines: Line[]): Omit<uPlot.Options, "width" | "height"> {
  const axis = { stroke: color("quiet"), font: FONT, ticks: { show: false }, gap: 4 };
  return {
    padding: [8, 12, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false } },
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
      ...lines.map(({ measure, dash }) => ({
        stroke: color(measure),
        fill: dash ? undefined : color(measure, "24"),
        width: dash ? 1.5 : 2,
        dash,
        points: { show: false },
      })),
    ],
  };
}
