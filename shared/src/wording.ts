/** "1 message", "2,000 messages" */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/** "2026-01-31 09:30", in UTC. */
export function utcMinute(time: number | string): string {
  return new Date(time).toISOString().slice(0, 16).replace("T", " ");
}
