/** One line of the structured log, with the field names that Cloud Logging reads. */
export interface LogEntry {
  severity: "INFO" | "WARNING" | "ERROR";
  message: string;
  [field: string]: unknown;
}

export type Log = (entry: LogEntry) => void;

export const LOG_LEVELS = ["info", "warning", "error"] as const;

/** A log that drops the entries below `level`. */
export function withoutLesser(log: Log, level: (typeof LOG_LEVELS)[number]): Log {
  if (level === "info") return log;
  const kept = LOG_LEVELS.slice(LOG_LEVELS.indexOf(level)).map((each) => each.toUpperCase());
  return (entry) => (kept.includes(entry.severity) ? log(entry) : undefined);
}

/** JSON lines on stdout, with one write for all that a turn of the event loop logged. */
export function stdoutLog(): Log {
  // Every deployed function has this set. The framework then takes each write for one entry, of the current request.
  if (process.env.LOG_EXECUTION_ID) return (entry) => void process.stdout.write(`${JSON.stringify(entry)}\n`);
  let lines = "";
  const flush = (): void => {
    process.stdout.write(lines);
    lines = "";
  };
  return (entry) => {
    if (lines === "") setImmediate(flush);
    lines += `${JSON.stringify(entry)}\n`;
  };
}
