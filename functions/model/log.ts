/** One line of the structured log, with the field names that Cloud Logging reads. */
export interface LogEntry {
  severity: "INFO" | "WARNING" | "ERROR";
  message: string;
  [field: string]: unknown;
}

export type Log = (entry: LogEntry) => void;

/** JSON lines on stdout, one write for all that a turn of the event loop logged. */
export function stdoutLog(): Log {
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
