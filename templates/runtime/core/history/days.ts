// Days and times in the person's own zone. A plugin imports no package, so this knows few words. `pcgen log` knows more.

const weekdays = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];
const two = (number: number) => String(number).padStart(2, "0");

const later = (date: Date, days: number) => new Date(date.getFullYear(), date.getMonth(), date.getDate() + days);

/** Where a day starts and ends. A weekday is the last one before today. Undefined for a text that names no day. */
export function dayNamed(text: string, now: number): { start: number; end: number } | undefined {
  const [words, today] = [text.trim().toLowerCase(), new Date(now)];
  const [, year, month, day] = (/^(\d{4})-(\d\d)-(\d\d)(?:$|[t ])/.exec(words) ?? []).map(Number);
  const weekday = weekdays.indexOf(words.replace(/^last\s+/, ""));
  const back = weekday < 0 ? ["today", "yesterday"].indexOf(words) : (today.getDay() - weekday + 7) % 7 || 7;
  const start = year && month ? new Date(year, month - 1, day) : back >= 0 && later(today, -back);
  if (!start || (month && start.getMonth() !== month - 1)) return undefined;
  return { start: start.getTime(), end: later(start, 1).getTime() };
}

/** Such as "Tuesday 2026-12-29 14:05". */
export function localTime(time: number): string {
  const at = new Date(time);
  const weekday = (weekdays[at.getDay()] ?? "").replace(/./, (first) => first.toUpperCase());
  return `${weekday} ${at.getFullYear()}-${two(at.getMonth() + 1)}-${two(at.getDate())} ${two(at.getHours())}:${two(at.getMinutes())}`;
}
